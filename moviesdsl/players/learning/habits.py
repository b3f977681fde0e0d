"""Says how a table of learners plays, beside a table of bots."""

from __future__ import annotations

from math import ceil, hypot, inf, log10
from typing import NamedTuple

from moviesdsl.common.diagnostics import plural
from moviesdsl.common.kinds import MONEY, YES_NO
from moviesdsl.common.statistics import ratio_with_error
from moviesdsl.engine.core.policy_vm import Count
from moviesdsl.players.learning.game_pool import Numbers
from moviesdsl.players.learning.topics import Topic

BATCHES = 20  # how far they disagree shows a figure's error, though a game's answers go together
_ERRORS = 3  # in a margin: many habits are looked at, and none comes with an interval
_FEWEST_ANSWERS = 100  # with fewer, "always" could hide one time in thirty
_ROUGHEST_MEAN = 0.1  # the margin of an average that is still worth giving, as a share of it
_HALF_A_DIGIT = 0.05  # of an average with one decimal place


class _Figure(NamedTuple):
    mean: float
    margin: float

    @classmethod
    def of(cls, batches: Numbers, count: int) -> _Figure:
        """Averages one of the counts over the times that the question is asked."""
        asked = batches[:, Count.ASKED].tolist()
        mean, error = ratio_with_error(batches[:, count].tolist(), asked)
        return cls(mean, _ERRORS * error if sum(asked) >= _FEWEST_ANSWERS else inf)

    @property
    def is_sure_share(self) -> bool:
        """Whether it is known to within half of the step that it is told in."""
        return self.margin <= 0.5 / _out_of(self.mean)

    def differs_from(self, other: _Figure) -> bool:
        return abs(self.mean - other.mean) > hypot(self.margin, other.margin)


def _out_of(share: float) -> int:
    return 10 if 0.095 <= share < 0.95 else 100


def _often(share: float) -> str:
    if share in (0, 1):
        return "always" if share else "never"
    out_of = _out_of(share)
    times = min(max(round(share * out_of), 1), out_of - 1)
    return f"{plural(times, 'time')} in {out_of}"


def _doing(verb: str, share: float) -> str:
    return f"{_often(share)} {verb}" if share in (0, 1) else f"{verb} {_often(share)}"


def _average(topic: Topic, figure: _Figure) -> str:
    """Words a mean with only the digits that are known. Empty if too few are."""
    mean, margin = figure
    if margin > max(_HALF_A_DIGIT, _ROUGHEST_MEAN * abs(mean)):
        return ""
    places = -ceil(log10(2 * margin)) if margin > _HALF_A_DIGIT else 1
    mean, about = round(mean, places), "about " if places < 1 else ""
    if topic.question.answer.kind == MONEY:
        return about + topic.currency.show(round(mean))
    return f"{about}{mean:,.{max(0, places)}f}"


def _how_often(verb: str, old: _Figure, new: _Figure) -> str:
    """Words a change in how often something is done. Empty if none shows."""
    if new.is_sure_share and old.margin == inf:
        return _doing(verb, new.mean)
    if not new.differs_from(old):
        return ""
    if not (new.is_sure_share and old.is_sure_share):
        return f"{verb} {'more' if new.mean > old.mean else 'less'} often than `bot` did"
    if _often(old.mean) == _often(new.mean):
        return ""
    return f"{_doing(verb, new.mean)}, where `bot` {_doing('did', old.mean)}"


def _change(topic: Topic, before: Numbers, after: Numbers) -> str:
    kind = topic.question.answer.kind
    if kind == YES_NO or topic.question.is_optional:
        old, new = (_Figure.of(each, Count.TAKEN_UP) for each in (before, after))
        verb = "say yes" if kind == YES_NO else "take it up"
        if kind == YES_NO and new.mean < old.mean:
            verb = "say no"
            old, new = (_Figure(1 - each.mean, each.margin) for each in (old, new))
        if said := _how_often(verb, old, new):
            return said
    if kind.is_number:
        old, new = (_Figure.of(each, Count.TOTAL) for each in (before, after))
        was, now = _average(topic, old), _average(topic, new)
        if now and old.margin == inf:
            return f"answer {now} on average"
        if new.differs_from(old):
            if was and now and was != now:
                return f"answer {now} on average, where `bot` answered {was}"
            return f"answer {'more' if new.mean > old.mean else 'less'} on average than `bot` did"
    unusual, verb = _Figure.of(after, Count.UNUSUAL), "answer otherwise than `bot` would"
    return _doing(verb, unusual.mean) if unusual.is_sure_share else ""


def habit(topic: Topic, before: Numbers, after: Numbers) -> str | None:
    """Words a change, if it is sure, from the question's `Count` in each batch of games."""
    was, now = before.sum(axis=0), after.sum(axis=0)
    if not now[Count.ASKED] and was[Count.ASKED] >= _FEWEST_ANSWERS:
        return f"`{topic.name}`: it no longer comes up."
    change = _change(topic, before, after) if now[Count.UNUSUAL] else ""
    return f"`{topic.name}`: they now {change}." if change else None
