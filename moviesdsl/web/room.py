"""One evening: a lobby, the game in hand, and who holds each seat. One thread does all of it."""

from __future__ import annotations

import contextlib
import copy
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from moviesdsl.common.diagnostics import Diagnostic, Mistake
from moviesdsl.engine.loader import Rules
from moviesdsl.engine.machine.faults import explaining
from moviesdsl.experiments.background import Background
from moviesdsl.play.logs.journal import read_saved
from moviesdsl.play.logs.log import Log
from moviesdsl.play.logs.log_file import LogFile
from moviesdsl.play.logs.replay import replay
from moviesdsl.play.resuming import turns_to_allow, with_mended_rules
from moviesdsl.play.session.session import new_log
from moviesdsl.play.session.undo import Loss
from moviesdsl.players.seats import EXEC, Seat, is_a_kind
from moviesdsl.web import saved_seats
from moviesdsl.web.hosted_game import HostedGame, PlayOptions
from moviesdsl.web.lobby import Lobby, best_bot
from moviesdsl.web.requests import Request, stale
from moviesdsl.web.saved_games import SavedGames
from moviesdsl.web.saved_seats import SavedSeats

T = TypeVar("T")


@dataclass
class FirstGame:
    """What the command line gave that a rematch does not keep."""

    seed: int | None = None
    file: LogFile | None = None


@dataclass
class UndoRequest:
    seat: str
    undecided: set[str]
    loss: Loss
    to_question: str = ""  # that the seat let go by, if that is where it goes back to


class Room:
    def __init__(
        self,
        lobby: Lobby,
        cards: SavedSeats,
        options: PlayOptions,
        first: FirstGame,
        real_dice: bool,
    ) -> None:
        self.lobby, self.cards, self.devices = lobby, cards, cards.devices
        self.options, self.has_real_dice, self._first = options, real_dice, first
        self.addresses: list[str] = []  # for phones, if they can join; the one in use is first
        self.notice = ""  # for the host, until another game is started
        self.sitting: HostedGame | None = None
        self._handed_over: set[int] = set()
        self.undo: UndoRequest | None = None
        self.games = 0
        self.last_sitting: HostedGame | None = None  # it stays when the lobby comes back
        self.saved_games = SavedGames()
        self._kept: tuple[Path, str] | None = None
        self._is_unkept = False
        self._background = Background()

    @property
    def address(self) -> str:
        return self.addresses[0] if self.addresses else ""

    def open_at(self, hosts: list[str], port: int, keeps_order: bool) -> str:
        """Takes the addresses that phones can use. If the game has moved, gives where it was."""
        cards, was = self.cards, ""
        self.addresses = [f"http://{host}:{port}/" for host in hosts]
        if not keeps_order:
            self.addresses.sort(key=lambda each: each != cards.address)
        if cards.port not in (0, port) or (hosts and cards.address not in ("", self.address)):
            # A browser keeps its token for one address, so no one could come back to these seats.
            was = cards.address or f"port {cards.port}"
            cards.devices.holders.clear()
        cards.port, cards.has_phones = port, bool(hosts)
        cards.address = self.address or cards.address
        return was

    def frozen(self) -> Room:
        """Copies it as it stands now, for another thread to look at while play goes on."""
        twin = copy.copy(self)
        twin.devices = copy.deepcopy(self.devices)
        twin.sitting = self.sitting and self.sitting.frozen()
        twin.last_sitting = twin.sitting or self.last_sitting
        return twin

    @property
    def seats(self) -> list[Seat]:
        return self.sitting.session.seats if self.sitting else self.lobby.seats

    @property
    def rules(self) -> Rules:
        return self.sitting.session.rules if self.sitting else self.lobby.rules

    def seats_of(self, device: str) -> list[str]:
        return [self.seats[place].name for place in self.devices.places_of(device)]

    def free_bots_seats(self) -> None:
        people = [place for place, seat in enumerate(self.seats) if seat.kind == "human"]
        self.devices.holders = {p: it for p, it in self.devices.holders.items() if p in people}

    def attempt(self, action: Callable[[Room, Request], T], request: Request) -> T:
        """Does an action. A question that cannot be put ends the game, as at the terminal."""
        sitting = self.sitting
        if not sitting or sitting.closed:
            return action(self, request)
        try:
            with explaining(sitting.session.game.program):
                return action(self, request)
        except Mistake as fault:
            sitting.fail(fault)
            raise stale() from None

    # ---- The course of the evening

    def start(self) -> None:
        self.stop()
        first, self._first = self._first, FirstGame()
        self.cards.ahead, self.notice = [], ""
        log = new_log(self.lobby.rules, self.lobby.seats, first.seed, self.has_real_dice)
        self.carry_on(self.lobby.rules, log, first.file)

    def carry_on(
        self, rules: Rules, log: Log, file: LogFile | None, comes_from: Path | None = None
    ) -> None:
        for name in [*self.options.programs]:
            if not any(seat.name == name and seat.kind.startswith(EXEC) for seat in log.seats):
                self.options.programs.pop(name).close(None)
        self.sitting = self.last_sitting = HostedGame(rules, log, file, self.options)
        if comes_from:
            self.sitting.autosave.carry_on_from(comes_from)
        self.games, self.undo, self._is_unkept = self.games + 1, None, False
        self.free_bots_seats()
        self._background.train_for(rules, log.seats)
        self.sitting.begin(self.cards.ahead)

    def look_for_changes(self) -> bool:
        """Takes up new rule files and saved games, and gives whether there were any."""
        if self.sitting:
            return False
        has_changed = self.lobby.refresh()
        self.free_bots_seats()
        return self.saved_games.refresh() or has_changed

    def resume(self, path: Path) -> None:
        """Carries on a saved game, under its rule files as they now are if a rule had failed."""
        with contextlib.ExitStack() as unless_it_starts:
            file = unless_it_starts.enter_context(contextlib.closing(LogFile(path)))
            log = read_saved(path)
            try:
                replay(log)
            except Mistake as fault:
                is_own = {it.name for it in log.files} <= {it.name for it in self.lobby.rules.files}
                if log.is_blamed_for(fault) or not (mended := with_mended_rules(log, not is_own)):
                    raise
                log = mended
            rules = log.rules()
            unless_it_starts.pop_all()
        seats = [
            Seat(name, kind if is_a_kind(kind, rules.ruleset) else best_bot(rules))
            for name, kind in log.seats
        ]
        kept, names = saved_seats.read(path, log.seed), [seat.name for seat in seats]
        here = {self.seats[place].name: device for place, device in self.devices.holders.items()}
        earlier = kept.devices.holders if kept.address == self.cards.address else {}
        self.devices.holders = earlier | {n: here[it] for n, it in enumerate(names) if it in here}
        self.cards.ahead, self.notice, self._first = kept.ahead, "", FirstGame()
        self.has_real_dice = bool(log.dice)
        self.options.max_turns = turns_to_allow(log, self.options.max_turns)
        self.lobby.fix(rules, seats)
        self.carry_on(rules, replace(log, seats=seats), file, path)

    def reseat(self, place: int, kind: str) -> None:
        """Hands a seat to another kind of player, as `resume --players` would."""
        assert self.sitting
        sitting, self.cards.ahead = self.sitting, self.sitting.ahead
        was_asking, log, file = bool(sitting.asked), sitting.close(), sitting.autosave.file
        seats = [*log.seats[:place], Seat(log.seats[place].name, kind), *log.seats[place + 1 :]]
        self.lobby.seats = seats
        if kind != "human":
            self._handed_over.add(place)
        self.carry_on(self.rules, replace(log, seats=seats), file and LogFile(file.path))
        if was_asking and self.sitting.due is not None:  # or the question would blink out
            self.sitting.next_turn()

    def stop(self) -> None:
        """Saves, and goes back to the lobby."""
        if sitting := self.sitting:
            self.keep()
            sitting.close()
            self.keep()  # again, since the log may have had to move
            self._dismiss_programs()
            self.lobby.without_programs()
            for place in self._handed_over:  # that was for this game only
                self.lobby.seats[place] = Seat(self.lobby.seats[place].name, "human")
            self._handed_over.clear()
            self.sitting = self.undo = None

    def _dismiss_programs(self) -> None:
        sitting = self.sitting
        self.options.programs.dismiss(sitting.session.game if sitting and sitting.is_over else None)

    def close(self) -> None:
        self.stop()
        self._dismiss_programs()
        self._background.close()

    @property
    def due(self) -> float | None:
        """When the game goes on by itself, by `time.monotonic`."""
        sitting = self.sitting
        return sitting.due if sitting and not self.undo else None

    def go_on_if_due(self) -> None:
        if self.sitting and self.due is not None and self.due <= time.monotonic():
            self.sitting.next_turn()

    # ---- Saving

    @property
    def saved_at(self) -> Path | None:
        return self.last_sitting.autosave.saved_at if self.last_sitting else None

    @property
    def is_unsaved(self) -> bool:
        """Whether a crash just now would lose an answer that someone has given."""
        sitting = self.last_sitting
        if not sitting:
            return False
        return sitting.autosave.is_failing or (self._is_unkept and bool(sitting.ahead))

    def save_again(self) -> None:
        if (sitting := self.last_sitting) and sitting.autosave.is_failing:
            sitting.autosave.save_again(sitting.closed or sitting.session.whole_log())
            if sitting.closed:
                sitting.autosave.close()

    def keep(self) -> None:
        """Saves the seats, before any move is acknowledged. The session has saved the rest."""
        sitting = self.sitting
        if sitting and not sitting.closed:
            self.cards.ahead = sitting.ahead
        if not (sitting and (file := sitting.autosave.file)):
            return
        if sitting.is_over:
            self._dismiss_programs()
            saved_seats.remove(file.path)
            return
        kept = file.path, self.cards.text(sitting.seed)
        if kept == self._kept:
            return
        try:
            saved_seats.write(*kept)
        except OSError as problem:
            message = f"I could not note who holds each seat: {problem.strerror}."
            cure = "After a restart, people would have to take their seats again."
            if not self._is_unkept:
                self.options.warn(Diagnostic(None, message, cure, severity="warning"))
            self._kept, self._is_unkept = None, True
        else:
            self._kept, self._is_unkept = kept, False
