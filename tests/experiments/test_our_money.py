"""A game's own money, percentages, minutes and seats, in the commands that measure."""

import csv
from pathlib import Path

import pytest
from helpers import rules_from

from moviesdsl.engine.loader import load
from moviesdsl.experiments.lesson_cache import lesson_key
from moviesdsl.players.learning import policy
from moviesdsl.players.learning.topics import Topic
from moviesdsl.players.learning.wording import written
from moviesdsl.players.seats import read_seats

WAGES = """game "Wages"
players 2
money shown as "1 000 kr"
settings:
    wage = $2,000
    tax = 10%
    youngest: player = none
player has:
    cash = $0
phase play:
    player.cash += wage - tax of wage
    if ask player tip number from $0 to $5,000 "Tip?" == $1,500 and player == youngest:
        player.cash += $1
ends when round > 3
scoring:
    cash: player.cash
strategy bot:
    tip: $0
"""
FEW = "--engine python --jobs 1 --seed 1 --games 2 --players Ann=bot,Bo=bot"


@pytest.fixture(autouse=True)
def wages(tmp_path):
    (tmp_path / "wages.rules").write_text(WAGES)
    (tmp_path / "euros.rules").write_text(WAGES.replace("1 000 kr", "€1.000"))


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("simulate wages.rules", "average 5 400 kr"),
        ("sweep wages.rules --vary wage=2k,3k --games 30", "`Ann.cash` is 2 700 kr higher"),
        ("sweep wages.rules --vary wage=1k:8k:1k", "+18 900 kr"),
        ("sweep wages.rules --vary wage=2k,3k --vary tax=0%,50%", "4 500 kr"),
    ],
)
def test_reports_and_pages_are_in_the_games_money(run, command, shown):
    name, rest = command.split(" ", 1)
    done = run(f"{name} {FEW} {rest} --track Ann.cash --html page.html")
    page = Path("page.html").read_text()
    assert shown in done.stdout and "$" not in done.output + page
    assert shown.replace("`Ann.cash`", "") in page


@pytest.mark.parametrize("engine", ["python", "native"])
def test_percentages_and_minutes_are_averaged(run, figures, engine):
    sweep = f"sweep wages.rules {FEW} --engine {engine} --vary tax=0:5%:2.5% --track tax"
    runs = figures(f"{sweep} --track minutes --csv rows.csv")["runs"]
    assert [[it["mean"] for it in run["tracked"]] for run in runs] == [
        [0, 2],
        [0.025, 2],
        [0.05, 2],
    ]
    rows = [*csv.DictReader(Path("rows.csv").read_text().splitlines())]
    assert [row["tax"] for row in rows[:3]] == ["0", "0.025", "0.05"]


def test_a_percentage_is_tuned_to_an_amount(run, figures):
    tune = f"tune euros.rules {FEW} --vary tax=0%:20% --aim Ann.cash=€5.550 --within 10"
    found = figures(f"{tune} --html page.html")
    assert (found["value"], found["line"], found["high"]) == (0.075, "tax = 7.5%", 0.2)
    assert found["summary"].startswith("Set tax to 7,5%: on fresh seeds `Ann.cash` is then €5.550")
    assert "--set tax=7.5%" in run(tune).stdout


def test_dots_part_thousands_only_in_money(run, figures):
    tune = f"tune euros.rules {FEW} --vary wage=€1.000:9.000 --aim"
    found = figures(tune, "Ann scores=13.500")
    assert (found["line"], found["nearest"]["shown"]) == ("wage = $5,000", "€5.000")
    assert figures(tune, "turns=6.000")["aim"]["target"] == 6
    assert "two ways" in run(tune, "Ann scores=13,500", status=1).stderr
    assert "with its sign" in run(tune, "tax=5", status=1).stderr


@pytest.mark.parametrize("values", ["tax=1%:10:1%", "wage=1,000 kr,2,000 kr", "wage=€1:€9:€1"])
def test_values_that_would_be_misread_are_refused(run, values):
    assert "--vary" in run(f"sweep wages.rules {FEW} --vary", values, status=2).stderr


def test_a_learned_line_is_pasted_in_digits_and_said_in_the_games_money():
    topic = Topic(rules_from(WAGES), 0)
    topic.find_features()
    cash = [feature.text for feature in topic.features].index("player.cash")
    move = policy.Move((policy.Part(constant=9_000, is_capped=True),))
    (line,) = written(
        topic, (policy.PolicyLine(move, (policy.Test(cash, 2_000, policy.NO_LIMIT),)),)
    )
    assert line.text == "tip: min($9,000, $5,000) when player.cash >= $2,000"
    assert line.sentence == (
        "When your cash is at least 2 000 kr, answer 9 000 kr, but at most 5 000 kr."
    )


def test_learning_seats_whoever_a_setting_names(figures, hand_over):
    hand_over("tip: $1,500")
    found = figures("learn wages.rules --set youngest=Bo --set tax=2.5% --out l.rules")
    assert found["command"].endswith("--players Bo=human,learned")
    scores = figures("play l.rules --players Ann=learned,Bo=learned")["scores"]
    assert scores == {"Ann": 5850, "Bo": 5853}


def test_a_lesson_is_not_recalled_for_another_spreadsheet_or_seating(run):
    Path("deck.rules").write_text('variant "D"\nextends "wages.rules"\ndeck d of c from "d.csv"')
    keys = []
    for cell in (1, 2, 1):
        Path("d.csv").write_text(f"title,size\nOne,{cell}\n")
        rules = load("deck.rules")
        keys.append(lesson_key(rules, read_seats("2", rules.ruleset), None))
    assert keys[0] == keys[2] != keys[1]
    rules = rules_from(WAGES, youngest="Bo")
    first, same, second = (
        lesson_key(rules, read_seats(seats, rules.ruleset), None)
        for seats in ("Bo,Ann", "Bo,Cy", "Ann,Bo")
    )
    assert first == same != second
