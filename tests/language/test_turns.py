"""Phases, turns and rounds."""

import pytest
from snippets import cases, check, said


@cases("""
== the first that applies is played
phase late while turn > 2 and turn < 4: say "late"
phase opening once: say "opening"
phase early while turn < 5: say "early"
#> opening
#> early
#> late
#> early
== a once-phase waits for its condition
phase bonus once while turn == 2: say "bonus"
phase play while turn < 4: say "play"
#> play
#> bonus
#> play
== a variant inserts and replaces and removes
phase a once: say "a"
phase b once: say "b"
phase c once: say "c"
-- variant
phase x once before a: say "x"
phase y once after a: say "y"
phase b once: say "new b"
without phase c
#> x
#> a
#> y
#> new b
== inserted after a phase that is not there
phase opening once: stop
phase x once after openin: stop  #! `opening`
== the round rises for a lone survivor
rule setup:
    for p in others(current): p.out = yes
phase play: stop
ends when round > 3  #= Ann 1, Bo 2, Cy 2
== next_player set in setup goes first
rule setup: next_player = seats[3]
phase play while turn < 3: say "{current}"
#> Cy
#> Ann
== next_player set in a once-phase goes next
phase a once: next_player = seats[3]
phase play while turn < 4: say "{current}"
#> Cy
#> Ann
""")
def test_phases(case):
    check(case)


PLAY = """
table has:
    log: list of text = []
phase play while count(log) < 5:
    log += "{current}{round}"
after end_game: say "{join(log, " ")}"
"""


@pytest.mark.parametrize(
    ("twist", "order"),
    [
        ("", "Ann1 Bo1 Cy1 Ann2 Bo2"),
        ("rule setup: current = seats[3]", "Cy1 Ann1 Bo1 Cy2 Ann2"),
        ("phase a once: stop", "Ann1 Bo1 Cy1 Ann2 Bo2"),
        ("phase a once: current = seats[2]", "Bo1 Cy1 Ann1 Bo2 Cy2"),
        ("rule setup: current.out = yes", "Bo1 Cy1 Bo2 Cy2 Bo3"),
        ("before pass_turn: seats[1].out = yes", "Ann1 Bo1 Cy1 Bo2 Cy2"),
        ("before pass_turn: seats[2].out = turn < 3", "Ann1 Cy1 Ann2 Bo2 Cy2"),
        ("before pass_turn when turn == 1: next_player = current", "Ann1 Ann1 Bo1 Cy1 Ann2"),
        ("before pass_turn when turn == 2: next_player = seats[1]", "Ann1 Bo1 Ann2 Bo2 Cy2"),
        ("instead of pass_turn: current = last(others(current))", "Ann1 Cy1 Bo2 Ann3 Cy3"),
        ('rule start_round: log += "|"', "| Ann1 Bo1 Cy1 |"),
    ],
)
def test_who_plays_in_which_round(twist, order):
    assert said(twist, PLAY) == [order]
