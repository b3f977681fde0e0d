"""A question as controls on a page, and what they have been set to as an answer.

The page knows no rules. It sends a draft, with a value for each part, and is sent the parts back
as they then stand, since what a later part allows may depend on an earlier one.
"""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from moviesdsl.common.diagnostics import tidy
from moviesdsl.common.kinds import Kind
from moviesdsl.engine.answers.format_answer import say
from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.engine.answers.names import NOT_FOUND
from moviesdsl.engine.answers.parse_answer import judged
from moviesdsl.engine.answers.shapes import Number, One, Several, Shape, Spread, YesOrNo, shape_of
from moviesdsl.engine.answers.views import describe, with_symbols
from moviesdsl.engine.machine.asking import NO_ANSWER, Asked
from moviesdsl.engine.machine.faults import Fault
from moviesdsl.engine.machine.format_value import labels, show
from moviesdsl.engine.machine.state import Card, Player, Space
from moviesdsl.web.requests import Json

_MOST_JUDGED = 300  # options that each get a note, or a reason against
_FEW_NUMBERS = 12  # so few are a button each
_STRIDES = 100  # about how many taps take a stepper from end to end


class Draft:
    def __init__(self, asked: Asked, values: Json) -> None:
        self.asked, self._values = asked, values
        self.parts: list[Json] = []
        self.answer: Any = NO_ANSWER  # unless it is whole and legal
        self.objection = ""
        self.fault: Fault | None = None  # a rule failed on what has only been tried
        self._form = asked.new_form()
        self._typed = [blank for blank in asked.question.blanks if blank.style != "filled"]
        try:
            if (answer := self._filled_in()) is not NOT_FOUND and not self.objection:
                self.answer = judged(asked, answer)
        except Illegal as illegal:
            self.objection = str(illegal)
        except Fault as fault:
            if not self.parts:  # then the question itself is at fault, and no answer would do
                raise
            self.objection = self._objection_to(fault)

    def _objection_to(self, fault: Fault) -> str:
        self.fault = fault
        return self.asked.words("The rules cannot work that answer out. Try another.")

    def as_json(self) -> Json:
        asked, is_legal = self.asked, self.answer is not NO_ANSWER
        summary = ""
        with suppress(Fault):
            summary = show(asked.table, self.answer, asked.question.kind) if is_legal else ""
        return {
            "parts": self.parts,
            "objection": self.objection,
            "note": describe(asked, self.answer) if is_legal else "",
            "summary": summary if self._form is not None and len(self._typed) > 2 else "",
        }

    def _filled_in(self) -> Any:
        value, is_whole = NOT_FOUND, True
        for blank in self.asked.question.blanks:
            if blank.style == "filled":
                value = self.asked.limits(blank, self._form)
            else:
                shape = shape_of(self.asked, blank, self._form)
                value = self._part(shape, self._values.get(blank.name))
                if value is NOT_FOUND and blank.style != "text":
                    return NOT_FOUND
            is_whole &= value is not NOT_FOUND
            if self._form is not None and value is not NOT_FOUND:
                setattr(self._form, blank.attribute, value)
        return NOT_FOUND if not is_whole else value if self._form is None else self._form

    def _part(self, shape: Shape, given: Any) -> Any:
        is_form = self._form is not None
        label = shape.words.heading(shape.blank.name) if is_form else ""
        part: Json = {"name": shape.blank.name, "label": label}
        is_few = isinstance(shape, Number) and not (is_form or shape.numbers[_FEW_NUMBERS:])
        if isinstance(shape, One) or is_few:
            value = self._one(shape, given, part)
        elif isinstance(shape, Several):
            value = self._several(shape, given, part)
        elif isinstance(shape, Number):
            part |= {"style": "number", **_range(shape)}
            value = self._number(shape, shape, given)
        elif isinstance(shape, Spread):
            value = self._spread(shape, given, part)
        else:
            part["style"] = "text"
            value = (tidy(given) if isinstance(given, str) else "") or NOT_FOUND
        has_no_choice = (
            is_form and not isinstance(shape, One) and shape.only_value() is not NOT_FOUND
        )
        if not has_no_choice:
            self.parts.append(part)
        return value

    def _one(self, shape: Shape, given: Any, part: Json) -> Any:
        values = list(shape.numbers if isinstance(shape, Number) else shape.allowed)
        options = self._options(shape, values, shape.kind)
        by_key = {option["key"]: value for option, value in zip(options, values, strict=True)}
        if shape.blank is self._typed[-1]:
            for option, value in zip(options[:_MOST_JUDGED], values, strict=False):
                option |= self._verdict(shape, value)
        if given is None and self._form is not None and len(by_key) == 1:
            given = options[0]["key"]
        key = given if isinstance(given, str) and given in by_key else None
        if key is None and given is not None:
            self.objection = shape.must_be()
        style = "yes or no" if isinstance(shape, YesOrNo) else "one"
        part |= {"style": style, "options": options, "chosen": [key] if key is not None else []}
        return NOT_FOUND if key is None else by_key[key]

    def _verdict(self, shape: Shape, value: Any) -> Json:
        """Judges the answer that this option would complete."""
        answer = value
        if self._form is not None:
            setattr(answer := self._form.copy(), shape.blank.attribute, value)
            if any(part["style"] == "text" for part in self.parts):
                return {}
        try:
            if self._form is not None:
                judged(self.asked, answer)
            elif objection := self.asked.objection(answer):
                raise Illegal(objection)
        except Illegal as illegal:
            return {"refusal": str(illegal)}
        except Fault as fault:
            return {"refusal": self._objection_to(fault)}
        return {"note": describe(self.asked, answer)}

    def _several(self, shape: Several, given: Any, part: Json) -> list[Any]:
        options = self._options(shape, shape.allowed, shape.kind.items)
        left = [
            (option["key"], value) for option, value in zip(options, shape.allowed, strict=True)
        ]
        chosen = []
        if not isinstance(given, list | None):
            self.objection = shape.must_be()
        for key in given if isinstance(given, list) else ():
            place = next((n for n, each in enumerate(left) if each[0] == key), None)
            if place is None:
                self.objection = shape.must_be()
            else:
                chosen.append(left.pop(place))
        part |= {"style": "several", "options": options, "chosen": [key for key, _ in chosen]}
        return [value for _, value in chosen]

    def _number(self, whole: Shape, shape: Number, given: Any) -> int:
        """Reads a number. One that will not do is objected to, never changed into one that will."""
        if given is None:
            return _start(shape)
        number = shape.currency.read(given.strip() or "0") if isinstance(given, str) else given
        if type(number) is not int or not shape.holds(number):
            self.objection = whole.must_be() if self._form is not None else _sentence(shape)
            return _start(shape)
        return number

    def _spread(self, shape: Spread, given: Any, part: Json) -> dict[Any, int]:
        keys = list(dict.fromkeys(shape.keys))
        options = self._options(shape, keys, shape.kind.keys)
        amounts = given if isinstance(given, dict) else {}
        if given is not None and (amounts is not given or {*amounts} - {o["key"] for o in options}):
            self.objection = shape.must_be()
        spread = {
            key: self._number(shape, shape.each, amounts.get(option["key"]))
            for key, option in zip(keys, options, strict=True)
        }
        total = show(shape.table, sum(spread.values()), shape.kind.items)
        part |= {"style": "spread", "options": options, "total": total, **_range(shape.each)}
        return spread

    def _options(self, shape: Shape, values: list[Any], kind: Kind) -> list[Json]:
        is_spelt = isinstance(shape, YesOrNo)
        keys = (
            [shape.spell(it, True) for it in values]
            if is_spelt
            else labels(shape.table, values, kind)
        )
        return [
            {"key": key, "text": with_symbols(shape.table, key, kind), **_likeness(value)}
            for key, value in zip(keys, values, strict=True)
        ]


def _likeness(value: Any) -> Json:
    if isinstance(value, Space):
        return {"space": value.index}
    if isinstance(value, Player):
        return {"seat": value.seat}
    return {"isCard": True} if isinstance(value, Card) else {"isYes": True} if value is True else {}


def _sentence(shape: Number) -> str:
    return shape.words("It can be {choices}.", choices=shape.wanted())


def _start(shape: Number) -> int:
    return 0 if 0 in shape.numbers else shape.numbers.start


def _range(shape: Number) -> Json:
    lowest, highest, step = shape.allowed[:3]
    stride = step
    while stride * 10 * _STRIDES <= 2 * (highest - lowest):
        stride *= 10
    return {
        "lowest": lowest,
        "highest": highest - (highest - lowest) % step,
        "stride": stride,
        "start": _start(shape),
        "isMoney": shape.kind.family == "money",
    }


def said(asked: Asked, answer: Any) -> str:
    return with_symbols(asked.table, say(asked, answer), asked.question.kind)
