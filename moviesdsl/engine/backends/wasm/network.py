"""A value network in a module's memory, and the code that runs it."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path
from struct import pack

import numpy as np

from moviesdsl.engine.backends.wasm.addresses import MEMORY, SLOT
from moviesdsl.engine.core.network import BLOCK, MOST_PLACES, WIDTHS, Room
from moviesdsl.engine.machine.faults import DoesNotFit
from moviesdsl.engine.machine.thinking import Weights

START, _WORKING = (MEMORY + SLOT * it for it in (Room.NETWORK, Room.WORKING))
_WORD, _VECTOR, _KNOT, _HEADER = 4, 16, 12, 32  # bytes
_PLACES = _WORD * (MOST_PLACES + 2)


@cache
def code() -> str:
    """In the file, `{each:...}` is written once for each vector of a block."""
    header = ("seats", "has_softmax", "unit", "knots", "rows")
    known = {name: START + _WORD * place for place, name in enumerate(header)}
    working = ("sums", "met", "totals", "totals_met", "terms")
    known |= {name: _WORKING + _PLACES * place for place, name in enumerate(working)}
    layers = ("first_bytes", "second_bytes", "last_bytes")
    known |= {name: _WORD * width for name, width in zip(layers, WIDTHS, strict=True)}
    known |= {"places": START + _HEADER, "outputs": MEMORY + SLOT * Room.OUTPUTS}
    text = Path(__file__).with_suffix(".wat").read_text("ascii")
    text = re.sub(r"{(\w+)}", lambda it: str(known[it[1]]), text)

    def for_each(found: re.Match[str]) -> str:
        vectors = range(BLOCK * _WORD // _VECTOR)
        return " ".join(
            found[1].replace("#", str(n)).replace("@", str(n * _VECTOR)) for n in vectors
        )

    return re.sub(r"{each:([^}]*)}", for_each, text)


def packed(weights: Weights, places: int) -> bytes:
    """`places` is the length of an observation. Raises DoesNotFit."""
    index = np.zeros(places + places % 2, "<u2")
    index[weights.places] = _WORD * np.arange(1, len(weights.places) + 1)
    counts = np.array([*map(len, weights.knots)], np.int64)
    firsts = START + _HEADER + index.nbytes
    knots_at = firsts + _WORD * (len(counts) + 1)
    knots = np.zeros(counts.sum() + 1, [("number", "<f4"), ("slope", "<f4"), ("row", "<u4")])
    padding = -(knots_at + knots.nbytes) % (4 * _VECTOR)
    layers = [it.astype("<f4").tobytes() for it in weights.layers]
    rows = knots_at + knots.nbytes + padding + np.cumsum([0, *map(len, layers)])
    if rows[-1] > MEMORY + SLOT * Room.ROOT:
        raise DoesNotFit
    knots["number"] = np.concatenate([*weights.knots, [0]])
    knots["slope"] = np.concatenate([*(np.append(1 / np.diff(it), 0) for it in weights.knots), [0]])
    knots["row"] = rows[0] + _WORD * WIDTHS[0] * np.arange(1, len(knots) + 1)
    starts = knots_at + _KNOT * (np.append(0, counts.cumsum()) - np.append(0, counts))
    header = weights.seats, weights.has_softmax, weights.unit, firsts, *rows[:3].tolist()
    parts = index, starts.astype("<u4"), knots
    return b"".join(
        [pack("<2if4I4x", *header), *(it.tobytes() for it in parts), bytes(padding), *layers]
    )
