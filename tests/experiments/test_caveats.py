"""What a report owns up to: guesses, an assumed clock, and options that fail."""

from pathlib import Path

import pytest

FEW = "--games 40 --seed 1 --jobs 1 --engine python"
pytestmark = pytest.mark.usefixtures("tiny")


def test_a_simulation_says_before_its_figures_that_the_bots_guessed(run):
    heading = run(f"simulate tiny.rules {FEW}").stdout.partition("\n\n")[0]
    assert "The bots had no strategy for `take`" in heading


@pytest.mark.parametrize(
    "command",
    [
        "tune tiny.rules --vary prize=1:2 --aim turns=9",
        "sweep tiny.rules --vary prize=1,2 --vary seconds_per_turn=1,2",
    ],
)
def test_a_finding_says_that_it_rests_on_guesses(figures, command):
    assert figures(f"{command} {FEW}")["summary"].endswith(
        "guessed at `take`, so try --best or --adapt."
    )


def test_bots_that_learned_nothing_are_still_said_to_guess(figures, hand_over):
    hand_over()
    runs = figures(f"sweep tiny.rules --vary prize=1,2 --adapt {FEW}")["runs"]
    assert runs[1]["change"]["summary"].endswith(". But the bots guessed at `take`, so try --best.")


@pytest.mark.parametrize(
    ("command", "seconds"),
    [
        ("simulate tiny.rules --track minutes", "20"),
        ("simulate timed.rules --set seconds_per_turn=45", "45"),
        ("compare tiny.rules timed.rules", "20"),
        ("sweep timed.rules --vary seconds_per_turn=30,40", "30 or 40"),
        ("sweep timed.rules --vary prize=1,2 --vary seconds_per_turn=30,40", "30 or 40"),
        ("tune tiny.rules --vary prize=1:2 --aim minutes=3", "20"),
        ("audit timed.rules", "20"),
    ],
)
def test_minutes_are_said_to_be_assumed(run, command, seconds):
    Path("timed.rules").write_text('variant "T"\nextends "tiny.rules"\nends when minutes >= 2\n')
    shown = run(f"{command} {FEW} --html page.html").stdout
    for text in (shown, Path("page.html").read_text()):
        assert text.count(f"is not timed: it assumes {seconds} seconds a turn.") == 1


def test_the_clock_is_mentioned_only_where_it_is_read(run, figures):
    assert "seconds_per_turn" not in run(f"simulate tiny.rules {FEW}").stdout
    assert figures(f"simulate tiny.rules {FEW} --track minutes")["seconds_per_turn"] == 20


@pytest.mark.parametrize(
    ("expression", "why"),
    [
        ("share(0)", "This divides by zero."),
        ("heavy", "It takes more than the limit of 1,000,000 steps."),
    ],
)
def test_an_option_that_fails_inside_the_rules_takes_the_blame(run, expression, why):
    Path("more.rules").write_text(
        Path("tiny.rules").read_text()
        + """values:
    share(n: number) = 1 / n
    heavy = sum(count(1 to 90000) + n for n in 1 to 99)
"""
    )
    for option, command in {
        "--track": f"simulate more.rules --track {expression}",
        "--aim": f"tune more.rules --vary prize=1:2 --aim {expression}=1",
    }.items():
        told = run(f"{command} {FEW}", status=1).stderr
        assert told.startswith(f"{option}:1:1: error: {option} cannot be worked out. {why}\n")
        assert "more.rules:" in told and "note: That leads here" in told
