"""What holds of stepping for every shipped ruleset, and for rules that no one wrote."""

import os
from contextlib import suppress
from random import Random

import pytest
from fuzzing.inventing import TURNS, invented
from fuzzing.specimens import is_correct
from helpers import RULESETS, new_game, rules_from, shared_rules
from stepping import after, assert_stepped_as_played, at_random, is_still_native, start, stepped

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.engine.core.stepping import OVER
from moviesdsl.players.knowledge.real_games import knowledge_of
from moviesdsl.players.seats import Seated, read_seats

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
    count = len(rules.programs.module.stepping().action_names)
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
    assert is_still_native(end := assert_stepped_as_played(rules, players, seed=1, max_turns=300))
    assert stepped(rules, players, 1, 300, True, is_followed=True).key() == end.key()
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


class Finding(Seated):
    """Has every seat answer at random, and counts the questions that a sample can come to."""

    looks_back, asked, matched = True, 0, 0

    def __init__(self, minds):
        self.minds = minds

    def answer(self, asked):
        if self.asked < 12:
            knowledge = knowledge_of(asked)
            self.asked += 1
            self.matched += bool(knowledge and knowledge.sample(1))
        return asked.seat_answer("random")


def test_a_real_game_of_invented_rules_can_be_sampled_at_each_question():
    asked = matched = 0
    for seed in (1, 5, 6):
        if is_correct(text := invented(Random(seed))):
            game = new_game(rules_from(text), "3", seed, Finding)
            with suppress(Mistake):
                game.play(TURNS)
            asked, matched = asked + game.host.asked, matched + game.host.matched
    assert matched == asked > 0
