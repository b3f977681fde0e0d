"""A game keeps to the language that it began in. The kept logs differ in each way from today's."""

import json
import shutil
from pathlib import Path

import pytest
from snippets import HEADING, game_of

from moviesdsl.engine.loader import RuleFile, check_files

KEPT = Path(__file__).parent / "format-1"
FINISHED = KEPT / "counters-finished.json"
OLD = json.loads(FINISHED.read_text("utf-8"))


def test_language_1_replays_with_its_confusions(cli):
    done = cli("replay", FINISHED)
    assert (OLD["language"], done.status, done.err) == (1, 0, "")
    assert "Row 4, 0, 4 and 4; bag nothing; trays 0 and 1." in done.out


def test_language_1_resumes_as_language_1(cli):
    shutil.copy(KEPT / "counters-unfinished.json", "game.json")
    assert cli("resume game.json", typed="3\n4\n").status == 0
    assert Path("game.json").read_text("utf-8") == FINISHED.read_text("utf-8")


@pytest.mark.parametrize("more", ["--why score", "--rules counters.rules"])
def test_why_and_what_if_keep_to_the_language_of_the_log(cli, more):
    Path("counters.rules").write_text(OLD["rules"]["files"][0]["text"])
    done = cli(f"replay --json {more}", FINISHED)
    assert (done.status, done.json["scores"]) == (0, OLD["result"]["scores"])


def test_a_new_game_is_language_3(cli):
    Path("counters.rules").write_text(OLD["rules"]["files"][0]["text"])
    command = "play counters.rules --players Ann,Bo --seed 4 --log game.json"
    done = cli(command, typed="7\n1\n2\n3\n4\n")
    assert "That is not allowed." in done.err  # the old log has this 7, refused with no reason
    assert "Row 4, 0, 0 and 0; bag nothing; trays 4 and 3." in done.out
    assert json.loads(Path("game.json").read_text("utf-8"))["language"] == 3
    assert cli("replay game.json").status == 0


@pytest.mark.parametrize(("language", "expected"), [(1, "7 9"), (2, "1 3")])
def test_a_map_made_on_the_spot_is_ranked_like_any_other(language, expected):
    said = "{best({n: 10 - n for n in 1 to 3})} {worst({n: 10 - n for n in 1 to 3})}"
    text = f'{HEADING}phase main once:\n    say "{said}"\n'
    game = game_of(check_files([RuleFile("map.rules", text, ())], language=language))
    game.play(1)
    assert game.host.said == [expected]


def test_language_2_keeps_amounts_that_are_now_refused(cli):
    """It was played with `--set float=0,020`, and with names that were then dropped or quoted."""
    done = cli("replay", KEPT / "stall-finished.json")
    assert done.status == 0
    assert "Tin cup; Tin cup; $620; star.\nNothing and And; And; $1,000,120; 1.\n" in done.out
    shutil.copy(KEPT / "stall-unfinished.json", "game.json")
    assert cli("resume game.json", typed="Nothing, And\nAnd\n10,00,000\n1\n").status == 0
    assert Path("game.json").read_text("utf-8") == (KEPT / "stall-finished.json").read_text("utf-8")
