"""Answers `why`. The game is played again with receipts on, so until then they cost nothing."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from threading import Lock
from typing import Any

from moviesdsl.common.diagnostics import closest
from moviesdsl.common.kinds import MONEY, NUMBER, PLAYER, SPACE, Kind
from moviesdsl.common.wording import Wording, as_keyed
from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.engine.answers.parse_answer import read_thing
from moviesdsl.engine.answers.views import shown_to
from moviesdsl.engine.core.form import Function
from moviesdsl.engine.core.layout import ONLOOKER
from moviesdsl.engine.core.module import Subject
from moviesdsl.engine.loader import Rules
from moviesdsl.engine.machine.asking import Asked
from moviesdsl.engine.machine.faults import Fault, Unseen
from moviesdsl.engine.machine.format_value import show
from moviesdsl.engine.machine.game import Game
from moviesdsl.engine.machine.receipts import Receipt, lines_of
from moviesdsl.engine.machine.snapshots import Snapshot
from moviesdsl.engine.machine.state import Player
from moviesdsl.play.logs.log import Log
from moviesdsl.play.logs.recorder import Recorder
from moviesdsl.play.logs.replay import Onlooker

_LONGEST_NAME = 6  # words


class LookFurtherBack(Exception):
    """The answer may lie in turns before those that were played again."""


class _Waiting(Onlooker):
    asked: Asked | None = None

    def answer(self, asked: Asked) -> Any:
        self.asked = asked
        return super().answer(asked)


class Receipts:
    """A game played again with receipts on. It answers any number of `why`s, one at a time."""

    def __init__(
        self, rules: Rules, log: Log, max_turns: int, start: Snapshot | None = None
    ) -> None:
        """With a `start`, the log has only the entries from there on."""
        self._waiting, names = _Waiting(), [each.name for each in log.seats]
        recorder, program = (
            Recorder(replace(log, files=[]), self._waiting),
            rules.program(has_receipts=True),
        )
        self._game = (
            start.resume(Game, program, recorder)
            if start
            else Game(program, names, log.seed, recorder)
        )
        self._is_whole = start is None
        self._game.play(max_turns)
        self._lock = Lock()

    def explainer(
        self, seat: str | None, words: Wording, with_secrets: bool = True
    ) -> Callable[[str], list[str]]:
        """Gives a function that explains `rent B2`, or else the last price, or raises Illegal."""
        game, table = self._game, self._game.table
        viewer = table.player_called(seat)
        eyes = viewer.bit if viewer and with_secrets else ONLOOKER

        def explain(query: str) -> list[str]:
            with self._lock:
                before, latest = dict(vars(table)), dict(game.ledger.latest)
                try:
                    return _Explainer(
                        game, viewer, eyes, self._waiting.asked, words, self._is_whole
                    ).explain(query)
                finally:  # so that no one's `why` changes the next
                    vars(table).clear()
                    vars(table).update(before)
                    game.ledger.latest = latest

        return explain


class LatestReceipts:
    """Keeps those of one position, so that the game is played again only when it has moved on."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._position: object = None
        self._kept: dict[int, Receipts] = {}

    def at(self, position: object, turns: int, make: Callable[[int], Receipts]) -> Receipts:
        """Gives those of so many turns before it."""
        with self._lock:
            if self._position != position:
                self._position, self._kept = position, {}
            if turns not in self._kept:
                self._kept[turns] = make(turns)
            return self._kept[turns]


class _Explainer:
    def __init__(
        self,
        game: Game,
        viewer: Player | None,
        eyes: int,
        asked: Asked | None,
        words: Wording,
        is_whole: bool,
    ) -> None:
        self.words, self._is_whole = words, is_whole
        self.eyes = eyes  # as a set of seats
        self.game, self.table, self.viewer = game, game.table, viewer
        self.asked = asked if asked and asked.player is viewer else None

    def _show(self, value: Any, kind: Kind) -> str:
        """Shows a value as this seat may see it, since a record's `shown as` may read a secret."""
        viewer = self.viewer if self.eyes != ONLOOKER else None
        return self.words("none") if value is None else shown_to(self.table, viewer, value, kind)

    def _lines(self, receipt: Receipt) -> list[str]:
        return lines_of(self._show, self.game.program.currency, self.words, receipt)

    def explain(self, query: str) -> list[str]:
        try:
            return self._explain(query)
        except Fault:
            raise Illegal(self.words("That cannot be worked out as things stand.")) from None

    def _explain(self, query: str) -> list[str]:
        words, parts = self.words, re.findall(r"[^\s(),]+", query)
        if not parts:
            return self._last()
        formulas, own = self.game.program.formulas, self.game.program.wording
        subjects = {name: subject.name for name, (subject, _) in formulas.items()}
        subjects.setdefault("score", "score")
        known = {"_".join(as_keyed(own.name(spelt))): name for name, spelt in subjects.items()}
        known |= {name: name for name in subjects}
        for length in range(min(len(parts), _LONGEST_NAME), 0, -1):
            name, rest = known.get("_".join(as_keyed(" ".join(parts[:length])))), parts[length:]
            if name in formulas:
                return self._named(name, rest)
            if name:
                subject = Subject("score", "", self.game.program.score_kind, [("player", PLAYER)])
                return self._scores(self._arguments(subject, rest))
        shown = [words.identifier(spelt).lower() for spelt in subjects.values()]
        cure = (
            words("Did you mean `{name}`?", name=near)
            if (near := closest(parts[0], shown))
            else words(
                "Name a cost, a value or `{score}`, as in `{example}`.",
                score=words("score"),
                example=self._example,
            )
        )
        refusal = words("There is no cost or value called `{typed}`.", typed=parts[0][:40])
        raise Illegal(f"{refusal} {cure}")

    @property
    def _example(self) -> str:
        return f"{self.words('why')} {self.words('score')}"

    def _kept(self) -> list[Receipt]:
        """Lists the receipts that this seat may see, the latest first."""
        return [r for r in reversed(self.game.ledger.latest.values()) if r.seen_by & self.eyes]

    def _last(self) -> list[str]:
        if self.game.ending:
            return self._scores(self.table.seats)
        earlier = self._kept()
        self.game.ledger.latest.clear()
        self.table.led_by = None  # the seat is shown its prompt, whatever led to it
        if (
            self.asked
            and self.asked.prompt
            and (quoted := [r for r in self._kept() if r.subject.sort == "cost"])
        ):
            return [line for receipt in reversed(quoted) for line in self._lines(receipt)]
        for receipt in earlier:
            subject = receipt.subject
            if subject.sort == "cost" or (subject.kind.is_number and len(receipt.steps) > 1):
                return self._lines(receipt)
        if not self._is_whole:
            raise LookFurtherBack
        raise Illegal(
            self.words(
                "Nothing has had a price yet. Name a cost or value, or try `{example}`.",
                example=self._example,
            )
        )

    def _named(self, name: str, parts: list[str]) -> list[str]:
        subject, function = self.game.program.formulas[name]
        earlier = next((r for r in self._kept() if r.subject == subject), None)
        if not parts and any(kind != PLAYER for _, kind in subject.parameters):
            if earlier:
                return self._lines(earlier)
            if not self._is_whole:
                raise LookFurtherBack
        return self._lines(self._worked_out(function, *self._arguments(subject, parts)))

    def _worked_out(self, function: Function, *arguments: Any) -> Receipt:
        """Runs a formula up to the first unseen secret, since even failing may give it away."""
        ledger = self.game.ledger
        ledger.open.clear()
        self.table.forget_sources()
        try:
            self.table.call_as(self.viewer if self.eyes != ONLOOKER else None, function, *arguments)
        except Unseen:
            raise Illegal(self.words("That depends on something you have not seen.")) from None
        assert ledger.closed
        return ledger.closed

    def _arguments(self, subject: Subject, parts: list[str]) -> list[Any]:
        """Reads the arguments in any order, each by its kind. The player can be left out."""
        arguments, left, words = [], list(parts), self.words
        for name, kind in subject.parameters:
            found = read_thing(self.table, kind, left)
            if found is None and name == "player":
                found = self.viewer or self.table.current
            if found is None:
                raise Illegal(
                    words(
                        "`{name}` depends on {parts}. Add {wanted}, for `{part}`.",
                        name=words.identifier(subject.name),
                        parts=words.listing(words.identifier(n) for n, _ in subject.parameters),
                        wanted=self._described(kind),
                        part=words.identifier(name),
                    )
                )
            arguments.append(found)
        if left:
            raise Illegal(words("I cannot place `{typed}`.", typed=left[0][:40]))
        return arguments

    def _described(self, kind: Kind) -> str:
        words = self.words
        return {
            PLAYER: words("a player"),
            SPACE: words("a space"),
            NUMBER: words("a number"),
            MONEY: words("an amount of money"),
        }.get(kind, str(kind))

    def _scores(self, players: list[Player]) -> list[str]:
        table, words, program = self.table, self.words, self.game.program
        lines = [line for player in players for line in self._score(player)[0]]
        for team in dict.fromkeys(map(table.team_of, players)) if program.seating.teams else ():
            members = [player for player in table.seats if table.team_of(player) == team]
            totals = [total for each in members if (total := self._score(each)[1]) is not None]
            if len(totals) == len(members) > 1:
                names = words.listing(player.name for player in members)
                score = show(table, sum(totals), program.score_kind)
                lines.append(words("As a team, {players} have {score}", players=names, score=score))
        return lines

    def _score(self, player: Player) -> tuple[list[str], int | None]:
        """Gives the lines of a score, with the total unless part of it is a secret."""
        program, words, lines, total, is_whole = self.game.program, self.words, [], 0, True
        for line in program.scoring:
            try:
                receipt = self._worked_out(line.function, player)
            except Illegal:
                name, is_whole = f"{words.identifier(line.name)}({player.name})", False
                lines.append("  " + words("{name} is still a secret", name=name))
                continue
            total += receipt.value
            lines += [f"  {text}" for text in self._lines(receipt)]
        parts = {"player": player.name, "score": show(self.table, total, program.score_kind)}
        if is_whole:
            return [words("{player}'s score is {score}", **parts), *lines], total
        return [words("{player}'s score is {score}, leaving out secrets", **parts), *lines], None
