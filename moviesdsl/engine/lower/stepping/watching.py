"""Follows what each seat sees and hears in a turn, and keeps a record of the turn's events.

A seat's history is a digest of the lines that it has heard, the questions and answers that it has
met, and the state that it could see at each of those. Nothing else goes into it.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from moviesdsl.engine.core import layout
from moviesdsl.engine.core.form import (
    FALSE,
    Const,
    Function,
    Local,
    Operand,
    Value,
    apply,
    as_value,
    blank,
    get,
    select,
)
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.stepping import HAS_TOUCHED, IF_NOTICED, SHOWS_DICE, Ears
from moviesdsl.engine.core.types import (
    BOOL,
    INT,
    NONE,
    PLAYER,
    SEATS,
    TEXT,
    Field,
    Role,
    Type,
    list_of,
    map_of,
)
from moviesdsl.engine.lower import lists
from moviesdsl.engine.lower.builder import Builder, define, helper
from moviesdsl.engine.lower.library import Library
from moviesdsl.engine.lower.memory import mix
from moviesdsl.engine.lower.seating import seats_of
from moviesdsl.engine.lower.stepping import codec
from moviesdsl.engine.lower.stepping.codec import NUMBERS
from moviesdsl.engine.lower.stepping.modes import is_imagined

EVERYONE, NO_ONE = Const(layout.EVERYONE, SEATS), blank(SEATS)
IS_FOLLOWED = Field("is_followed", BOOL)  # if so, the game also pauses between turns
WATCHERS = Field("watchers", SEATS, None, Role.RUNNING)  # those whose histories are wanted
EVENT = Field("event", INT)  # the key of the one in hand
SIGHTED = Field("sighted", SEATS)  # the seat whose sights are listed, if any
_SIGHTS = Field("sights", NUMBERS)
_COUNTS = Field("event_counts", map_of(INT, INT))
_RECORD = Field("record", NUMBERS)  # for each event: its key, who knows it, a length and numbers
HISTORIES = Field("histories", NUMBERS)  # what all have seen, and then what each seat has
_IS_TOUCHED = Field("is_touched", BOOL)
_SEALED = Field("sealed", list_of(NUMBERS))  # each answer so far to an `ask all`, after its key
KEPT = [
    IS_FOLLOWED,
    SHOWS_DICE,
    EVENT,
    SIGHTED,
    _SIGHTS,
    _COUNTS,
    _RECORD,
    HISTORIES,
    _IS_TOUCHED,
    _SEALED,
]
_LINE, _WORDS, _STATE, _SIZE, _ANSWER, _OUTCOME, _QUESTION, _REVEALED = range(8)
_OPEN_STATE = (layout.CURRENT, layout.PHASE, layout.DIRECTION, layout.OUT, layout.WINNERS)


@cache
def is_following() -> Value:
    return get(IS_FOLLOWED) & ~is_imagined()


def is_watching(seats: Value) -> Value:
    return is_following() & apply(Op.OVERLAP, seats, get(WATCHERS))


def begin_turn(b: Builder) -> None:
    forget_events(b)
    b.set(HISTORIES, lists.copy_of(b, apply(Op.RANGE, 1, _seat_count() + 1, type=NUMBERS)))


def forget_events(b: Builder) -> None:
    b.set(_COUNTS, lists.new_map(b, _COUNTS.type))
    for field in (_RECORD, _SIGHTS):
        b.set(field, b.new_list(INT, 32))
    b.set(_SEALED, blank(_SEALED.type))
    b.set(_IS_TOUCHED, False)


def keep_touches(b: Builder) -> None:
    b.set(_IS_TOUCHED, get(_IS_TOUCHED) | get(HAS_TOUCHED))


def _seat_count() -> Value:
    return get(layout.ALL_SEATS).length


# ---- Events


def next_key(b: Builder, topic: Value, seat: Value) -> Value:
    b.set(EVENT, key := _counted(b, topic, seat))
    return key


@helper(INT)
def _counted(b: Builder, topic: Value, seat: Value) -> Value:
    """Names something by how many like it came before, which holds whatever else has happened."""
    counts, like = b.let(get(_COUNTS), "counts"), b.let(mix(topic, seat), "like")
    has_come = apply(Op.HAS_KEY, counts, like)
    count = b.let(select(has_come, apply(Op.ENTRY, counts, like), 0), "count")
    b.do(Op.PUT_ENTRY, counts, like, count + 1)
    b.set(_COUNTS, counts)
    return mix(like, count)


@helper(NONE)
def record(b: Builder, key: Value, known_to: Value, numbers: Value) -> None:
    so_far = b.let(get(_RECORD), "record")
    b.push(so_far, key)
    b.push(so_far, apply(Op.BITS, known_to))
    codec.write(b, so_far, numbers)
    b.set(_RECORD, so_far)


def alone(number: Operand) -> Value:
    return apply(Op.LIST, number, type=NUMBERS)


@helper(NONE)
def note_outcome(b: Builder, key: Value, identity: Value, is_open: bool) -> None:
    known_to = select(get(SHOWS_DICE), EVERYONE, Const(IF_NOTICED, SEATS)) if is_open else NO_ONE
    record(b, key, known_to, alone(identity))
    with b.when(get(SHOWS_DICE) if is_open else FALSE):
        _note(b, EVERYONE, as_value(_OUTCOME), alone(identity))


@helper(NONE)
def note_answer(b: Builder, key: Value, known_to: Value, numbers: Value) -> None:
    record(b, key, known_to, numbers)
    _note(b, known_to, mix(_ANSWER, key), numbers)


@helper(NONE)
def note_sealed(b: Builder, key: Value, numbers: Value, player: Value, everyone: Value) -> None:
    """All learn the answers to an `ask all` once the last has been given."""
    note_answer(b, key, get(layout.BIT, player), numbers)
    latest = apply(Op.LIST, codec.joined(alone(key), numbers), type=_SEALED.type)
    b.set(_SEALED, codec.joined(get(_SEALED), latest))
    with b.when(everyone.item(everyone.length - 1).same(player)):
        with b.each(get(_SEALED)) as sealed:
            note_answer(b, sealed.item(0), EVERYONE, apply(Op.SLICE, sealed, 1, sealed.length))
        b.set(_SEALED, blank(_SEALED.type))


# ---- Sights


@helper(NONE)
def _note(b: Builder, seats: Value, topic: Value, numbers: Value) -> None:
    b.give_if(~apply(Op.OVERLAP, seats, get(WATCHERS)))
    histories, whole = b.let(get(HISTORIES), "histories"), codec.digest(b, topic, numbers)
    told = b.branch(seats.same(EVERYONE))
    with b.into(told.body):
        b.do(Op.PUT_ITEM, histories, 0, mix(histories.item(0), whole))
    with b.into(told.otherwise), b.each(get(layout.ALL_SEATS)) as player:
        seat = b.let(get(layout.SEAT, player), "seat")
        with b.when(apply(Op.OVERLAP, seats, get(layout.BIT, player))):
            b.do(Op.PUT_ITEM, histories, seat, mix(histories.item(seat), histories.item(0), whole))
    b.set(HISTORIES, histories)
    with b.when(apply(Op.OVERLAP, seats, get(SIGHTED))):
        _list_sights(b, topic, numbers)


@helper(NONE)
def _list_sights(b: Builder, topic: Value, numbers: Value) -> None:
    """Lists it a number at a time, so that two turns can be more or less alike."""
    sights, key = b.let(get(_SIGHTS), "sights"), _counted(b, topic, as_value(-1))
    with b.counting(numbers.length) as place:
        b.push(sights, key + place)
        b.push(sights, numbers.item(place))
    b.set(_SIGHTS, sights)


@helper(NONE)
def hear(b: Builder, text: Value, seats: Value) -> None:
    b.give_if(~is_watching(seats))
    _note(b, seats, as_value(_LINE), alone(apply(Op.TEXT_HASH, text)))
    with b.when(apply(Op.OVERLAP, seats, get(SIGHTED))):
        hashes = b.new_list(INT, 8, "hashes")
        with b.each(apply(Op.WORDS, text, type=list_of(TEXT))) as word:
            b.push(hashes, apply(Op.TEXT_HASH, word))
        _list_sights(b, as_value(_WORDS), hashes)


def hear_openly(b: Builder, text: Value) -> None:
    hear(b, text, EVERYONE)


def look_and_hear(b: Builder, text: Value) -> None:
    look(b, EVERYONE)
    hear(b, text, EVERYONE)


def hear_among(b: Builder, text: Value, players: Value) -> None:
    hear(b, text, seats_of(b, players))


def note_question(b: Builder, seats: Value, *shown: Value) -> None:
    _note(b, seats, as_value(_QUESTION), codec.written(b, *shown))


@helper(NONE)
def look(b: Builder, seats: Value) -> None:
    """Has these seats see the table. A deck or a secret list shows only its size."""
    library, is_all = b.library, seats.same(EVERYONE)
    declared = [library.fields[field] for field in library.ruleset.state]
    for number, field in enumerate([*_OPEN_STATE, *declared]):
        is_open, topic = not field.seen_by and field.cards is None, mix(_STATE, number)
        if is_open or (field.type.item and not field.type.key):
            numbers = b.new_list(INT, 40, "numbers")
            with b.each_holder(field) as holder:
                value = get(field, *holder)
                codec.write(b, numbers, value if is_open else value.length)
            _note(b, seats, mix(_SIZE, topic), numbers)
        if field.seen_by:
            place = b.let(0, "place")
            with b.each_holder(field) as holder:
                b.assign(place, place + 1)
                seen_by = get(field.seen_by, *holder)
                some = b.let(select(is_all, seen_by, apply(Op.COMMON, seen_by, seats)), "seats")
                with b.when(apply(Op.OVERLAP, some, get(WATCHERS))):
                    _note(b, some, mix(topic, place), codec.written(b, get(field, *holder)))


def show(b: Builder, field: Field, holder: list[Value], seats: Value) -> None:
    """Has a secret seen at once by those that it is revealed to, as it may soon be hidden again."""
    assert field.seen_by
    newly = b.let(apply(Op.WITHOUT, seats, get(field.seen_by, *holder)), "newly")
    with b.when(apply(Op.OVERLAP, newly, newly)):
        numbers = codec.written(b, *holder, get(field, *holder))
        _note(b, select(seats.same(EVERYONE), seats, newly), as_value(_REVEALED), numbers)


def ears(library: Library) -> Ears:
    def taking(write: Callable[..., None], **types: Type) -> Function:
        taken = [Local(name, type) for name, type in types.items()]
        return define(library, write.__name__, taken, NONE, write)

    def showing(secret: Field) -> Function:
        def reveal(b: Builder, *given: Value) -> None:
            show(b, secret, [*given[:-1]], given[-1])

        return taking(
            reveal, **{"holder": Type(secret.holder)} if secret.holder else {}, seats=SEATS
        )

    return Ears(
        taking(hear_openly, text=TEXT),
        taking(hear_among, text=TEXT, players=list_of(PLAYER)),
        taking(look_and_hear, text=TEXT),
        {it.seen_by: showing(it) for it in library.fields.values() if it.seen_by},
    )


@helper(INT)
def history(b: Builder, seat: Value) -> Value:
    histories = get(HISTORIES)
    b.give_if(histories.length.same(0), 1)
    return mix(histories.item(0), histories.item(seat)) + 1


def seen(b: Builder, seat: Value) -> Value:
    """Gives the history, the event in hand, whether anything hidden was touched, the length of the
    record, the record, and then any sights: a key and a number for each.
    """
    first = history(b, seat), get(EVENT), select(get(_IS_TOUCHED), 1, 0), get(_RECORD).length
    return codec.joined(
        apply(Op.LIST, *first, type=NUMBERS), codec.joined(get(_RECORD), get(_SIGHTS))
    )
