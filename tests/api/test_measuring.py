"""`Rules.simulate` and `moviesdsl.compare` give what the commands do."""

import csv
from pathlib import Path

import pytest
from helpers import ROOT

import moviesdsl
from moviesdsl.experiments.batch import BatchPlayer

SEATS = ["Ann=random", "Bo=cautious"]
FEW = "--players Ann=random,Bo=cautious --games 60 --seed 3"


@pytest.fixture
def pig(run, variant):
    variant("head-start", "after setup:\n    current.banked = 40")
    return moviesdsl.load("pig.rules")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "typed"),
    [
        ({}, ""),
        ({"max_turns": 70, "engine": "python"}, "--max-turns 70 --engine python"),
        ({"track": "round", "set": {"target": 30}}, "--track round --set target=30"),
        ({"track": ["winners", "1/turn"], "jobs": 2}, "--track winners --track 1/turn"),
        ({"with_": Path("head-start.rules"), "track": None}, "--with head-start.rules"),
    ],
)
def test_the_json_is_what_the_command_prints(pig, figures, options, typed):
    found = pig.simulate(SEATS, 60, 3, **options)
    assert found.as_json() == figures(f"simulate pig.rules {FEW} {typed}")
    compared = moviesdsl.compare([pig, "head-start.rules"], SEATS, 60, 3, **options)
    assert compared.as_json() == figures(f"compare pig.rules head-start.rules {FEW} {typed}")


def test_what_was_loaded_is_measured_though_its_file_has_changed(pig, figures):
    rules = moviesdsl.load("pig.rules", "head-start.rules", set={"target": 50})
    printed = figures(f"simulate pig.rules --with head-start.rules --set target=50 {FEW}")
    Path("pig.rules").unlink()
    assert rules.simulate(SEATS, games=60, seed=3).as_json() == printed


def test_each_key_is_a_field(pig):
    def check(value, held):
        if isinstance(held, dict) and not isinstance(value, dict):
            for key in held.keys() - {"from", "to"}:  # Python's words: `low` and `high`
                check(getattr(value, key), held[key])
        elif isinstance(held, list):
            for pair in zip(value, held, strict=True):
                check(*pair)
        else:
            assert value == held

    found = moviesdsl.compare([pig, "head-start.rules"], SEATS, 60, 3, track=["round", "winners"])
    check(found, found.as_json())
    assert found.runs[1].change.turns.mean < 0 < found.runs[0].seats[1].win_rate


def test_the_rows_are_those_of_the_csv_file_as_values(pig):
    found = moviesdsl.compare(
        [pig, "head-start.rules"], ["@A=random", "bot"], 20, track="1/turn", csv="games.csv"
    )
    with open("games.csv", encoding="utf-8", newline="") as file:
        written = [[cell.removeprefix("'") for cell in row] for row in csv.reader(file)]
    rows = found.rows()
    assert [list(rows[0]), *([*map(str, row.values())] for row in rows)] == written
    assert (len(rows), rows[0]["opener"], type(rows[0]["@A score"])) == (40, "@A", int)


def test_pandas_takes_the_rows(pig):
    import pandas

    found = pig.simulate(SEATS, 60, 3)
    games = pandas.DataFrame(found.rows())
    assert games["turns"].mean() == pytest.approx(found.turns.mean)
    assert (games["winners"] == "Bo").mean() == pytest.approx(found.seats[1].win_rate)


def test_it_shows_its_report_and_prints_nothing(pig, run, capsys):
    found = pig.simulate(SEATS, 60, 3, html="page.html")
    assert capsys.readouterr() == ("", "")
    assert f"{found}\n" == run(f"simulate pig.rules {FEW}").stdout
    style, _, report = found._repr_html_().partition("</style>")
    assert style.startswith('<div class="movies-report"><style>.movies-report {')
    assert report.removesuffix("</div>") in Path("page.html").read_text(encoding="utf-8")


def test_rules_that_were_loaded_from_one_file_are_told_apart(pig):
    others = (
        moviesdsl.load("pig.rules", "head-start.rules"),
        moviesdsl.load("pig.rules", set={"target": 9}),
    )
    names = [run.rules for run in moviesdsl.compare([pig, *others], 2, games=5).runs]
    assert names == ["pig.rules", "pig.rules + head-start.rules", "pig.rules + target=9"]


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"games": 0}, ValueError, "games: `0` will not do"),
        ({"games": 2.5}, ValueError, "games: `2.5` will not do"),
        ({"games": True}, ValueError, "games: `True` will not do"),
        ({"engine": "fast"}, ValueError, "`native` or `python`"),
        ({"max_turn": 5}, TypeError, "Did you mean `max_turns`"),
        ({"players": ["Ann", "bot"]}, ValueError, "Ann is a human"),
        ({"players": ["randon", "bot"]}, ValueError, "Did you mean `random`"),
        ({"players": []}, ValueError, "players"),
        ({"plot": "chart.doc"}, ValueError, ".png"),
        ({"set": {"targit": 3}}, moviesdsl.Mistake, "Did you mean `target`"),
        ({"track": "1 / (turn - turn)"}, moviesdsl.Mistake, "divides by zero"),
    ],
)
def test_what_is_wrong_is_raised_with_its_cure(pig, options, error, message):
    with pytest.raises(error, match=message):
        pig.simulate(**options)


@pytest.mark.parametrize("rules", ["pig.rules", ["pig.rules"]])
def test_compare_wants_two(pig, rules):
    with pytest.raises(ValueError, match="two or more"):
        moviesdsl.compare(rules)


def test_rulesets_can_be_given_one_by_one_and_each_run_stands_alone(pig, variant):
    variant("pot", "table has:\n    pot = 7")
    found = moviesdsl.compare(pig, "pot.rules", players=SEATS, games=9, seed=3, track="pot")
    assert (
        found.as_json() == moviesdsl.compare([pig, "pot.rules"], SEATS, 9, 3, track="pot").as_json()
    )
    assert found.runs[1].rows() == found.rows()[1::2]
    assert found.runs[0].rows() == pig.simulate(SEATS, 9, 3).rows()
    assert repr(found.runs[0]).startswith("A game lasts about")


def test_a_notebook_is_offered_the_public_names():
    assert {*dir(moviesdsl)} == {*moviesdsl.__all__, "__version__"}


def test_ctrl_c_is_raised_in_place_of_a_part_of_the_games(pig, monkeypatch):
    play = BatchPlayer.play

    def interrupted(self, games):
        if games.start > 5:
            raise KeyboardInterrupt
        return play(self, games)

    monkeypatch.setattr(BatchPlayer, "play", interrupted)
    with pytest.raises(KeyboardInterrupt):
        pig.simulate()


@pytest.mark.slow
def test_the_example_in_the_manual(capsys):
    page = (ROOT / "docs/guides/scripting.md").read_text("utf-8")
    code = page.partition("## Measure from Python")[2].partition("```python")[2].partition("```")[0]
    exec(code.replace("games=1000", "games=40"), names := {})
    assert len(names["games"]) == 40 and "how long games take" in capsys.readouterr().out.lower()
