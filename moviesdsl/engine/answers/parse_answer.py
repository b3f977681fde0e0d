"""Reads a typed answer: in any case, by any unique beginning, and says why if it won't do."""

from __future__ import annotations

import contextlib
import re
from typing import Any

from moviesdsl.common import limits
from moviesdsl.common.amounts import DOLLARS
from moviesdsl.common.diagnostics import tidy
from moviesdsl.common.kinds import Kind
from moviesdsl.common.wording import AS_USUAL, Wording
from moviesdsl.engine.answers.format_answer import pattern, say, spell
from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.engine.answers.likeness import folded
from moviesdsl.engine.answers.names import NOT_FOUND, Names
from moviesdsl.engine.answers.pieces import Fragment, pieces_of
from moviesdsl.engine.answers.quoting import END_OF_LIST, marker_words
from moviesdsl.engine.answers.shapes import (
    Number,
    One,
    Several,
    Shape,
    TypedLine,
    is_a_list,
    shape_of,
)
from moviesdsl.engine.core.module import Blank
from moviesdsl.engine.machine.asking import PASS, Asked
from moviesdsl.engine.machine.format_value import labels, place_labelled
from moviesdsl.engine.machine.game import Chance
from moviesdsl.engine.machine.state import Table


def read_answer(asked: Asked, typed: str, exactly: bool = False) -> Any:
    """Reads a legal answer. `exactly` refuses abbreviations, lest a recorded one change."""
    line = tidy(typed)
    answer = NOT_FOUND if exactly else _as_shown(asked, line)
    if answer is NOT_FOUND:
        if not exactly and (joined := _with_amounts_joined(asked, line)) != line:
            return _read_either(asked, joined, line)
        answer = _read(asked, line, exactly)
    return judged(asked, answer)


def _with_amounts_joined(asked: Asked, line: str) -> str:
    blanks = [blank for blank in asked.question.blanks if blank.style != "filled"]
    has_numbers = any((blank.kind.item or blank.kind).is_number for blank in blanks)
    has_text = any(blank.style == "text" for blank in blanks)
    return asked.table.program.currency.joined(line) if has_numbers and not has_text else line


def _read_either(asked: Asked, joined: str, line: str) -> Any:
    """Reads `12 500` as one amount or two, whichever will do. No program writes spaces in one."""
    try:
        apart = judged(asked, _read(asked, line, exactly=False))
    except Illegal:
        return judged(asked, _read(asked, joined, exactly=False))
    try:
        together = judged(asked, _read(asked, joined, exactly=False))
    except Illegal:
        return apart
    if asked.is_for_a_person and spell(asked, together) != spell(asked, apart):
        raise Illegal(
            asked.words(
                "That can be read in two ways. For one amount, type `{typed}`. "
                "For several, put commas between them.",
                typed=joined,
            )
        )
    return apart


def judged(asked: Asked, answer: Any) -> Any:
    """The answer, with what the rules fill in. Raises Illegal if they do not allow it."""
    question = asked.question
    if answer is PASS and question.can_pass:
        return answer
    form = answer if question.new_form else None
    if answer is PASS or (question.new_form and form is None):
        raise Illegal(asked.words("This one needs an answer."))
    for blank in question.blanks:
        if blank.style == "filled":
            setattr(form, blank.attribute, asked.limits(blank, form))
            continue
        shape = shape_of(asked, blank, form)
        if not shape.holds(answer if form is None else getattr(form, blank.attribute)):
            raise Illegal(shape.must_be())
    if objection := asked.objection(answer):
        raise Illegal(objection)
    return answer


def _read(asked: Asked, line: str, exactly: bool) -> Any:
    is_optional, words = asked.question.is_optional, asked.table.program.wording
    if is_optional and (not line or words.is_typed("pass", line)):
        return PASS
    way_out = asked.question.way_out
    ways_out = [folded(each) for each in (way_out, words.label(way_out)) if each]
    if folded(line) in ways_out:
        return PASS
    is_refusal = is_optional and not exactly and (line.lower() == "n" or words.is_typed("no", line))
    try:
        answer = _Reader(asked, line, exactly or is_refusal).read()
    except Illegal:
        is_begun = line and not exactly and any(it.startswith(folded(line)) for it in ways_out)
        if is_refusal or (is_begun and not _begins_an_option(asked, line)):
            return PASS
        raise
    if any(each.startswith(folded(line)) for each in ways_out) and not exactly:
        with contextlib.suppress(Illegal):
            return _Reader(asked, line, exactly=True).read()
        raise Illegal(
            words("`{typed}` could be more than one answer. Type more of it.", typed=line)
        )
    return PASS if is_optional and answer is False else answer


def _begins_an_option(asked: Asked, line: str) -> bool:
    names = labels(asked.table, asked.options, asked.question.kind) if asked.is_listed else []
    return any(folded(name).startswith(folded(line)) for name in names)


def _as_shown(asked: Asked, line: str) -> Any:
    """The option with just this name, whatever signs or words of ours the name has in it."""
    shape = None if asked.question.new_form else shape_of(asked, asked.question.blanks[0])
    if not isinstance(shape, One | Several) or shape.blank.style == "yes or no":
        return NOT_FOUND
    names = shape.names()
    if line not in names.labels:
        return NOT_FOUND
    with contextlib.suppress(Illegal):  # such as `pass`, which has no other spelling
        answer = _read(asked, line, exactly=True)
        if answer is PASS or shape.holds(answer):
            if line in (say(asked, answer), spell(asked, answer, asked.is_for_a_person)):
                return answer
    return [names.exact[line]] if shape.is_a_list else names.exact[line]


def read_typed(asked: Asked, line: str) -> Any:
    """Reads a person's or a program's line, which may start with an optional question's name."""
    if len(line) > limits.ANSWER_CHARACTERS:
        most = asked.table.program.currency.digits(limits.ANSWER_CHARACTERS)
        raise Illegal(
            asked.words("That is longer than the limit of {count} characters.", count=most)
        )
    question, words = asked.question, asked.table.program.wording
    named = (
        after_name(question.name, asked.player.name, line, words) if question.is_optional else None
    )
    if named is not None and question.has_options:  # an option may begin with that name too
        with contextlib.suppress(Illegal):
            _read(asked, tidy(line), exactly=True)
            named = None
    return read_answer(asked, line if named is None else named or "yes")


def is_spelt_out(asked: Asked, line: str) -> bool:
    """Whether this is a legal answer that is made of whole names, and not of any words at all."""
    if any(blank.style == "text" for blank in asked.question.blanks):
        return False
    try:
        return read_answer(asked, line, exactly=True) is not PASS
    except Illegal:
        return False


def read_part(shape: Shape, typed: str) -> Any:
    """One part of a form, typed by itself."""
    line = TypedLine(tidy(typed), exactly=False, shortest=1)
    is_number = isinstance(shape, Number) and shape.currency.read(line.text) is not None
    pieces = [Fragment(line.text)] if is_number else pieces_of(line.text, shape.currency)
    value = _read_blank(shape, line, pieces)
    if pieces or not shape.holds(value):
        raise _wanted(shape.asked, [shape], _not_whole([shape], line))
    return value


def after_name(question: str, speaker: str, line: str, words: Wording) -> str | None:
    """What follows the question's name in `offer Bo give B2`, or in `Ann: offer Bo give B2`."""
    spellings = sorted({question, "_".join(words.name(question).split())}, key=len, reverse=True)
    name = f"(?:{'|'.join(map(re.escape, spellings))})".replace("_", "[ _-]?")
    found = re.match(rf"\s*(?:{re.escape(speaker)}[\s:]+)?{name}(?:[\s:]+|$)", line, re.IGNORECASE)
    return line[found.end() :] if found else None


def outcome_names(chance: Chance) -> list[str]:
    """Names each outcome once, and never in a pile's own order."""
    names = list(dict.fromkeys(labels(chance.table, chance.options, chance.kind)))
    return sorted(names, key=_with_numbers_by_size) if chance.is_in_order else names


def _with_numbers_by_size(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)


def read_outcome(
    chance: Chance, typed: str, exactly: bool = False, words: Wording = AS_USUAL
) -> int:
    """The place, among its options, of the face or card that was typed."""
    place = place_labelled(chance.table, chance.options, chance.kind, tidy(typed))
    if place is not None:
        return place
    names = Names(chance.table, chance.options, chance.kind)
    found = names.find(tidy(typed), 0 if exactly else 1)
    if found is NOT_FOUND:
        choices = words.listing(outcome_names(chance), "or", most=40)
        raise Illegal(words("It can be {choices}.", choices=choices))
    same = [place for place, option in enumerate(chance.options) if option is found]
    return same[0] if same else chance.options.index(found)


def read_thing(table: Table, kind: Kind, words: list[str]) -> Any:
    """Take from the words the first that names something of this kind; None if none does."""
    known: dict[str, list[Any]] = {"player": table.seats, "space": table.board}
    choices = table.program.choices
    options = known.get(kind.family) or choices.get(kind, [])
    names = Names(table, options, kind)
    # The words are those of a question, such as `why rent B2?`.
    pieces = [Fragment(word if word in names.exact else word.rstrip("?!.,")) for word in words]
    for at in range(len(words)):
        for end in range(len(words), at, -1) if kind.is_number else ():  # such as `1 000 kr`
            if (amount := table.program.currency.read(" ".join(words[at:end]))) is not None:
                del words[at:end]
                return amount
        length, found = names.longest(pieces, at, 0)
        if length:
            del words[at : at + length]
            return found
    return None


class _Reader:
    def __init__(self, asked: Asked, line: str, exactly: bool) -> None:
        self.asked, self.question = asked, asked.question
        has_text = any(blank.style == "text" for blank in self.question.blanks)
        # Before free text, `a red phone` must not be taken for `actors red phone`.
        self.line = TypedLine(line, exactly, 0 if exactly else 3 if has_text else 1)

    def read(self) -> Any:
        form = self.asked.new_form()
        sections, tailed = self._sections()
        for blank in self.question.blanks:
            pieces = tailed.get(blank, []) if blank.tail else sections.get(blank.lead, [])
            if blank.style == "filled":
                value = self.asked.limits(blank, form)
            else:
                value = _read_blank(shape_of(self.asked, blank, form), self.line, pieces)
            if form is None:
                self._refuse_leftovers(pieces, [blank], form)
                return value
            setattr(form, blank.attribute, value)
        for lead, pieces in sections.items():
            self._refuse_leftovers(
                pieces, [b for b in self.question.blanks if b.lead == lead], form
            )
        for blank, pieces in tailed.items():
            self._refuse_leftovers(pieces, [blank], form)
        return form

    def _sections(
        self,
    ) -> tuple[dict[tuple[str, ...], list[Fragment]], dict[Blank, list[Fragment]]]:
        """Split at the words that lead a part, and set aside each piece that a tail follows."""
        currency = self.asked.table.program.currency
        # A log has plain numbers. A unit that is also one of the form's words is left to the form.
        is_plain = self.line.exactly or marker_words(self.question) & {
            *map(str.lower, currency.units)
        }
        pieces = pieces_of(self.line.text, DOLLARS if is_plain else currency)
        blanks = sorted(self.question.blanks, key=lambda blank: -len(blank.lead) - len(blank.tail))
        sections: dict[tuple[str, ...], list[Fragment]] = {(): []}
        tailed: dict[Blank, list[Fragment]] = {}
        lead: tuple[str, ...] = ()
        at = 0

        def comes(*ways: tuple[str, ...]) -> int:
            """How many pieces one of these takes up here."""
            for words in sorted(ways, key=len, reverse=True):
                ahead = pieces[at : at + len(words)]
                if len(words) == len(ahead) and all(map(Fragment.says, ahead, words)):
                    return len(words)
            return 0

        while at < len(pieces):
            section = sections.setdefault(lead, [])
            ending = (b for b in blanks if b.lead == lead and comes(b.tail, b.said_tail))
            if section and (blank := next(ending, None)):
                taken = [section.pop()]
                while (
                    is_a_list(blank) and section and not (piece := section.pop()).says(END_OF_LIST)
                ):
                    taken.append(piece)
                tailed.setdefault(blank, []).extend(reversed(taken))
                at += comes(blank.tail, blank.said_tail)
            elif blank := next((b for b in blanks if comes(b.lead, b.said_lead)), None):
                lead = blank.lead
                at += comes(lead, blank.said_lead)
            else:
                section.append(pieces[at])
                at += 1
        return sections, tailed

    def _refuse_leftovers(self, pieces: list[Fragment], blanks: list[Blank], form: Any) -> None:
        words = self.asked.table.program.wording
        if left := [
            it for it in pieces if not (it.means("and", words) or it.means("nothing", words))
        ]:
            shapes = [shape_of(self.asked, b, form) for b in blanks if b.style != "filled"]
            stray = left[0].text + (left[0].after.strip() if left[0].is_label else "")
            refusal = self.asked.words("I cannot place `{typed}`.", typed=stray[:40])
            raise _wanted(self.asked, shapes, _not_whole(shapes, self.line) or refusal)


def _read_blank(shape: Shape, line: TypedLine, pieces: list[Fragment]) -> Any:
    def read(pieces: list[Fragment]) -> Any:
        if (value := shape.read(line, pieces)) is NOT_FOUND:
            raise _wanted(shape.asked, [shape], _not_whole([shape], line))
        return value

    end = next((at for at, piece in enumerate(pieces) if piece.says(END_OF_LIST)), 0)
    if end and shape.is_a_list and shape.asked.question.new_form:
        before = pieces[:end]
        value = read(before)
        if not before:  # or else the mark belongs to a later part
            del pieces[: end + 1]
            return value
    return read(pieces)


def _not_whole(shapes: list[Shape], line: TypedLine) -> str:
    """The reason to refuse a number with decimals, if the line has one where a number is wanted."""
    for shape in shapes:
        # In a form, a comma between digits may separate two of its parts.
        is_clear = shape.currency.point == "." or not shape.asked.question.new_form
        if isinstance(shape, Number) and is_clear:
            if typed := shape.currency.with_cents(line.text):
                return shape.asked.words("`{typed}` is not a whole number.", typed=typed[:40])
    return ""


def _wanted(asked: Asked, shapes: list[Shape], reason: str) -> Illegal:
    parts = [reason] if reason else []
    parts += [shape.must_be() for shape in shapes]
    if asked.question.new_form:
        words = asked.words
        parts.append(words("Type it as: {pattern}", pattern=pattern(asked.question, words)))
    return Illegal(" ".join(parts))
