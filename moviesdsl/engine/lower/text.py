"""Values as text, and the built-in functions on text."""

from __future__ import annotations

from collections.abc import Callable

from moviesdsl.common import kinds, limits
from moviesdsl.common.amounts import PER_CENT
from moviesdsl.common.kinds import Kind
from moviesdsl.common.plurals import plural_rule
from moviesdsl.engine.core import layout
from moviesdsl.engine.core.form import Const, Local, Problem, Value, apply, as_value, get, select
from moviesdsl.engine.core.operations import MAY_BE_LONG, Op
from moviesdsl.engine.core.types import INT, NONE, TEXT, Record, list_of
from moviesdsl.engine.lower.builder import Builder, helper
from moviesdsl.engine.lower.equality import is_same
from moviesdsl.engine.lower.numbers import greater, size

TOO_DEEP = Problem(*limits.TOO_DEEP)
_TOO_LONG = Problem(
    f"This text has grown past the limit of {limits.TEXT_CHARACTERS:,} characters.",
    "Check that it is not being added to itself.",
)
_CHARACTERS_PER_STEP = 100
_DEEPEST_SHOWN = 4_000  # records within records; only one that holds itself comes near it
_SHORT = 200  # characters
_NAMES = {"player": layout.PLAYER_NAME, "space": layout.SPACE_NAME, "die": layout.DIE_NAME}
_ALWAYS_SHORT = ("number", "money", "yes or no", "player", "space", "none", "nothing")


def join(*pieces: Value | str) -> Value:
    return as_value(pieces[0]) if len(pieces) == 1 else apply(Op.JOIN, *pieces)


def word(b: Builder, usual: str) -> str:
    """One of the table's words, as this game has it."""
    return b.library.ruleset.wording(usual)


def sentence(b: Builder, usual: str, **parts: Value) -> Value:
    pieces = b.library.ruleset.wording.pieces(usual)
    each = (piece for words, name in pieces for piece in (words, parts.get(name or "", "")))
    return join(*(piece for piece in each if isinstance(piece, Value) or piece))


def show(b: Builder, value: Value, kind: Kind) -> Value:
    if kind.family == "text":
        return value
    if kind.family == "number":
        return apply(Op.DIGITS, value, False)
    if kind.family == "yes or no":
        return select(value, word(b, "yes"), word(b, "no"))
    if value.type == NONE:
        return as_value(word(b, "none"))
    if kind.if_any:
        value = b.keep(value)
        is_none = b.let(is_same(value, Const(kind.blank, value.type)), "is_none")
        given = b.let(select(is_none, Const(kind.if_any.blank, value.type), value))
        return select(is_none, word(b, "none"), show(b, given, kind.if_any))
    if kind.family == "percentage":
        return _show_percentage(b, value)
    if kind.family == "money":
        return _show_money(b, value)
    if kind.item:
        return (_show_map if kind.key else _show_list)(b, value, kind)
    if value.type.record:
        return _show_record(b, value, value.type.record)
    value = b.keep(value)
    return select(
        value.same(None), word(b, "none"), get(_NAMES.get(kind.family, layout.LABEL), value)
    )


@helper(TEXT)
def _show_money(b: Builder, amount: Value) -> Value:
    currency = b.library.ruleset.currency
    sign = select(amount < 0, f"-{currency.before}", currency.before)
    after = [currency.after] if currency.after else []
    return join(sign, _in_thousands(b, size(b, amount)), *after)


def _in_thousands(b: Builder, number: Value) -> Value:
    currency = b.library.ruleset.currency
    is_usual = currency.thousands == "," and not currency.has_lakhs
    return apply(Op.DIGITS, number, True) if is_usual else _marked(b, number, currency.thousands)


@helper(TEXT)
def _marked(b: Builder, number: Value, mark: str) -> Value:
    left, digits = b.let(size(b, number), "left"), b.let("", "digits")

    def take_group(length: int) -> None:
        group = b.let(left % 10**length, "group")
        zeros = select(group < 10, "0" * (length - 1), select(group < 100, "0" * (length - 2), ""))
        b.assign(digits, join(mark, zeros, apply(Op.DIGITS, group, False), digits))
        b.assign(left, left // 10**length)

    length = b.library.ruleset.currency.group
    with b.when(left >= 1000):
        take_group(3)
        with b.repeat(left >= 10**length):
            take_group(length)
    return join(select(number < 0, "-", ""), apply(Op.DIGITS, left, False), digits)


@helper(TEXT)
def _show_percentage(b: Builder, kept: Value) -> Value:
    whole, part = b.let(size(b, kept) // PER_CENT), b.let(size(b, kept) % PER_CENT)
    point = b.library.ruleset.currency.point
    tenths, last = (apply(Op.DIGITS, digit, False) for digit in (part // 10, part % 10))
    decimals = select(part.same(0), "", join(point, tenths, select((part % 10).same(0), "", last)))
    return join(select(kept < 0, "-", ""), apply(Op.DIGITS, whole, False), decimals, "%")


def _collecting(b: Builder) -> tuple[Local, Callable[[Value], None]]:
    """Stops at the first piece too many, so that a huge text is never built."""
    pieces, length = b.new_list(TEXT, 4, "pieces"), b.let(0, "length")

    def add(piece: Value) -> None:
        piece = b.keep(piece)
        b.assign(length, length + greater(b, piece.length, 1))
        b.fail_if(length > limits.TEXT_CHARACTERS, _TOO_LONG)
        b.push(pieces, piece)

    return pieces, add


@helper(TEXT)
def listing(b: Builder, pieces: Value) -> Value:
    b.give_if(pieces.length < 2, apply(Op.JOIN_ALL, pieces, ""))
    rest = apply(Op.SLICE, pieces, 0, pieces.length - 1)
    return join(
        apply(Op.JOIN_ALL, rest, ", "), f" {word(b, 'and')} ", pieces.item(pieces.length - 1)
    )


def _or_nothing(b: Builder, text: Value) -> Value:
    text = b.keep(text)
    return select(text.length > 0, text, word(b, "nothing"))


@helper(TEXT)
def _show_list(b: Builder, items: Value, kind: Kind) -> Value:
    pieces, add = _collecting(b)
    with b.each(items) as item:
        add(show(b, item, kind.items))
    return _or_nothing(b, listing(b, pieces))


@helper(TEXT)
def _show_map(b: Builder, entries: Value, kind: Kind) -> Value:
    pieces, add = _collecting(b)
    with b.each(entries.keys()) as key:
        add(join(show(b, key, kind.keys), " ", show(b, apply(Op.ENTRY, entries, key), kind.items)))
    return _or_nothing(b, apply(Op.JOIN_ALL, pieces, ", "))


@helper(TEXT)
def _show_record(b: Builder, value: Value, record: Record) -> Value:
    b.give_if(value.same(None), word(b, "none"))
    fields, shown = record.fields, b.library.shown.get(record)
    if not (shown or record.prints_all) and fields and fields[0].kind == kinds.TEXT:
        return get(fields[0], value)
    b.set(layout.SHOWING_DEPTH, get(layout.SHOWING_DEPTH) + 1)
    b.fail_if(get(layout.SHOWING_DEPTH) > _DEEPEST_SHOWN, TOO_DEEP)
    if shown:
        whole = b.call(shown, value)
    else:
        pieces, add = _collecting(b)
        for field in fields:
            add(show(b, get(field, value), field.kind))
        whole = apply(Op.JOIN_ALL, pieces, " ")
    b.set(layout.SHOWING_DEPTH, get(layout.SHOWING_DEPTH) - 1)
    return whole


def _longest_short(b: Builder) -> int:
    ruleset = b.library.ruleset
    money = ruleset.currency.show(-limits.NUMBER)
    return max(limits.NAME, *map(len, (money, *map(ruleset.wording, ("yes", "no", "none")))))


def text_of(b: Builder, parts: list[tuple[Value, Kind]]) -> Value:
    """Joins the parts. It measures only those that can be long, so unread text is not made."""
    pieces: list[Callable[[], Value]] = []
    measured, most_unmeasured = as_value(0), 0
    for value, kind in parts:
        value = b.keep(value)
        if kind.family in _ALWAYS_SHORT:
            most_unmeasured += _longest_short(b)
            pieces.append(lambda value=value, kind=kind: show(b, value, kind))  # type: ignore[misc]
        else:
            shown = b.keep(show(b, value, kind))
            measured = measured + shown.length
            measured = b.keep(measured) if measured.depth > 8 else measured
            pieces.append(lambda shown=shown: shown)  # type: ignore[misc]
    measured = b.keep(measured)
    with b.when(measured > limits.TEXT_CHARACTERS - most_unmeasured):
        if most_unmeasured:
            length = b.let(0, "length")
            for piece in pieces:
                b.assign(length, length + piece().length)
            b.fail_if(length > limits.TEXT_CHARACTERS, _TOO_LONG)
        else:
            b.do(Op.FAIL, detail=_TOO_LONG)
    b.charge(measured // _CHARACTERS_PER_STEP)
    is_short = isinstance(measured, Const) and measured.value <= _SHORT
    return apply(Op.JOIN, *(each() for each in pieces), detail=None if is_short else MAY_BE_LONG)


@helper(TEXT)
def join_all(b: Builder, texts: Value, between: Value) -> Value:
    b.charge(texts.length)
    length = b.let(between.length * greater(b, texts.length - 1, 0), "length")
    with b.each(texts, Local("text", TEXT)) as text:
        b.assign(length, length + text.length)
    b.fail_if(length > limits.TEXT_CHARACTERS, _TOO_LONG)
    b.charge(length // _CHARACTERS_PER_STEP)
    return apply(Op.JOIN_ALL, texts, between, detail=MAY_BE_LONG)


def words(b: Builder, text: Value) -> Value:
    text = b.keep(text)
    b.charge(text.length // 8 + 1)
    return apply(Op.WORDS, text, type=list_of(TEXT))


def plural(b: Builder, number: Value, noun: Value, nouns: Value) -> Value:
    number, noun, nouns = b.keep(number), b.keep(noun), b.keep(nouns)
    regular = Const(f"{noun.value}s", TEXT) if isinstance(noun, Const) else join(noun, "s")
    said = select(number.same(1), noun, select(nouns.length > 0, nouns, regular))
    for singular, (language, texts) in b.library.ruleset.wording.nouns.items():
        if not isinstance(noun, Const) or noun.value == singular:
            form = form_for(b, as_value(language), number, *map(as_value, texts))
            said = b.let(select(is_same(noun, as_value(singular)), form, said), "said")
    return _after_number(b, number, said)


def counted(b: Builder, language: Value, number: Value, *forms: Value) -> Value:
    """A wording's own `plural`."""
    number = b.keep(number)
    return _after_number(b, number, form_for(b, language, number, *forms))


def _after_number(b: Builder, number: Value, noun: Value) -> Value:
    return text_of(b, [(join(_in_thousands(b, number), " ", noun), kinds.TEXT)])


def form_for(b: Builder, language: Value, number: Value, *forms: Value) -> Value:
    assert isinstance(language, Const)
    place, found = b.let(_place_of_form(b, number, language.value), "place"), forms[-1]
    for each in reversed(range(len(forms) - 1)):
        found = select(place.same(each), forms[each], found)
    return b.keep(found)


@helper(INT)
def _place_of_form(b: Builder, number: Value, language: str) -> Value:
    """Gives the place of a number's form, as `PluralRule.form_for` finds it."""
    rule, whole = plural_rule(language), b.let(size(b, number), "whole")
    small, thousands = (Const([*it], list_of(INT)) for it in (rule.small, rule.thousands))
    b.give_if((whole > 0) & (whole % 1000).same(0), thousands.item(whole // 1000 % 1000))
    return small.item(select(whole < 100, whole, whole % 100 + 100))
