"""Makes the formula of `rounds_left` from the limits on `round` and `turn` that end a game."""

from __future__ import annotations

from collections.abc import Iterator

from moviesdsl.common.kinds import NUMBER, YES_NO
from moviesdsl.language.checker import typed
from moviesdsl.language.checker.builtins import STATE
from moviesdsl.language.checker.coercion import stored
from moviesdsl.language.checker.operators import combine
from moviesdsl.language.checker.typed import (
    Call,
    Const,
    Expression,
    Function,
    Local,
    Op,
    Read,
    Routine,
)

NO_LIMIT = 1000
_ROUND, _TURN, _PLAYERS = (STATE["table", name] for name in ("round", "turn", "players"))
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}


def work_out_rounds_left(function: Function, ruleset: typed.Ruleset) -> None:
    ways_to_end = [(ending.condition, True) for ending in ruleset.endings]
    ordinary = [phase.condition for phase in ruleset.phases if not phase.once]
    if len(ordinary) == 1 and ordinary[0]:
        ways_to_end.append((ordinary[0], False))
    span, seen = function.span, set[tuple[Routine, bool]]()
    lefts = [
        _rounds_until(clock, sign, limit)
        for condition, ends_if in ways_to_end
        if condition.formula
        for clock, sign, limit in _limits(condition.formula, ends_if, seen)
        if _is_plain_to_see(limit, condition, function)
    ]
    value: Expression = Const(span, NUMBER, NO_LIMIT)
    if lefts:
        nearest = Op(span, NUMBER, "min", [value, *lefts])
        value = Op(span, NUMBER, "max", [Const(span, NUMBER, 0), nearest])
    function.body = [typed.Return(span, value)]


def _limits(
    test: Expression, ends_if: bool, seen: set[tuple[Routine, bool]]
) -> Iterator[tuple[Read, str, Expression]]:
    """Each `clock sign limit` that is enough, by itself, to end the game."""
    match test:
        case Op(name="not"):
            yield from _limits(test.arguments[0], not ends_if, seen)
        case Op(name="or" | "and") if (test.name == "or") == ends_if:
            for part in test.arguments:
                yield from _limits(part, ends_if, seen)
        case Call(target=Routine(body=Function(formula=Expression() as formula)) as value):
            if not (value.parameters or value.modifiers or (value, ends_if) in seen):
                seen.add((value, ends_if))
                yield from _limits(formula, ends_if, seen)
        case Op(arguments=[left, right]) if test.name in _MIRRORED:
            sign = test.name if ends_if else _OPPOSITE[test.name]
            for clock, way, limit in ((left, sign, right), (right, _MIRRORED[sign], left)):
                is_clock = isinstance(clock, Read) and clock.field in (_ROUND, _TURN)
                if is_clock and way in (">", ">=", "==") and limit.kind.is_number:
                    assert isinstance(clock, Read)
                    yield clock, way, limit


def _is_plain_to_see(limit: Expression, condition: Function, rounds_left: Function) -> bool:
    """Whether a limit stays put, is the same for every player, and rests on no secret."""
    called = typed.reached([limit])
    return rounds_left not in called and not any(
        (isinstance(part, Read) and (part.field in (_ROUND, _TURN) or part.field.is_secret))
        or (isinstance(part, Local) and part.variable in condition.parameters)
        for part in typed.walk(limit, *(part for each in called for part in each.parts))
    )


def _rounds_until(clock: Read, sign: str, limit: Expression) -> Expression:
    span = limit.span
    one = Const(span, NUMBER, 1)
    if sign == ">":
        left = stored(combine("-", limit, clock, span))
    else:  # one short of the limit, which is rounded up
        left = combine("-", Const(span, NUMBER, -1), stored(combine("-", clock, limit, span)), span)
    if clock.field is _TURN:
        players = Op(span, NUMBER, "count", [_PLAYERS.read(span)])
        left = stored(combine("/", left, Op(span, NUMBER, "max", [one, players]), span))
    if sign == "==":
        is_past = Op(span, YES_NO, ">", [clock, limit])
        return Op(span, NUMBER, "if", [is_past, Const(span, NUMBER, NO_LIMIT), left])
    return left
