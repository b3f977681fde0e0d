"""What a change comes to, in a plain sentence."""

from __future__ import annotations

from collections.abc import Sequence

from moviesdsl.diagnostics import listing
from moviesdsl.lab.tally import Change

_ENOUGH_GAMES = 30  # with fewer, a few that happen to agree look like a certainty


def ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if 11 <= number % 100 <= 13 else ending}"


def _rough(size: float) -> str:
    return f"{size:,.0f}" if size >= 10 else f"{size:.2g}".replace("1e+01", "10")


def _counted(size: float, noun: str) -> str:
    return f"{_rough(size)} {noun}{'s' * (_rough(size) != '1')}"


def verdict(change: Change, names: Sequence[str], comparisons: int) -> str:
    """Each claim allows for every seat, place and ruleset that might have shown it by luck."""
    if not change.unfinished.count:
        return "No games were played."
    if change.turns.count and not change.differing:
        return "No change: every game came out the same."
    if change.turns.count < _ENOUGH_GAMES:
        parts = ["too few games finished under both to compare length or winners"]
    else:
        parts = [_length(change, comparisons), _winners(change, names, comparisons)]
    if change.unfinished.count >= _ENOUGH_GAMES and change.unfinished.is_clear(comparisons):
        more = change.unfinished.total
        parts.append(f"{abs(more):,} {'more' if more > 0 else 'fewer'} are left unfinished")
    sentence = "; ".join(parts)
    return f"{sentence[0].upper()}{sentence[1:]}."


def _length(change: Change, comparisons: int) -> str:
    if not change.turns.is_clear(comparisons):
        return f"no {'clear ' * bool(change.turns.squares)}change in length"
    turns = change.turns.mean or 0
    return f"games run {_counted(abs(turns), 'turn')} {'longer' if turns > 0 else 'shorter'}"


def _winners(change: Change, names: Sequence[str], comparisons: int) -> str:
    by_seat, by_order = change.wins[: len(names)], change.wins[len(names) :]
    groups = [(list(names), by_seat)]
    if by_order != by_seat:  # they are the same where the first seat always opens
        places = [f"the {ordinal(n + 1)} to play" for n in range(len(names))]
        groups.append((places, by_order))
    # Of two players, one gains just what the other loses: that is one chance of a fluke, not two.
    looked_at = 1 if len(names) == 2 else len(names)
    clear = [
        (who, sums.mean or 0)
        for called, wins in groups
        for who, sums in zip(called[:looked_at], wins, strict=False)
        if sums.is_clear(looked_at * len(groups) * comparisons)
    ]
    if not clear:
        return f"no {'clear ' * any(sums.squares for sums in change.wins)}change in who wins"
    return listing(
        f"{who} wins {_rough(abs(gain) * 100)} {'more' if gain > 0 else 'fewer'} games in 100"
        for who, gain in sorted(clear, key=lambda each: -abs(each[1]))[:2]
    )
