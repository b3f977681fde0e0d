"""The tree that a search grows: UCT, which also proves wins and losses (MCTS-Solver).

A node is found by the open moves and throws since the search began, its seat's secret answers, and
its legal actions. So the tree goes on through throws and secrets, and no choice in it rests on
another's secret.
"""

from __future__ import annotations

from collections.abc import Callable
from math import log, sqrt

from moviesdsl.engine.core import layout, stepping
from moviesdsl.engine.core.form import Const, Operand, Value, apply, as_value, get, select
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.stepping import Memory
from moviesdsl.engine.core.types import BOOL, INT, NONE, Field, Role, Type
from moviesdsl.engine.lower.builder import Builder, helper
from moviesdsl.engine.lower.memory import increase, mix, recall, remember
from moviesdsl.engine.lower.numbers import greater, lesser
from moviesdsl.engine.lower.stepping import codec
from moviesdsl.engine.lower.stepping.codec import NUMBERS
from moviesdsl.engine.lower.stepping.modes import (
    IN_TREE,
    MODE,
    ROLLING_OUT,
    Counter,
    is_in,
    own_luck,
)


def _running(name: str, type: Type = INT) -> Field:
    return Field(f"tree_{name}", type, None, Role.RUNNING)


_TRAIL = _running("trail")  # a digest of what all have seen since the root
_PLACE = _running("place")  # the same for the question in hand, as its seat has met it
_DEPTH = _running("depth")
_IS_PRIVATE = _running("is_private", BOOL)
_IS_EXACT = _running("is_exact", BOOL)  # the trail leads to only one position
_IS_LINKED = _running("is_linked", BOOL)  # and nothing has been left to luck since the last choice
HAS_CHOSEN = _running("has_chosen", BOOL)  # anyone has had a choice since the root
_OWN_TRAILS = Memory.PATH.value  # one for each seat
_STEPS = _OWN_TRAILS + 256
# A step of the path.
_NODE, _EDGE, _SEAT, _LINK, _STEP_SIZE = range(5)
_LONGEST_PATH = (Memory.TABLE - _STEPS) // _STEP_SIZE
# A node has its visits and its count of edges, then the edges. A reward is to the node's seat.
_COUNT, _IS_WHOLE, _EDGES = 1, 2, 3
_VISITS, _TOTAL, _MEAN, _DOUBT, PROOF, EDGE_SIZE = range(6)
# A proof is 0, or else the winners as bits, times this, plus the number of sides among them.
SIDES_BELOW = 64
MOST_SEATS_PROVED = 40
_MOST_SLOTS = (Memory.NODES - Memory.TABLE) // 2
_ONE, _FINE = 2**12, 2**10  # a fraction's unit; and the counts that a table has one by one
_BEST = 2**50


def _looked_up(b: Builder, formula: Callable[[int], float], count: Value) -> Value:
    fine, coarse = (
        Const([round(formula(max(1, n * step)) * _ONE) for n in range(_FINE)], NUMBERS)
        for step in (1, _FINE // 2)
    )
    far = coarse.item(lesser(b, count // (_FINE // 2), _FINE - 1))
    return select(count < _FINE, fine.item(count), far)


def clear(b: Builder, rollouts: Value) -> None:
    """Empties the tree, and sizes its table for so many."""
    slots = b.let(256, "slots")
    with b.repeat((slots < rollouts * 4) & (slots < _MOST_SLOTS)):
        b.assign(slots, slots * 2)
    remember(b, Counter.SLOTS, slots)
    remember(b, Counter.LOWEST, _BEST)
    remember(b, Counter.HIGHEST, -_BEST)
    with b.counting(slots) as slot:
        remember(b, slot * 2 + Memory.TABLE.value, 0)


def start(b: Builder, is_exact: Value) -> None:
    b.set(_DEPTH, 0)
    b.set(_TRAIL, 1)
    b.set(HAS_CHOSEN, False)
    b.set(_IS_EXACT, is_exact & (get(layout.ALL_SEATS).length <= MOST_SEATS_PROVED))
    with b.counting(get(layout.ALL_SEATS).length + 1) as seat:
        remember(b, seat + _OWN_TRAILS, 0)


def leave(b: Builder) -> None:
    b.set(MODE, ROLLING_OUT)
    lose_track(b)


def lose_track(b: Builder) -> None:
    """Notes something that the trail leaves out."""
    b.set(_IS_EXACT, False)
    b.set(_IS_LINKED, False)


def pass_outcome(b: Builder, identity: Value) -> None:
    b.set(_TRAIL, mix(get(_TRAIL), identity))
    b.set(_IS_LINKED, False)


@helper(INT)
def _slot(b: Builder, key: Value) -> Value:
    """Gives where a key's number is kept, which starts as 0. Gives 0 if the table is full."""
    slots = b.let(recall(Counter.SLOTS), "slots")
    place = b.let(key % slots, "place")
    with b.repeat():
        at = b.let(place * 2 + Memory.TABLE.value, "at")
        b.give_if(recall(at).same(key + 1), at + 1)
        b.leave_if(recall(at).same(0))
        b.assign(place, select((place + 1).same(slots), 0, place + 1))
    b.give_if(recall(Counter.SLOTS_USED) * 4 > slots * 3, 0)
    increase(b, Counter.SLOTS_USED, 1)
    remember(b, place * 2 + Memory.TABLE.value, key + 1)
    remember(b, place * 2 + (Memory.TABLE + 1), 0)
    return place * 2 + (Memory.TABLE + 1)


@helper(BOOL)
def branches(b: Builder, topic: Value, seat: Value, is_private: Value, after: Value) -> bool:
    """Whether the tree answers this question, as it does once it has met it so many times."""
    b.set(_PLACE, mix(get(_TRAIL), recall(seat + _OWN_TRAILS), topic * SIDES_BELOW + seat))
    b.set(_IS_PRIVATE, is_private)
    slot = _slot(b, get(_PLACE))
    with b.when(slot > 0):
        increase(b, slot, 1)
        b.give_if(recall(slot) > after, True)
    leave(b)
    return False


def take_root(b: Builder, edge: Value, seat: Value, is_private: Value) -> None:
    b.set(_IS_PRIVATE, is_private)
    _take(b, as_value(0), edge, seat, edge)


@helper(NONE)
def _take(b: Builder, node: Value, edge: Value, seat: Value, action: Value) -> None:
    step = b.let(get(_DEPTH) * _STEP_SIZE + _STEPS, "step")
    link = select(get(_IS_LINKED) & get(_IS_EXACT), 1, 0)
    for part, number in ((_NODE, node), (_EDGE, edge), (_SEAT, seat), (_LINK, link)):
        remember(b, step + part, number)
    b.set(_DEPTH, get(_DEPTH) + 1)
    b.set(_IS_LINKED, True)
    told = b.branch(get(_IS_PRIVATE))
    with b.into(told.body):
        remember(b, seat + _OWN_TRAILS, mix(recall(seat + _OWN_TRAILS), action))
        lose_track(b)
    with b.into(told.otherwise):
        b.set(_TRAIL, mix(get(_TRAIL), action))


@helper(INT)
def choose(b: Builder, seat: Value, actions: Value) -> Value:
    """Gives the action to try."""
    count = b.let(actions.length, "count")
    first = b.let(apply(Op.SCALE, own_luck(b), count), "first")  # so that no order is favoured
    b.give_if(~is_in(IN_TREE), actions.item(first))
    node = _node(b, codec.digest(b, get(_PLACE), actions), count)
    with b.when(node.same(0) | (get(_DEPTH) >= _LONGEST_PATH)):
        leave(b)
        b.give(actions.item(first))
    spread = greater(b, recall(Counter.HIGHEST) - recall(Counter.LOWEST), 0)
    urge = _looked_up(b, lambda visits: sqrt(log(visits)) / 2, b.let(recall(node)))
    urge, best, top = b.let(urge * spread // _ONE + 1, "urge"), b.let(0), b.let(-_BEST * 2, "top")
    with b.counting(count) as turn:
        place = b.let(select(first + turn < count, first + turn, first + turn - count), "place")
        edge = b.let(node + place * EDGE_SIZE + _EDGES, "edge")
        score = b.let(recall(edge + _MEAN) + urge * recall(edge + _DOUBT) // _ONE, "score")
        with b.when(recall(edge + PROOF) > 0):
            worth = worth_of(b, recall(edge + PROOF), seat)
            b.assign(score, select(worth.same(0), -_BEST, recall(edge + _MEAN)))
            b.assign(score, select(worth.same(SIDES_BELOW - 1), _BEST + 1, score))
        with b.when(score > top):
            b.assign(best, place)
            b.assign(top, score)
    _take(b, node, node + best * EDGE_SIZE + _EDGES, seat, actions.item(best))
    b.set(_PLACE, mix(get(_PLACE), actions.item(best)))
    return actions.item(best)


@helper(INT)
def _node(b: Builder, key: Value, count: Value) -> Value:
    """Finds it or makes it. Gives 0 if there is no room."""
    slot = _slot(b, key)
    b.give_if(slot.same(0), 0)
    b.give_if(recall(slot) > 0, recall(slot))
    node = b.let(recall(Counter.NODES_USED) + Memory.NODES.value, "node")
    size = b.let(count * EDGE_SIZE + _EDGES, "size")
    b.give_if(node + size > Memory.COUNTERS.value, 0)
    increase(b, Counter.NODES_USED, size)
    remember(b, slot, node)
    remember(b, node, 0)
    remember(b, node + _COUNT, count)
    remember(b, node + _IS_WHOLE, select(get(stepping.IS_ROUGH), 0, 1))
    with b.counting(count) as place:
        new_edge(b, b.let(node + place * EDGE_SIZE + _EDGES, "edge"))
    return node


def new_edge(b: Builder, edge: Value) -> None:
    for part in range(EDGE_SIZE):
        remember(b, edge + part, _BEST if part == _MEAN else 0)


@helper(INT)
def worth_of(b: Builder, proof: Value, seat: Value) -> Value:
    """Gives 0 for a loss, and more the fewer share the win."""
    has_won = ((proof // SIDES_BELOW) // apply(Op.BITS, apply(Op.ONLY, seat)) % 2).same(1)
    return select(has_won, -(proof % SIDES_BELOW) + SIDES_BELOW, 0)


@helper(NONE)
def credit(b: Builder, rewards: Value, proof: Value) -> None:
    """Goes back up the path. `proof` is of the game that has just been played, if it ended."""
    with b.each(rewards) as reward:
        remember(b, Counter.LOWEST, lesser(b, reward, recall(Counter.LOWEST)))
        remember(b, Counter.HIGHEST, greater(b, reward, recall(Counter.HIGHEST)))
    proved = b.let(select(get(_IS_LINKED) & get(_IS_EXACT), proof, 0), "proved")
    with b.counting(get(_DEPTH)) as back:
        step = b.let((get(_DEPTH) - 1 - back) * _STEP_SIZE + _STEPS, "step")
        node, edge, seat = (b.let(recall(step + part)) for part in (_NODE, _EDGE, _SEAT))
        increase(b, edge + _VISITS, 1)
        increase(b, edge + _TOTAL, rewards.item(seat - 1))
        visits = b.let(recall(edge + _VISITS), "visits")
        remember(b, edge + _MEAN, recall(edge + _TOTAL) // visits)
        remember(b, edge + _DOUBT, _looked_up(b, lambda visits: 1 / sqrt(visits), visits))
        with b.when(proved > 0):
            remember(b, edge + PROOF, proved)
        with b.when(node > 0):
            increase(b, node, 1)
            with b.when(proved > 0):
                b.assign(proved, _proof_of(b, node, seat) * recall(step + _LINK))


@helper(INT)
def _proof_of(b: Builder, node: Value, seat: Value) -> Operand:
    """A node is proved by an edge that wins outright, or else by all of its edges.

    It is not, if its seat has no reason to choose between two different winners.
    """
    best, top, is_whole = b.let(0, "best"), b.let(-1, "top"), b.let(recall(node + _IS_WHOLE) > 0)
    with b.counting(recall(node + _COUNT)) as place:
        proof = b.let(recall(node + place * EDGE_SIZE + (_EDGES + PROOF)), "proof")
        b.assign(is_whole, is_whole & (proof > 0))
        with b.when(proof > 0):
            worth = worth_of(b, proof, seat)
            b.give_if(worth.same(SIDES_BELOW - 1), proof)
            with b.when(worth.same(top) & ~proof.same(best)):
                b.assign(best, 0)
            with b.when(worth > top):
                b.assign(best, proof)
                b.assign(top, worth)
    return select(is_whole, best, 0)
