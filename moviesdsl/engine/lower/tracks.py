"""Finding spaces on a track, and stepping along it."""

from __future__ import annotations

from moviesdsl.common.kinds import Track
from moviesdsl.engine.core import layout
from moviesdsl.engine.core.form import Problem, Value, apply, get, select
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.lower.builder import Builder


def _track(b: Builder) -> Track:
    assert b.library.ruleset.track
    return b.library.ruleset.track


def number_of(b: Builder, space: Value) -> Value:
    return get(layout.INDEX, space) + _track(b).first


def space_or_none(b: Builder, number: Value) -> Value:
    track, number = _track(b), b.keep(number)
    space = get(layout.BOARD).item(number - track.first)
    return select(apply(Op.WITHIN, number, track.first, track.last), space, None)


def space_numbered(b: Builder, number: Value) -> Value:
    track = _track(b)
    problem = Problem(
        f"This is off the track, whose spaces run from {track.first} to {track.last}.",
        "Check the number first, or use `space_at(number)`, which is none off the track.",
    )
    return b.present(space_or_none(b, number), problem)


def step(b: Builder, space: Value, steps: Value) -> Value:
    track = _track(b)
    if track.is_ring:
        spaces = track.last - track.first + 1
        index = b.let(get(layout.INDEX, space) + steps % spaces, "index")
        return get(layout.BOARD).item(select(index < spaces, index, index - spaces))
    problem = Problem(
        f"This steps off the end of the track, which runs from {track.first} to {track.last}.",
        f"To stop at the end, write `space_at(min(space.number + steps, {track.last}))`,\n"
        f"or going back, `space_at(max(space.number - steps, {track.first}))`.\n"
        "To go round, declare the track `in a ring`.",
    )
    return b.present(space_or_none(b, number_of(b, space) + steps), problem)
