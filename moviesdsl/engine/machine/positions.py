"""A game stopped at a question or a throw, which can be copied, compared and carried on."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from functools import reduce
from itertools import groupby, takewhile
from operator import itemgetter
from threading import Event
from typing import Any, Protocol

from moviesdsl.common import limits
from moviesdsl.engine.core.stepping import BY_LUCK, CHANCE, LOST, OVER, PAUSED, WHIM, Entry
from moviesdsl.engine.machine.faults import DoesNotFit
from moviesdsl.engine.machine.primitives import mix
from moviesdsl.engine.machine.state import Table

Call = tuple[int, ...]  # an entry, then its arguments, and then any script


class Stepper(Protocol):
    """What a back end offers. Only it knows what a state is."""

    speed: int  # roughly, as a multiple of Python's

    def new(self, table: Table | None = None) -> Any:
        """Makes the state of this table between turns, or of one at which nothing has happened."""

    def copy(self, state: Any) -> Any: ...

    def run(self, state: Any, call: Call, stop: Event | None = None) -> tuple[Any, list[int]]:
        """Gives the state after it, which may be this one changed.

        Raises Mistake or DoesNotFit; or Stopped, soon after `stop` is set.
        """


class IllegalAction(ValueError):
    pass


class Position:
    mover: int  # a seat, from 1; or one of those in `core/stepping.py`
    actions: list[int]
    weights: list[int]  # one for each action, if the mover is no seat
    questions_asked: int  # whether or not there was anything to choose
    is_rough: bool  # whether any legal answer so far has been left out of the actions
    turn_start: Position | None = (
        None  # if it is followed: the pause before its turn, or the set-up
    )
    beliefs: dict[
        Hashable, Any
    ]  # for a pause: what each seat makes of the secrets, once that is known

    def __init__(
        self,
        stepper: Stepper,
        fallback: Callable[[], Stepper],
        max_turns: int,
        following: int,
        table: Table | None = None,
    ) -> None:
        """Starts a game, or takes one up. `fallback` takes over if it outgrows `stepper`."""
        self._stepper, self._fallback, self._origin = stepper, fallback, table
        self._state: Any = None  # None if it has to be worked out again, from the steps
        self._steps: tuple[Any, ...] = ()  # the last, and then those before it, which clones share
        self.last_answers: dict[int, list[int]] = {}  # for a sample, which took no actions
        self._histories: dict[int, int] = {}  # for a pause, by seat
        self._step((Entry.START, min(max_turns, limits.NUMBER), following))

    def clone(self) -> Position:
        clone = object.__new__(Position)
        vars(clone).update(vars(self))
        clone._state = self._state and self._stepper.copy(self._state)
        return clone

    @property
    def speed(self) -> int:
        return self._stepper.speed

    # ---- Playing on

    def apply(self, action: int) -> None:
        """Plays on to the next stop. If a rule fails, it raises Mistake and stays where it was."""
        if action not in self.actions:
            raise IllegalAction(
                f"{action} is not among the legal actions, which are {self.actions}."
            )
        self._advance(int(action), 0, 0)

    def throw(self, luck: int) -> None:
        """Has chance go as it does for this number from its stream."""
        if self.mover not in (CHANCE, WHIM):
            raise IllegalAction("It is not for chance to move.")
        self._advance(BY_LUCK, luck, 0)

    def answer_as(self, strategy: int, luck: int) -> None:
        """Has a strategy give the whole answer, in place of any actions taken towards one."""
        if self.mover <= OVER:
            raise IllegalAction("No seat is being asked anything.")
        self._advance(BY_LUCK, luck, strategy)

    def go_on(self) -> None:
        """Plays on to the next stop that has actions, if this one has none."""
        if self.mover < WHIM:
            self._advance(0, 0, 0)

    def _advance(self, *given: int) -> None:
        before = dict(vars(self))
        try:
            while True:
                if self.mover == PAUSED:
                    self.turn_start = self.clone()
                self._step((Entry.ADVANCE, *given))
                if self.mover != PAUSED:
                    return
        except BaseException:
            vars(self).update(before, _state=None, turn_start=before.get("turn_start"))
            raise

    # ---- How things stand

    def key(self) -> tuple[int, ...]:
        """Positions with one key have the same futures, short of a rule failing or a limit."""
        return tuple(self.ask((Entry.KEY,)))

    @property
    def turns(self) -> int:
        return self.ask((Entry.RANKING,))[0]

    @property
    def places(self) -> list[int]:
        """Each seat's, where 1 is a winner's. It is empty unless the rules have ended the game."""
        return self.ask((Entry.RANKING,))[1:]

    @property
    def scores(self) -> list[int]:
        return self.ask((Entry.SCORES,))

    def history(self, seat: int) -> int:
        """A digest of all that the seat has seen and done. Seat 0 is an onlooker.

        Where anything can be hidden, the game must be followed.
        """
        if not self.turn_start:
            return reduce(mix, (n for call in self.calls() for n in call), 0)
        waiting = [*takewhile(lambda it: seat not in it._histories, self.turn_start.and_earlier())]
        for pause in reversed(waiting):
            pause._histories[seat] = pause._history_after(pause.turn_start, seat)
        own = self.answer_so_far() if self.mover == seat else []
        return reduce(mix, own, self._history_after(self.turn_start, seat))

    def _history_after(self, pause: Position | None, seat: int) -> int:
        return mix(pause._histories[seat], self.ask((Entry.SEEN, seat))[0]) if pause else 0

    def and_earlier(self) -> Iterator[Position]:
        """Gives this one, and then each pause before it."""
        position: Position | None = self
        while position:
            yield position
            position = position.turn_start

    def answer_so_far(self) -> list[int]:
        """The actions that have been taken towards the answer in hand."""
        at = self.mover, self.questions_asked
        return [action for _, action in takewhile(lambda it: it[0] == at, self._taken())][::-1]

    def last_answer(self, seat: int) -> list[int]:
        """The actions of the last answer that a seat finished."""
        at = self.mover, self.questions_asked
        own = (it for it in self._taken() if it[0][0] == seat and it[0] != at)
        return next(
            ([action for _, action in run][::-1] for _, run in groupby(own, itemgetter(0))),
            self.last_answers.get(seat, []),
        )

    def _taken(self) -> Iterator[tuple[tuple[int, int], int]]:
        """Gives each action, the latest first, after the mover and the questions asked by then."""
        steps = self._steps
        while steps[2] and steps[0][0] != Entry.RERUN:
            yield steps[2][1], steps[0][1]
            steps = steps[2]

    # ---- Playing a turn again

    def rerun(self, call: Call) -> Position | None:
        """Plays on from this pause by a script. Gives None if no try did as that says."""
        position = self.clone()
        position._step(call)
        position.turn_start = self
        return None if position.mover == LOST else position

    def watched_by(self, seat: int) -> Position:
        """Gives this pause, with the seat's sights to be listed from now on."""
        position = self.clone()
        position._step((Entry.WATCH, seat))
        return position

    def as_watched_by(self, seat: int) -> Position:
        """Plays this turn again just as it went, and lists the seat's sights."""
        assert self.turn_start
        position = self.turn_start.watched_by(seat)
        for call in self._calls_since(self.turn_start):
            position._step(call)
        return position

    # ---- Saving

    def calls(self) -> list[Call]:
        """All that has been done to it since it started."""
        return self._calls_since(None)[1:]

    def after(self, calls: list[Call]) -> Position:
        """Gives what the same game becomes, if those are made from its start."""
        *_, first = self.and_earlier()
        position = first.clone()
        for call in calls:
            if position.mover == PAUSED:
                position.turn_start = position.clone()
            position._step(call)
        return position

    # ---- The back end

    def ask(self, call: Call, stop: Event | None = None) -> list[int]:
        """Calls an entry that leaves the position as it is."""
        stepper, state = self._stepper, self._state
        try:
            state, found = stepper.run(state or self.replayed(stepper), call, stop)
        except DoesNotFit:
            self.fall_back()
            return self.ask(call, stop)
        except BaseException:  # it may have been left half changed
            self._state = None
            raise
        if stepper is self._stepper:  # another thread may have fallen back
            self._state = state
        return found

    def fall_back(self) -> None:
        self._state, self._stepper = None, self._fallback()

    def _step(self, call: Call) -> None:
        is_thrown = call[:2] == (Entry.ADVANCE, BY_LUCK) and self.mover == CHANCE
        self.mover, self.questions_asked, is_rough, outcome, count, *rest = self.ask(call)
        call = (Entry.ADVANCE, outcome, 0, 0) if is_thrown else call
        self.actions, self.weights, self.is_rough = rest[:count], rest[count:], bool(is_rough)
        self._steps = call, (self.mover, self.questions_asked), self._steps
        if self.mover <= PAUSED or self.mover == OVER:
            self.beliefs, self._histories = {}, dict[int, int]()

    def _calls_since(self, earlier: Position | None) -> list[Call]:
        calls, steps = [], self._steps
        while steps and not (earlier and steps is earlier._steps):
            call, _, steps = steps
            calls.append(call)
        return calls[::-1]

    def replayed(self, stepper: Stepper) -> Any:
        """Gives its state in any program of the same game."""
        state = stepper.new(self._origin)
        for call in self._calls_since(None):
            state, _ = stepper.run(state, call)
        return state
