"""A log from before language 3 keeps the reading of its spreadsheets, even a wrong one."""

import json
import shutil
from pathlib import Path

import pytest

KEPT = Path(__file__).parent / "format-1"
FINISHED = KEPT / "misread-sheets-finished.json"
OLD = json.loads(FINISHED.read_text("utf-8"))
(FILE,) = OLD["rules"]["files"]


@pytest.fixture
def on_disk(cli):
    for name, text in {"sheets.rules": FILE["text"], **FILE["sheets"]}.items():
        Path(name).write_text(text, "utf-8")
    shutil.copy(KEPT / "misread-sheets-unfinished.json", "game.json")


@pytest.mark.parametrize("language", [1, 2])
def test_it_replays_as_it_was_played(cli, language):
    Path("old.json").write_text(json.dumps(OLD | {"language": language}))
    done = cli("replay old.json")
    said = [entry["say"] for entry in OLD["entries"] if " buys " in entry.get("say", "")]
    assert (done.status, done.err, len(said)) == (0, "", 3)
    assert said[0] == "Ann buys नमक, casts Frost, builds Mine,3,4 and dares Hop."
    assert [line for line in done.out.splitlines() if " buys " in line] == said


def test_a_new_game_reads_the_same_files_otherwise(cli, on_disk):
    assert "`2 seats` cannot be the name of a column" in cli("check sheets.rules").err


def test_it_resumes_to_the_same_end(cli, on_disk):
    assert cli("resume game.json", typed="n\ny\n").status == 0
    assert json.loads(Path("game.json").read_text("utf-8")) == OLD


def test_other_rules_are_read_as_the_log_was_and_say_so(cli, on_disk):
    done = cli("replay --rules sheets.rules", FINISHED)
    assert (done.status, done.err.count("began in an older version")) == (0, 3)
    assert "reads these columns as `flood` and `x`" in done.err
    assert "The game goes the same way." in done.out


def test_a_sheet_that_was_refused_then_can_be_added(cli, on_disk):
    Path("tips.csv").write_text("Tips,,\nName,Gold,Gems\nLow,,\nHigh,,\nTop,2,1\n")
    Path("tips.rules").write_text('variant "Tips"\ndeck tips of tip from "tips.csv"\n')
    done = cli("resume game.json --with tips.rules --log more.json", typed="n\ny\n")
    assert done.status == 0, done.err
    assert "Row 3, column `Gold` is empty, and is read as 0." in done.err
    assert cli("replay more.json --json").json["scores"] == OLD["result"]["scores"]
