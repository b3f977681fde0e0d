"""`movies play` and `movies resume`."""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from moviesdsl.cli import options
from moviesdsl.cli.output import complain, is_terminal, show, show_json, tell
from moviesdsl.common import limits
from moviesdsl.common.diagnostics import Mistake, listing, mistake
from moviesdsl.common.options import MaxTurns, Option, Players, Seed, one_of, seconds
from moviesdsl.common.shell import command
from moviesdsl.players.seats import read_seats

if TYPE_CHECKING:
    from moviesdsl.cli.terminal.front import Front
    from moviesdsl.common.wording import Wording
    from moviesdsl.engine.loader import Rules
    from moviesdsl.play.logs.log import Log
    from moviesdsl.play.logs.log_file import LogFile
    from moviesdsl.players.seats import Seat

PACE = 0.7

LogPath = Annotated[Path | None, typer.Option("--log", metavar="FILE", help="Save the game here.")]
BotTimeout = Annotated[
    float,
    Option(
        metavar="SECONDS",
        read=seconds(0.01, 86_400),
        help="How long an exec: seat may take to reply.",
    ),
]


Dice = Annotated[
    str | None,
    Option(
        metavar="ask|seed",
        read=one_of("ask", "seed"),
        help="With `ask`, you type what real dice and cards show.",
    ),
]
Pace = Annotated[
    float,
    Option(
        metavar="SECONDS",
        read=seconds(0, 60),
        help="How long each line of a bot's turn is left to be read.",
    ),
]


@dataclass
class _Manner:
    max_turns: int
    bot_timeout: float
    pace: float
    as_json: bool
    quiet: bool
    is_seed_known: bool = False
    comes_from: Path | None = None  # the log that is being resumed


def run(
    rules: Annotated[
        str | None,
        typer.Argument(
            metavar="[RULES]", help=options.RULES_HELP, autocompletion=options.complete_rules
        ),
    ] = None,
    players: Players = None,
    seed: Seed = None,
    stacked: options.With = None,
    settings: options.Set = None,
    log_file: LogPath = None,
    max_turns: MaxTurns = limits.TURNS,
    dice: Dice = None,
    pace: Pace = PACE,
    bot_timeout: BotTimeout = limits.REPLY_SECONDS,
    as_json: options.Json = False,
    quiet: options.Quiet = False,
) -> None:
    """Play one game.

    Example: movies play official --players Ann,Bo,bot --with jackpot
    """
    from random import SystemRandom

    from moviesdsl.play.session.session import SEEDS, new_log

    if rules is None:
        rules, *chosen = _choose_rules()
        stacked = [*chosen, *(stacked or [])]
    loaded = options.load_rules(rules, stacked, settings)
    seats = read_seats(players, loaded.ruleset, _is_at_terminal())
    manner = _Manner(max_turns, bot_timeout, pace, as_json, quiet, seed is not None)
    seed = SystemRandom().randrange(SEEDS) if seed is None else seed
    with holding(log_file) as file:
        _play(loaded, new_log(loaded, seats, seed, dice == "ask"), file, manner)


@contextlib.contextmanager
def holding(path: Path | None) -> Iterator[LogFile | None]:
    from moviesdsl.play.logs.log_file import LogFile

    with contextlib.closing(LogFile(path)) if path else contextlib.nullcontext() as file:
        yield file


def _is_at_terminal() -> bool:
    return is_terminal(sys.stdin) and is_terminal(sys.stdout)


def _choose_rules() -> list[str]:
    from moviesdsl.cli.menu import choose_rules

    try:
        if _is_at_terminal():
            return choose_rules()
    except EOFError:
        pass
    raise typer.BadParameter(
        "Say which to play, such as `official`. `movies list` shows them all.", param_hint="RULES"
    )


def resume(
    saved: Annotated[
        Path | None, typer.Argument(metavar="[LOG]", help="By default, the last unfinished game.")
    ] = None,
    players: Players = None,
    mended: Annotated[
        str | None,
        typer.Option(
            "--rules",
            metavar="RULES",
            help="Carry on under these rules, if the game so far fits them.",
            autocompletion=options.complete_rules,
        ),
    ] = None,
    stacked: options.With = None,
    settings: options.Set = None,
    log_file: LogPath = None,
    max_turns: MaxTurns = limits.TURNS,
    dice: Dice = None,
    pace: Pace = PACE,
    bot_timeout: BotTimeout = limits.REPLY_SECONDS,
    as_json: options.Json = False,
    quiet: options.Quiet = False,
) -> None:
    """Carry on a game as if it had never stopped.

    Example: movies resume game.json --players Bo=bot
    """
    from moviesdsl.play.logs.saving import last_unfinished

    path = saved or last_unfinished()
    with holding(log_file or path) as file:  # before it is read, so that it cannot go stale
        rules, log = reopened(path, mended, stacked, settings)
        words = rules.ruleset.wording
        if saved is None:
            tell(words("Resuming {file}", file=path))
        if not log.stopped and not log_file:
            tell(words("This game is already over."))
        seats = seats_again(log, rules, players)
        log = replace(log, seats=seats, dice="ask" * ((dice or log.dice) == "ask"))
        turns = turns_to_allow(log, max_turns)
        target = file if log_file or log.stopped else None
        manner = _Manner(turns, bot_timeout, pace, as_json, quiet, comes_from=path)
        _play(rules, log, target, manner)


def stale_note(path: Path, words: Wording, *again: str) -> str:
    """Says where this log's game was carried on, if it was. `again` is the command that resumes."""
    from moviesdsl.play.logs.saving import sequels

    if (sequel := sequels().of(path)) is None:
        return ""
    return words(
        "This is an old copy: the game was carried on in {file}. To go on from there: {command}",
        file=sequel,
        command=command("movies", *again, sequel),
    )


def turns_to_allow(log: Log, max_turns: int) -> int:
    from moviesdsl.play.logs.log import MID_TURN

    return max(max_turns, int(log.result["turns"]) + (log.stopped == MID_TURN))


def reopened(
    path: Path, mended: str | None, stacked: list[str] | None, settings: list[str] | None
) -> tuple[Rules, Log]:
    from moviesdsl.play.logs.journal import read_saved
    from moviesdsl.play.logs.replay import check_fits, replay

    log = read_saved(path)
    if log.stopped and (mended or stacked or settings):
        rules = options.rules_instead(log, mended, stacked or [], options.read_settings(settings))
        log = replace(log, files=rules.files, settings=rules.settings)
        check_fits(log)
        return rules, log
    rules = log.rules()
    try:
        replay(log, rules=rules)
    except Mistake as fault:
        if any(each.span and each.span.source is log.source for each in fault.diagnostics):
            raise
        complain(fault)
        tell(_after_a_fault(path))
        raise typer.Exit(1) from None
    return rules, log


def seats_again(log: Log, rules: Rules, players: str | None) -> list[Seat]:
    from moviesdsl.players.seats import EXEC, Seat, WrongSeats, change_hands, kinds_for, write_seats

    if not log.stopped:
        return log.seats
    # Opening a log never starts a program, so such a seat is empty until it is named again.
    seats = [Seat(s.name, s.kind if s.kind in kinds_for(rules.ruleset) else "") for s in log.seats]
    try:
        seats = change_hands(seats, players, rules.ruleset) if players else seats
    except WrongSeats as wrong:
        raise typer.BadParameter(str(wrong), param_hint="--players") from None
    if empty := [seat.name for seat in seats if not seat.kind]:
        as_bots, as_programs = (
            command("--players", write_seats([Seat(name, kind) for name in empty]))
            for kind in ("bot", f"{EXEC}COMMAND")
        )
        raise mistake(
            None,
            f"I need to be told who plays {listing(empty)}: "
            "a log cannot start a program by itself.",
            f"Add `{as_bots}`, or `{as_programs}`.",
        )
    return seats


def _front(log: Log, manner: _Manner) -> Front:
    people = [seat.name for seat in log.seats if seat.kind == "human"]
    if people and _is_at_terminal() and not manner.as_json and os.environ.get("TERM") != "dumb":
        from moviesdsl.cli.terminal.screen import Screen

        return Screen(people, manner.pace)
    from moviesdsl.cli.terminal.plain_lines import PlainLines

    return PlainLines(people, not (manner.as_json or manner.quiet))


def _play(rules: Rules, log: Log, file: LogFile | None, manner: _Manner) -> None:
    from moviesdsl.cli.terminal.run_game import run_game
    from moviesdsl.play.logs.saving import check_may_overwrite
    from moviesdsl.play.session.autosave import Autosave
    from moviesdsl.play.session.secrets import result_seen
    from moviesdsl.web import saved_seats

    words = rules.ruleset.wording
    if file:
        check_may_overwrite(file.path)
    front, autosave = _front(log, manner), Autosave(file, log, rules.ruleset.title, complain)
    if manner.comes_from and log.stopped:
        autosave.carry_on_from(manner.comes_from)
    stale = stale_note(manner.comes_from, words, "resume") if manner.comes_from else ""
    if stale:
        front.notice(stale)
    for line in options.reminders(rules) if _is_at_terminal() and front.people else ():
        front.notice(line)
    ahead = saved_seats.read(manner.comes_from, log.seed).ahead if manner.comes_from else []
    sealed = [each for each in ahead if each.answer is not None]
    outcome = run_game(rules, log, front, autosave, manner.max_turns, manner.bot_timeout, sealed)
    result, fault, people = outcome.log.result, outcome.fault, outcome.session.people
    if fault:
        complain(fault)
    if result and result["status"] != "finished" and people:  # they may carry on
        seen = result_seen(outcome.session.game, people[0] if len(people) == 1 else None)
        result = result | {
            "scores": seen["scores"],
            "seed": log.seed if manner.is_seed_known else None,
        }
    if result:
        show_json(result) if manner.as_json else show(closing_line(words, result, manner.quiet))
    is_rule_fault = fault is not None and fault.diagnostics[0].span is not None
    saved_at = autosave.file.path if autosave.file and autosave.is_saved else None
    if saved_at and is_rule_fault:
        tell(_after_a_fault(saved_at))
    elif saved_at and (result["status"] != "finished" or autosave.file is not file):
        is_over = result["status"] == "finished"
        tell(
            words(
                "The game is saved. To see it again:"
                if is_over
                else "The game is saved. To carry on:"
            )
        )
        tell(f"  {command('movies', 'replay' if is_over else 'resume', saved_at)}")
    raise typer.Exit(130 if outcome.was_interrupted else 1 if fault or autosave.has_failed else 0)


def _after_a_fault(path: Path) -> str:
    return (
        "The game is saved, with the rules as they were. Mend them, then name them to carry on:\n"
        f"  {command('movies', 'resume', path, '--rules', 'RULES')}"
    )


def closing_line(
    words: Wording, result: dict[str, Any], says_who_won: bool = False, says_seed: bool = True
) -> str:
    is_over, turns = result["status"] == "finished", f"{result['turns']:,}"
    if turns == "1":
        line = words("Finished after 1 turn." if is_over else "Unfinished after 1 turn.")
    elif is_over:
        line = words("Finished after {count} turns.", count=turns)
    else:
        line = words("Unfinished after {count} turns.", count=turns)
    if says_who_won and result["winners"]:
        line += " " + words("Won by {players}.", players=words.listing(result["winners"]))
    if says_seed and result["seed"] is not None:
        line += " " + words("Seed {seed}.", seed=result["seed"])
    return line
