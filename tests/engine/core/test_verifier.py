"""The verifier refuses each sort of malformed function, and accepts its nearest sound one."""

import pytest

from moviesdsl.engine.core import layout
from moviesdsl.engine.core.form import (
    TRUE,
    Apply,
    Break,
    Do,
    Each,
    Function,
    If,
    Local,
    Problem,
    Return,
    Set,
    While,
    as_value,
    get,
)
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import BOOL, INT, NONE, PLAYER, TEXT, list_of
from moviesdsl.engine.core.verifier import Malformed, verify

N, TEST, WHO = Local("n", INT), Local("test", BOOL), Local("who", PLAYER)
ITEMS, WORD = Local("items", list_of(INT)), Local("word", TEXT)
FRESH, OTHER = Local("fresh", INT), Local("other", list_of(INT))
CALLEE = Function("callee", [N], INT, lambda: [Return(None, N)])


def op(operation, *arguments, gives=INT, detail=None):
    return Apply(operation, [*map(as_value, arguments)], gives, detail)


def let(local, value):
    return Set(None, local, as_value(value))


def do(operation, *arguments, detail=None):
    return Do(None, op(operation, *arguments, gives=NONE, detail=detail))


def give(value):
    return Return(None, as_value(value))


def when(test, body, otherwise=()):
    return If(None, test, body, [*otherwise])


def function(body):
    return Function("sample", [N, TEST, WHO, ITEMS, WORD], INT, lambda: body)


PUSH = op(Op.PUSH, ITEMS, 1, gives=ITEMS.type)
FAIL = do(Op.FAIL, detail=Problem("Wrong.", "Mend it."))
# The complaint, a body that earns it, and one that does not.
ENDINGS = [
    ("can end without a result", [when(TEST, [give(1)])], [when(TEST, [give(1)], [FAIL])]),
    ("can end without a result", [While(None, TRUE, [Break(None)])], [While(None, TRUE, [])]),
    ("its result needs int and has text", [give(WORD)], [give(N)]),
    ("its result needs int and has none", [Return(None, None)], [give(0)]),
    ("fresh is read before it is set", [give(FRESH)], [let(FRESH, 1), give(FRESH)]),
    (
        "fresh is read before it is set",
        [when(TEST, [let(FRESH, 1)]), give(FRESH)],
        [when(TEST, [let(FRESH, 1)], [let(FRESH, 2)]), give(FRESH)],
    ),
    (
        "fresh is read before it is set",
        [Each(None, FRESH, ITEMS, []), give(FRESH)],
        [Each(None, FRESH, ITEMS, [give(FRESH)]), give(0)],
    ),
]
STATEMENTS = [
    ("setting n needs int and has text", let(N, WORD), let(N, 1)),
    ("setting n needs int and has none", let(N, None), let(WHO, None)),
    ("a condition needs bool", when(N, []), when(TEST, [])),
    ("a condition needs bool", While(None, N, []), While(None, TEST, [])),
    ("goes through no list", Each(None, FRESH, N, []), Each(None, FRESH, ITEMS, [])),
    ("a loop needs text and has int", Each(None, WORD, ITEMS, []), Each(None, N, ITEMS, [])),
    ("a break is outside any loop", when(TEST, [Break(None)]), While(None, TEST, [Break(None)])),
    ("luck is inside another value", let(N, op(Op.LUCK) + 1), let(N, op(Op.LUCK))),
    ("luck is inside another value", give(op(Op.LUCK)), give(N + 1)),
    ("a push is not stored where its list was", let(OTHER, PUSH), let(ITEMS, PUSH)),
    (
        "a fixed field is set",
        do(Op.SET, WHO, 1, detail=layout.SEAT),
        do(Op.SET, WHO, 1, detail=layout.OUT_SINCE),
    ),
    (
        "set needs int and has text",
        do(Op.SET, WORD, detail=layout.TURN),
        do(Op.SET, N, detail=layout.TURN),
    ),
    ("get needs", let(N, get(layout.COLUMN, WHO)), let(N, get(layout.SEAT, WHO))),
    ("get has too few", let(N, get(layout.SEAT)), let(N, get(layout.TURN))),
    ("add has too few", let(N, op(Op.ADD, 1)), let(N, op(Op.ADD, 1, 2))),
    ("add needs int and has text", let(N, op(Op.ADD, 1, WORD)), let(N, op(Op.ADD, 1, N))),
    ("item needs", let(N, op(Op.ITEM, WORD, 0)), let(N, op(Op.ITEM, ITEMS, 0))),
    ("same needs int and has player", when(N.same(WHO), []), when(WHO.same(None), [])),
    ("put_item needs int", do(Op.PUT_ITEM, ITEMS, 0, WORD), do(Op.PUT_ITEM, ITEMS, 0, N)),
    (
        "join needs text and has int",
        let(WORD, op(Op.JOIN, WORD, N, gives=TEXT)),
        let(WORD, op(Op.JOIN, WORD, WORD, gives=TEXT)),
    ),
    (
        "call needs int and has text",
        let(N, op(Op.CALL, WORD, detail=CALLEE)),
        let(N, op(Op.CALL, N, detail=CALLEE)),
    ),
]
CASES = ENDINGS + [(said, [bad, give(0)], [good, give(0)]) for said, bad, good in STATEMENTS]


@pytest.mark.parametrize(("complaint", "bad", "good"), CASES, ids=[case[0] for case in CASES])
def test_malformed_function(complaint, bad, good):
    verify(function(good))
    with pytest.raises(Malformed, match=f"In sample, .*{complaint}"):
        verify(function(bad))
