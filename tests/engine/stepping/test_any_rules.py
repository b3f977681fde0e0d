"""What holds of stepping for every shipped ruleset, and for rules that no one wrote."""

import os
from contextlib import suppress
from random import Random

import pytest
from fuzzing.inventing import TURNS, invented
from fuzzing.specimens import is_correct
from helpers import RULESETS, rules_from, shared_rules
from stepping import after, assert_stepped_as_played, at_random, is_still_native, start

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.engine.core.stepping import OVER
from moviesdsl.players.seats import read_seats

pytestmark = pytest.mark.slow
SAMPLE = int(os.environ.get("MOVIES_SAMPLE", "1"))


def future(position, seed, steps=40):
    """All that is seen as it is played on at random."""
    random, position, seen = Random(seed), position.clone(), []
    while len(seen) < steps and position.mover != OVER:
        seen.append((position.mover, position.actions, position.weights))
        position.apply(at_random(position, random))
    return seen, position.places, position.places and position.scores


def transpositions_checked(rules, players, seed, steps=150):
    """Walks at random, looking a step or two aside for other ways to the same key."""
    random, met, checked = Random(seed), {}, 0
    first = position = start(rules, players, max_turns=10**9)
    count = rules.programs.module.stepping().action_count
    with suppress(Mistake):  # a key says nothing of failures
        for _ in range(steps if first.actions else 0):
            assert (
                position.mover <= OVER
                or 0 <= min(position.actions) <= max(position.actions) < count
            )
            for action in random.sample(position.actions, min(3, len(position.actions))):
                other = met.setdefault((aside := after(position, action)).key(), aside)
                if other._steps != aside._steps and checked < 20:
                    assert future(aside, checked) == future(other, checked)
                    checked += 1
            position = after(position, at_random(position, random))
            position = first if position.mover == OVER else position
    return checked


@pytest.mark.parametrize("path", RULESETS, ids=lambda path: path.stem)
def test_every_ruleset(path):
    rules = shared_rules(path)
    count = len(read_seats(None, rules.ruleset))
    players = ",".join((["bot", "random"] * count)[:count])
    assert is_still_native(assert_stepped_as_played(rules, players, seed=1, max_turns=300))
    transpositions_checked(rules, players, seed=1, steps=60)


@pytest.mark.parametrize("name", ["pig", "tic-tac-toe", "ladders"])
def test_one_key_has_one_future(name):
    assert transpositions_checked(shared_rules(name), None, seed=2, steps=400) == 20


@pytest.mark.parametrize("batch", range(2 * SAMPLE))
def test_invented_rules(batch):
    checked = 0
    for seed in range(3 * batch, 3 * batch + 3):
        if is_correct(text := invented(Random(seed))):
            rules = rules_from(text)
            if assert_stepped_as_played(rules, "bot,rival,random", seed, TURNS + 9):
                checked += transpositions_checked(rules, "bot,rival,random", seed)
    assert checked
