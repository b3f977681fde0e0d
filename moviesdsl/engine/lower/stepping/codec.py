"""Writes values as numbers, and reads them back from memory."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from moviesdsl.common import limits
from moviesdsl.common.kinds import Word
from moviesdsl.engine.core import layout
from moviesdsl.engine.core.form import Const, Local, Value, apply, as_value, blank, get, select
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.stepping import FIRST_CARD
from moviesdsl.engine.core.types import (
    DIE,
    INT,
    NONE,
    TEXT,
    WORD,
    CardConstant,
    Field,
    Role,
    Sort,
    Type,
    list_of,
    map_of,
)
from moviesdsl.engine.lower import lists
from moviesdsl.engine.lower.builder import Builder, helper
from moviesdsl.engine.lower.library import Library
from moviesdsl.engine.lower.memory import mix, recall

NUMBERS = list_of(INT)
ABSENT = -1  # stands for `none`
_WORDS_BELOW = -(2**52)
CURSOR = Field("cursor", INT, None, Role.RUNNING)  # the next place in memory to read
Mend = Callable[[Builder, Value], Value]
WriteRecord = Callable[[Builder, Local, Value], None]


def joined(items: Value, more: Value) -> Value:
    return apply(Op.CONCATENATE, items, more, type=items.type)


def _parts(inner: WriteRecord | None, b: Builder, numbers: Local, record: Value) -> None:
    assert record.type.record
    if inner is None:
        b.push(numbers, ABSENT)
        return
    b.push(numbers, select(record.same(None), ABSENT, 0))
    with b.when(~record.same(None)):
        for field in record.type.record.fields:
            write(b, numbers, get(field, record), inner)


# Records may hold one another in a circle, so one that is three deep counts as none.
_BY_PARTS: WriteRecord = partial(_parts, partial(_parts, partial(_parts, partial(_parts, None))))


def write(b: Builder, numbers: Local, value: Value, of_record: WriteRecord = _BY_PARTS) -> None:
    """Adds it to the end of the numbers."""
    if value.type.item:
        b.assign(numbers, _with_items(b, numbers, value, of_record))
    elif value.type.is_compound:
        of_record(b, numbers, b.keep(value))
    elif value.type == TEXT:
        b.push(numbers, (text := b.keep(value)).length)
        write(b, numbers, apply(Op.PACKED, text, type=NUMBERS))
    elif value.type == DIE:
        die = b.keep(value)
        write(b, numbers, select(die.same(None), "", get(layout.DIE_NAME, die)))
    elif value.type != NONE:
        b.push(numbers, as_number(b, b.keep(value)))


def written(b: Builder, *values: Value) -> Local:
    numbers = b.new_list(INT, 8, "numbers")
    for value in values:
        write(b, numbers, value)
    return numbers


@helper(NUMBERS)
def _with_items(b: Builder, numbers: Value, items: Value, of_record: WriteRecord) -> Value:
    assert isinstance(numbers, Local)
    if items.type.key:
        write(b, numbers, items.keys(), of_record)
        write(b, numbers, items.values(), of_record)
        return numbers
    b.push(numbers, items.length)
    with b.each(items) as item:
        write(b, numbers, item, of_record)
    return numbers


def is_one_number(type: Type) -> bool:
    return not type.is_compound and type not in (TEXT, DIE, NONE)


def as_number(b: Builder, value: Value) -> Value:
    match value.type.sort:
        case Sort.INT:
            return value
        case Sort.BOOL:
            return select(value, 1, 0)
        case Sort.SEATS:
            return apply(Op.BITS, value)
        case Sort.WORD:
            return _word_number(b, value)
    first = cards_of(b.library, value.type)[0] if value.type.record else 0
    return select(value.same(None), ABSENT, get(layout.IDENTITIES[value.type.sort], value) + first)


def cards_of(library: Library, type: Type) -> tuple[int, list[CardConstant]]:
    """Gives the different cards of one kind, and the first's number among those of every kind."""
    decks = (field.cards or [] for field in library.fields.values())
    every = [*dict.fromkeys(card for deck in decks for card in deck)]
    kinds = [*dict.fromkeys(card.record for card in every)]
    before = kinds[: kinds.index(type.record)] if type.record in kinds else []
    own = sorted((card for card in every if card.record is type.record), key=lambda it: it.place)
    return FIRST_CARD + sum(card.record in before for card in every), own


def words_of(library: Library) -> list[Word]:
    """Lists all but the faces that are plain numbers, of which there is no end."""
    ruleset = library.ruleset
    chosen = [word for choice in ruleset.choices.values() for word in choice]
    phases = [phase.word for phase in ruleset.phases]
    return [*dict.fromkeys([*chosen, *ruleset.faces.unnumbered, *phases, *ruleset.directions])]


@helper(INT)
def _word_number(b: Builder, word: Value) -> Value:
    """A face that is a plain number has that, so that it is found again when it shows as one."""
    b.give_if(word.same(None), _WORDS_BELOW)
    place = lists.place_of(b, word, Const(words_of(b.library), list_of(WORD)))
    return select(place > 0, -place + _WORDS_BELOW, get(layout.NUMBER, word))


@helper(INT)
def digest(b: Builder, start: Value, numbers: Value) -> Value:
    mixed = b.let(start, "mixed")
    with b.each(numbers) as number:
        b.assign(mixed, mix(mixed, number))
    return mixed


def identity(b: Builder, options: Value, place: Value) -> Value:
    return identity_of(b, b.let(options.item(place), "option"), place)


def identity_of(b: Builder, option: Value, place: Value) -> Value:
    """Gives a number by which an option is found again among others."""
    type = option.type
    if type.holds_records:  # two that are equal are still not the same one
        return mix(0, place)
    if is_one_number(type):
        return as_number(b, option)
    return digest(b, Const(2, INT), written(b, option))


@helper(0)
def without_repeats(
    b: Builder, answers: Value, tidy: Callable[[Builder, Value], Value] | None
) -> Value:
    """Equal dice or cards give one list many times."""
    found, met = b.new_list(answers.type.items, answers.length), lists.new_map(b, map_of(INT, INT))
    with b.each(answers) as each:
        answer = tidy(b, each) if tidy else each
        identity = b.let(identity_of(b, answer, as_value(0)), "identity")
        with b.when(~apply(Op.HAS_KEY, met, identity)):
            b.do(Op.PUT_ENTRY, met, identity, 0)
            b.push(found, answer)
    return found


@helper(INT)
def place_of_identity(b: Builder, wanted: Value, options: Value) -> int:
    with b.counting(options.length) as place:
        b.give_if(identity(b, options, place).same(wanted), place)
    return ABSENT


# ---- Reading


def next_number(b: Builder) -> Local:
    number = b.let(recall(get(CURSOR)), "number")
    b.set(CURSOR, get(CURSOR) + 1)
    return number


@helper(0)
def read(b: Builder, like: Value, mend: Mend | None) -> Value:
    """Reads a value of the same type, from the cursor on. `mend` may change its numbers."""
    type = like.type
    if type.key:
        keys, items = (read(b, blank(list_of(each)), mend) for each in (type.keys, type.items))
        entries = lists.new_map(b, type)
        with b.counting(keys.length) as place:
            b.do(Op.PUT_ENTRY, entries, keys.item(place), items.item(place))
        return entries
    if type == NONE:
        return like
    if type == DIE:  # nothing lists them, so one cannot be found by its name
        read(b, blank(TEXT), None)
        return like
    number = next_number(b)
    if type.item:
        found = b.new_list(type.items, number)
        with b.counting(number):
            b.push(found, read(b, blank(type.items), mend) if type.items != NONE else blank(NONE))
        return found
    if type == TEXT:
        return apply(Op.UNPACKED, read(b, blank(NUMBERS), None), number)
    if type.record and type.is_compound:
        b.give_if(number.same(ABSENT), like)
        return apply(Op.NEW, *(read(b, blank(f.type), mend) for f in type.record.fields), type=type)
    if mend and type in (INT, WORD):
        with b.when(apply(Op.WITHIN, number, 0, limits.DIE_FACES)):
            b.assign(number, mend(b, number))
    return from_number(b, number, type)


def from_number(b: Builder, number: Value, type: Type) -> Value:
    """Gives none for a number that stands for nothing, as one that was guessed may."""
    among: Value
    match type.sort:
        case Sort.INT:
            return number
        case Sort.BOOL:
            return number.same(1)
        case Sort.PLAYER:
            among, place = get(layout.ALL_SEATS), number - 1
        case Sort.SPACE:
            among, place = get(layout.BOARD), number
        case Sort.WORD:
            among, place = Const(words_of(b.library), list_of(WORD)), -number + (_WORDS_BELOW - 1)
        case _:
            first, cards = cards_of(b.library, type)
            among, place = Const(cards, list_of(type)), number - first
    place = b.let(place, "place")
    found = select((place >= 0) & (place < among.length), among.item(place), blank(type))
    return (
        select(number > _WORDS_BELOW, apply(Op.FACE_OF, number), found) if type == WORD else found
    )


def is_flat(type: Type) -> bool:
    """Whether each of its numbers can be changed without changing how the rest are read."""
    if type.record and type.is_compound:
        return all(is_one_number(field.type) for field in type.record.fields)
    return is_one_number(type)
