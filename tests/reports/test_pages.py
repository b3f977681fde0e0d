"""`--html`: pages hold the report's figures, stand alone, and keep everyone's text as text."""

import json
import re
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest

from moviesdsl.common.statistics import Bin, Estimate
from moviesdsl.experiments.digits import RATE, estimate
from moviesdsl.experiments.review import reviewer as reviewing
from moviesdsl.experiments.totals import Totals
from moviesdsl.reports import document as d
from moviesdsl.reports.draw.markup import said, tag
from moviesdsl.reports.draw.scale import shortened
from moviesdsl.reports.draw.svg_bars import bar, scale_for
from moviesdsl.reports.draw.svg_plots import curve, histogram

pytestmark = pytest.mark.usefixtures("tiny")
FEW = "--games 40 --seed 1 --jobs 1"
TITLE, ABOUT = "</title><script>a()</script>", "<img src=x onerror=b()> &amp; <!--"
NAME = "<b>Al'\"</svg>"
SEATS = f"{NAME}=random,Bo=bot"
OUR_TAGS = """html head meta title style body main header section div p h1 h2 h3 ul li span b code
pre details summary table thead tbody tr th td svg rect line path circle text"""


class Page(HTMLParser):
    def __init__(self, path="out.html"):
        super().__init__()
        self.source, self.tags, self.pieces = Path(path).read_text(encoding="utf-8"), [], []
        self.feed(self.source)
        self.text = "".join(self.pieces).partition("cursor: pointer; }")[2]

    def handle_starttag(self, name, attributes):
        self.tags.append((name, dict(attributes)))

    def handle_data(self, data):
        self.pieces.append(data)


@pytest.fixture
def hostile():
    Path("odd.rules").write_text(
        f'variant "{TITLE}"\n    "{ABOUT}"\nextends "tiny.rules"\n'
        "settings:\n    new bonus = 1\nafter take_turn:\n    player.points += bonus\n"
    )


@pytest.mark.parametrize(
    "command",
    [
        f"simulate odd.rules {FEW} --track winners --track round",
        f"compare tiny.rules odd.rules {FEW}",
        f"sweep odd.rules --vary prize=1:7:1 {FEW} --engine python",
        f"sweep odd.rules --vary prize=1,2 --vary bonus=0,1 {FEW} --engine python",
        f"tune odd.rules --vary prize=1:3 --aim turns=6 {FEW} --engine python",
        f"audit odd.rules {FEW}",
        "review game.json --jobs 1",
    ],
    ids=lambda command: command.split()[0],
)
def test_a_page_stands_alone_and_text_stays_text(command, run, hostile, monkeypatch):
    seats = ["--players", SEATS]
    if command.startswith("review"):
        monkeypatch.setitem(reviewing.BUDGET, "native", 2_000_000)
        run("play odd.rules --seed 1 --log game.json", *seats)
        seats = []
    figures = json.loads(run(f"{command} --html out.html --json", *seats).stdout)
    page = Page()
    assert {name for name, _ in page.tags} <= {*OUR_TAGS.split()}
    assert not [key for _, each in page.tags for key in each if re.match("on|src|href", key)]
    assert not re.search(r"url\(|@import|https?:|<!--|<b>Al", page.source)
    assert TITLE in page.text and ABOUT in page.text
    assert NAME in page.text or command.split()[0] in ("tune", "audit")
    pictures = [each for name, each in page.tags if name == "svg" and "viewbox" not in each]
    assert pictures and all(it.get("aria-label") or it.get("aria-hidden") for it in pictures)
    if command.split()[0] in ("tune", "audit") or command.count("--vary") == 2:
        assert page.text.index(figures["summary"].replace("`", "")) < page.text.index("The rules")


def test_a_comparison_gives_the_sentence_then_the_rules_then_the_figures(figures, hostile):
    runs = figures(f"compare tiny.rules odd.rules {FEW} --set prize=5 --html out.html")["runs"]
    text, change = Page().text, runs[1]["change"]
    parts = [change["summary"].replace("`", ""), "Prize: 5. Was: 3.", "How long is it?"]
    assert sorted(parts, key=text.index) == parts and text.count("Prize: 5.") == 1
    wins = (Estimate(seat["win_rate"], seat["interval"]) for run in runs for seat in run["seats"])
    assert all(estimate(each, RATE) in text for each in wins)
    assert f"Change: {estimate(Estimate(**change['seats'][0]['score']), is_change=True)}" in text


def test_neither_a_varied_setting_nor_a_lesson_is_given_as_a_rule(run, hand_over, tmp_path):
    hand_over("take: yes")
    run(f"sweep tiny.rules --vary prize=7,8 {FEW} --adapt --html out.html")
    page = Page()
    rules = page.text.partition("The rules")[2].partition("Who wins?")[0]
    assert rules == "prize was tried at 7 and 8.Everything else is as usual."
    assert "Advice 1." in page.text and str(tmp_path) not in page.source


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("simulate tiny.rules", 0),
        ("compare tiny.rules tiny.rules", 0),
        ("sweep tiny.rules --vary prize=1:7:1", 0),
        ("sweep tiny.rules --vary prize=1", 0),
        ("tune tiny.rules --vary prize=1:3 --aim turns=6", 1),
    ],
)
def test_games_that_never_end(run, command, status):
    run(
        f"{command} --games 2 --jobs 1 --engine python --max-turns 1 --html out.html", status=status
    )
    assert re.search("had not ended after 1 turn|most games are unfinished", Page().text)


def test_a_run_that_was_stopped_says_so(run, monkeypatch):
    gather = Totals.gather

    def stopped(self, *arguments):
        gather(self, *arguments).stopped_by = KeyboardInterrupt()
        return self

    monkeypatch.setattr(Totals, "gather", stopped)
    run(f"simulate tiny.rules {FEW} --engine python --html out.html", status=130)
    assert "The run was stopped early." in Page().text


@pytest.mark.parametrize(
    "command",
    [
        "simulate no.rules",
        "compare no.rules no.rules",
        "sweep no.rules --vary a=1,2",
        "tune no.rules --vary a=1:2 --aim turns=3",
        "audit no.rules",
        "review no.json",
    ],
)
def test_a_bad_path_is_refused_before_anything_else(run, command):
    before = Path("tiny.rules").read_text()
    assert "ends in .html" in run(f"{command} --html tiny.rules", status=2).stderr
    assert "I cannot save" in run(f"{command} --html nowhere/out.html", status=1).stderr
    assert Path("tiny.rules").read_text() == before


def test_a_bar_runs_from_zero_to_its_figure():
    loss, gain = Estimate(-10, [-20, 0]), Estimate(60, [40, 80])
    scale = scale_for([loss, gain], "number")
    for figure, box, ends in (loss, (10, 10), ("0%", "20%")), (gain, (20, 60), ("60%", "100%")):
        _, drawn, whisker, *_ = bar(d.Cell(figure, "number"), scale)
        assert tuple(float(drawn.get(key)[:-1]) for key in ("x", "width")) == box
        assert (whisker.get("x1"), whisker.get("x2")) == ends


def test_a_curve_rises_with_its_figure_and_breaks_where_there_is_none():
    means = [0, 0.25, None, 1]
    points = [(x, Estimate(mean, None)) for x, mean in enumerate(means)]
    chart = tag("div", curve(d.Curve("", RATE, "", "number", (0, 4), [d.Trace("", points)])))
    lines = [path.get("d") for path in chart.iterfind(".//path[@class='line']")]
    assert lines == ["M0 100L25 75", "M75 0"]


def test_a_histogram_shows_shares_of_the_games():
    bins = [Bin(0, 9, games=2), Bin(10, 19, games=8)]
    chart = tag("div", histogram(d.Histogram("", "Turns", []), bins))
    assert [each.get("height") for each in chart.iter("rect")] == ["25.00%", "100.00%"]
    assert [each.text for each in chart.iter("td")] == ["20.0%", "80.0%"]


def test_labels_are_shortened_only_if_nothing_is_lost():
    shown = ["$750,000", "$1,250,000", "$1,234,567", "-2000", "12", "yes"]
    assert [*map(shortened, shown)] == ["$750k", "$1.25m", "$1,234,567", "-2k", "12", "yes"]


def test_a_backtick_inside_a_name_is_not_code():
    assert "".join(tag("p", said("O`Neil and D`Arcy beat `bot`")).itertext()) == (
        "O`Neil and D`Arcy beat bot"
    )


def test_pages_are_not_loaded_unless_asked_for():
    modules = "simulate, compare, sweep, audit, tune, review"
    code = f"import sys; from moviesdsl.cli.commands import {modules}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "moviesdsl.reports.draw.text" in loaded
    assert not {"moviesdsl.reports.draw.page", "matplotlib"} & {*loaded}
