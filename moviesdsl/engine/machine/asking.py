"""A question as put to one player at one moment: what may be answered, and what may not."""

from __future__ import annotations

from _random import Random as Stream
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import Enum
from typing import Any

from moviesdsl.common.diagnostics import Span
from moviesdsl.common.wording import AS_USUAL, Wording
from moviesdsl.engine.core.form import Function
from moviesdsl.engine.core.module import Blank, Question, Reply
from moviesdsl.engine.machine.faults import Fault
from moviesdsl.engine.machine.sources import known_to
from moviesdsl.engine.machine.state import Player, Table


class Silence(Enum):
    PASS = "pass"  # the answer to an optional question from someone with nothing to say
    NO_ANSWER = "no answer"  # from a strategy that leaves it to the next one


PASS, NO_ANSWER = Silence.PASS, Silence.NO_ANSWER
_SILENCES = {Reply.PASSED.value: PASS, Reply.SILENT.value: NO_ANSWER}


def next_luck(stream: Stream) -> int:
    return int(stream.random() * 2**53)


class Asked:
    def __init__(
        self,
        table: Table,
        question: Question,
        arguments: tuple[Any, ...],
        luck: int = 0,
        round: Sequence[Player] = (),
        options: list[Any] | None = None,
    ) -> None:
        self.table, self.question, self.arguments = table, question, arguments
        self.player: Player = arguments[0]
        self.luck = luck  # all the randomness that a bot may use for this answer
        self.round = round  # everyone whom the same `ask all` asks
        self.is_sealed = bool(round) or question.is_secret
        self.led_by = table.led_by  # the secrets that decided that it should be asked
        self._options = options
        self.has_read_secrets = False  # in anything worked out for it so far, such as a refusal
        self.is_for_a_person = False  # a program is told what will do in the usual words

    @property
    def words(self) -> Wording:
        return self.table.program.wording if self.is_for_a_person else AS_USUAL

    def _call(self, function: Function, *more: Any) -> Any:
        value, sources = self.table.call_noting(function, *self.arguments, *more)
        if sources and not self.table.is_everyone(known_to(sources)):
            self.has_read_secrets = True
        return value

    def _reply(self, function: Function, *first: Any) -> Any:
        with self.table.lock:
            answer = self.table.call(function, *first, *self.arguments)
            return _SILENCES.get(self.table.reply, answer)

    def rest_of_round(self) -> list[Asked]:
        """The questions that the same `ask all` is still going to put, just as it will."""
        rest, luck = [], Stream(0)
        luck.setstate(self.table.luck.getstate())
        for player in self.round[self.round.index(self.player) + 1 :] if self.round else ():
            arguments, its_luck = (player, *self.arguments[1:]), next_luck(luck)
            if player in self.table.guests:
                asked = Asked(self.table, self.question, arguments, its_luck, self.round)
                asked.led_by = self.led_by
                with suppress(Fault):  # it will fail again when its time comes
                    if asked.foregone() is NO_ANSWER:
                        rest.append(asked)
        return rest

    @property
    def prompt(self) -> str:
        return str(self._call(self.question.prompt))

    @property
    def bots_must_pass(self) -> bool:
        return bool(self.question.bots_pass and self._call(self.question.bots_pass))

    @property
    def reason_to_wait(self) -> str:
        """Why the game should wait here in case a person speaks up; empty if it need not."""
        return str(self._call(self.question.wait)) if self.question.wait else ""

    @property
    def heading(self) -> str:
        """Its title on a screen with controls, where a prompt on what to type would not do."""
        return str(self._call(self.question.heading or self.question.prompt))

    @property
    def button(self) -> str:
        """What passing does just now; empty if the rules do not say."""
        return str(self._call(self.question.button)) if self.question.button else ""

    @property
    def explanation(self) -> str:
        """What the rules add under its heading; empty if nothing."""
        text = self._call(self.question.explain) if self.question.explain else ""
        return " ".join(text.split())

    @property
    def phrases(self) -> list[tuple[str, bool]]:
        """Its heading in stretches, each with whether it is the result of a formula."""
        return [(self._call(it.text), it.is_figure) for it in self.question.phrases]

    def unseen_parameters(self) -> list[int]:
        """The places of those that would tell its seat of a secret."""
        table, bit = self.table, self.player.bit
        return [
            place
            for place, each in enumerate(self.question.parameters)
            if place and each.name and not each.is_in_prompt
            if not known_to(table.asked_by) & known_to(table.sources_left_in(each.sources)) & bit
        ]

    # ---- What may be answered

    def new_form(self) -> Any:
        return self.table.call(self.question.new_form) if self.question.new_form else None

    def limits(self, blank: Blank, form: Any = None) -> Any:
        """The options, the ideas or the value; or a list of its limits, if it has several."""
        found = [
            self._call(limit, *([form] if self.question.new_form else [])) for limit in blank.limits
        ]
        return found if len(found) > 1 else found[0]

    def allows(self, answer: Any) -> bool:
        return self.question.allows is None or bool(self._call(self.question.allows, answer))

    def objection(self, answer: Any) -> str:
        """The reason given by the first `require` that it fails; empty if it fails none."""
        return str(self._call(self.question.objection, answer)) if self.question.objection else ""

    @property
    def options(self) -> list[Any]:
        """If the question `has_options`: each legal answer, or each thing to pick several of."""
        if self._options is None:
            listed, first = self.question.listed, self.question.blanks[0]
            self._options = self._call(listed) if listed else self.limits(first)
        return self._options

    @property
    def options_so_far(self) -> list[Any] | None:
        """The same, if they have been worked out."""
        return self._options

    @property
    def is_listed(self) -> bool:
        """Whether `options` holds whole answers."""
        return self.question.listed is not None

    @property
    def _listed(self) -> list[Any]:
        return self.options if self.is_listed else []

    def first_few(self, count: int) -> list[Any]:
        """Up to so many legal answers, in a fixed order. It gives up among many illegal ones."""
        found: list[Any] = self.table.call(
            self.question.answering.by_counting, count, *self.arguments
        )
        return found

    def conformed(self, answer: Any) -> Any:
        """The legal answer that is equal to this one, or NO_ANSWER."""
        with self.table.lock:
            found = self.table.call(self.question.conform, *self.arguments, answer)
            return _SILENCES.get(self.table.reply, found)

    def foregone(self) -> Any:
        """The answer, if there is only one to give; otherwise NO_ANSWER."""
        return self._reply(self.question.answering.by_force, self._listed)

    def strategy_answer(self, strategy: str) -> Any:
        """NO_ANSWER if it and `bot` are silent, need a secret, or answer what the rules forbid."""
        number = self.table.program.strategy_numbers[strategy]
        return self._reply(self.question.answering.by_strategy, number, self.luck, self._listed)

    def line_answering(self, strategy: str) -> Span | None:
        """Finds the line that `strategy_answer` comes from."""
        number = self.table.program.strategy_numbers[strategy]
        for each in (it for it in self.question.tactics if it.strategy in (strategy, "bot")):
            if self._reply(each.answers, number, self.luck, self._listed) is not NO_ANSWER:
                return each.span
        return None

    def seat_answer(self, kind: str) -> Any:
        """What `random`, or a seat with this strategy, answers."""
        number = self.table.program.strategy_numbers[kind]
        return self._reply(self.question.answering.by_seat, number, self.luck, self._listed)

    def random_answer(self, random: Callable[[], float]) -> Any:
        """Picks evenly among legal answers, unless they are too rare. May give NO_ANSWER."""
        with self.table.lock:
            self.table.bot_random = random
            return self._reply(self.question.answering.by_sampling)
