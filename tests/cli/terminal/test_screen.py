import re

import pytest

pytestmark = pytest.mark.slow
MONEY = ("play", "official", "--players", "Ann,Bo", "--seed", 5)
BUY = "Ann: Buy the face-down card on B1"


def test_bad_input_and_a_changing_window_cost_no_move(terminal):
    game = terminal(*MONEY, NO_COLOR="1")
    assert BUY in game.type("")
    for junk in ("", "🎬", "[red]x[/]", "x" * 300):
        assert BUY in game.type(junk)
    for paste in ("\x1b[200~y\ny\ny\n\x1b[201~\r", "y\r\ry\r\ry\r"):  # marked as one, and not
        screen = game.press(paste)
        assert BUY in screen
        assert "That was several lines." in screen
    assert "Ann: Buy the" in game.resize(5, 20)
    assert "E5 ?" in game.resize(24, 80)
    assert "Ann buys B1" in game.press("Y\t\r")
    assert not re.search(r"\x1b\[(\d+;)*[39][1-6][;m]", game.raw)


@pytest.mark.parametrize(("key", "status"), [("\x03", 130), ("\x04", 0)])
def test_control_keys_save_and_say_how_to_resume(terminal, tmp_path, key, status):
    game = terminal(*MONEY, "--log", tmp_path / "game.json")
    game.type("")
    game.press(key)
    assert game.child.exitstatus == status
    assert "movies resume " in game.raw.partition("\x1b[?1049l")[2]
    assert "Ann buys B1" in terminal("resume", tmp_path / "game.json").type("y")


def test_a_hand_is_shown_only_after_the_others_look_away(terminal):
    game = terminal("play", "examples/five-tricks.rules", "--players", "Ann,Bo", "--seed", 3)
    assert "Only Ann should look" in game.text
    assert "of spades" not in game.raw
    assert "8 of spades" in game.type("")
    screen = game.type("4 of s")
    assert "Only Bo should look" in screen
    assert "8 of spades" not in screen


def test_six_players_fit_beside_the_big_board(terminal):
    players = "Ann,Bo,Cy,Di,Ed,Flo"
    game = terminal("play", "official", "--with", "big-board", "--players", players, "--seed", 3)
    assert "F6 ?" in game.text
    assert game.text.count("$1,000,000") == 12


def test_the_menu_seats_a_person_against_bots(terminal):
    game = terminal("play", "--pace", 0, has_menu=True)
    game.wait(lambda: game.typing_line == "Which game?")
    game.child.send("pitch\r")
    game.wait(lambda: game.typing_line.startswith("Any house rules?"))
    assert "Ada: Spread 20 points" in game.type("")


def test_a_bots_turn_is_paced_and_can_be_hurried_or_skipped(terminal):
    seats = ["--players", "bot,bot,bot,Ann", "--seed", 3, "--set", "must_buy=yes"]
    game = terminal("play", "official", *seats, "--pace", 60)
    assert "Enter hurries on" in game.text
    assert "throws" not in game.text
    assert "throws" in game.type("")
    assert "Ann's turn. Enter to throw." in game.type("skip")

    unhurried = terminal("play", "official", *seats, "--pace", 0.01)
    unhurried.wait(lambda: "Ann's turn. Enter to throw." in unhurried.text)
    assert "Enter hurries on" in unhurried.raw
