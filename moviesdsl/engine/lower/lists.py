"""What rules can do with lists and maps. Long work is charged to the turn's steps."""

from __future__ import annotations

from collections.abc import Callable

from moviesdsl.common import limits
from moviesdsl.engine.core import layout
from moviesdsl.engine.core.form import Const, Local, Problem, Value, apply, blank, get, select
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import (
    BOOL,
    INT,
    NONE,
    PLAYER,
    SEATS,
    SPACE,
    TEXT,
    Type,
    list_of,
    map_of,
    merged,
)
from moviesdsl.engine.lower.builder import Builder, helper, widened
from moviesdsl.engine.lower.equality import CHARACTERS_PER_STEP, equal, identical, is_same
from moviesdsl.engine.lower.numbers import Ratio, greater, is_less, lesser

TOO_LONG = Problem(
    f"This list has grown past the limit of {limits.LIST_ITEMS:,} items.",
    "Check that it is not being added to itself.",
)
_HOW_ITEMS_COUNT = "Items are numbered from 1 up to `count(...)` of the list."
_HOW_TO_LOOK_UP = "Check first with `if ... in ...`."
_MARKS = 64
_FEW = 24  # so many are quicker to search than to index


def sized(b: Builder, items: Value) -> Value:
    items = b.keep(items)
    b.fail_if(items.length > limits.LIST_ITEMS, TOO_LONG)
    b.charge(items.length)
    return items


def copy_of(b: Builder, items: Value) -> Local:
    items = b.keep(items)
    return b.let(apply(Op.SLICE, items, 0, items.length), "copy")


def new_map(b: Builder, type: Type) -> Local:
    return b.let(apply(Op.MAP, type=type), "found")


def check_place(b: Builder, items: Value, place: Value, is_secret: bool) -> None:
    """Fails outside the list. A game that fails can be resumed, so it tells no secret."""
    with b.when((place < 1) | (place > items.length)):
        if is_secret:
            problem = Problem(
                "This asks for an item that the list does not have.", _HOW_ITEMS_COUNT
            )
            b.do(Op.FAIL, detail=problem)
        else:
            problem = Problem("This asks for item {} of a list that has {:,} {}.", _HOW_ITEMS_COUNT)
            noun = select(items.length.same(1), "item", "items")
            b.do(Op.FAIL, place, items.length, noun, detail=problem)


def entry(b: Builder, entries: Value, key: Value) -> Value:
    entries, key = b.keep(entries), b.keep(widened(b, key, entries.type.keys))
    with b.when(~apply(Op.HAS_KEY, entries, key)):
        if key.type not in (INT, TEXT):
            b.fail_if(key.same(None), Problem("This looks up none.", _HOW_TO_LOOK_UP))
        b.do(Op.FAIL, detail=Problem("This looks up something that has no entry.", _HOW_TO_LOOK_UP))
    return apply(Op.ENTRY, entries, key)


def with_item(b: Builder, items: Value, place: Value, value: Value) -> Value:
    b.charge(items.length // 64)
    changed = copy_of(b, items)
    b.do(Op.PUT_ITEM, changed, place - 1, value)
    return changed


def with_entry(b: Builder, entries: Value, key: Value, value: Value) -> Value:
    entries, key = b.keep(entries), b.keep(key)
    b.fail_if((entries.length >= limits.LIST_ITEMS) & ~apply(Op.HAS_KEY, entries, key), TOO_LONG)
    b.charge(entries.length // 16)
    return apply(Op.WITH_ENTRY, entries, key if key.type in (INT, TEXT) else b.present(key), value)


def append(b: Builder, items: Value, more: Value) -> Value:
    items, more = b.keep(items), b.keep(more)
    b.fail_if(items.length + more.length > limits.LIST_ITEMS, TOO_LONG)
    # Copying is far quicker than a step of the rules, or building a long list would be impossible.
    b.charge(more.length + items.length // 1024)
    return b.let(apply(Op.CONCATENATE, items, more, type=merged(items.type, more.type)))


Test = Callable[[Builder, Value, Value], Value]


@helper(INT)
def _place_where(b: Builder, wanted: Value, items: Value, test: Test) -> int:
    place = b.let(0, "place")
    with b.each(items) as item:
        b.assign(place, place + 1)
        b.give_if(
            test(b, wanted, item) if wanted.type.is_compound else is_same(wanted, item), place
        )
    return 0


def place_of(b: Builder, wanted: Value, items: Value, test: Test = equal) -> Value:
    """Gives its place from 1, or 0. The caller charges a step for each of the items."""
    type = merged(wanted.type, items.type.items)
    return _place_where(b, widened(b, wanted, type), widened(b, items, list_of(type)), test)


def best_place_of(b: Builder, wanted: Value, items: Value) -> Value:
    """Gives the place of the very record, before an equal one: either may be changed later."""
    wanted, items = b.keep(wanted), b.keep(items)
    is_changeable = items.type.items.holds_records
    # Language 1 told records apart, but not lists of them.
    if not is_changeable or (b.library.language == 1 and not items.type.items.record):
        return place_of(b, wanted, items)
    place = b.let(place_of(b, wanted, items, identical), "place")
    with b.when(place.same(0)):
        b.assign(place, place_of(b, wanted, items))
    return place


def position(b: Builder, wanted: Value, items: Value) -> Value:
    wanted, items = b.keep(wanted), b.keep(items)
    b.charge(items.length)
    if wanted.type == TEXT:
        b.charge(items.length * (wanted.length // CHARACTERS_PER_STEP))
    return place_of(b, wanted, items)


def contains(b: Builder, wanted: Value, items: Value) -> Value:
    type = merged(wanted.type, items.type.items)
    if type.is_compound or type in (TEXT, NONE):
        return position(b, wanted, items) > 0
    wanted, items = b.keep(wanted), b.keep(items)
    b.charge(items.length)
    return apply(Op.HAS_ITEM, widened(b, items, list_of(type)), widened(b, wanted, type))


def remove(b: Builder, items: Value, unwanted: Value) -> Value:
    type = merged(items.type, unwanted.type)
    return _remove(b, widened(b, items, type), widened(b, unwanted, type))


@helper(0)
def _remove(b: Builder, items: Value, unwanted: Value) -> Value:
    b.charge(items.length * unwanted.length)
    left = copy_of(b, items)
    with b.each(unwanted) as item:
        if item.type == TEXT:
            b.charge(left.length * (item.length // CHARACTERS_PER_STEP))
        place = best_place_of(b, item, left)
        with b.when(place > 0):
            b.do(Op.DELETE_ITEM, left, place - 1)
    return left


@helper(list_of(INT))
def count_up(b: Builder, first: Value, last: Value) -> Value:
    b.fail_if(last - first >= limits.LIST_ITEMS, TOO_LONG)
    length = b.let(greater(b, last - first + 1, 0), "length")
    b.charge(length)
    return apply(Op.RANGE, first, length, type=list_of(INT))


@helper(0)
def backwards(b: Builder, items: Value) -> Value:
    found = b.new_list(items.type.items, sized(b, items).length)
    with b.counting(items.length) as place:
        b.push(found, items.item(items.length - 1 - place))
    return found


def last(b: Builder, items: Value) -> Value:
    items = b.keep(items)
    return select(items.length > 0, items.item(items.length - 1), blank(items.type.items))


def take(b: Builder, number: Value, items: Value) -> Value:
    items = b.keep(items)
    return sized(b, apply(Op.SLICE, items, 0, lesser(b, greater(b, number, 0), items.length)))


def skip(b: Builder, number: Value, items: Value) -> Value:
    items = b.keep(items)
    start = lesser(b, greater(b, number, 0), items.length)
    return sized(b, apply(Op.SLICE, items, start, items.length))


@helper(0)
def each_once(b: Builder, items: Value) -> Value:
    """Drops the repeats from a list of items without parts."""
    if (type := items.type.items) in (INT, PLAYER, SPACE) or type.record:
        # Most lists have none, and a bit for each item shows that in one pass.
        marks, clash = b.let(blank(SEATS), "marks"), b.let(blank(SEATS), "clash")
        with b.each(items) as item:
            number: Value = item
            if type != INT:
                number = select(item.same(None), 0, get(layout.IDENTITIES[type.sort], item))
            mark = b.let(apply(Op.ONLY, number % _MARKS), "mark")
            b.assign(clash, apply(Op.UNITE, clash, apply(Op.COMMON, marks, mark)))
            b.assign(marks, apply(Op.UNITE, marks, mark))
        b.give_if(~apply(Op.OVERLAP, clash, clash), items)
    with b.when(items.length <= _FEW):
        found = b.new_list(items.type.items, items.length)
        with b.each(items) as item, b.when(place_of(b, item, found).same(0)):
            b.push(found, item)
        b.give(found)
    met = new_map(b, map_of(items.type.items, BOOL))
    with b.each(items) as item:
        b.do(Op.PUT_ENTRY, met, item, True)
    return met.keys()


@helper(0)
def distinct(b: Builder, items: Value) -> Value:
    b.charge(items.length)
    if not items.type.items.is_compound:
        return each_once(b, items)
    found = b.new_list(items.type.items, items.length)
    with b.each(items) as item, b.when(~contains(b, item, found)):
        b.push(found, item)
    return found


def ranks_below(b: Builder, one: Ratio, other: Ratio) -> Value:
    if one.top.type == TEXT:
        return apply(Op.TEXT_BEFORE, one.top, other.top)
    return ~one.top & other.top if one.top.type == BOOL else is_less(b, one, other)


@helper(0)
def in_order(b: Builder, items: Value, tops: Value, overs: Value | None) -> Value:
    """A merge sort, which keeps equals in their order, by keys that may be fractions."""

    def key(place: Value) -> Ratio:
        return Ratio(tops.item(place), overs.item(place) if overs else Const(1, INT))

    length = b.let(items.length, "length")
    order, width = b.new_list(INT, length, "order"), b.let(1, "width")
    with b.counting(length) as place:
        b.push(order, place)
    with b.repeat(width < length):
        merging = b.new_list(INT, length, "merging")
        with b.repeat(merging.length < length):
            left = b.let(merging.length, "left")
            middle = b.let(lesser(b, left + width, length), "middle")
            right, end = b.let(middle, "right"), b.let(lesser(b, middle + width, length), "end")
            with b.repeat(merging.length < end):
                takes_right = b.let(left >= middle, "takes_right")
                with b.when(~takes_right & (right < end)):
                    b.assign(
                        takes_right, ranks_below(b, key(order.item(right)), key(order.item(left)))
                    )
                b.push(merging, order.item(select(takes_right, right, left)))
                b.assign(right, select(takes_right, right + 1, right))
                b.assign(left, select(takes_right, left, left + 1))
        b.assign(order, merging)
        b.assign(width, width + width)
    found = b.new_list(items.type.items, length)
    with b.each(order) as place:
        b.push(found, items.item(place))
    return found
