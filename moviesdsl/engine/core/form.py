"""Values, statements and functions.

A value is a tree that changes nothing. An operation with an effect stands only at the top of a
statement, so the order in which things happen is the order of the statements.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from moviesdsl.common.diagnostics import Span
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import (
    BOOL,
    INT,
    NONE,
    REAL,
    SEATS,
    SOURCES,
    SPACE,
    TEXT,
    WORD,
    Field,
    Type,
    list_of,
)


class Value:
    """Python's operators build trees, so that lowering reads like what it makes."""

    __slots__ = ("type",)
    type: Type
    depth = 0

    def __add__(self, other: Operand) -> Value:
        return apply(Op.ADD, self, other)

    def __sub__(self, other: Operand) -> Value:
        return apply(Op.SUBTRACT, self, other)

    def __mul__(self, other: Operand) -> Value:
        return apply(Op.MULTIPLY, self, other)

    def __floordiv__(self, other: Operand) -> Value:
        return apply(Op.DIVIDE, self, other)

    def __truediv__(self, other: Operand) -> Value:
        return apply(Op.DIVIDE_REALS, self, other)

    def __mod__(self, other: Operand) -> Value:
        return apply(Op.MODULO, self, other)

    def __neg__(self) -> Value:
        return apply(Op.SUBTRACT, 0, self)

    def __lt__(self, other: Operand) -> Value:
        return apply(Op.LESS, self, other)

    def __le__(self, other: Operand) -> Value:
        return apply(Op.AT_MOST, self, other)

    def __gt__(self, other: Operand) -> Value:
        return apply(Op.LESS, other, self)

    def __ge__(self, other: Operand) -> Value:
        return apply(Op.AT_MOST, other, self)

    def __and__(self, other: Operand) -> Value:
        return apply(Op.AND, self, other)

    def __or__(self, other: Operand) -> Value:
        return apply(Op.OR, self, other)

    def __invert__(self) -> Value:
        return apply(Op.NOT, self)

    def same(self, other: Operand) -> Value:
        return apply(Op.SAME, self, other)

    def item(self, place: Operand) -> Value:
        return apply(Op.ITEM, self, place)

    @property
    def length(self) -> Value:
        return apply(Op.LENGTH, self)

    def keys(self) -> Value:
        return apply(Op.KEYS, self, type=list_of(self.type.keys))

    def values(self) -> Value:
        return apply(Op.VALUES, self, type=list_of(self.type.items))


Operand = Value | float | str | None


class Const(Value):
    __slots__ = ("value",)

    def __init__(self, value: Any, type: Type) -> None:
        self.value, self.type = value, type


class Local(Value):
    __slots__ = ("name",)

    def __init__(self, name: str, type: Type) -> None:
        self.name, self.type = name, type


class Apply(Value):
    __slots__ = ("arguments", "depth", "detail", "op")

    def __init__(self, op: Op, arguments: list[Value], type: Type, detail: Any = None) -> None:
        self.op, self.arguments, self.type, self.detail = op, arguments, type, detail
        deepest = 0
        for each in arguments:  # much quicker than `max`, and nothing is made more often
            if each.depth > deepest:
                deepest = each.depth
        self.depth = deepest + 1


class Problem(NamedTuple):
    """The detail of a FAIL."""

    message: str  # with `{}` for each argument, if there are any
    cure: str
    span: Span | None = None  # if it is narrower than the statement's
    blames_loop: bool = False  # it is usually met by a `while` that never ends


# ---- Statements. Those of the language's own making have no span.


@dataclass(eq=False, slots=True)
class Set:
    span: Span | None
    local: Local
    value: Value


@dataclass(eq=False, slots=True)
class Do:
    span: Span | None
    value: Apply


@dataclass(eq=False, slots=True)
class If:
    span: Span | None
    value: Value
    body: list[Statement]
    otherwise: list[Statement]


@dataclass(eq=False, slots=True)
class Each:
    span: Span | None
    local: Local
    value: Value
    body: list[Statement]
    count: int | None = None  # of its items, if folding has found that out


@dataclass(eq=False, slots=True)
class While:
    span: Span | None
    value: Value
    body: list[Statement]


@dataclass(eq=False, slots=True)
class Break:
    span: Span | None
    value: None = None


@dataclass(eq=False, slots=True)
class Return:
    span: Span | None
    value: Value | None


@dataclass(eq=False, slots=True)
class Inlined:
    """A function's body in place of a call. Only a back end that can jump forward is given one."""

    span: Span | None
    body: list[Statement]
    value: None = None


@dataclass(eq=False, slots=True)
class Leave:
    span: Span | None
    inlined: Inlined
    value: None = None


Statement = Set | Do | If | Each | While | Break | Return | Inlined | Leave


class Recalled(NamedTuple):
    """How a back end may keep a function's results."""

    fields: list[Field]  # until one of these changes, a result for the same arguments holds
    parameters: list[int]  # the places of those that it reads
    counters: list[int]  # those that it may add to
    has_viewer: bool  # if so, a result is for the seats that it leaves in `layout.LOOKED_AT_BY`


@dataclass(eq=False)
class Function:
    """Its body is made when it is first needed, so no command pays for what it does not run."""

    name: str
    parameters: list[Local]
    gives: Type
    make_body: Callable[[], list[Statement]]
    is_formula: bool = False  # the rules' own, so no one fills the lists that it takes or gives
    recalled: Recalled | None = None

    @cached_property
    def body(self) -> list[Statement]:
        return self.make_body()


def statements_in(body: list[Statement]) -> Iterator[Statement]:
    waiting = body[::-1]
    while waiting:
        statement = waiting.pop()
        yield statement
        if type(statement) is If:
            waiting += statement.otherwise[::-1]
            waiting += statement.body[::-1]
        elif type(statement) is Each or type(statement) is While or type(statement) is Inlined:
            waiting += statement.body[::-1]


def size_of(body: list[Statement]) -> int:
    return sum(1 for _ in statements_in(body))


def parts_of(value: Value | None) -> list[Value]:
    """Lists the value, and all that it is made from."""
    parts = [] if value is None else [value]
    for part in parts:
        if type(part) is Apply:
            parts += part.arguments
    return parts


# ---- Making values

PLAIN_TYPES = {str(it): it for it in (INT, REAL, BOOL, TEXT, NONE, WORD, SPACE, SEATS, SOURCES)}
_TYPE_OF_CONSTANT = {int: INT, float: REAL, bool: BOOL, str: TEXT, type(None): NONE}
TRUE, FALSE = Const(True, BOOL), Const(False, BOOL)


def as_value(operand: Operand) -> Value:
    if isinstance(operand, Value):
        return operand
    return Const(operand, _TYPE_OF_CONSTANT[type(operand)])


def blank(type: Type) -> Const:
    return Const(type.blank, type)


def apply(op: Op, *operands: Operand, type: Type | None = None, detail: Any = None) -> Value:
    """Makes a value, working out what is known before play, so that most fractions disappear."""
    arguments = [each if isinstance(each, Value) else as_value(each) for each in operands]
    if op in _FOLDED:
        if arguments[0].type is REAL:
            op = _FOR_REALS[op]
        elif known := _folded(op, arguments):
            return known
    if type is None:
        type = PLAIN_TYPES.get(op.gives) or _type_given(op, arguments, detail)
    return Apply(op, arguments, type, detail)


def _type_given(op: Op, arguments: list[Value], detail: Any) -> Type:
    given: Type
    match op.gives:
        case "item":
            given = arguments[0].type.items
        case "same":
            given = arguments[0].type
        case "field":
            given = detail.type
        case _:
            given = detail.gives
    return given


_FOLDED: dict[Op, Callable[..., Any]] = {
    Op.ADD: operator.add,
    Op.SUBTRACT: operator.sub,
    Op.MULTIPLY: operator.mul,
    Op.DIVIDE: operator.floordiv,
    Op.MODULO: operator.mod,
    Op.NARROW: int,
    Op.LESS: operator.lt,
    Op.AT_MOST: operator.le,
    Op.WITHIN: lambda number, lowest, highest: lowest <= number <= highest,
    Op.SAME: operator.eq,
    Op.NOT: operator.not_,
    Op.AND: operator.and_,
    Op.OR: operator.or_,
    Op.LENGTH: len,
    Op.SELECT: bool,
}
_FOR_REALS = {
    Op.ADD: Op.ADD_REALS,
    Op.SUBTRACT: Op.SUBTRACT_REALS,
    Op.MULTIPLY: Op.MULTIPLY_REALS,
    Op.LESS: Op.LESS_OF_REALS,
}
_CHANGES_NOTHING = {Op.ADD: 0, Op.SUBTRACT: 0, Op.MULTIPLY: 1, Op.DIVIDE: 1, Op.AND: 1, Op.OR: 0}


def _folded(op: Op, arguments: list[Value]) -> Value | None:
    first, last = arguments[0], arguments[-1]
    if type(last) is Const and op in _CHANGES_NOTHING and last.value == _CHANGES_NOTHING[op]:
        return first
    if type(first) is Const:
        if op is Op.SELECT:
            return arguments[1] if first.value else last
        if op is Op.AND or op is Op.OR:
            return last if first.value == (op is Op.AND) else first
        known = [each.value for each in arguments if type(each) is Const]
        if len(known) == len(arguments):
            is_by_zero = (op is Op.DIVIDE or op is Op.MODULO) and not known[1]
            return None if is_by_zero else as_value(_FOLDED[op](*known))
        if (op is Op.ADD or op is Op.MULTIPLY) and first.value == _CHANGES_NOTHING[op]:
            return last
    elif op is Op.NOT and type(first) is Apply and first.op is Op.NOT:
        return first.arguments[0]
    return None


def get(field: Field, *holder: Value) -> Value:
    return Apply(Op.GET, [*holder], field.type, field)


def do(span: Span | None, op: Op, *operands: Operand, detail: Any = None) -> Do:
    """Makes the statement for an operation that gives nothing."""
    return Do(span, Apply(op, [*map(as_value, operands)], NONE, detail))


def select(test: Value, one: Operand, other: Operand) -> Value:
    type = as_value(one).type
    return apply(Op.SELECT, test, one, other, type=as_value(other).type if type == NONE else type)
