"""A program that plays imagined games by a value network, as its user meets it."""

from __future__ import annotations

from threading import Event
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from moviesdsl.engine.machine.positions import Call, Position

Floats = NDArray[np.float32]


class Weights(NamedTuple):
    """Each layer's first row is its bias. The first layer then has a row for each knot.

    A number in an observation adds its knot's row, or a share of each of the two round it.
    """

    places: list[int]  # those of an observation that it uses
    knots: list[Floats]  # rising, for each of those
    layers: list[Floats]
    seats: int
    has_softmax: bool
    unit: float  # what the outputs are multiplied by


class Mind(NamedTuple):
    """What a program needs in its memory, so as to think."""

    network: bytes
    strategy: int  # the number of the one that answers where the network does not
    explores: float = 0.0  # how often a seat answers at random
    keeps: float = 1.0  # the share of self-play's observations that are written down


class Played(NamedTuple):
    """Games of self-play. See `core/network.py` for the parts of a row."""

    begun: int
    played_out: int
    ended: int  # by the rules
    spent: int
    rows: NDArray[np.int64]
    sights: NDArray[np.int64]


class Thinker(Protocol):
    """Any number of threads may use it at once. Each method can raise DoesNotFit."""

    names: list[str]  # one for each place of an observation

    def packed(self, weights: Weights) -> bytes: ...

    def think(self, mind: Mind, position: Position, call: Call) -> list[int]:
        """Calls an entry at a position of the same game."""

    def self_play(self, mind: Mind, arguments: tuple[int, ...], stop: Event) -> Played: ...
