"""People play every seat, so that nothing here depends on what a bot would choose."""

import json

import pytest
from helpers import ROOT, movies

pytestmark = pytest.mark.slow


def test_movies_and_money_with_an_undo_a_trade_and_a_rent_cut(terminal, text_snapshot, tmp_path):
    log = tmp_path / "game.json"
    game = terminal(
        *("play", "official", "--players", "Ann,Bo", "--seed", 5, "--log", log),
        *("--set", "starting_cash=100k"),
    )
    assert "Bo throws 5 and B." in game.type("", "n", "")
    screen = game.type("Ann: undo")
    assert "Undo: Ann takes back an answer" in screen
    assert "Ann: Buy the face-down card on B1" in screen
    assert "Bo throws 5 and B." in game.type("y", "")

    assert "Ann: Bo offers you B5" in game.type("y", "Bo: offer ann give 5b for 5k")
    assert "B5 $10k Ann" in game.type("y")

    screen = game.type("", "y", "", "y", "")
    assert screen == text_snapshot(name="star")
    assert f"```text\n{screen}```" in (ROOT / "docs/guides/playing.md").read_text(encoding="utf-8")
    game.type("a5", "y", *["", "y"] * 5, "", "y", "", "y")
    assert game.type("") == text_snapshot(name="two stars")

    assert "Ann lands on A1, The Long Applause, and owes Bo" in game.type("1a")
    assert "off the debt" in game.type("Bo: offer Ann give 200k off")
    assert game.type("y") == text_snapshot(name="rent cut")

    for _ in range(300):
        if game.is_over:
            break
        game.type("" if "Enter" in game.text.splitlines()[-2] else "1")
    assert "is the King of Hollywood!" in game.text
    assert game.child.exitstatus == 0
    assert log.read_text(encoding="utf-8").count('"undone"') == 1
    assert json.loads(log.read_text(encoding="utf-8"))["result"]["status"] == "finished"
    replayed = movies("replay", log)
    assert replayed.returncode == 0
    assert "Undo: Ann takes back an answer" in replayed.stdout


def test_the_pitch_with_secret_quirks_a_rewrite_and_a_sealed_vote(
    terminal, text_snapshot, tmp_path
):
    log = tmp_path / "game.json"
    game = terminal(
        *("play", "official-pitch", "--players", "Ann,Bo,Cy", "--seed", 3, "--log", log),
        *("--set", "tokens_in_pile=3"),
    )
    game.type("5 5 2 0", "steps", "1", "2", "3", "4", "0 0 0 0")
    quirks = [f"zq{name}{number}" for name in "abc" for number in range(4)]
    assert "Bo: Pitch an element" in game.type(*quirks)
    game.type("story title [red]Jaws :star:", "props a red phone", "y", "y", "2", "0")
    assert game.text == text_snapshot(name="challenge")
    game.type("y", "a blue phone", "actors a goat", "y", "y", "a llama")
    assert "Last call for Re-Writes" in game.text

    assert "Bo calls a Script Re-Write!" in game.type("Bo: call rewrite")
    assert "Ann: Vote for a rating" in game.type("1", "0", "0", "a llama", "an alpaca", "")

    start = len(game.raw)
    assert "Bo: Vote for a rating" in game.type("nc-17 6")
    # Up would bring back Ann's ballot if it were kept, and Bo would then have voted.
    screen = game.press("\x1b[A\r")
    assert "Bo: Vote for a rating" in screen
    assert "Cy: Vote for a rating" in game.type("nc-17 0")
    assert "Ann votes" not in game.type("history")
    game.type("")
    assert "nc-17" not in game.raw[start:]
    assert "*" not in game.raw[start:]
    assert "zq" not in game.raw
    assert "The film is rated NC-17." in game.type("g 0")

    game.child.send("\x1b[A" * 3)  # the wagers and ballots typed since are not on the way
    game.wait(lambda: game.typing_line == "> Bo: call rewrite")
    assert "nc-17" not in game.raw[start:]
    game.press("\x05\x15\r")
    assert game.child.exitstatus == 0
    assert game.text == text_snapshot(name="poster")
    assert movies("replay", log).returncode == 0
