"""What does not fit the screen is marked, and what is one seat's secret is kept from the rest."""

from functools import partial

import pytest

BOARD = """\
game "Field"
players 1
grid board: {size}
show "Field" for space in board:
    "Column": space.column
    "Crop": "barley"
phase sowing once:
    let sown = ask player sow "Sow?"
"""
HANDS = """\
game "Hands"
players 2
player has:
    secret hand = [7100 + player.seat, 7200 + player.seat]
phase playing once:
    for each in players:
        let card = ask each lay one of each.hand "Which?"
        say "Psst, 9999." to each
"""


def test_rows_that_do_not_fit_are_marked(terminal, tmp_path):
    (tmp_path / "field.rules").write_text(BOARD.format(size="12 by 12"))
    game = terminal("play", tmp_path / "field.rules", "--players", "Ann")
    assert "L1 " not in game.text
    assert "more lines do not fit here: type `board`" in game.text
    assert "L12" in game.type("board") + game.type("")


def test_columns_that_do_not_fit_go_below(terminal, tmp_path):
    (tmp_path / "field.rules").write_text(BOARD.format(size="1 by 45"))
    screen = terminal("play", tmp_path / "field.rules", "--players", "Ann").text
    assert all(f"A{column} " in screen.replace("\n", " ") for column in range(1, 46))


@pytest.fixture
def hands(terminal, tmp_path):
    (tmp_path / "hands.rules").write_text(HANDS)
    return partial(terminal, "play", tmp_path / "hands.rules", "--players", "Ann,Bo")


def test_options_that_are_secret_are_shown_only_after_the_others_look_away(hands):
    game = hands()
    assert "Only Ann should look" in game.type("help")
    assert "7101" not in game.raw
    assert "7101" in game.type("")
    game.type("5", "hint", "", "help", "")
    screen = game.type("7201")
    assert "Only Bo should look" in screen and "01" not in screen
    assert "7201" not in game.press("\x1b[A\r")


def test_plain_lines_keep_secrets_out_of_the_scrollback(hands):
    game = hands("--json", has_menu=True)
    for prompt, line in [
        ("Only Ann should look", ""),
        ("Ann: Which?", "hint"),
        ("Ann: Which?", "7201"),
        ("Only Bo should look", "quit"),
    ]:
        since = len(game.raw)
        game.wait(lambda since=since, prompt=prompt: prompt in game.raw[since:])
        game.child.send(f"{line}\r")
    game.wait(lambda: False)
    before, _, rest = game.raw.partition("\x1b[?1049h")
    covered, _, after = rest.partition("\x1b[?1049l")
    assert "7101" in covered and "Hint: 7" in covered
    assert "type `peek`" in after
    assert not any(secret in before + after for secret in ("7101", "7201", "9999"))
