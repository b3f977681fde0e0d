"""A few games between bots, to see whether they guess, and whether they only repeat themselves."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.engine.loader import Rules
from moviesdsl.experiments.repeats import Repeats
from moviesdsl.experiments.runner import Runner
from moviesdsl.players.seats import Seat

_GAMES, _AT_A_TIME = 100, 5  # enough for `Repeats` to tell replays at a table of twenty
_LONGEST_GAME, _TURNS = 1_000, 3_000  # so that long or endless games cost little


class Probe(NamedTuple):
    repeats: Repeats
    guessed: list[str]  # the questions that a strategy left open


def probe(rules: Rules, seats: Sequence[Seat]) -> Probe:
    """A rule that fails only cuts it short: that is for whoever plays in earnest to report."""
    runner = Runner(rules, seats, _LONGEST_GAME)
    played = runner.new_outcomes()
    with suppress(Mistake):
        while (done := len(played.seeds)) < _GAMES and sum(played.turns) < _TURNS:
            runner.play_all(range(done, done + _AT_A_TIME), played)
    _, guessed = runner.take_counts()
    return Probe(runner.repeats(len(played.seeds), len(set(played.digests))), sorted(guessed))
