"""Runs the rules for a session, as far as the answers and dice that it has been given will go.

The rules cannot be suspended. So a position is the snapshot from the start of a turn and the
entries since, and going on means playing that turn again, whatever its number.
"""

from __future__ import annotations

import contextlib
import copy
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, NoReturn

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.engine.answers.format_answer import spell_outcome
from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.engine.answers.parse_answer import read_answer, read_outcome
from moviesdsl.engine.loader import Rules
from moviesdsl.engine.machine.asking import PASS, Asked
from moviesdsl.engine.machine.faults import Fault
from moviesdsl.engine.machine.game import Chance, Game, Host, Stopped
from moviesdsl.engine.machine.snapshots import Snapshot
from moviesdsl.engine.machine.sources import known_to
from moviesdsl.engine.machine.state import Holder, Player, Slot
from moviesdsl.play.logs.log import BETWEEN_TURNS, MID_TURN, Entry, Log
from moviesdsl.play.logs.recorder import Recorder, room_in
from moviesdsl.play.logs.replay import settled
from moviesdsl.play.session import real_dice
from moviesdsl.play.session.autosave import Autosave
from moviesdsl.play.session.history import History
from moviesdsl.play.session.listener import Listener
from moviesdsl.play.session.looking_ahead import LONG_RUN, fail_now_if_doomed
from moviesdsl.play.session.secrets import is_anonymous, may_be_named
from moviesdsl.play.session.speaking_up import Spoken, read_spoken
from moviesdsl.play.session.stopwatch import Stopwatch
from moviesdsl.play.session.undo import Move, MoveKind
from moviesdsl.players.seats import EXEC, bot_mind


class _Start(NamedTuple):
    """Of a turn; or with no snapshot, of the game."""

    snapshot: Snapshot | None
    history: History
    room: int  # the bytes that the log may still grow by
    moment: tuple[int, int] = (-1, 0)
    last_move: Move | None = None
    secret_at: int = 0


class Pause(NamedTuple):
    """A `wait` in the rules. Any of these people can end it."""

    text: str
    people: list[str]
    moment: tuple[int, int]


def _waits(asked: Asked) -> bool:
    with contextlib.suppress(Fault):  # it is not worked out for a bot, which may have had the seat
        return bool(asked.reason_to_wait)
    return False


class Referee(Host):
    def __init__(
        self,
        rules: Rules,
        log: Log,
        people: Collection[str],
        listener: Listener,
        autosave: Autosave | None,
        max_turns: int,
        has_real_dice: bool,
        pauses_between_turns: bool,
        stopwatch: Stopwatch | None,
    ) -> None:
        """It has a stopwatch if real people are at the table."""
        self.stopwatch = stopwatch
        self.rules, self.opening, self.people = rules, log, people
        self.bots = {
            name: bot_mind(kind)
            for name, kind in log.seats
            if name not in people and not kind.startswith(EXEC)
        }
        # A search, and so a hint, starts from the beginning of the turn.
        self.looks_back = bool(people) or any(seat.kind == "search" for seat in log.seats)
        self.listener, self.autosave, self.max_turns = listener, autosave, max_turns
        self.has_real_dice, self.pauses_between_turns = has_real_dice, pauses_between_turns
        # What it is waiting for.
        self.asked: Asked | None = None
        self.half_said: str | None = None
        self.throw: real_dice.Throw | None = None
        self.pause: Pause | None = None
        self.is_paused = self.is_running = False
        # Pauses and forced moves leave no entry. Each is known by the entry before it, and a count.
        self._moment = self.passed = (-1, 0)
        self._rest_of_round: list[Asked] | None = None
        # What it has been given, and the rules have not asked for yet.
        self.given: dict[str, str] = {}
        self.spoken: dict[tuple[str, str], Spoken] = {}
        self.outcome: int | None = None
        self.thrown: list[Entry] = []  # real dice that an undo went back past: they still stand
        self.stand_ins: list[real_dice.StandIn] = []
        self.turned_up: set[tuple[int, str, str]] = set()
        # Counts of entries: those told, those told before starting again, and those saved.
        self._told = self._heard = self._saved = self._looked_ahead_at = 0
        self._has_begun = self._is_settled = self._has_failed = False
        self._start = self._beginning = _Start(None, History(), room_in(log))
        self._again: list[Entry] | None = None  # to be played from `_start`, in place of this run
        self._is_starting_again = False
        self._load(log.entries)

    def copy(self) -> Referee:
        """A game that has stopped is never played on, so the two can share it."""
        twin = copy.copy(self)
        twin.listener, twin.autosave = Listener(), None
        twin.given, twin.spoken = dict(self.given), dict(self.spoken)
        twin.thrown, twin.turned_up = list(self.thrown), set(self.turned_up)
        return twin

    # ---- The entries

    @property
    def length(self) -> int:
        return self._start.history.length + len(self._recorder.entries) - self._turn_place

    def entries(self, since: int = 0) -> list[Entry]:
        history = self._start.history
        first = self._turn_place + max(0, since - history.length)
        return history.since(since) + self._recorder.entries[first:]

    def latest_first(self) -> Iterator[Entry]:
        yield from reversed(self._recorder.entries[self._turn_place :])
        yield from self._start.history.latest_first()

    @property
    def is_catching_up(self) -> bool:
        return self._recorder.is_catching_up

    @property
    def is_going_over(self) -> bool:
        return self.is_catching_up and self.length <= self._heard

    def log(self) -> Log:
        game = self.game
        stopped = "" if game.ending else BETWEEN_TURNS if game.is_at_turn_limit else MID_TURN
        return replace(
            self.opening, entries=self.entries(), result=game.result().as_json(), stopped=stopped
        )

    # ---- Playing, and going back

    def _load(self, entries: list[Entry]) -> None:
        snapshot, history, room, self._moment, self.last_move, self._secret_at = self._start
        log = replace(self.opening, entries=entries)
        self._recorder = Recorder(log, self, room, self.rules)
        self._turn_place, self._is_turn_begun = 0, snapshot is not None
        self.stand_ins = [each for each in self.stand_ins if each.place < history.length]
        self._run_of_chance = 0
        self.game = self._game_from_start(self._recorder)

    def _game_from_start(self, host: Host) -> Game:
        if self._start.snapshot:
            return self._start.snapshot.resume(host)
        names = [seat.name for seat in self.opening.seats]
        return Game(self.rules.program(), names, self.opening.seed, host)

    def play(self) -> None:
        """Until something is needed. If it is running already, it goes on when control returns."""
        if self.is_running or self._has_failed:
            return
        if self._has_begun and self._again is None:
            if not self._is_waiting:
                return
            self._again = self.entries(self._start.history.length)
        self.is_running = self._has_begun = True
        self._is_settled = False
        try:
            self._run()
            self._is_settled = not (self.is_paused or self.pause)
        except Mistake:
            self._is_settled = self._has_failed = True
            self._stop_waiting()
            raise
        finally:
            self.is_running = False

    def _run(self) -> None:
        while True:
            if self._again is not None:
                if self._is_starting_again:
                    self._start, self._told, self._is_starting_again = self._beginning, 0, False
                    self.listener.start_again()
                self._load(self._again)
                self._again = None
            self._stop_waiting()
            self.game.run(self.max_turns)
            if self._again is None:
                break
        if not self._is_waiting:
            self._recorder.check_all_followed()
            self._save(is_awaited=bool(self.people))

    @property
    def _is_waiting(self) -> bool:
        return bool(self.asked or self.throw or self.pause or self.is_paused)

    def _stop_waiting(self) -> None:
        self.asked = self.throw = self.pause = self.half_said = self._rest_of_round = None
        self.is_paused = False

    def start_again(self, entries: list[Entry]) -> None:
        """From the start of the game, with these entries. It takes effect in `play`."""
        self._again, self._is_starting_again, self._saved = entries, True, 0
        self.passed = (-1, 0)
        self._heard = len(entries) - any("undone" in entry for entry in entries[-1:])
        self.given.clear()

    def go_back(self, place: int) -> None:
        """To before this entry, where nothing has been said since."""
        before = self._start.history.length
        if place < before:
            self.start_again(self.entries()[:place])
            return
        self._again = self.entries(before)[: place - before]
        self._told, self._saved = place, min(self._saved, place)
        self.passed = (-1, 0)
        self.given.clear()

    @property
    def secret_at(self) -> int:
        """No entry from this place on depends on a secret, for being there or for being a pass."""
        self._note_secrets(self.length)
        return self._secret_at

    def _note_secrets(self, place: int, asked: Asked | None = None) -> None:
        table = self.game.table
        if not table.is_everyone(known_to(table.branched_on)) or (
            asked and asked.question.is_secret
        ):
            self._secret_at = place
        table.branched_on = None

    def _note_move(self, kind: MoveKind, seats: Collection[str], place: int) -> None:
        self.last_move = Move(self.last_move, kind, seats, place, self.game.table.turn)

    def _note_answer(self, asked: Asked, answer: Any, place: int) -> None:
        """A pass is a move only where the game stopped for it, as it does to pay or to throw."""
        self._note_secrets(place, asked)
        if asked.player.name not in self.people:
            return
        if answer is PASS and asked.question.is_optional:
            if not (self.listener.stops_at_waits and _waits(asked)):
                return
        kind = MoveKind.OPEN_ANSWER if may_be_named(asked) else MoveKind.PRIVATE_ANSWER
        kind = MoveKind.ANONYMOUS_ANSWER if is_anonymous(asked) else kind
        self._note_move(kind, [asked.player.name], place)

    def _wait(self) -> None:
        if not self.listener.blocks:
            raise Stopped
        self.listener.attend()
        self._leave_if_gone_back()

    def _leave_if_gone_back(self) -> None:
        if self._again is not None:
            raise Stopped

    # ---- As the game's host

    def answer(self, asked: Asked) -> Any:
        self._note_secrets(self.length, asked)
        answer = self._answer_to(asked)
        self._note_answer(asked, answer, self.length)
        return answer

    def _answer_to(self, asked: Asked) -> Any:
        seat, self._run_of_chance = asked.player.name, 0
        if seat in self.bots:
            self._save(can_stop_here=True)
            return self.bots[seat](asked)
        self.asked = asked
        while seat not in self.given:
            if spoken := self.spoken.pop((seat, asked.question.name), None):
                try:
                    answer = read_spoken(asked, spoken.words)
                except Illegal:
                    self.half_said = spoken.words
                else:
                    self._stop_waiting()
                    return answer
            elif seat in self.people and self._goes_by(asked):
                self._stop_waiting()
                return PASS
            self._save(can_stop_here=True, is_awaited=seat in self.people)
            self._wait()
        self._stop_waiting()
        return read_answer(asked, self.given.pop(seat), exactly=True)

    def _goes_by(self, asked: Asked) -> bool:
        if not asked.question.is_optional or self.half_said is not None:
            return False
        return self.listener.lets_pass(asked)

    def rest_of_round(self) -> list[Asked]:
        if self._rest_of_round is None:
            self._rest_of_round = self.asked.rest_of_round() if self.asked else []
        return self._rest_of_round

    def open_questions(self) -> list[Asked]:
        waiting = [self.asked, *self.rest_of_round()] if self.asked else []
        answered = {*self.bots, *self.given}
        return [asked for asked in waiting if asked.player.name not in answered]

    def say(self, text: str, audience: Sequence[Player] | None) -> None:
        if self.length > self._told:
            self._told = self.length
            self._save()  # first, so that no one hears of what a crash would take back
            self.listener.say(text, audience)

    def turn_begins(self, game: Game) -> None:
        self._run_of_chance = 0
        self._note_secrets(self.length)
        if self._is_turn_begun:  # this is where the snapshot was taken
            self._is_turn_begun = False
            return
        if self.people or not self.listener.blocks:  # or else it is never played again
            history = self._start.history.plus(self._recorder.entries[self._turn_place :])
            marks = self._moment, self.last_move, self._secret_at
            self._start = _Start(Snapshot(game), history, self._recorder.room, *marks)
            self._turn_place = len(self._recorder.entries)
        self._save()
        for key in [key for key, spoken in self.spoken.items() if spoken.has_lapsed(game.table)]:
            del self.spoken[key]
            self.listener.dropped(*key)
        self.listener.turn_begins()
        self._leave_if_gone_back()
        if self.pauses_between_turns and not self.is_catching_up:
            self.is_paused = True
            raise Stopped

    def _is_new_moment(self) -> bool:
        length, count = self._moment
        self._moment = self.length, (count + 1 if length == self.length else 0)
        return self.stopwatch is not None and self._moment > self.passed

    def wait(self, text: str, players: Sequence[Player]) -> None:
        people = [player.name for player in players if player.name in self.people]
        if people and self._is_new_moment():
            self.pause = Pause(text, people, self._moment)
            self._save(is_awaited=True)
            while self.passed < self._moment:
                self._wait()
            self._stop_waiting()
        self.overheard_wait(players)

    def overheard_wait(self, players: Sequence[Player]) -> None:
        people = [player.name for player in players if player.name in self.people]
        if people and self.listener.stops_at_waits:
            self._note_move(MoveKind.GOING_ON, people, self.length)

    def forced(self, asked: Asked, answer: Any) -> None:
        if asked.player.name in self.people and self._is_new_moment():
            self.passed = self._moment
            self.listener.forced(asked, answer)
            self._leave_if_gone_back()

    def clock(self, simulated: int) -> int:
        return self.stopwatch.seconds() if self.stopwatch else simulated

    def chance(self, chance: Chance) -> int:
        outcome = self._outcome_for(chance)
        self._note_throw(chance, self.length)
        self._tell_roll(chance, outcome, self.length + 1)
        return outcome

    def _note_throw(self, chance: Chance, place: int) -> None:
        if self.has_real_dice and real_dice.is_real(chance):
            self._note_move(MoveKind.REAL_THROW, self.people, place)

    def _tell_roll(self, chance: Chance, outcome: int, length: int) -> None:
        if chance.is_open and length > self._told:
            self._told = length
            self.listener.rolled(chance.name, chance.options[outcome].name)

    def _outcome_for(self, chance: Chance) -> int:
        if not (self.has_real_dice and real_dice.is_real(chance)):
            self._save(can_stop_here=True)
            self._look_ahead_if_due()
            self._note_stand_in(chance, chance.fated, self.length)
            return chance.fated
        if self.thrown and self.thrown[0]["chance"] == chance.name:
            with contextlib.suppress(Illegal):
                return read_outcome(chance, self.thrown.pop(0)["outcome"], exactly=True)
        self.thrown.clear()
        self._save(can_stop_here=True, is_awaited=True)
        return self._real_outcome(chance)

    def _real_outcome(self, chance: Chance) -> int:
        # For each stand-in that could turn up, the log with another in its place.
        others = {
            card: log
            for card in real_dice.missing_from(chance, self.stand_ins)
            if (log := real_dice.without_stand_in(self.entries(), chance, card, self.stand_ins))
        }
        wider = chance._replace(options=[*chance.options, *others])
        outcome = self._outcome_of(real_dice.throwing(wider))
        if outcome >= len(chance.options):
            self.thrown = [{"chance": chance.name, "outcome": spell_outcome(wider, outcome)}]
            self._deal_again(others[wider.options[outcome]])
        return outcome

    def _deal_again(self, entries: list[Entry]) -> NoReturn:
        """With other stand-ins. The pauses that are over stay over."""
        passed = self.passed
        self.start_again(entries)
        self.passed = passed
        raise Stopped

    def _look_ahead_if_due(self) -> None:
        """It may have to play the whole game again, so only when that has doubled in length."""
        self._run_of_chance += 1
        is_long = self._run_of_chance > LONG_RUN and not self.has_real_dice
        if is_long and self.length > 2 * self._looked_ahead_at:
            self._looked_ahead_at = self.length
            log = replace(self.opening, entries=self.entries(self._start.history.length))
            fail_now_if_doomed(log, self._game_from_start, self.max_turns)

    def _outcome_of(self, throw: real_dice.Throw) -> int:
        self.throw = throw
        while self.outcome is None:
            self._wait()
        outcome, self.outcome, self.throw = self.outcome, None, None
        return outcome

    def overheard(self, what: Asked | Chance, outcome: Any) -> None:
        if isinstance(what, Chance):
            self._note_stand_in(what, outcome, self.length - 1)
            self._note_throw(what, self.length - 1)
            self._tell_roll(what, outcome, self.length)
        else:
            self._note_answer(what, outcome, self.length - 1)

    def _note_stand_in(self, chance: Chance, outcome: int, place: int) -> None:
        if self.has_real_dice and real_dice.is_stand_in(chance):
            self.stand_ins.append(real_dice.StandIn(place, chance.name, chance.options[outcome]))

    def turning_up(self, holder: Holder, slot: Slot) -> None:
        if not self.stand_ins:
            return
        chance = real_dice.turning_up(self.game.table, holder, slot, self.stand_ins)
        moment = (self.length, getattr(holder, "name", ""), slot.name)
        if chance is None or len(chance.options) == 1 or moment in self.turned_up:
            return
        self._save(is_awaited=True)
        outcome = self._outcome_of(real_dice.naming(chance, holder, slot))
        self.turned_up.add(moment)
        if outcome != chance.fated:
            card = chance.options[outcome]
            self._deal_again(
                real_dice.corrected(self.entries(), chance, card, holder, self.stand_ins)
            )

    # ---- Saving

    def _save(self, can_stop_here: bool = False, is_awaited: bool = False) -> None:
        """A whole log must end where a replay would stop: at a question, or at a throw."""
        autosave = self.autosave
        if not (autosave and autosave.is_wanted) or self.is_catching_up:
            return
        if not self._saved == self.length == autosave.length:
            turns = self.game.table.turn - 1
            autosave.add(self._saved, self.entries(self._saved), turns)
            self._saved = self.length
        if can_stop_here and autosave.is_due(is_awaited):
            autosave.save(self.log(), is_in_lines=True)
        elif is_awaited:
            autosave.sync()

    def whole_log(self) -> Log:
        """The game so far, as a log that can be replayed or resumed."""
        log = self.log()
        if not self._is_settled:
            with contextlib.suppress(Mistake):
                log = settled(log, self.rules)
        return log

    def close(self) -> Log:
        try:
            if not self._has_begun or self.is_catching_up:
                return self.opening  # nothing is new, and a shorter log must not replace it
            log = self.whole_log()
            if self.autosave and (self.autosave.is_wanted or self._has_failed):
                self.autosave.save(log, is_last_chance=True)
            return log
        finally:
            if self.autosave:
                self.autosave.close()
