"""A timeline in characters. Each trace has a strip, so colour is not needed."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator

from moviesdsl.common.statistics import Estimate
from moviesdsl.reports.document import Timeline

BLOCKS, PLAIN_BLOCKS = " ▁▂▃▄▅▆▇█", " .:#"
_MARGIN = 8
_LONGEST_NAME, _CELL = 28, 15


def strips(timeline: Timeline, width: int, blocks: str) -> Iterator[str]:
    traces, room, steps = timeline.traces, width - _MARGIN - 1, len(blocks) - 1
    height = 4 if len(traces) <= 2 else 3 if len(traces) <= 4 else 2
    turns = [int(turn) for turn, _ in traces[0].points]
    span, covered = turns[-1] + 1, []  # the points in each column
    for column in range(room):
        last = max(1, bisect_right(turns, ((column + 1) * span - 1) // room))
        first = min(bisect_right(turns, column * span // room - 1), last - 1)
        covered.append(range(first, last))
    covered[-1] = range(len(turns))[-1:]
    for trace in traces:
        yield f"  {trace.name}"
        means = [sum(trace.points[n][1].mean or 0 for n in each) / len(each) for each in covered]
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
        if column + len(f"{turn:,}") <= room:
            labels = labels.ljust(column) + f"{turn:,}"
    yield " " * _MARGIN + "".join(ticks)
    yield f"{'Turn':>{_MARGIN - 2}}  {labels}".rstrip()


def some_points(timeline: Timeline, width: int) -> list[list[str]]:
    """Gives a table of as many points as fit, with their intervals."""
    traces, longest = timeline.traces, min(_LONGEST_NAME, width // 3)
    names = [t.name if len(t.name) <= longest else f"{t.name[: longest - 3]}..." for t in traces]
    last = len(traces[0].points) - (2 if timeline.is_over else 1)
    count = min(last + 1, max(1, (width - max(10, *map(len, names))) // _CELL))
    shown = [last - n * last // max(1, count - 1) for n in reversed(range(count))]
    rows = [["After turn", *(f"{traces[0].points[n][0]:,}" for n in shown)]]
    for trace, name in zip(traces, names, strict=True):
        rows.append([name, *(_cell(trace.points[n][1]) for n in shown)])
    return rows if shown else []


def _cell(share: Estimate) -> str:
    if share.mean is None:
        return "out"
    if not share.interval:
        return f"{share.mean:.0%}"
    low, high = share.interval
    return f"{share.mean:.0%} ({low * 100:.0f}-{high * 100:.0f})"
