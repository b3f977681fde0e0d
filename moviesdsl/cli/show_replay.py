"""Shows one log being replayed, under its own rules or under others."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import ndiff
from pathlib import Path
from typing import Any

from moviesdsl.cli.commands.play import closing_line
from moviesdsl.cli.options import rules_instead
from moviesdsl.cli.output import show, tell
from moviesdsl.common.diagnostics import did_you_mean, listing, mistake
from moviesdsl.common.wording import AS_USUAL, Wording
from moviesdsl.engine.answers.format_answer import say
from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.engine.answers.views import UNSEEN, view
from moviesdsl.engine.loader import Rules, Setting
from moviesdsl.engine.machine.asking import PASS, Asked
from moviesdsl.engine.machine.faults import explaining
from moviesdsl.engine.machine.game import Chance, Game, Result
from moviesdsl.engine.machine.state import Player
from moviesdsl.play.logs.journal import read_saved
from moviesdsl.play.logs.log import BETWEEN_TURNS, Log
from moviesdsl.play.logs.replay import Onlooker, replay
from moviesdsl.play.logs.what_if import WhatIf, is_told_alike, what_if
from moviesdsl.play.logs.why import Receipts
from moviesdsl.play.session.secrets import is_in_the_dark, result_seen

_MOST_DIFFERENCES = 8


@dataclass
class _Narration(Onlooker):
    lines: list[tuple[str, Sequence[Player] | None]] = field(default_factory=list)

    def say(self, text: str, audience: Sequence[Player] | None) -> None:
        self.lines.append((text, audience))


@dataclass
class Viewing(Onlooker):
    seat: str | None
    until: int | None
    other: str | None
    stacked: list[str]
    settings: list[Setting]
    query: str | None
    is_spoken: bool = False
    has_transcript: bool = True
    words: Wording = AS_USUAL  # JSON, and a list of several logs, keep the usual ones

    def say(self, text: str, audience: Sequence[Player] | None) -> None:
        is_heard = audience is None or any(player.name == self.seat for player in audience)
        if self.is_spoken and self.has_transcript and is_heard:
            private = self.words("(to {players}) {message}", players=self.seat, message=text)
            show(text if audience is None else private)

    def overheard(self, what: Asked | Chance, outcome: Any) -> None:
        if isinstance(what, Asked) and what.is_sealed and outcome is not PASS:
            name, answer = self.words.identifier(what.question.name), say(what, outcome)
            line = self.words("You answer {question}: {answer}", question=name, answer=answer)
            self.say(line, [what.player])

    def of(self, path: Path) -> dict[str, Any]:
        """The result as JSON, with the table and the first difference if they were asked for."""
        log = read_saved(path)
        rules = log.rules()
        names = [seat.name for seat in log.seats] + rules.ruleset.seating.house
        if self.seat is not None and self.seat not in names:
            cure = did_you_mean(self.seat, names, f"Its seats are {listing(names)}.")
            raise mistake(None, f"There is no seat called {self.seat} in {path}.", cure)
        self.words = rules.ruleset.wording if self.is_spoken else AS_USUAL
        if self.other or self.stacked or self.settings:
            other = rules_instead(log, self.other, self.stacked, self.settings)
            self.words, told = other.ruleset.wording if self.is_spoken else AS_USUAL, _Narration()
            outcome = what_if(log, other, told, self.until, rules, self.words)
            if not (outcome.difference or is_told_alike(rules, other)):  # only the telling is new
                for line in told.lines:
                    self.say(*line)
            report = self._report_what_if(outcome)
            if self.until is not None and self._would_tell(outcome):
                return report | {"view": None}
            return report | self._table(outcome.game)
        replayed = replay(log, self, self.until, rules)
        if replayed.note:
            tell(f"note: {path}: {replayed.note}")
        report = self._result(replayed.game) | self._table(replayed.game)
        if self.is_spoken:
            show(closing_line(self.words, report, not self.has_transcript))
        return report | self._why(rules, log, replayed.result)

    def _result(self, game: Game, was_played: bool = True) -> dict[str, Any]:
        if self.seat is None:
            return game.result().as_json()
        return result_seen(game, self.seat, was_played)

    def _why(self, rules: Rules, log: Log, result: Result) -> dict[str, Any]:
        if self.query is None:
            return {}
        is_whole = self.until is None or self.until > result.turns
        turns = result.turns + (is_whole and log.stopped != BETWEEN_TURNS)
        try:
            lines = Receipts(rules, log, turns).explainer(self.seat, self.words)(self.query)
        except Illegal as unclear:
            raise mistake(None, str(unclear)) from None
        if self.is_spoken:
            show("\n".join(lines))
        return {"why": lines}

    def _table(self, game: Game) -> dict[str, Any]:
        if self.until is None:
            return {}
        viewer = next((player for player in game.table.seats if player.name == self.seat), None)
        if self.is_spoken:
            from moviesdsl.cli.draw_table import show_table

            show_table(game.table, viewer)
        with explaining(game.program):
            return {"view": view(game.table, viewer)}

    def _would_tell(self, outcome: WhatIf) -> bool:
        """A game that goes another way may turn up what is still a secret in the real one."""
        seat = self.seat
        return bool(seat and outcome.difference and is_in_the_dark(outcome.as_played, seat))

    def _report_what_if(self, outcome: WhatIf) -> dict[str, Any]:
        found, words = outcome.difference, self.words
        # What differed is read off the whole table, secrets and all.
        what = [] if found is None or self.seat else found.what
        now, then, because = (
            outcome.result.as_json(),
            outcome.original.as_json(),
            outcome.stopped_because,
        )
        if self.seat:
            then = self._result(outcome.as_played)
            now = self._result(outcome.game, was_played=found is None)
            if self._would_tell(outcome):
                now |= {"scores": dict.fromkeys(now["scores"]), "winners": None}
            because = because and words("It can be followed no further.")
        report = now | {
            "difference": found and {"turn": found.turn, "what": what},
            "stopped_because": because or None,
            "original": then,
        }
        if not self.is_spoken:
            return report
        show(self.summary(report), "bold")
        if found:
            for line in what[:_MOST_DIFFERENCES]:
                show(f"  {line}")
            if len(what) > _MOST_DIFFERENCES:
                show("  " + words("... and {count} more.", count=len(what) - _MOST_DIFFERENCES))
            is_told = self.has_transcript and not self._would_tell(outcome)
            sides = {"-": (words("then"), "red"), "+": (words("now"), "green")}
            width = max(len(label) for label, _ in sides.values())
            for line in ndiff(found.was_said[:200], found.is_said[:200]) if is_told else ():
                if line[0] != "?":
                    label, colour = sides.get(line[0], ("", ""))
                    show(f"  {label:>{width}} | {line[2:]}", colour)
        currency, kind = outcome.game.program.currency, outcome.game.program.score_kind
        if outcome.stopped_because:
            why = "" if self.seat else f" {outcome.stopped_because}"
            turn = outcome.game.table.turn - outcome.game.is_at_turn_limit
            show(words("It can be followed as far as turn {turn}.", turn=turn) + why)
        labels = words("Under these rules:"), words("As it was played:")
        for label, result in zip(labels, (now, then), strict=True):
            scores = ", ".join(
                f"{name} {UNSEEN if score is None else currency.figure(score, kind)}"
                for name, score in result["scores"].items()
            )
            is_told = result["winners"] or not self.seat
            scores = " " + words("Scores: {scores}.", scores=scores) if is_told else ""
            label = label.ljust(max(map(len, labels)))
            show(f"{label} {closing_line(words, result, True, False)}{scores}")
        return report

    def summary(self, report: dict[str, Any]) -> str:
        if "difference" not in report:
            return closing_line(self.words, report, says_who_won=True, says_seed=False)
        if report["difference"] is None:
            return self.words("The game goes the same way.")
        if turn := report["difference"]["turn"]:
            return self.words("The game first goes differently in turn {turn}.", turn=turn)
        return self.words("The game first goes differently in the set-up.")
