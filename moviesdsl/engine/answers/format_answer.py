"""Answers as a person would type them. Whatever is spelt here, `parse_answer` reads back."""

from __future__ import annotations

from typing import Any

from moviesdsl.common.kinds import PLAYER, Word
from moviesdsl.common.wording import AS_USUAL, Wording
from moviesdsl.engine.answers.likeness import folded
from moviesdsl.engine.answers.quoting import END_OF_LIST, letters, quote
from moviesdsl.engine.answers.shapes import Number, Shape, is_a_list, shape_of
from moviesdsl.engine.core.module import Blank, Question
from moviesdsl.engine.machine.asking import PASS, Asked
from moviesdsl.engine.machine.format_value import label_at, labels, show
from moviesdsl.engine.machine.game import Chance

_MOST_LISTED = 300


def say(asked: Asked, answer: Any) -> str:
    """Spells an answer for a person, in the game's own words and money."""
    return spell(asked, answer, is_said=True)


def spell(asked: Asked, answer: Any, is_said: bool = False) -> str:
    """Writes an answer as it is typed: for a log or a program, unless it `is_said`."""
    question, own = asked.question, asked.table.program.wording
    words = own if is_said else AS_USUAL
    if answer is PASS and question.way_out:
        # In a log, `pass` is what undo goes back past.
        is_taken = question.way_out == "pass" and not is_said
        return "Pass" if is_taken else words.label(question.way_out)
    if answer is PASS:
        return words("pass")
    form = answer if question.new_form else None
    sections: dict[tuple[str, ...], list[str]] = {(): []}
    open_lists: list[tuple[Blank, int]] = []
    for blank in question.blanks:
        value = answer if form is None else getattr(form, blank.attribute)
        if blank.style == "filled" or (not value and _goes_without_saying(question, blank)):
            continue
        section = sections.setdefault(blank.lead, [])
        if section and blank.tail and is_a_list(blank):
            section.append(END_OF_LIST)
        shape = shape_of(asked, blank, form)
        section += [shape.spell(value, is_said), *(blank.said_tail if is_said else blank.tail)]
        if is_a_list(blank) and not blank.tail and (value or blank.lead):
            open_lists.append((blank, len(section)))
    for blank, end in reversed(open_lists):
        if _runs_into(shape_of(asked, blank, form), " ".join(sections[blank.lead][end:]).split()):
            sections[blank.lead].insert(end, END_OF_LIST)
    line = _joined(question, sections, is_said)
    passes = ("pass", own("pass"), question.way_out, own.label(question.way_out))
    is_taken = bool(line) and folded(line) in map(folded, passes)
    return quote(line) if is_taken else line or words("nothing")


def _joined(question: Question, sections: dict[tuple[str, ...], list[str]], is_said: bool) -> str:
    said = {blank.lead: blank.said_lead for blank in reversed(question.blanks) if is_said}
    return " ".join(
        word for lead, parts in sections.items() for word in (*said.get(lead, lead), *parts)
    )


def _goes_without_saying(question: Question, blank: Blank) -> bool:
    """Whether it is left out when empty. Not where a later part would be read in its place."""

    def families(part: Blank) -> set[str]:
        kinds = filter(None, (part.kind.key, part.kind.item or part.kind))
        return {"number" if kind.is_number else kind.family for kind in kinds}

    later = question.blanks[question.blanks.index(blank) + 1 :]
    rivals = [b for b in later if b.lead == blank.lead and not b.tail and b.style != "filled"]
    is_alone = not any(families(blank) & families(rival) for rival in rivals)
    return blank.style != "one" and bool(blank.tail or (blank.lead and is_alone))


def _runs_into(shape: Shape, following: list[str]) -> bool:
    if not following:
        return False
    names = shape.names()
    short = [option.name for option in names.options if isinstance(option, Word)]
    starts = tuple(letters(word.strip('"') or word) for word in following)
    return any(
        name.startswith(starts) or (shape.kind.key is not None and name.isdigit())
        for name in map(letters, names.labels + short)
    )


def pattern(question: Question, words: Wording = AS_USUAL) -> str:
    """How a form is typed, such as `OTHER give CARDS CASH for CARDS CASH`."""
    sections: dict[tuple[str, ...], list[str]] = {(): []}
    for blank in question.blanks:
        if blank.style != "filled":
            name = blank.name.partition("_")[0] if blank.lead else blank.name
            name = words.changes.get(blank.name.replace("_", " "), name).replace(" ", "_")
            part = " ".join([name.upper(), *(blank.said_tail if words.changes else blank.tail)])
            sections.setdefault(blank.lead, []).append(
                f"[{part}]" if blank.lead or blank.tail else part
            )
    return _joined(question, sections, is_said=bool(words.changes))


def how_to_answer(asked: Asked) -> str:
    """What may be typed, in a few words."""
    question, first, words = asked.question, asked.question.blanks[0], asked.words
    if question.new_form and asked.is_listed:
        answers = (spell(asked, option, asked.is_for_a_person) for option in asked.options)
        how = words.listing(answers, "or", most=40)
    else:
        how = pattern(question, words) if question.new_form else shape_of(asked, first).wanted()
        if question.new_form and first.style == "one":
            how = words(
                "{pattern}, where {part} is {wanted}",
                pattern=how,
                part=words.identifier(first.name).replace(" ", "_").upper(),
                wanted=shape_of(asked, first, asked.new_form()).wanted(),
            )
    if question.is_optional and first.style == "yes or no":
        return words("{one}, or {other}", one=words.identifier(question.name), other=words("pass"))
    if question.way_out:
        return words("{wanted}; or {other}", wanted=how, other=words.label(question.way_out))
    if question.is_optional:
        return words("{wanted}; or {other}", wanted=how, other=words("pass"))
    return words("your own words") if first.style == "text" and not question.new_form else how


def legal_answers(asked: Asked) -> list[str] | None:
    """All of them, if they are few enough to list."""
    question, first = asked.question, asked.question.blanks[0]
    if asked.is_listed and len(asked.options) <= _MOST_LISTED:
        answers = [
            option for option in asked.options if option is not False or not question.is_optional
        ]
    elif not question.new_form and isinstance(shape := shape_of(asked, first), Number):
        if shape.numbers[_MOST_LISTED:]:
            return None
        answers = [number for number in shape.numbers if asked.allows(number)]
    else:
        return None
    return [spell(asked, answer) for answer in ([PASS] if question.can_pass else []) + answers]


def spell_outcome(chance: Chance, place: int) -> str:
    table, options, kind = chance.table, chance.options, chance.kind
    if kind.family in ("record", "choice", "text", "list", "map"):  # two may look alike
        label = label_at(table, options, kind, place)
    else:
        label = show(table, options[place], kind)
    usual = label if kind == PLAYER else table.program.wording.original(label)
    return label if usual == label or usual in labels(table, options, kind) else usual
