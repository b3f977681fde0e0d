"""Each shape of blank, as a person meets it: how it is described, typed, read and judged."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from moviesdsl.common import limits
from moviesdsl.common.amounts import DOLLARS
from moviesdsl.common.diagnostics import tidy
from moviesdsl.common.kinds import Kind, Word
from moviesdsl.common.wording import AS_USUAL, Wording
from moviesdsl.engine.answers import quoting
from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.engine.answers.names import NOT_FOUND, Names
from moviesdsl.engine.answers.pieces import Fragment, as_typed
from moviesdsl.engine.core.module import Blank
from moviesdsl.engine.machine.asking import Asked
from moviesdsl.engine.machine.format_value import labels, show

# A part of a form that is named like this cannot follow "the".
_NOT_NOUNS = (
    *("what", "which", "who", "whom", "whose", "where", "when", "why", "how", "whether"),
    *("from", "with", "at", "on", "by", "into", "onto", "against", "is", "has", "this", "that"),
)


class TypedLine(NamedTuple):
    """What was typed, and how much to forgive in it."""

    text: str
    exactly: bool
    shortest: int  # the fewest letters that may stand for a name; 0 allows only whole ones

    def take_rest(self, pieces: list[Fragment]) -> str:
        rest = quoting.unquote(self.text[pieces[0].start :]) if pieces else ""
        pieces.clear()
        return rest


class Shape(ABC):
    """One blank of a question. `form` holds the parts before it."""

    is_a_list = False  # if so, it has `names`, and may run into the part beside it

    def __init__(self, asked: Asked, blank: Blank, form: Any) -> None:
        self.asked, self.blank, self.form = asked, blank, form
        self.table, self.kind = asked.table, blank.kind
        self.words, self.currency = asked.words, self.table.program.currency

    @cached_property
    def allowed(self) -> Any:
        return self.asked.limits(self.blank, self.form)

    @abstractmethod
    def wanted(self) -> str:
        """What may go in it, to follow "must be"."""

    @abstractmethod
    def holds(self, value: Any) -> bool: ...

    @abstractmethod
    def spell(self, value: Any, is_said: bool = False) -> str:
        """Writes a value in the usual words; or if it `is_said`, in the game's own."""

    @abstractmethod
    def read(self, line: TypedLine, pieces: list[Fragment]) -> Any:
        """Reads a value, and removes the pieces that it uses. May give NOT_FOUND."""

    def only_value(self) -> Any:
        """NOT_FOUND, if there is something to choose."""
        return NOT_FOUND

    def none_is_typed(self) -> str | None:
        """What an empty line stands for, if it may be left empty."""
        return None

    def names(self, exactly: bool = False) -> Names:
        return Names(self.table, self.allowed, self.kind, exactly)

    def must_be(self) -> str:
        words, name, wanted = self.words, self.words.name(self.blank.name), self.wanted()
        if way_out := self.asked.question.way_out:
            wanted = words("{wanted}; or {other}", wanted=wanted, other=words.label(way_out))
        if self.blank.name.strip("_").partition("_")[0] in _NOT_NOUNS:
            return words("The answer for `{part}` must be {wanted}.", part=name, wanted=wanted)
        return words("The {part} must be {wanted}.", part=name, wanted=wanted)

    def _labels(self, options: list[Any], kind: Kind) -> list[str]:
        names = labels(self.table, options, kind)
        if self.asked.is_for_a_person:
            return names
        return [quoting.usual_name(*each, names) for each in zip(options, names, strict=True)]

    def _takes_rest_of_line(self) -> bool:
        typed = [each for each in self.asked.question.blanks if each.style != "filled"]
        return self.blank is typed[-1] and not quoting.marker_words(self.asked.question)


class One(Shape):
    def wanted(self) -> str:
        names = self._labels(self.allowed, self.kind)
        return self.words.listing(names, "or", most=40) or self.words("left out")

    def holds(self, value: Any) -> bool:
        return value in self.allowed

    def spell(self, value: Any, is_said: bool = False) -> str:
        among = self.asked, self.allowed, self.kind
        if self._takes_rest_of_line():
            return quoting.as_rest_of_line(quoting.as_names(*among, [value], is_said)[0])
        return quoting.as_words(*among, [value], is_said)[0]

    def read(self, line: TypedLine, pieces: list[Fragment]) -> Any:
        names = self.names(line.exactly)
        if pieces and self._takes_rest_of_line():
            return names.find(line.take_rest(pieces), line.shortest)
        only = len(names.options) == 1 and self.asked.question.new_form is not None
        for at in range(len(pieces) if self.blank.lead else 1):
            found = names.take(pieces, at, 0 if only else line.shortest)
            if found is not NOT_FOUND:
                return found
        if only and isinstance(names.options[0], Word):  # it may be left out, but not be another
            choice = Names(self.table, names.options[0].choice, self.kind, line.exactly)
            only = choice.take(list(pieces), 0, 0) is NOT_FOUND
        return names.options[0] if only else NOT_FOUND

    def only_value(self) -> Any:
        return self.allowed[0] if len(self.allowed) == 1 else NOT_FOUND


class YesOrNo(One):
    def spell(self, value: Any, is_said: bool = False) -> str:
        words = self.table.program.wording if is_said else AS_USUAL
        return words("yes" if value else "no")

    def _labels(self, options: list[Any], kind: Kind) -> list[str]:
        return [self.spell(option, self.asked.is_for_a_person) for option in options]

    def _takes_rest_of_line(self) -> bool:
        return False

    def read(self, line: TypedLine, pieces: list[Fragment]) -> Any:
        found = super().read(line, pieces)
        return False if found is NOT_FOUND and (self.blank.lead or self.blank.tail) else found


class Several(Shape):
    is_a_list = True

    def names(self, exactly: bool = False) -> Names:
        return Names(self.table, self.allowed, self.kind.items, exactly)

    def wanted(self) -> str:
        names = self.words.listing(self._labels(self.allowed, self.kind.items), most=40)
        return self.words("any of {choices}", choices=names) if names else self.words("left out")

    def holds(self, value: Any) -> bool:
        left = list(self.allowed)
        for chosen in value:
            if chosen not in left:
                return False
            left.remove(chosen)
        return True

    def spell(self, value: Any, is_said: bool = False) -> str:
        words = self.table.program.wording if is_said else AS_USUAL
        names = quoting.as_words(self.asked, self.allowed, self.kind.items, value, is_said)
        return " ".join(names) or words("nothing")

    def read(self, line: TypedLine, pieces: list[Fragment]) -> Any:
        names, chosen, at, is_joined = self.names(line.exactly), list[Any](), 0, False
        words = self.table.program.wording
        while at < len(pieces):
            length, found = names.longest(pieces, at, line.shortest)
            is_ours = any(pieces[at].means(word, words) for word in ("nothing", "and"))
            if is_ours and length and not line.exactly:  # a log has such a name in quotes
                is_ours = length == 1 and not self._is_a_name(names, pieces, at, bool(chosen))
            if is_ours:
                is_joined = False
                if pieces.pop(at).means("nothing", words) and not self.blank.lead:
                    break
            elif length and not (last := pieces[at + length - 1]).is_label:
                _refuse_two_readings(names, line, pieces, at, length, is_joined, self.words)
                is_joined = not (last.after.strip() or last.is_quoted)
                chosen.append(found)
                del pieces[at : at + length]
            else:
                at, is_joined = at + 1, False
        return chosen

    def _is_a_name(self, names: Names, pieces: list[Fragment], at: int, has_chosen: bool) -> bool:
        """Whether an `and` or a `nothing` that fits an option stands for that option here."""
        piece, words = pieces[at], self.table.program.wording
        is_last, is_and = at == len(pieces) - 1, piece.means("and", words)
        is_as_we_spell = piece.written in ("and", "nothing", words("and"), words("nothing"))
        if "," in piece.after or (not is_as_we_spell and names.find(piece.text) is not NOT_FOUND):
            return True
        if is_and:
            return is_last or piece.start == 0
        return has_chosen or not (is_last or self.form is not None)

    def only_value(self) -> Any:
        return NOT_FOUND if self.allowed else []

    def none_is_typed(self) -> str | None:
        return ""


def _refuse_two_readings(
    names: Names,
    line: TypedLine,
    pieces: list[Fragment],
    at: int,
    length: int,
    is_joined: bool,
    words: Wording,
) -> None:
    """Refuses `Red Dragon Egg` as unclear, though `Red Dragon` alone is the option so named."""
    ends, end = names.other_ends(pieces, at, length) if length > 1 else set(), at + length
    if not ends:
        return
    runs_on = not pieces[end - 1].after.strip() and names.longest(pieces, end, line.shortest)[0]
    if max(ends) > end or is_joined or (runs_on and not pieces[end].is_quoted):
        raise Illegal(
            words(
                "`{typed}` can be read in two ways. "
                "Put a comma after each name, or each name in quotes.",
                typed=as_typed(pieces[at : max(ends)]),
            )
        )


class Words(Shape):
    def wanted(self) -> str:
        most = self.currency.digits(limits.ANSWER_CHARACTERS)
        return self.words("in words, up to the limit of {count} characters", count=most)

    def holds(self, value: Any) -> bool:
        return bool(value) and value == tidy(value) and len(value) <= limits.ANSWER_CHARACTERS

    def spell(self, value: Any, is_said: bool = False) -> str:
        if self._takes_rest_of_line():
            return quoting.as_rest_of_line(value)
        return quoting.quote(value)

    def read(self, line: TypedLine, pieces: list[Fragment]) -> Any:
        if self._takes_rest_of_line():
            text = line.take_rest(pieces)
        elif pieces and pieces[0].is_quoted:
            text = pieces.pop(0).text
        else:
            text = as_typed(pieces)
            pieces.clear()
        return text or NOT_FOUND


class Number(Shape):
    @property
    def numbers(self) -> range:
        lowest, highest, step = self.allowed[:3]
        return range(lowest, highest + 1, step)

    def wanted(self) -> str:
        words = self.words
        lowest, highest, step = (
            self.spell(n, self.asked.is_for_a_person) for n in self.allowed[:3]
        )
        span = (
            words("an amount from {lowest} to {highest}", lowest=lowest, highest=highest)
            if self.kind.family == "money"
            else words("a number from {lowest} to {highest}", lowest=lowest, highest=highest)
        )
        has_steps = self.numbers.step > 1
        return words("{wanted} in steps of {step}", wanted=span, step=step) if has_steps else span

    def holds(self, value: Any) -> bool:
        return value in self.numbers

    def spell(self, value: Any, is_said: bool = False) -> str:
        is_shown = is_said or self.currency == DOLLARS
        return show(self.table, value, self.kind) if is_shown else str(value)

    def read(self, line: TypedLine, pieces: list[Fragment]) -> Any:
        for at, piece in enumerate(pieces):
            is_plain = not (piece.is_quoted or piece.is_label)
            if is_plain and (amount := piece.amount(self.currency)) is not None:
                del pieces[at]
                return amount
        return 0 if self.asked.question.new_form and self.numbers.start <= 0 else NOT_FOUND

    def only_value(self) -> Any:
        lowest, highest = self.allowed[:2]
        return lowest if lowest == highest else NOT_FOUND

    def none_is_typed(self) -> str | None:
        return "0" if self.numbers.start <= 0 else None


class Spread(Shape):
    """A number for each of some things."""

    is_a_list = True

    @cached_property
    def each(self) -> Number:
        return Number(self.asked, replace(self.blank, kind=self.kind.items), self.form)

    @property
    def keys(self) -> list[Any]:
        return list(self.allowed[3])

    def names(self, exactly: bool = False) -> Names:
        return Names(self.table, list(dict.fromkeys(self.keys)), self.kind.keys, exactly)

    def wanted(self) -> str:
        keys = show(self.table, self.keys, Kind("list", self.kind.key))
        if self.words is not self.table.program.wording and self.table.program.wording.changes:
            keys = self.words.listing(self._labels(self.keys, self.kind.keys))
        return self.words("{wanted} for each of {choices}", wanted=self.each.wanted(), choices=keys)

    def holds(self, value: Any) -> bool:
        is_whole = list(value) == list(dict.fromkeys(self.keys))
        return is_whole and all(map(self.each.holds, value.values()))

    def spell(self, value: Any, is_said: bool = False) -> str:
        names = quoting.as_words(self.asked, list(value), self.kind.keys, list(value), is_said)
        is_plain = self.currency.is_spaced  # `Room 1 100 kr` would be taken for 1,100
        amounts = (self.each.spell(amount, is_said and not is_plain) for amount in value.values())
        return " ".join(f"{name} {amount}" for name, amount in zip(names, amounts, strict=True))

    def read(self, line: TypedLine, pieces: list[Fragment]) -> Any:
        """Reads `8 4 -2 0`, or `actors 8 props -2` with the rest at 0."""
        spread, names, named = dict.fromkeys(self.keys, 0), self.names(line.exactly), set()
        amounts = [piece.amount(self.currency) for piece in pieces[: len(spread)]]
        by_name = len(pieces) == 2 * len(spread) and (
            self.kind.keys.is_number or all(piece.text in names.exact for piece in pieces[::2])
        )
        by_name = by_name or any(piece.is_label for piece in pieces[: len(spread)])
        if len(amounts) == len(spread) and None not in amounts and not by_name:
            del pieces[: len(spread)]
            return dict(zip(spread, amounts, strict=True))
        while (key := names.take(pieces, 0, line.shortest)) is not NOT_FOUND:
            amount = pieces.pop(0).amount(self.currency) if pieces else None
            if amount is None or key in named:
                return NOT_FOUND
            named.add(key)
            spread[key] = amount
        return spread if named or self.blank.lead or self.blank.tail else NOT_FOUND


SHAPES: dict[str, type[Shape]] = {
    "one": One,
    "yes or no": YesOrNo,
    "several": Several,
    "text": Words,
    "number": Number,
    "spread": Spread,
}


def shape_of(asked: Asked, blank: Blank, form: Any = None) -> Shape:
    """Gives the shape of a blank that is typed: not one that the rules fill in."""
    return SHAPES[blank.style](asked, blank, form)


def is_a_list(blank: Blank) -> bool:
    return SHAPES[blank.style].is_a_list
