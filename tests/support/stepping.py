"""Steps games, on either engine, and compares them with `play`."""

from random import Random

from helpers import new_game

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.engine.backends.wasm.stepper import NativeStepper
from moviesdsl.engine.core.effects import reachable
from moviesdsl.engine.core.stepping import CHANCE, OVER, WHIM, Use
from moviesdsl.engine.core.verifier import verify
from moviesdsl.engine.machine.asking import next_luck
from moviesdsl.engine.machine.game import streams_of
from moviesdsl.players.seats import read_seats


def start(rules, players=None, is_native=True, max_turns=10_000, is_followed=False):
    names = [seat.name for seat in read_seats(players, rules.ruleset)]
    return rules.programs.position(names, max_turns, is_native, is_followed)


def is_still_native(position):
    return isinstance(position._stepper, NativeStepper)


def stepped(rules, players, seed, max_turns, is_native, is_followed=False):
    """The end of the game that this seed gives. It goes on from a clone every few steps."""
    numbers = rules.programs.module.strategy_numbers
    strategies = [numbers[seat.kind] for seat in read_seats(players, rules.ruleset)]
    position, (dice, bots) = (
        start(rules, players, is_native, max_turns, is_followed),
        map(Random, streams_of(seed)),
    )
    lucks, steps = [], 0
    while position.mover != OVER:
        lucks += [next_luck(bots) for _ in range(position.questions_asked - len(lucks))]
        if (steps := steps + 1) % 3 == 0:
            position = position.clone()
        if position.mover == CHANCE:
            position.throw(next_luck(dice))
        elif position.mover == WHIM:
            position.throw(lucks[-1])
        else:
            position.answer_as(strategies[position.mover - 1], lucks[-1])
    return position


def assert_stepped_as_played(rules, players=None, seed=0, max_turns=10_000):
    """Both engines end as `play` does, or fail in its words. Gives where the native one ended."""
    for function in reachable(
        rules.programs.stepped(Use.AGENTS)
        .entries(len(read_seats(players, rules.ruleset)) + len(rules.ruleset.seating.house))
        .values()
    ):
        verify(function)
    try:
        result = new_game(rules, players, seed).play(max_turns)
        expected = (
            result.turns,
            [*result.places.values()],
            result.ending and [*result.scores.values()],
        )
    except Mistake as slip:
        expected = str(slip)
    ends = []
    for is_native in (False, True):
        try:
            ends.append(end := stepped(rules, players, seed, max_turns, is_native))
            found = end.turns, end.places, end.scores if end.places else ""
        except Mistake as slip:
            found = str(slip)
        assert found == expected, (is_native, found, expected)
    return ends[-1] if ends else None


def at_random(position, random):
    """An action, as likely as chance makes it."""
    return random.choices(position.actions, position.weights or None)[0]


def after(position, *actions):
    position = position.clone()
    for action in actions:
        position.apply(action)
    return position


def every_position(first):
    """Each that can be reached, by its key."""
    found, waiting = {first.key(): first}, [first]
    for position in waiting:
        for following in (after(position, action) for action in position.actions):
            if found.setdefault(following.key(), following) is following:
                waiting.append(following)
    return found
