"""Turns games of self-play into what a network should learn from them, by Watkins's Q(λ)."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from moviesdsl.engine.core.network import Part
from moviesdsl.engine.machine.thinking import Played
from moviesdsl.players.network.encoding import Sights

_LEAST_TRACE = 0.001  # that is worth following further


class Experience(NamedTuple):
    sights: Sights
    # For each sight: each seat's value, from the viewer's on, less any score so far.
    targets: NDArray[np.float64]
    before_chance: int  # how many of them were at a throw
    results: NDArray[np.int64]  # each seat's, for each game that was played out


def experience(batches: list[Played], trace: float) -> Experience:
    rows = np.concatenate([it.rows for it in batches])
    games = np.concatenate(
        [it.rows[:, Part.GAME] * len(batches) + n for n, it in enumerate(batches)]
    )
    goes_on, values = (
        np.append(games[1:] == games[:-1], False),
        rows[:, Part.VALUES :].astype(float),
    )
    # A row's return is the next one's best value, mixed with its return if that answer was given.
    following, kept = (
        np.roll(values, -1, axis=0),
        trace * np.roll(rows[:, Part.IS_GREEDY] * goes_on, -1),
    )
    returns, carried, span = following * (1 - kept)[:, None], kept * goes_on, 1
    while span < len(rows) and carried.max() > _LEAST_TRACE:
        returns = returns + carried[:, None] * np.roll(returns, -span, axis=0)
        carried, span = carried * np.roll(carried, -span), 2 * span
    returns += carried[:, None] * np.roll(values, -span, axis=0)
    is_used, lengths = (rows[:, Part.SIGHT] > 0) & goes_on, rows[:, Part.SIGHT] // 2
    pairs = np.concatenate([it.sights for it in batches]).reshape(-1, 2)
    pairs = pairs[np.repeat(is_used, lengths)]
    used, seats = rows[is_used], values.shape[1]
    sights = Sights(len(used), np.repeat(np.arange(len(used)), lengths[is_used]), *pairs.T)
    order = (used[:, Part.SEAT, None] - 1 + np.arange(seats)) % seats
    targets = np.take_along_axis(returns[is_used], order, axis=1) - used[:, Part.SCORE, None]
    results = rows[rows[:, Part.SEAT] == 0, Part.VALUES :]
    return Experience(sights, targets, int(used[:, Part.IS_BEFORE_CHANCE].sum()), results)
