"""What the native engine works out before play, or leaves unchecked, changes no game."""

import pytest
from both_engines import compare_engines
from helpers import ROOT, rules_from

from moviesdsl.engine.loader import load

GAME = """\
game "Test"
players 3
track board: 1 to 9 in a ring
space has:
    stones = space.number
table has:
    pot = 0
    kept: space = none
player has:
    points = 0
scoring:
    points: player.points + pot
values:
    home(player) = [space_at(3 * player.seat - n) for n in 0 to 2]
    twice(player) = home(player) + home(player)
    beyond(space) = space_at(space.number + 5)
    is_there(space) = space != none
    share(space) = 12 / (space.number - 9)
    apart(player, space) = abs(space.number - player.seat)
    named(player) = "{player}!"
    long(player) = sum(n for n in 1 to 1000 * player.seat)
rule first_rich gives player:
    for p in seats:
        if p.points > 0:
            result = p
            stop
phase main while turn <= 9:
"""
LIMIT = 2**53 - 1


@pytest.mark.parametrize(
    ("turn", "way"),
    [
        ("pot += sum(s.stones * apart(p, s) for p in players for s in home(p))", "native"),
        ("pot += count([s for s in board if is_there(beyond(s))])", "native"),
        ("pot += share(random(take(8, board)))", "native"),
        ("pot += share(space_at(turn))", "failed"),
        ("pot += count(home(first_rich))", "failed"),
        ("pot += beyond(space_at(turn)).stones", "failed"),
        ('say "{named(player)}"', "native"),
        ('pot += (ask player pick one of twice(player) "?").number', "native"),
        ('pot += ask player pick one of [n for n in [1, 65, 1, -63] if n != turn] "?"', "native"),
        ("if random(board) in home(player): pot += 1", "native"),
        (
            "if kept in home(player) or none in [beyond(s) for s in home(player)]: pot += 1",
            "native",
        ),
        # A step limit falls between these two, since each call of `long` costs 2,000 a seat.
        ("if turn == 1: pot = sum(long(seats[1]) for n in 1 to 499)", "native"),
        ("if turn == 1: pot = sum(long(seats[1]) for n in 1 to 500)", "failed"),
        ("player.points = roll d2 - 1; if first_rich != none: pot += first_rich.seat", "native"),
        ("if turn == 2: player.out = yes; pot += count(players)", "native"),
        ("let s = space_at(1); for n in 1 to turn: s = beyond(s); pot += s.stones", "failed"),
        ("let s = space_at(1); while s.stones < 20: s = beyond(s); pot = 1", "failed"),
        ("let n = 1; for k in 1 to 6 * turn: n = 2 * n; pot = n mod 7", "failed"),
        ("let n = 0; for k in [1, 2]: n = turn - 5 * k; pot += [1, 2, 3][n mod 3 + 1]", "native"),
        (f"for s in board: s.stones = {LIMIT // 9}; pot = sum(s.stones for s in board)", "native"),
        (f"for s in board: s.stones = {LIMIT // 8}; pot = sum(s.stones for s in board)", "failed"),
        ("pot += (space_at(turn) + (roll d20 - 15)).number", "native"),
    ],
)
def test_both_engines_agree(turn, way):
    rules = rules_from(GAME + "".join(f"    {line}\n" for line in turn.split("; ")))
    assert compare_engines(rules, "random,random,random", range(20), listens=True) == [way] * 20


@pytest.mark.parametrize("name", ["connect-four", "kalah"])
def test_the_games_that_are_timed(name):
    rules = load(f"{ROOT}/tests/benchmarks/{name}.rules")
    assert compare_engines(rules, "random,random", range(20), listens=True) == ["native"] * 20
