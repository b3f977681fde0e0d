"""Dice, draws and shuffles. Each pick takes one number, from the dice or from the bot's stream."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from moviesdsl.common import limits
from moviesdsl.engine.core import layout
from moviesdsl.engine.core.form import Const, Operand, Problem, Value, apply, get
from moviesdsl.engine.core.module import ChanceSite
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import INT, TEXT, WORD, Field, list_of
from moviesdsl.engine.lower import piles
from moviesdsl.engine.lower.builder import Builder, helper
from moviesdsl.engine.lower.equality import equal, identical
from moviesdsl.engine.lower.lists import copy_of, place_of
from moviesdsl.engine.lower.numbers import lesser

_NOTHING_TO_PICK = Problem(
    "There is nothing here to pick from.", "Check first with `if count(...) > 0`."
)
_FREE_STEPS_PER_CARD = 16
Site = ChanceSite | None  # None in a strategy


def by_bot_luck(b: Builder, count: Operand) -> Value:
    return b.let(apply(Op.SCALE, b.let(apply(Op.BOT_LUCK)), count), "place")


def _choose(b: Builder, name: Operand, options: Value, site: Site) -> Value:
    if site is None:
        return b.let(options.item(by_bot_luck(b, options.length)))
    return b.let(options.item(b.let(apply(Op.CHANCE, name, options, detail=site), "place")))


def roll(b: Builder, die: Value, site: Site) -> Value:
    if isinstance(die, Const) and die.value:
        return _choose(b, Const(die.value.name, TEXT), Const(die.value.faces, list_of(WORD)), site)
    die = b.present(die)
    return _choose(b, get(layout.DIE_NAME, die), b.keep(get(layout.FACES, die)), site)


@helper(INT)
def roll_total(b: Builder, die: Value, times: Value, site: Site) -> Value:
    b.charge(times)
    total = b.let(0, "total")
    with b.counting(times):
        b.assign(total, apply(Op.NARROW, total + get(layout.NUMBER, roll(b, die, site))))
    return total


def how_many_dice(b: Builder, times: Value) -> Value:
    times = b.keep(times)
    message = f"The number of dice must be from 0 up to the limit of {limits.LIST_ITEMS:,}."
    problem = Problem(message, "Keep it in range, as in `roll max(n, 0) d6`.")
    b.fail_if(~apply(Op.WITHIN, times, 0, limits.LIST_ITEMS), problem)
    return times


def pick(b: Builder, items: Value, site: Site) -> Value:
    items = b.keep(items)
    b.fail_if(items.length.same(0), _NOTHING_TO_PICK)
    return _choose(b, "random", items, site)


def _take_out(b: Builder, items: Value, item: Value) -> None:
    """The first that cannot be told from it, which is the order that released seeds rest on."""
    # Language 1 took out the first equal record, which might be another one.
    test = identical if item.type.holds_records and b.library.language > 1 else equal
    b.do(Op.DELETE_ITEM, items, place_of(b, item, items, test) - 1)


@helper(0)
def shuffled(b: Builder, items: Value, site: Site) -> Value:
    left, order = copy_of(b, items), b.new_list(items.type.items, items.length, "order")
    with b.repeat(left.length > 0):
        b.charge(left.length // 16 + 1)
        item = _choose(b, "random", left, site)
        b.push(order, item)
        _take_out(b, left, item)
    return order


@contextmanager
def _sparing(b: Builder, cards: Value) -> Iterator[None]:
    """Makes finding a drawn list or record among the rest free, unless they are very large."""
    if not cards.type.items.is_compound:
        yield
        return
    steps = b.let(get(layout.STEPS), "steps")
    b.set(layout.STEPS, steps + cards.length * _FREE_STEPS_PER_CARD)
    yield
    b.set(layout.STEPS, lesser(b, get(layout.STEPS), steps))


def nothing_to_draw(pile: Field) -> Problem:
    name, is_plain_deck = pile.name, pile.cards and not pile.top
    how = f"`shuffle {name}`" if is_plain_deck else f"`put`, or `shuffle ... into {name}`"
    cure = f"Check first with `if count({name}) == 0`, and refill it with {how}."
    return Problem(f"There is nothing left in `{name}` to draw.", cure)


def draw(b: Builder, pile: Field, holder: list[Value], site: Site) -> Value:
    """Draws the top card of a deck in order, or else any that is left, which is as good."""
    name, cards = pile.name, b.let(get(pile, *holder), "cards")
    b.fail_if(cards.length.same(0), nothing_to_draw(pile))
    b.charge(cards.length // 16)
    if pile.top and site:
        return piles.draw_top(b, pile, site)
    card, left = _choose(b, name, cards, site), copy_of(b, cards)
    with _sparing(b, cards):
        _take_out(b, left, card)
    piles.store(b, pile, holder, left)
    return card
