"""The board: its spaces are counted row by row, from 0."""

from functools import cache

from moviesdsl.common.kinds import Track

_TALLEST_RING = 12  # rows, if there is room across


def space_name(index: int, columns: int) -> str:
    return f"{chr(ord('A') + index // columns)}{index % columns + 1}"


@cache
def around(index: int, with_corners: bool, rows: int, columns: int, is_ring: bool) -> list[int]:
    if is_ring:
        return sorted({(index - 1) % columns, (index + 1) % columns})
    row, column = divmod(index, columns)
    return [
        (row + down) * columns + column + across
        for down in (-1, 0, 1)
        for across in (-1, 0, 1)
        if (down or across) and (with_corners or not (down and across))
        if 0 <= row + down < rows and 0 <= column + across < columns
    ]


def track_rows(track: Track, most_across: int) -> list[list[int | None]]:
    """Lays a track's spaces out in rows, from the top row down, with None for a gap.

    A ring goes clockwise from the top left. Rows that the rules ask for wind up from the bottom
    left, as on a board. Otherwise, or if that is too wide, they wind down from the top left.
    """
    count = track.last - track.first + 1
    across = min(most_across, max(2, count // 4 + 1, (count + 4) // 2 - _TALLEST_RING))
    down = -((2 * across - 4 - count) // 2)
    if track.is_ring and across > 1 and 1 < down <= 2 * _TALLEST_RING:
        rows: list[list[int | None]] = [[None] * across for _ in range(down)]
        edge = [(0, x) for x in range(across)] + [(y, across - 1) for y in range(1, down)]
        edge += [(down - 1, x) for x in reversed(range(across - 1))]
        edge += [(y, 0) for y in reversed(range(1, down - 1))]
        for index, (y, x) in enumerate(edge[:count]):
            rows[y][x] = index
        return rows
    is_as_asked = 0 < track.across <= most_across
    across = track.across if is_as_asked else min(most_across, count)
    rows = [
        [index if index < count else None for index in range(start, start + across)]
        for start in range(0, count, across)
    ]
    rows = [row[:: -1 if place % 2 else 1] for place, row in enumerate(rows)]
    return rows[::-1] if is_as_asked else rows
