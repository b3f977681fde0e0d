"""Plays a log again from its own entries, and checks that it comes out as it says."""

from __future__ import annotations

from dataclasses import dataclass, replace

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import Mistake, plural
from moviesdsl.engine.loader import Rules
from moviesdsl.engine.machine.game import Chance, Game, Host, Result, Stopped
from moviesdsl.play.logs.log import BETWEEN_TURNS, MID_TURN, Log, entry_text
from moviesdsl.play.logs.recorder import Recorder


class Onlooker(Host):
    """Adds nothing to a game: when the log runs out, the game stops."""

    def chance(self, chance: Chance) -> int:
        raise Stopped

    def clock(self, simulated: int) -> int:
        raise Stopped


@dataclass
class Replay:
    game: Game
    result: Result
    recorder: Recorder

    @property
    def note(self) -> str:
        places = sorted(set(self.recorder.reworded))
        if not places:
            return ""
        return (
            f"The narration differs from the log's in {plural(len(places), 'place')}, "
            f"first at entry {places[0] + 1}."
        )


def follow(log: Log, rules: Rules, onlooker: Host, max_turns: int) -> Replay:
    recorder = Recorder(log, onlooker, rules=rules)
    game = Game(rules.program(), [seat.name for seat in log.seats], log.seed, recorder)
    return Replay(game, game.play(max_turns), recorder)


def replay(
    log: Log, onlooker: Host | None = None, until: int | None = None, rules: Rules | None = None
) -> Replay:
    """`until` stops after that turn, and leaves the rest unchecked."""
    # One turn more than it claims, so that a wrong claim shows as a wrong result.
    turns = min(max(0, log.result["turns"]), max(limits.TURNS, len(log.entries))) + (
        log.stopped != BETWEEN_TURNS
    )
    is_partial = until is not None and until < turns
    replayed = follow(
        log,
        rules or log.rules(),
        onlooker or Onlooker(),
        until if until is not None and is_partial else turns,
    )
    if is_partial and replayed.game.is_at_turn_limit and not replayed.game.ending:
        return replayed
    found = replayed.result.as_json()
    if found["status"] == "finished" or found["turns"] == log.result["turns"]:
        replayed.recorder.check_all_followed()
    for key, value in found.items():
        if log.result[key] != value:
            claimed = entry_text(log.result[key])[:200]
            message = (
                "The result does not follow from the "
                f"{plural(len(log.entries), 'entry', 'entries')}: "
            )
            raise log.wrong(
                f"{message}they give {key} {entry_text(value)}, not {claimed}.", "result"
            )
    return replayed


def check_fits(log: Log) -> None:
    """For a log whose rules have been changed: every entry must still be one that they ask for."""
    try:
        follow(log, log.rules(), Onlooker(), log.result["turns"] + 1).recorder.check_all_followed()
    except Mistake as misfit:
        first = misfit.diagnostics[0]
        if not (first.span and first.span.source is log.source):
            raise
        cure = (
            "Under these rules the game would have gone differently. "
            "`movies replay --rules` shows how."
        )
        raise Mistake(replace(first, cure=cure)) from None


def settled(log: Log, rules: Rules) -> Log:
    """A log that was broken off at any instant, run on to the next point at which it can stop."""
    replayed = follow(log, rules, Onlooker(), log.result["turns"] + 1)
    stopped = BETWEEN_TURNS if replayed.result.turns > log.result["turns"] else MID_TURN
    return replace(
        log,
        entries=replayed.recorder.entries,
        result=replayed.result.as_json(),
        stopped="" if replayed.game.ending else stopped,
    )
