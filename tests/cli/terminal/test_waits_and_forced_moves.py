"""Where the game stops for a person who has nothing to decide."""

import asyncio
import io

import pytest

from moviesdsl.cli.terminal.keyboard import between_keys

SPIN = """\
game "Spin"
players 1 to 2
player has:
    secret hand = [7100 + player.seat]
phase spinning while turn <= 2:
    wait "Spin." for player
    let card = ask player lay one of player.hand "Which card?"
    say "Spun {turn}."
    let name = ask player title text "Title?"
    say "Called {name}."
"""


@pytest.fixture
def spin(tmp_path):
    (tmp_path / "spin.rules").write_text(SPIN)
    return tmp_path / "spin.rules"


@pytest.fixture
def piped(cli, monkeypatch, spin):
    def run(*lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return cli(f"play {spin} --players Ann")

    return run


@pytest.mark.parametrize(
    "lines", [("why me", "two"), ("", "why me", "", "two"), ("help", "", "why me", "hint", "two")]
)
def test_a_script_need_not_press_enter(piped, lines):
    done = piped(*lines)
    assert done.out.startswith("Spun 1.\nCalled why me.\nSpun 2.\nCalled two.\nAnn wins.")
    assert done.err.count("Ann has only one choice: 7101.\n") == 2
    assert ("At any prompt:" in done.err, "Hint: " in done.err) == ("help" in lines,) * 2


def test_input_that_ends_at_a_wait_saves_and_stops(piped):
    done = piped("one")
    assert done.out.startswith("Spun 1.\nCalled one.\nUnfinished")
    assert done.err.count("Ann: Spin. [Enter]") == 2 and "movies resume " in done.err


def test_a_way_out_is_named_in_a_refusal_and_comes_before_a_command(piped, spin):
    spin.write_text(SPIN.replace("title text", 'title number from 1 to 3 or "skip"'))
    done = piped("9", "skip", "2")
    assert "The answer must be a number from 1 to 3; or skip.\n" in done.err
    assert done.out.startswith("Spun 1.\nCalled none.\nSpun 2.\nCalled 2.\n")


def test_the_screen_waits_and_then_pauses_on_a_forced_move(terminal, spin):
    game = terminal("play", spin, "--players", "Ann", "--pace", 60)
    assert "Ann: Spin.\n(Enter)\nNothing is being asked" in game.type("what")
    screen = game.type("")
    assert "Ann has only one choice: 7101.\n(Enter hurries on." in screen and "Spun" not in screen
    assert "Ann: Spin." in game.type("", "one")
    assert "Spun 2." not in game.type("undo") and "Ann: Title?" in game.text


def test_a_forced_move_from_a_secret_looks_like_any_question_to_the_others(terminal, spin):
    game = terminal("play", spin, "--players", "Ann,Bo")
    assert "Only Ann should look" in game.type("")
    assert "7101" not in game.raw and "only one" not in game.raw
    assert "Which card?\nAnn has only one choice: 7101." in game.type("")
    assert "Spun 1." in game.type("") and "only one" not in game.text
    assert "7101" not in game.type("history")


def test_a_signal_at_a_prompt_waits_for_the_prompts_own_work():
    order = []

    async def prompt():
        between_keys(lambda: order.append("signal"))
        order.append("work")
        await asyncio.sleep(0)

    asyncio.run(prompt())
    between_keys(lambda: order.append("at once"))
    assert order == ["work", "signal", "at once"]
