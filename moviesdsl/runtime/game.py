"""Plays a program: phases, turns, rounds and the ending."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from moviesdsl import limits
from moviesdsl.diagnostics import listing
from moviesdsl.kinds import Kind
from moviesdsl.runtime.asking import NO_ANSWER, PASS, Asked
from moviesdsl.runtime.faults import CAUSED_BY_RULES, Runaway, explained, explaining
from moviesdsl.runtime.library import left_of, present
from moviesdsl.runtime.program import Ending, Phase, Program, Question
from moviesdsl.runtime.receipts import Ledger
from moviesdsl.runtime.showing import show
from moviesdsl.runtime.state import Holder, Player, Slot, Table


class Chance(NamedTuple):
    """A roll, a draw or a random pick that is about to be made."""

    table: Table
    name: str
    options: list[Any]
    kind: Kind
    face_down: str  # whose secret it goes straight into, if anyone's: table, player or space
    fated: int  # the option that the seed would give


class Host:
    """Supplies what the rules cannot: answers. It may also overrule chance, and listen."""

    def answer(self, asked: Asked) -> Any:
        """A legal answer, or PASS. Raises Stopped to leave the game unfinished."""
        raise Stopped

    def chance(self, chance: Chance) -> int:
        return chance.fated

    def say(self, text: str, audience: Sequence[Player] | None) -> None:
        """An audience of None is everyone."""

    def overheard(self, what: Asked | Chance, outcome: Any) -> None:
        """An answer or an outcome that came from a log, and not from this host."""

    def turning_up(self, holder: Holder, slot: Slot) -> None:
        """This secret is about to be revealed."""

    def turn_begins(self, game: Game) -> None:
        """No rule is running, so the table is the whole position."""


class Stopped(Exception):
    """The game is left unfinished, which is no error."""


@dataclass
class Result:
    status: str  # finished or unfinished
    winners: list[str]
    scores: dict[str, int]
    turns: int
    seed: int
    places: dict[str, int]  # empty while it is unfinished
    ending: str

    def as_json(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("status", "winners", "scores", "turns", "seed")}


class Game:
    def __init__(
        self,
        program: Program,
        names: Sequence[str],
        seed: int,
        host: Host,
        table: Table | None = None,
    ) -> None:
        """Given a table, the game goes on from that position."""
        self.program, self.seed, self.host = program, seed, host
        self.is_set_up = table is not None
        if table is None:
            seats = [program.player(name, seat) for seat, name in enumerate(names, 1)]
            table = program.table(seats, [program.space(*space) for space in program.spaces])
        self.table = table
        # Two streams, so that no bot can change the dice. Python would treat -5 as 5.
        stream = 4 * abs(seed) + 2 * (seed < 0)
        self.dice, self.luck = Random(stream), Random(stream + 1)
        table.game, table.random, table.steps = self, self.dice.random, limits.STEPS_PER_TURN
        self.questions_left = limits.QUESTIONS_PER_TURN
        self.ending, self.is_at_turn_limit = "", False
        self.places: dict[str, int] = {}
        self.bot_random = self.luck.random

    @cached_property
    def ledger(self) -> Ledger:
        return Ledger()

    # ---- What compiled rules call

    def ask(self, question: Question, arguments: tuple[Any, ...], is_sealed: bool = False) -> Any:
        self.questions_left -= 1
        if self.questions_left < 0:
            raise Runaway(
                "This turn has asked more than the limit of "
                f"{limits.QUESTIONS_PER_TURN:,} questions.",
                "Make sure that the loop around the question comes to an end, "
                "whatever is answered.",
            )
        present(arguments[0])
        # Every question uses up one number, whoever answers, so a resumed game finds its place.
        table = self.table
        asked = Asked(table, question, arguments, self.luck.random(), is_sealed)
        answer = asked.foregone()
        if answer is NO_ANSWER:
            steps, depth = table.steps, table.depth  # thinking is not charged to the turn
            table.steps = limits.STEPS_PER_TURN
            answer = self.host.answer(asked)
            table.steps, table.depth = steps, depth
        return question.kind.blank if answer is PASS else answer

    def ask_all(self, question: Question, players: list[Player], arguments: tuple[Any, ...]) -> Any:
        return {
            player: self.ask(question, (player, *arguments), True)
            for player in dict.fromkeys(players)
        }

    def chance(self, name: str, options: list[Any], kind: Kind, face_down: str = "") -> int:
        fated = int(self.table.random() * len(options))
        return self.host.chance(Chance(self.table, name, options, kind, face_down, fated))

    def bot_chance(self, name: str, options: list[Any], kind: Kind, face_down: str) -> int:
        return int(self.bot_random() * len(options))

    # ---- The course of play

    def set_up(self) -> None:
        with explaining(self.program):
            self.program.begin(self.table)
            self.is_set_up = True
            self.program.setup(self.table)

    def play(self, max_turns: int = limits.TURNS) -> Result:
        """From the start, or from between two turns, to the end or until that many are played."""
        try:
            if not self.is_set_up:
                self.set_up()
            while not self.ending and self._play_turn(max_turns):
                pass
        except Stopped:
            pass
        except CAUSED_BY_RULES as problem:
            raise explained(problem, self.program) from None
        return self.result()

    def _play_turn(self, max_turns: int) -> bool:
        table, program = self.table, self.program
        table.steps, self.questions_left = limits.STEPS_PER_TURN, limits.QUESTIONS_PER_TURN
        if table.next_player:  # named where no turn was passed: in set-up, or a once-phase
            table.current, table.next_player = table.next_player, None
        self.host.turn_begins(self)
        phase = self._next_phase()
        self.is_at_turn_limit = table.turn > max_turns
        if phase is None or self.is_at_turn_limit:
            return False
        if table.round_started < table.round:
            table.round_started = table.round
            program.start_round(table)
            if (phase := self._next_phase()) is None:
                return False
        player = table.current
        if player.out:
            player = table.current = left_of(table, player)
        if phase.once:
            phase.play(table, player)
            table.phases_played += (phase.word,)
        else:
            opener = table.opener = table.opener or player
            phase.play(table, player)
            program.pass_turn(table, table.current)
            if table.current.out:
                table.current = left_of(table, table.current)
            seats = len(table.seats)
            to_opener = (opener.seat - player.seat - 1) % seats + 1
            moved = (table.current.seat - player.seat) % seats
            if moved >= to_opener or (not moved and len(table.players) == 1):
                table.round += 1
        table.turn += 1
        return True

    def _next_phase(self) -> Phase | None:
        """None if the game is over, in which case this ends it."""
        table = self.table
        for ending in self.program.endings:
            if ending.wins and (winners := [p for p in table.players if ending.holds(table, p)]):
                self._end(ending, winners)
                return None
        for ending in self.program.endings:
            if not ending.wins and ending.holds(table):
                self._end(ending, [])
                return None
        for phase in self.program.phases if table.players else ():
            if phase.word not in table.phases_played and (
                not phase.applies or phase.applies(table)
            ):
                table.phase = phase.word
                return phase
        self._end(None, [])
        return None

    def _end(self, ending: Ending | None, winners: list[Player]) -> None:
        table = self.table
        table.winners = winners
        self.program.end_game(table)
        scores = self.scores()
        rank = {
            p: (p in winners, not p.out, 0 if p in winners else p.out_since if p.out else scores[p])
            for p in table.seats
        }
        places = {p: 1 + sum(other > rank[p] for other in rank.values()) for p in table.seats}
        table.winners = [player for player in table.seats if places[player] == 1]
        self.places = {player.name: place for player, place in places.items()}
        self.ending = (
            ending.name if ending else "no phase left" if table.players else "no player left"
        )
        if self.program.is_watched:
            self._announce(places, scores)

    def _announce(self, places: dict[Player, int], scores: dict[Player, int]) -> None:
        table, lines = self.table, self.program.scoring
        names = listing(player.name for player in table.winners)
        self.host.say(f"{names} {'wins' if len(table.winners) == 1 else 'share the win'}.", None)
        for player in sorted(table.seats, key=places.__getitem__) if lines else ():
            parts = [
                f"{s.name.replace('_', ' ')} {show(table, s.value(table, player), s.kind)}"
                for s in lines
            ]
            score = "out" if player.out else show(table, scores[player], self.program.score_kind)
            parts_shown = f" ({', '.join(parts)})" if len(parts) > 1 and not player.out else ""
            self.host.say(f"  {places[player]}. {player.name}: {score}{parts_shown}", None)

    def scores(self) -> dict[Player, int]:
        table, lines = self.table, self.program.scoring if self.is_set_up else []
        under_way, table.steps, table.depth = (table.steps, table.depth), limits.STEPS_PER_TURN, 0
        try:
            return {
                player: sum(line.value(table, player) for line in lines) for player in table.seats
            }
        finally:
            table.steps, table.depth = under_way

    def result(self) -> Result:
        try:
            scores = {player.name: score for player, score in self.scores().items()}
        except CAUSED_BY_RULES:  # scoring need only make sense at the end, where it has worked
            scores = {player.name: 0 for player in self.table.seats}
        winners = [player.name for player in self.table.winners] if self.ending else []
        status = "finished" if self.ending else "unfinished"
        return Result(
            status, winners, scores, self.table.turn - 1, self.seed, self.places, self.ending
        )
