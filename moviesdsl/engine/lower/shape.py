"""The shape of a game: who leads between turns, and what that comes to at the end.

Time is counted in turns played. The leader is the one player still in with the highest score, and
there is none while that is shared. After the last turn it is the winner, whatever the scores.
With teams, it is a team that leads, and its number stands in place of a seat's.
"""

from __future__ import annotations

from moviesdsl.engine.core import layout
from moviesdsl.engine.core.form import Local, Value, apply, get, select
from moviesdsl.engine.core.module import NOT_SHOWN, WHOLE_GAME, Following
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import INT, NONE, Role, list_of
from moviesdsl.engine.lower.builder import Builder, define
from moviesdsl.engine.lower.frame import Whole
from moviesdsl.engine.lower.ranking import scores, team_scores, with_fresh_steps
from moviesdsl.engine.lower.seating import sides_among, team_of

_NO_ONE = 0  # in place of a seat


def following(whole: Whole, reads_scores: bool) -> Following:
    shape = _Shape(whole, reads_scores and bool(whole.library.ruleset.scoring))
    return Following(
        define(whole.library, "note standings", [], NONE, shape.note),
        define(whole.library, "shape", [], list_of(INT), shape.figures),
    )


class _Shape:
    def __init__(self, whole: Whole, has_leader: bool) -> None:
        self.whole, self.has_leader = whole, has_leader
        # `leads` has a time and then a seat, for each time that `leader` became another.
        self.leader, self.leads, self.first_out = (
            whole.library.extra_field((_Shape, name), name, type, Role.POSITION)
            for name, type in (("leader", INT), ("leads", list_of(INT)), ("first out", INT))
        )

    def note(self, b: Builder) -> None:
        is_short = get(layout.PLAYERS).length < get(layout.ALL_SEATS).length
        with b.when(is_short & get(self.first_out).same(0)):
            b.set(self.first_out, get(layout.TURN))  # one more than the time, so never 0
        if not self.has_leader:
            return
        leader = self._leader(b)
        with b.when(~leader.same(get(self.leader))):
            b.set(self.leader, leader)
            leads = b.let(get(self.leads), "leads")
            with b.when(leads.length.same(0)):  # the blank list is shared
                b.assign(leads, b.new_list(INT, 32))
            b.push(leads, get(layout.TURN) - 1)
            b.push(leads, leader)
            b.set(self.leads, leads)

    def _leader(self, b: Builder) -> Local:
        leader, best = b.let(_NO_ONE, "leader"), b.let(0, "best")
        is_first = b.let(True, "is_first")
        teams = b.library.ruleset.seating.teams
        totals = team_scores(b, scores(b, self.whole)) if teams else None
        with with_fresh_steps(b), b.each(get(layout.PLAYERS)) as player:
            score = b.let(totals.item(get(layout.SEAT, player) - 1) if totals else 0, "score")
            for line in () if teams else b.library.ruleset.scoring:
                points = b.call(self.whole.function(line), player)
                b.assign(score, apply(Op.NARROW, score + points))
            side = team_of(b, player)
            is_ahead = b.let(is_first | (score > best), "is_ahead")
            unless_level = b.let(select(score.same(best) & ~side.same(leader), _NO_ONE, leader))
            b.assign(leader, select(is_ahead, side, unless_level))
            b.assign(best, select(is_ahead, score, best))
            b.assign(is_first, False)
        return leader

    def figures(self, b: Builder) -> Value:
        turns = b.let(get(layout.TURN) - 1, "turns")
        comeback, decided, changes, first_out = found = [b.let(NOT_SHOWN) for _ in range(4)]
        with b.when((get(layout.ENDING).length > 0) & (turns > 0)):
            with b.when(get(self.first_out) > 0):
                b.assign(first_out, (get(self.first_out) - 1) * WHOLE_GAME // turns)
            if self.has_leader:
                self._race(b, turns, comeback, decided, changes)
        return apply(Op.LIST, *found, type=list_of(INT))

    def _race(
        self, b: Builder, turns: Value, comeback: Local, decided: Local, changes: Local
    ) -> None:
        leads, winners = b.let(get(self.leads), "leads"), b.let(get(layout.WINNERS), "winners")
        leader, last_alone, at_halfway, since = (b.let(_NO_ONE) for _ in range(4))
        b.assign(changes, 0)

        def lead_passes(time: Value, seat: Value) -> None:
            b.assign(since, select(seat.same(leader), since, time))
            b.assign(leader, seat)
            is_change = (seat > _NO_ONE) & (last_alone > _NO_ONE) & ~seat.same(last_alone)
            b.assign(changes, changes + select(is_change, 1, 0))
            b.assign(last_alone, select(seat > _NO_ONE, seat, last_alone))

        with b.counting(leads.length // 2) as place:
            time, seat = b.let(leads.item(place * 2)), b.let(leads.item(place * 2 + 1))
            b.leave_if(time.same(turns))
            lead_passes(time, seat)
            b.assign(at_halfway, select(time <= turns // 2, seat, at_halfway))
        with b.when(sides_among(b, winners).same(1)):
            lead_passes(turns, b.let(team_of(b, winners.item(0)), "winner"))
            b.assign(decided, since * WHOLE_GAME // turns)
        with b.when(at_halfway > _NO_ONE):
            b.assign(comeback, 1)
            with b.each(winners) as winner, b.when(team_of(b, winner).same(at_halfway)):
                b.assign(comeback, 0)
