"""The network itself: two hidden layers, trained by Adam."""

from __future__ import annotations

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from moviesdsl.engine.core.network import WIDTHS
from moviesdsl.engine.core.stepping import WHOLE_REWARD
from moviesdsl.engine.machine.thinking import Floats, Weights
from moviesdsl.players.network.encoding import Encoding, interpolated

_DECAYS, _TINY = (0.9, 0.995), 1e-8


class Model:
    """For several sides it gives each seat's share of the win, from the viewer's on.

    For one side it gives the score still to come, in `unit`. Each layer's first row is its bias.
    """

    def __init__(
        self, encoding: Encoding, seats: int, unit: float | None, random: np.random.Generator
    ) -> None:
        self.encoding, self.seats, self.unit = encoding, seats, unit
        self.means = np.zeros(encoding.width, np.float32)  # of the columns, which it takes away
        sizes = encoding.width, *WIDTHS[:-1], 1 if unit else seats
        self._shapes = [(taken + 1, given) for taken, given in pairwise(sizes)]
        self.flat = np.zeros(sum(rows * columns for rows, columns in self._shapes), np.float32)
        self._slopes, self._first, self._second = (np.zeros_like(self.flat) for _ in range(3))
        self.layers, self._gradients = self._as_layers(self.flat), self._as_layers(self._slopes)
        self._steps = 0
        for layer in self.layers[:-1]:
            layer[1:] = random.normal(0, (2 / len(layer)) ** 0.5, layer[1:].shape)

    def _as_layers(self, flat: Floats) -> list[Floats]:
        ends = np.cumsum([rows * columns for rows, columns in self._shapes])
        return [
            it.reshape(shape)
            for it, shape in zip(np.split(flat, ends[:-1]), self._shapes, strict=True)
        ]

    def _units(self, table: Floats) -> list[Floats]:
        units = [self.encoding.columns(table)]
        units[0] -= self.means
        for layer in self.layers:
            units.append(sums := units[-1] @ layer[1:])
            sums += layer[0]
            if layer is not self.layers[-1]:
                np.maximum(sums, 0, out=sums)
        if not self.unit:
            powers = np.exp(units[-1] - units[-1].max(axis=1, keepdims=True))
            units[-1] = powers / powers.sum(axis=1, keepdims=True)
        return units

    def outputs(self, table: Floats) -> Floats:
        return self._units(table)[-1]

    def learn(self, table: Floats, targets: Floats, rate: float) -> None:
        """Takes one step, on the squared error or the cross-entropy."""
        *units, outputs = self._units(table)
        errors = (outputs - targets) / len(table)
        for place in reversed(range(len(units))):
            errors.sum(axis=0, out=self._gradients[place][0])
            np.matmul(units[place].T, errors, out=self._gradients[place][1:])
            if place:
                errors = errors @ self.layers[place][1:].T
                errors *= units[place] > 0
        self._steps, slopes = self._steps + 1, self._slopes
        slopes += _TINY**2  # or the averages of a dead unit would become subnormal, and so slow
        self._first += (1 - _DECAYS[0]) * (slopes - self._first)
        self._second += (1 - _DECAYS[1]) * (slopes * slopes - self._second)
        first, second = (1 - it**self._steps for it in _DECAYS)
        self.flat -= rate * second**0.5 / first * self._first / (np.sqrt(self._second) + _TINY)

    def weights(self) -> Weights:
        """A number that is left out of an observation is 0, and so must add nothing."""
        encoding, (first, middle, last) = self.encoding, self.layers
        bias, rows = first[0] - self.means @ first[1:], list[Floats]()
        for knots, added in zip(encoding.knots, encoding.by_place(first[1:]), strict=True):
            at_zero = interpolated(knots, added, np.zeros(1, np.float32))
            bias, rows = bias + at_zero[0], [*rows, added - at_zero]
        wide = np.pad(last, ((0, 0), (0, WIDTHS[-1] - last.shape[1])))
        layers = [np.concatenate([bias[None], *rows]), middle.copy(), wide]
        return Weights(
            encoding.places,
            encoding.knots,
            layers,
            self.seats,
            not self.unit,
            self.unit or WHOLE_REWARD,
        )

    def take_over(self, old: Weights, places: NDArray[np.int64] | list[int]) -> None:
        """Starts as another network, whose places are these here, or -1 where there is none."""
        starts = np.cumsum([1, *map(len, old.knots)])
        known = {int(place): n for n, place in enumerate(places)}
        first, at = self.layers[0], 1
        first[:] = 0
        first[0] = old.layers[0][0]
        for place, knots in zip(self.encoding.places, self.encoding.knots, strict=True):
            if (n := known.get(place)) is not None:
                added = interpolated(old.knots[n], old.layers[0][starts[n] : starts[n + 1]], knots)
                first[0] += added[0]
                first[at : at + len(knots) - 1] = np.diff(added, axis=0)
            at += len(knots) - 1
        first[0] += self.means @ first[1:]
        self.layers[1][:] = old.layers[1]
        self.layers[2][:] = old.layers[2][:, : self.layers[2].shape[1]] * (
            old.unit / (self.unit or old.unit)
        )
