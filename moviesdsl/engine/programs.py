"""Joins lowering, the passes and a back end: which of each a use of the rules needs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import TYPE_CHECKING, Any, NoReturn

from moviesdsl.common import limits
from moviesdsl.engine.backends.python.classes import Classes
from moviesdsl.engine.backends.python.compiled import Compiled
from moviesdsl.engine.backends.python.stepper import PythonStepper
from moviesdsl.engine.core import layout, network
from moviesdsl.engine.core.effects import fields_set
from moviesdsl.engine.core.form import Function
from moviesdsl.engine.core.graph import Goal, Room, Routine
from moviesdsl.engine.core.module import Following, Formula
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.stepping import NOT_FOLLOWED, WITH_DICE_SHOWN, WITH_DICE_UNSHOWN, Use
from moviesdsl.engine.lower.game import lower, lower_policy_vm
from moviesdsl.engine.machine.faults import DoesNotFit
from moviesdsl.engine.machine.outcomes import Batches
from moviesdsl.engine.machine.positions import Position, Stepper
from moviesdsl.engine.machine.program import Code, Program
from moviesdsl.engine.machine.state import Table
from moviesdsl.engine.passes.digest_play import DigestPlay
from moviesdsl.engine.passes.dropping import COUNTERS, NARRATION, RECEIPTS, Drop
from moviesdsl.engine.passes.facts import Facts
from moviesdsl.engine.passes.inlining import Inline
from moviesdsl.engine.passes.memoize import Remember
from moviesdsl.engine.passes.secrets import Secrets
from moviesdsl.engine.passes.self_play import SeatBots, UsePolicyVm
from moviesdsl.engine.passes.stepped import Stepped
from moviesdsl.engine.passes.suspending import suspendable
from moviesdsl.engine.passes.tabulate import Sample, Tabulate
from moviesdsl.engine.passes.track_leader import Follow
from moviesdsl.language.checker.typed import Ruleset, Topic

if TYPE_CHECKING:
    from moviesdsl.engine.backends.wasm.policy_vm import NativePolicyVm
    from moviesdsl.engine.machine.thinking import Thinker
    from moviesdsl.engine.machine.walking import Lister, Workspace


class Programs:
    """They all come from one lowering, so they play the same games and fail at the same lines."""

    def __init__(
        self, ruleset: Ruleset, files: list[str], language: int, content: Callable[[], str]
    ) -> None:
        """`content` gives a digest of the rules."""
        self.module = lower(ruleset, files, language)
        self._classes = Classes(self.module)
        self.python, self._stepper = cache(self._python), cache(self._new_stepper)
        self._thinker = cache(self._new_thinker)
        self.stepped, self.lister, self._content = (
            cache(self._stepped),
            cache(self._lister),
            content,
        )

    def _python(self, has_receipts: bool, has_counters: bool) -> Program:
        unwanted = frozenset() if has_receipts else RECEIPTS
        dropping, secrets = Drop(unwanted if has_counters else unwanted | COUNTERS), Secrets(True)
        digest = DigestPlay()

        def drop(function: Function) -> Function:
            return dropping(digest(function) if has_counters else function)

        def guarded(function: Function) -> Function | None:
            needs_viewer = secrets.guarded.needs_viewer(drop(function))
            return secrets.guarded(drop(function)) if needs_viewer else None

        compiled = Compiled(self._classes, lambda function: secrets(drop(function)), guarded)

        @cache
        def resuming() -> Code:
            starts = self.module.entry_points.set_up, self.module.entry_points.play_turns
            return compiled.prepared(lambda: suspendable(*(secrets(drop(it)) for it in starts)))

        return Program(
            **vars(self.module),
            runnable=compiled,
            position_at=self._position_at,
            suspendable=resuming,
            lister=self.lister,
            thinker=self._thinker,
            content=self._content,
        )

    def batches(
        self,
        seats: dict[str, int],
        tracked: list[Formula | None],
        spare: Iterable[int] = (),
        following: Following | None = None,
    ) -> Batches | None:
        """Compiles native games, with each seat's strategy. None if the rules do not fit.

        It can be reseated with those strategies, and with the `spare` ones.
        """
        from moviesdsl.engine.backends.wasm.batches import NativeBatches

        seating, numbers = self.module.seating, self.module.strategy_numbers
        house = zip(seating.house, seating.strategies, strict=True)
        seats = seats | {name: numbers[strategy] for name, strategy in house}

        def prepare(functions: list[Function]) -> list[Function]:
            if following:
                functions = [*map(Follow(following.note), functions)]
            functions = [*map(DigestPlay(), functions)]
            seat_bots = SeatBots({*seats.values(), *spare})
            return _for_speed(
                self._classes, _unwatched([*map(seat_bots, functions)], RECEIPTS), len(seats)
            )

        with suppress(DoesNotFit):
            return NativeBatches(
                self.module, seats, tracked, prepare, following and following.figures
            )
        return None

    def position(
        self,
        names: Sequence[str],
        max_turns: int = limits.TURNS,
        is_native: bool = True,
        is_followed: bool = False,
    ) -> Position:
        """Starts a game that stops at each question and throw. `names` leaves out the house.

        If it `is_followed` and anything can be hidden, it keeps what each seat has seen.
        """
        stepper = partial(self._stepper, (*names, *self.module.seating.house), Use.AGENTS)
        is_followed = is_followed and self.module.stepping().has_hidden
        following = WITH_DICE_SHOWN if is_followed else NOT_FOLLOWED
        position = Position(stepper(is_native), partial(stepper, False), max_turns, following)
        position.go_on()
        return position

    def _position_at(self, table: Table, is_from_the_start: bool = False) -> Position:
        stepper = partial(self._stepper, tuple(player.name for player in table.seats), Use.SEARCH)
        origin = None if is_from_the_start else table
        return Position(
            stepper(True), partial(stepper, False), limits.NUMBER, WITH_DICE_UNSHOWN, origin
        )

    def _stepped(self, use: Use) -> Stepped:
        return Stepped(
            self.module.stepping(), partial(_unwatched, unwanted=RECEIPTS | COUNTERS), use
        )

    def _new_stepper(self, names: tuple[str, ...], use: Use, is_native: bool) -> Stepper:
        stepped = self.stepped(use)
        entries = stepped.entries(len(names))
        if is_native and not why_not_native():
            from moviesdsl.engine.backends.wasm.stepper import NativeStepper

            with suppress(DoesNotFit):
                fast = _for_speed(self._classes, [*entries.values()], len(names))
                return NativeStepper(self.module, [*names], dict(zip(entries, fast, strict=True)))
        return PythonStepper(_as_it_is(self._classes), [*names], entries, stepped.fields)

    def _new_thinker(self, names: tuple[str, ...]) -> Thinker:
        """`names` includes the house. Raises DoesNotFit."""
        if why_not_native() or len(names) > network.MOST_SEATS:
            raise DoesNotFit
        from moviesdsl.engine.backends.wasm.thinker import NativeThinker

        stepped = self.stepped(Use.NETWORK)
        entries, inputs = stepped.entries(len(names)), stepped.observing(len(names)).names
        fast = _for_speed(self._classes, [*entries.values()], len(names))
        return NativeThinker(self.module, [*names], dict(zip(entries, fast, strict=True)), inputs)

    def _lister(self, goal: Goal) -> Lister:
        from moviesdsl.engine.backends.python.workspace import PythonWorkspace
        from moviesdsl.engine.machine.walking import Lister
        from moviesdsl.engine.passes.listed import Listed

        listing = self.module.listing(goal)
        listed = Listed(listing, partial(_unwatched, unwanted=RECEIPTS | COUNTERS))

        def workspace(root: Table, room: Room, is_native: bool) -> Workspace:
            routines = listing.exploring(room, listed.step, listed.marks, listed.history)
            if not is_native:
                return PythonWorkspace(routines | listing.kernels(room), room, root, listed.fields)
            if why_not_native():
                raise DoesNotFit
            from moviesdsl.engine.backends.wasm.workspace import NativeWorkspace

            routines.pop(Routine.GO, None)  # it is only for finding where a rule has failed
            alone = [*map(Drop(frozenset({Op.FOLLOW})), routines.values())]
            fast = dict(
                zip(routines, _for_speed(self._classes, alone, len(root.seats)), strict=True)
            )
            return NativeWorkspace(
                self.module, fast | listing.kernels(room), room, root, listed.fields
            )

        functions = listed.start, listed.step, listed.key, listed.marks, listed.history
        return Lister(
            _as_it_is(self._classes),
            goal,
            listing,
            *functions,
            listed.fields,
            listed.relevant,
            workspace,
        )


def policy_vm(
    ruleset: Ruleset, language: int, topics: list[Topic], names: list[str]
) -> NativePolicyVm:
    """Compiles the policy VM for seats of these names. Raises DoesNotFit."""
    from moviesdsl.engine.backends.wasm.policy_vm import NativePolicyVm

    module, vm = lower_policy_vm(ruleset, language, topics)
    names, run = [*names, *module.seating.house], UsePolicyVm(vm)(vm.run)
    (run,) = _for_speed(Classes(module), _unwatched([run], RECEIPTS | COUNTERS), len(names))
    return NativePolicyVm(module, names, run)


def _unwatched(functions: list[Function], unwanted: frozenset[Op]) -> list[Function]:
    drop, secrets = Drop(unwanted | NARRATION, sources_too=True), Secrets(notes_sources=False)
    return [secrets(drop(function)) for function in functions]


def _for_speed(classes: Classes, functions: list[Function], seats: int) -> list[Function]:
    program = _as_it_is(classes)
    table = program.runnable.new_table([""] * seats)
    table.program = program

    def call(function: Function, arguments: Sequence[Any], steps: int) -> tuple[Any, int]:
        table.steps = steps
        return program.runnable.code(function)(table, *arguments), table.steps

    functions = [*map(Tabulate(Sample(table.seats, table.board, call)), functions)]
    functions = [*map(Remember(functions), functions)]
    facts = Facts(table.seats, table.board, layout.OUT in fields_set(functions))
    return [*map(Inline(functions, facts), functions)]


def _as_it_is(classes: Classes) -> Program:
    """Makes a program for functions that have been through their passes, which no seat searches."""
    compiled = Compiled(classes, lambda same: same, lambda _: None)
    return Program(
        **vars(classes.module),
        runnable=compiled,
        position_at=_not_offered,
        suspendable=_not_offered,
        lister=_not_offered,
        thinker=_not_offered,
        content=_not_offered,
    )


def _not_offered(*_: Any) -> NoReturn:
    raise NotImplementedError


@cache
def why_not_native() -> str:
    """Says why wasmtime cannot be loaded. Empty if it can."""
    try:
        import wasmtime  # noqa: F401
    except (ImportError, OSError, RuntimeError) as problem:
        return str(problem).partition("\n")[0] or type(problem).__name__
    return ""
