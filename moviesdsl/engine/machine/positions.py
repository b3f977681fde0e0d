"""A game stopped at a question or a throw, which can be copied, compared and carried on."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from enum import IntEnum
from typing import Any, Protocol

from moviesdsl.common import limits
from moviesdsl.engine.core.stepping import BY_LUCK, OVER
from moviesdsl.engine.machine.faults import DoesNotFit

Call = tuple[int, ...]  # an entry, and then its arguments


class Entry(IntEnum):
    """The functions of `core.stepping.Entries`, and then the key."""

    START = 0
    ADVANCE = 1
    RANKING = 2
    SCORES = 3
    KEY = 4


class Stepper(Protocol):
    """What a back end offers. Only it knows what a state is."""

    def new(self) -> Any:
        """Makes the state of a table at which nothing has happened."""

    def copy(self, state: Any) -> Any: ...

    def run(self, state: Any, call: Call) -> tuple[Any, list[int]]:
        """Gives the state after it, which may be this one changed. Raises Mistake or DoesNotFit."""


class IllegalAction(ValueError):
    pass


class Position:
    mover: int  # a seat, from 1; or `OVER`, `CHANCE` or `WHIM`
    actions: list[int]
    weights: list[int]  # one for each action, if the mover is no seat
    questions_asked: int  # whether or not there was anything to choose
    is_rough: bool  # whether any legal answer so far has been left out of the actions

    def __init__(
        self, stepper: Stepper, fallback: Callable[[], Stepper], max_turns: int = limits.TURNS
    ) -> None:
        """Starts a game. `fallback` makes what takes over if the game outgrows `stepper`."""
        self._stepper, self._fallback = stepper, fallback
        self._state: Any = None  # None if it has to be worked out again, from the steps
        self._steps: tuple[Any, ...] = ()  # the last, and then those before it, which clones share
        self._step(Entry.START, min(max_turns, limits.NUMBER))

    def clone(self) -> Position:
        clone = copy(self)
        clone._state = self._state and self._stepper.copy(self._state)
        return clone

    def apply(self, action: int) -> None:
        """Plays on to the next stop. If a rule fails, it raises Mistake and stays where it was."""
        if action not in self.actions:
            raise IllegalAction(
                f"{action} is not among the legal actions, which are {self.actions}."
            )
        self._step(Entry.ADVANCE, int(action), 0, 0)

    def throw(self, luck: int) -> None:
        """Has chance go as it does for this number from its stream."""
        if self.mover >= OVER:
            raise IllegalAction("It is not for chance to move.")
        self._step(Entry.ADVANCE, BY_LUCK, luck, 0)

    def answer_as(self, strategy: int, luck: int) -> None:
        """Has a strategy give the whole answer, in place of any actions taken towards one."""
        if self.mover <= OVER:
            raise IllegalAction("No seat is being asked anything.")
        self._step(Entry.ADVANCE, BY_LUCK, luck, strategy)

    def key(self) -> tuple[int, ...]:
        """Positions with one key have the same futures, short of a rule failing or a limit."""
        return tuple(self._run((Entry.KEY,)))

    @property
    def turns(self) -> int:
        return self._run((Entry.RANKING,))[0]

    @property
    def places(self) -> list[int]:
        """Each seat's, where 1 is a winner's. It is empty unless the rules have ended the game."""
        return self._run((Entry.RANKING,))[1:]

    @property
    def scores(self) -> list[int]:
        return self._run((Entry.SCORES,))

    def _step(self, *call: int) -> None:
        self.mover, self.questions_asked, is_rough, count, *rest = self._run(call)
        self.actions, self.weights, self.is_rough = rest[:count], rest[count:], bool(is_rough)
        self._steps = call, self._steps

    def _run(self, call: Call) -> list[int]:
        try:
            self._state, found = self._stepper.run(self._state or self._replayed(), call)
        except DoesNotFit:
            self._stepper, self._state = self._fallback(), None
            return self._run(call)
        except BaseException:  # it may have been left half changed
            self._state = None
            raise
        return found

    def _replayed(self) -> Any:
        calls, steps, state = [], self._steps, self._stepper.new()
        while steps:
            call, steps = steps
            calls.append(call)
        for call in reversed(calls):
            state, _ = self._stepper.run(state, call)
        return state
