"""Puts a game that is lowered for listing through the passes that let it stop."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count

from moviesdsl.engine.core import form, graph
from moviesdsl.engine.core.form import Apply, Const, Function, Statement, as_value, do, get
from moviesdsl.engine.core.graph import Listing, Standins
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.passes.relevance import Relevance
from moviesdsl.engine.passes.resumable import CountLoops, Resumable
from moviesdsl.engine.passes.rewriting import Rewrite, Step

_NUMBERS = count()  # all of a game's programs share one class of table, with its blank fields


class _PutStandins(Rewrite):
    def __init__(self, standins: Standins) -> None:
        super().__init__()
        self._standins = standins

    def step(self, step: Step, top: Apply) -> list[Statement]:
        standins, op, given = self._standins, top.op, top.arguments
        if op is Op.ASK:
            return [self.calling(step, standins.ask[top.detail], *given[1:])]
        if op is Op.FORCED:
            return [self.calling(step, standins.forced[top.detail], *given)]
        if op is Op.CHANCE:
            name = given[0].value if type(given[0]) is Const and top.detail.is_in_order else ""
            return [self.calling(step, standins.chance(top.detail, given[1].type, name), given[1])]
        if op is Op.PICK or op is Op.CLOCK:
            return [self.calling(step, standins.pick if op is Op.PICK else standins.clock, *given)]
        if op is Op.TURN_BEGINS:
            return [self.calling(step, standins.pause)]
        if op is Op.LOOK and top.detail in standins.look:
            return [step, self.calling(step, standins.look[top.detail], *given)]
        is_shown = op is Op.SET and top.detail in standins.show
        dealing = [self.calling(step, standins.show[top.detail], *given)] if is_shown else []
        if standins.ears and (heard := standins.ears.hearing(top)):
            return [*dealing, self.calling(step, *heard), *([step] if op is Op.SET else [])]
        return dealing + (self._without_luck(step, top) or super().step(step, top))

    def _without_luck(self, step: Step, top: Apply) -> list[Statement]:
        """A number from a strategy's stream becomes its place in that stream."""
        used = graph.WHIMS_USED
        if top.op is Op.SEED_BOT:
            return [do(None, Op.SET, 0, detail=used)]
        if type(step) is not form.Set:
            return []
        if top.op is Op.LUCK:
            return [form.Set(None, step.local, as_value(0))]
        if top.op is Op.BOT_LUCK:
            return [
                form.Set(None, step.local, get(used)),
                do(None, Op.SET, get(used) + 1, detail=used),
            ]
        return (
            [self.calling(step, self._standins.whim, *top.arguments)] if top.op is Op.SCALE else []
        )


class Listed:
    def __init__(
        self, listing: Listing, unwatched: Callable[[list[Function]], list[Function]]
    ) -> None:
        roots = [listing.play, listing.wait, listing.start, listing.step, listing.history]
        roots = unwatched([*map(_PutStandins(listing.standins), roots)])
        play, wait, *rest = map(CountLoops(*roots[:2]), roots)
        relevance = Relevance(play, wait, observed=listing.observed)
        resumable = Resumable(play, wait, relevance.across, f"listed_{next(_NUMBERS)}")
        self.start, self.step, self.history = map(resumable, rest)
        # The ways from a position follow from the rest of it.
        told_apart = relevance.fields - {graph.WAYS, graph.REPEATS, graph.RESULT, graph.TROUBLE}
        in_hand = (it for frame in resumable.saved for site in frame.relevant for it in site)
        self.relevant = told_apart.union(in_hand)
        self.key = listing.key(told_apart, resumable.saved)
        self.marks = listing.marks(self.key)
        saved = (field for frame in resumable.saved for field in (frame.site, *frame.fields))
        self.fields = [*listing.kept, *saved]  # those that it adds to the table
