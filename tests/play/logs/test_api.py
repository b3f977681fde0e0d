import re
from pathlib import Path

import pytest
from helpers import ROOT

import moviesdsl


def play_out(game):
    while game.question:
        game.answer(game.suggest())
    return game


def test_the_example_in_the_manual(cli, capsys):
    page = (ROOT / "docs/guides/scripting.md").read_text("utf-8")
    code, printed = re.search(r"```python\n(.*?)```.*?```text\n(.*?)```", page, re.DOTALL).groups()
    exec(code, {})
    assert capsys.readouterr().out == printed


def test_stepping_gives_the_same_log_as_the_command(whole):
    game = moviesdsl.load("bids.rules").new_game(["Ann", "Bo"], seed=5)
    assert game.question == moviesdsl.Question(
        "Ann", "bid", "Your bid?", False, list("0123456789"), "a number from 0 to 9"
    )
    for typed in "1234":
        game.answer(typed)
    assert game.question is None
    assert game.result == moviesdsl.Result("finished", ["Bo"], {"Ann": 4, "Bo": 6}, 2, 5)
    assert not any("hears this" in line for line in game.transcript)
    game.save("stepped.json")
    assert Path("stepped.json").read_bytes() == whole.read_bytes()


@pytest.mark.parametrize("rules", ["official", "official-pitch"])
def test_stepping_and_replaying_agree_with_the_commands_bots(cli, rules):
    small = {"starting_cash": "60k"} if rules == "official" else {"tokens_in_pile": 8}
    options = [f"--set={key}={value}" for key, value in small.items()]
    played = cli(f"play {rules} --players Ann=bot,Bo=bot --seed 1 --json --log g.json", *options)
    game = play_out(moviesdsl.load(rules, set=small).new_game(["Ann", "Bo"], 1))
    assert vars(game.result) == played.json
    assert game.transcript == moviesdsl.replay("g.json").transcript


def test_a_copy_has_the_same_dice_and_leaves_the_original_alone(cli):
    game = moviesdsl.load("pig.rules", set={"target": 30}).new_game(["Ann", "Bo"], 2)
    for _ in range(5):
        game.answer("yes")
    before = game.question, game.view(), game.transcript
    copy = play_out(game.copy())
    assert (game.question, game.view(), game.transcript) == before
    assert play_out(game).transcript == copy.transcript != before[2]


def test_an_unfinished_game_passes_between_the_api_and_the_commands(cli, whole):
    cli("play bids.rules --players Ann,Bo --seed 5 --log game.json", typed="1\n")
    game = moviesdsl.replay("game.json")
    game.answer("2")
    game.answer("3")
    game.save("game.json")
    cli("resume game.json", typed="4\n")
    assert Path("game.json").read_bytes() == whole.read_bytes()


def test_a_view_holds_only_that_seats_secrets():
    game = moviesdsl.load(ROOT / "examples/five-tricks.rules").new_game(["Ann", "Bo", "Cy"])
    hidden = {"hidden": True, "count": 5}
    assert len(game.view("Ann")["players"]["Ann"]["hand"]) == 5
    assert game.view("Bo")["players"]["Ann"]["hand"] == hidden
    assert game.view()["players"]["Ann"]["hand"] == hidden


def test_a_switch_can_be_set_with_a_bool():
    game = moviesdsl.load("official", set={"negotiation": False}).new_game(["Ann", "Bo"])
    assert game.question.name != "offer"


def test_what_is_wrong_is_raised_and_changes_nothing(whole):
    rules = moviesdsl.load("bids.rules")
    game = rules.new_game(["Ann", "Bo"])
    before = game.question
    whole.write_text("mine")
    for error, words, call in [
        (moviesdsl.Illegal, "from 0 to 9", lambda: game.answer("10")),
        (moviesdsl.Illegal, "over", lambda: play_out(game.copy()).answer("1")),
        (moviesdsl.Mistake, "missing.rules", lambda: moviesdsl.load("missing.rules")),
        (moviesdsl.Mistake, "bonus", lambda: moviesdsl.load("bids.rules", set={"bonsu": 1})),
        (moviesdsl.Mistake, "not a log", lambda: moviesdsl.replay(whole)),
        (moviesdsl.Mistake, "will not write over", lambda: game.save(whole)),
        (ValueError, "2 to 3 players", lambda: rules.new_game(["Ann"])),
        (ValueError, "not a kind of bot", lambda: game.suggest("human")),
        (ValueError, "no seat called Cy", lambda: game.view("Cy")),
    ]:
        with pytest.raises(error, match=words):
            call()
    assert (game.question, whole.read_text()) == (before, "mine")
