"""The UCT tree that playouts grow, from the answer on trial up to the next roll."""

from __future__ import annotations

from moviesdsl.engine.core.form import Operand, Value, apply, select
from moviesdsl.engine.core.module import WHOLE_REWARD, Memory
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import INT, NONE
from moviesdsl.engine.lower.builder import Builder, helper

# A node is so many numbers. Its reward is to the seat that chose it.
NODE_SIZE = Memory.NODE.value
_VISITS, _REWARD, _CHILDREN, _ASKED = range(NODE_SIZE)
# The path is its length, the node in hand or 0, and then a node and a seat for each step.
_LENGTH, _IN_HAND, _STEPS = Memory.PATH.value, Memory.PATH + 1, Memory.PATH + 2
_LONGEST_PATH = (Memory.REWARDS - _STEPS) // 2
_VISITS_BEFORE_BRANCHING = 4
_MOST_CHILDREN = 256
_EXPLORATION = WHOLE_REWARD**2 * 7 // 40  # squared, and for a logarithm in twos


def recall(place: Operand) -> Value:
    return apply(Op.RECALL, place.value if isinstance(place, Memory) else place)


def remember(b: Builder, place: Operand, number: Operand) -> None:
    b.do(Op.REMEMBER, place.value if isinstance(place, Memory) else place, number)


def increase(b: Builder, place: Operand, by: Operand) -> None:
    remember(b, place, recall(place) + by)


def leave(b: Builder) -> None:
    remember(b, _IN_HAND, 0)


def start(b: Builder) -> None:
    remember(b, _LENGTH, 0)
    leave(b)


@helper(NONE)
def step_to(b: Builder, node: Value, seat: Value) -> None:
    length = b.let(recall(_LENGTH), "length")
    remember(b, length * 2 + _STEPS, node)
    remember(b, length * 2 + (_STEPS + 1), seat)
    remember(b, _LENGTH, length + 1)
    remember(b, _IN_HAND, select(length + 1 < _LONGEST_PATH, node, 0))


def is_inside() -> Value:
    return recall(_IN_HAND) > 0


@helper(INT)
def _square_root(b: Builder, number: Value) -> Value:
    root = b.let(WHOLE_REWARD * 4, "root")
    with b.repeat((root > 1) & (number // root < root)):
        b.assign(root, (root + number // root) // 2)
    return root


@helper(INT)
def choose(b: Builder, question: Value, seat: Value, count: Value) -> Value:
    """The place of the option to try, or -1 where the tree has no say."""
    node, asked = b.let(recall(_IN_HAND), "node"), b.let((question * 128 + seat) * 512 + count)
    leave(b)
    b.give_if((recall(node + _VISITS) < _VISITS_BEFORE_BRANCHING) | (count > _MOST_CHILDREN), -1)
    with b.when(recall(node + _CHILDREN).same(0)):
        b.give_if(recall(Memory.NODES) + count * NODE_SIZE > Memory.SIZE.value, -1)
        remember(b, node + _CHILDREN, recall(Memory.NODES))
        remember(b, node + _ASKED, asked)
        increase(b, Memory.NODES, count * NODE_SIZE)
    b.give_if(~recall(node + _ASKED).same(asked), -1)  # another sample led to another question
    logarithm, rest = b.let(0, "logarithm"), b.let(recall(node + _VISITS), "rest")
    with b.repeat(rest > 1):
        b.assign(logarithm, logarithm + 1)
        b.assign(rest, rest // 2)
    best, top = b.let(0, "best"), b.let(-WHOLE_REWARD, "top")
    with b.counting(count) as place:
        child = b.let(recall(node + _CHILDREN) + place * NODE_SIZE, "child")
        visits, score = b.let(recall(child + _VISITS), "visits"), b.let(9 * WHOLE_REWARD, "score")
        with b.when(visits > 0):
            bonus = _square_root(b, logarithm * _EXPLORATION // visits)
            b.assign(score, recall(child + _REWARD) // visits + bonus)
        with b.when(score > top):
            b.assign(best, place)
            b.assign(top, score)
    step_to(b, recall(node + _CHILDREN) + best * NODE_SIZE, seat)
    return best


def credit(b: Builder, rewards: Value) -> None:
    with b.counting(recall(_LENGTH)) as step:
        node = b.let(recall(step * 2 + _STEPS), "node")
        increase(b, node + _VISITS, 1)
        increase(b, node + _REWARD, rewards.item(recall(step * 2 + (_STEPS + 1)) - 1))
