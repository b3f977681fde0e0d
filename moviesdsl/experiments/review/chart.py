"""The chances of winning, in characters. Each side has a strip, so colour is not needed."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator

from moviesdsl.experiments.digits import columns
from moviesdsl.experiments.review.reviewer import Figures
from moviesdsl.experiments.review.sides import sides_of

BLOCKS, PLAIN_BLOCKS = " ▁▂▃▄▅▆▇█", " .:#"
_MARGIN = 8
_LONGEST_NAME = 14


def strips(figures: Figures, width: int, blocks: str = BLOCKS) -> Iterator[str]:
    chances, room, steps = figures["chances"], width - _MARGIN - 1, len(blocks) - 1
    sides = sides_of(figures)
    height = 4 if len(sides) <= 2 else 3 if len(sides) <= 4 else 2
    turns, span = [point["turn"] for point in chances], chances[-1]["turn"] + 1
    covered = []  # the points in each column
    for column in range(room):
        last = max(1, bisect_right(turns, ((column + 1) * span - 1) // room))
        first = min(bisect_right(turns, column * span // room - 1), last - 1)
        covered.append(chances[first:last])
    covered[-1] = chances[-1:]
    for side in sides:
        yield f"  {side.name}"
        means = [sum(side.chance(p)["mean"] for p in each) / len(each) for each in covered]
        for row in reversed(range(height)):
            levels = (round(mean * height * steps) - row * steps for mean in means)
            label = "100%" if row == height - 1 else "" if row else "0%"
            bars = "".join(blocks[min(max(level, 0), steps)] for level in levels)
            yield f"{label:>{_MARGIN - 2}} |{bars}|"
    yield from _axis(span, room)


def _axis(span: int, room: int) -> Iterator[str]:
    steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    step = next(each for each in steps if each * room >= 8 * span)
    ticks, labels = ["-"] * room, ""
    for turn in range(0, span, step):
        column = (2 * turn + 1) * room // (2 * span)
        ticks[column] = "+"
        labels = labels.ljust(column) + f"{turn:,}" * (column + len(f"{turn:,}") <= room)
    yield " " * _MARGIN + "".join(ticks)
    yield f"{'Turn':>{_MARGIN - 2}}  {labels}".rstrip()


def table(figures: Figures, width: int) -> list[str]:
    """A few of the points, with their intervals. A finished game's last says nothing new."""
    chances = figures["chances"][: -1 if figures["winners"] else None]
    sides, longest = sides_of(figures), _LONGEST_NAME * (1 + ("teams" in figures))
    names = [s.name if len(s.name) <= longest else f"{s.name[: longest - 3]}..." for s in sides]
    count = min(len(chances), max(1, (width - 2 - max(10, *map(len, names))) // 15))
    shown = [chances[-1 - n * (len(chances) - 1) // max(1, count - 1)] for n in range(count)][::-1]
    rows = [["After turn", *(f"{point['turn']:,}" for point in shown)]]
    for side, name in zip(sides, names, strict=True):
        rows.append([name, *(_cell(side.chance(point)) for point in shown)])
    return [f"  {line}" for line in columns(rows)] if shown else []


def is_gone(figure: Figures) -> bool:
    """Some rules let a player who is out come back, or win."""
    return figure["out"] and not figure["mean"]


def _cell(figure: Figures) -> str:
    if is_gone(figure):
        return "out"
    if not figure["interval"]:
        return f"{figure['mean']:.0%}"
    low, high = figure["interval"]
    return f"{figure['mean']:.0%} ({low * 100:.0f}-{high * 100:.0f})"
