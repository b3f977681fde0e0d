"""What the seats see of a question, and of its answer."""

from __future__ import annotations

from moviesdsl.engine.core import layout
from moviesdsl.engine.core.form import FALSE, Const, Local, Value, apply, as_value, get
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.stepping import FLAT, NESTED, PASSED
from moviesdsl.engine.core.types import Field, list_of
from moviesdsl.engine.lower import lists
from moviesdsl.engine.lower.builder import Builder, define
from moviesdsl.engine.lower.options import Given
from moviesdsl.engine.lower.questions import Asking
from moviesdsl.engine.lower.stepping import codec, watching
from moviesdsl.engine.lower.stepping.codec import ABSENT, NUMBERS
from moviesdsl.engine.lower.strategies import has_replied


class Hearing:
    """As numbers, an answer is its sort, and then at least one of its own."""

    def __init__(self, asking: Asking, is_watched: bool, topic: int) -> None:
        self._asking, self._is_watched, self.topic = asking, is_watched, topic
        self._options, self._question = options, question = asking.options, asking.question
        self.is_by_identity = options.is_listed and not question.record
        # The parameters that its seat may be shown, by place, are kept here while it is asked.
        self.shown = {
            place: Field(
                f"shown_{topic}_{place}",
                options.library.type_of(it.kind),
                name=it.name or "it",
                kind=it.kind,
            )
            for place, it in enumerate(asking.described.parameters)
            if place and (it.is_in_prompt or (it.name and not it.sources))
        }
        taken = [Local("options", list_of(options.type)), Local("answer", options.type)]
        name = f"{question.name}: written"
        self.written = define(options.library, name, taken, NUMBERS, self._write)

    def note_forced(self, b: Builder, given: Given, answer: Value, sealed: Value) -> None:
        """Others meet it just as they would a choice, as it can be a secret that there was none."""
        key = watching.next_key(b, as_value(self.topic), get(layout.SEAT, given[0]))
        if self._is_watched and not self._question.is_optional:
            watching.look(b, self._heard_by(given[0]))
        only = apply(Op.LIST, answer, type=list_of(answer.type))
        self.note(b, key, given[0], sealed, only, answer)

    def _heard_by(self, player: Value) -> Value:
        return get(layout.BIT, player) if self._question.is_secret else watching.EVERYONE

    @property
    def is_public(self) -> bool:
        """Whether everyone knows that it is asked, and what about."""
        parameters, question = self._asking.described.parameters, self._question
        is_open = not (question.is_secret or question.is_optional)
        return is_open and not any(parameters[place].sources for place in self.shown)

    def _is_read_out(self) -> bool:
        question = self._question
        limits = [limit for blank in question.blanks for limit in blank.limits.values()]
        parts = question.lines["prompt"], *limits, *(it.condition for it in question.requirements)
        is_open = not (question.is_secret or question.is_optional)
        return is_open and not self._asking.whole.flows.may_rest_on_secret(*parts)

    def put(self, b: Builder, given: Given, options: Value) -> None:
        if not self._is_watched:
            return
        described, own = self._asking.described, get(layout.BIT, given[0])
        seeing = own if self._question.is_optional else self._heard_by(given[0])
        with b.when(watching.is_watching(seeing)):
            watching.look(b, seeing)
        hearing = watching.EVERYONE if self._is_read_out() else own
        with b.when(watching.is_watching(hearing)):
            watching.hear(b, b.call(described.prompt, *given), hearing)
        with b.when(watching.is_watching(own)):
            shown = [options, *(given[place] for place in self.shown)]
            if not (self._options.is_listed or self._question.record):
                is_text = described.blanks[0].style == "text"  # its ideas are only for bots
                shown += [b.call(it, *given) for it in described.blanks[0].limits if not is_text]
            watching.note_question(b, own, as_value(self.topic), *shown)

    def note(
        self, b: Builder, key: Value, player: Value, sealed: Value, options: Value, answer: Value
    ) -> None:
        if not self._is_watched:
            return
        numbers = b.call(self.written, options, answer)
        is_sealed = b.branch(FALSE if self._question.is_secret else sealed.length > 0)
        with b.into(is_sealed.body):
            watching.note_sealed(b, key, numbers, player, sealed)
        with b.into(is_sealed.otherwise):
            watching.note_answer(b, key, self._heard_by(player), numbers)

    # ---- As numbers

    def give_written(self, b: Builder, given: Given, options: Value) -> None:
        """Gives the answer at the cursor, or goes on if that is not legal."""
        b.give_if(codec.next_number(b).same(PASSED), self._options.passed)
        if self.is_by_identity:
            place = codec.place_of_identity(b, codec.next_number(b), options)
            b.give_if(~place.same(ABSENT), options.item(place))
        else:
            answer = b.call(
                self._options.conform, *given, codec.read(b, self._options.passed, None)
            )
            b.give_if(has_replied(), answer)

    def _write(self, b: Builder, options: Value, answer: Value) -> Value:
        if self._question.can_pass:
            b.give_if(self._options.is_pass(answer), Const([PASSED, 0], NUMBERS))
        if not self.is_by_identity:
            return codec.written(
                b, as_value(FLAT if codec.is_flat(answer.type) else NESTED), answer
            )
        if answer.type.holds_records:
            steps = b.let(get(layout.STEPS), "steps")
            found = codec.identity_of(b, answer, lists.best_place_of(b, answer, options) - 1)
            b.set(layout.STEPS, steps)
        else:
            found = codec.identity_of(b, answer, as_value(0))
        return apply(Op.LIST, FLAT, found, type=NUMBERS)
