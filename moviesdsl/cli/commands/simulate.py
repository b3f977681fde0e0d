"""`movies simulate`, `movies compare` and `movies sweep`."""

from __future__ import annotations

import re
from collections.abc import Sized
from itertools import product
from math import prod
from pathlib import Path
from typing import Annotated, Literal

import typer

from moviesdsl.cli import options
from moviesdsl.common import limits
from moviesdsl.common.amounts import DOLLARS, Currency, read_range
from moviesdsl.common.kinds import PERCENTAGE
from moviesdsl.common.options import Jobs, MaxTurns, Option, Players, Seed, one_of, whole_number

_GAMES = 1_000
_MOST_VALUES = 100

Games = Annotated[
    int,
    Option(metavar="N", read=whole_number(1, 10**12), help="How many games of each ruleset."),
]
Track = Annotated[
    list[str] | None,
    typer.Option(
        metavar="EXPR", help="Also measure this at the end of each game. Can be repeated."
    ),
]
Csv = Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row for each game.")]
Excel = Annotated[
    bool, typer.Option("--excel", help="Mark the --csv file as UTF-8, so that Excel reads accents.")
]
Plot = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Draw charts, as .png, .svg or .pdf.")
]
Html = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Write the report as one web page, to send to the group."),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")
]
Engine = Annotated[
    Literal["native", "python"],
    Option(
        metavar="native|python",
        read=one_of("native", "python"),
        help="What plays the games. Both give the same ones, and python is far slower.",
    ),
]
Adapt = Annotated[
    bool, typer.Option("--adapt", help="Have the bots learn each ruleset before they play it.")
]
LearnGames = Annotated[
    int | None,
    Option(
        metavar="N",
        read=whole_number(1, 10**12),
        help="How many games --adapt learns from. If left out, about two minutes' worth.",
    ),
]


def run(
    rules: options.RulesArgument,
    stacked: options.With = None,
    settings: options.Set = None,
    games: Games = _GAMES,
    players: Players = None,
    seed: Seed = None,
    jobs: Jobs = None,
    max_turns: MaxTurns = limits.TURNS,
    track: Track = None,
    csv: Csv = None,
    excel: Excel = False,
    plot: Plot = None,
    html: Html = None,
    scheduler: Scheduler = None,
    engine: Engine = "native",
    adapt: Adapt = False,
    learn_games: LearnGames = None,
    as_json: options.Json = False,
) -> None:
    """Play many games, and report who wins and how long they run.

    Example: movies simulate official --with jackpot --games 2000
    """
    from moviesdsl.cli.run_study import Entrant, Request, study

    request = Request(
        games,
        players,
        seed,
        jobs,
        max_turns,
        track,
        csv,
        excel,
        plot,
        html,
        scheduler,
        engine,
        adapt,
        learn_games,
        as_json,
    )
    study([Entrant(rules, rules, stacked or [], settings or [])], request, is_comparison=False)


def compare(
    rules: Annotated[
        list[str],
        typer.Argument(
            metavar="RULES RULES...",
            help="The first is what the others are compared with.",
            autocompletion=options.complete_rules,
        ),
    ],
    stacked: options.With = None,
    settings: options.Set = None,
    games: Games = _GAMES,
    players: Players = None,
    seed: Seed = None,
    jobs: Jobs = None,
    max_turns: MaxTurns = limits.TURNS,
    track: Track = None,
    csv: Csv = None,
    excel: Excel = False,
    plot: Plot = None,
    html: Html = None,
    scheduler: Scheduler = None,
    engine: Engine = "native",
    adapt: Adapt = False,
    learn_games: LearnGames = None,
    as_json: options.Json = False,
) -> None:
    """Find out what a variant changes, by playing each ruleset on the same seeds.

    Example: movies compare official jackpot
    """
    from moviesdsl.cli.run_study import Entrant, Request, study

    if len(rules) < 2:
        raise typer.BadParameter(
            "Name two or more rulesets, as in `movies compare official jackpot`.",
            param_hint="RULES",
        )
    request = Request(
        games,
        players,
        seed,
        jobs,
        max_turns,
        track,
        csv,
        excel,
        plot,
        html,
        scheduler,
        engine,
        adapt,
        learn_games,
        as_json,
    )
    study([Entrant(name, name, stacked or [], settings or []) for name in rules], request)


def sweep(
    rules: options.RulesArgument,
    vary: Annotated[
        list[str],
        typer.Option(
            metavar="NAME=VALUES",
            help="The values to try: NAME=A,B,C or NAME=FROM:TO:STEP, with no thousands commas. "
            "Give it twice for a grid.",
        ),
    ],
    stacked: options.With = None,
    settings: options.Set = None,
    games: Games = _GAMES,
    players: Players = None,
    seed: Seed = None,
    jobs: Jobs = None,
    max_turns: MaxTurns = limits.TURNS,
    track: Track = None,
    csv: Csv = None,
    excel: Excel = False,
    plot: Plot = None,
    html: Html = None,
    scheduler: Scheduler = None,
    engine: Engine = "native",
    adapt: Adapt = False,
    learn_games: LearnGames = None,
    as_json: options.Json = False,
) -> None:
    """Try a range of values for a setting, each on the same seeds.

    Example: movies sweep official --vary card_price=10k:40k:10k
    """
    from moviesdsl.cli.run_study import Entrant, Request, check_request, study

    request = Request(
        games,
        players,
        seed,
        jobs,
        max_turns,
        track,
        csv,
        excel,
        plot,
        html,
        scheduler,
        engine,
        adapt,
        learn_games,
        as_json,
    )
    check_request(request)
    base = Entrant(rules, rules, stacked or [], settings or [])
    sides = _sides(vary, base.load().ruleset.currency)
    entrants = [base._replace(label=" ".join(cell), varied=cell) for cell in product(*sides)]
    if len(sides) == 1:
        study(entrants, request)
    else:
        from moviesdsl.cli.run_grid import run_grid

        run_grid(entrants, len(sides[1]), request)


def _sides(vary: list[str], currency: Currency) -> list[list[str]]:
    if len(vary) > 2:
        raise _wrong("Vary one or two things at a time, and fix the others with --set.")
    sides = [_varied(each, currency) for each in vary]
    if len(vary) > len(names := {side[0].partition("=")[0] for side in sides}):
        raise _wrong(f"`{names.pop()}` is varied twice. Put all of its values in one --vary.")
    if (cells := prod(map(len, sides))) > _MOST_VALUES:
        raise _wrong(f"That is {cells:,} pairs of values, and the limit is {_MOST_VALUES}.")
    return sides


def _varied(vary: str, currency: Currency) -> list[str]:
    """A NAME=VALUE for each value."""
    name, equals, written = (part.strip() for part in vary.partition("="))
    if not (name and equals and written):
        raise _wrong(
            "Give a name and its values, like card_price=10k,20k or card_price=10k:40k:5k."
        )
    is_range = ":" in written and not re.search(r"[{(]", written)
    values = _range(written, currency) if is_range else _listed(written, currency)
    return [f"{name}={value}" for value in values]


def _check_count(values: Sized) -> None:
    if len(values) > _MOST_VALUES:
        raise _wrong(f"That is {len(values):,} values, and the limit is {_MOST_VALUES}.")


def _split_outside_brackets(written: str) -> list[str]:
    """At its commas, but for those within a list, a map or a record."""
    values, depth = list[str](), 0
    for part in written.split(","):
        if depth > 0:
            values[-1] += f",{part}"
        else:
            values.append(part)
        depth += sum(map(part.count, "[{(")) - sum(map(part.count, "]})"))
    return [each.strip() for each in (written.split(",") if depth else values)]


def _listed(written: str, currency: Currency) -> list[str]:
    _check_count(values := _split_outside_brackets(written))
    for value in values:
        if not value:
            raise _wrong(f"`{written}` has an empty value. Put one between each two commas.")
        if re.fullmatch(rf"(00|0\d{{2,}})\s?{currency.unit_pattern}?", value.lower()):
            raise _wrong("Commas separate the values here, so write 10000 or 10k, not 10,000.")
    return values


def _range(written: str, currency: Currency) -> list[str]:
    whole, kind = read_range(written, currency)
    if len(whole) != 3 or ("," in written and currency == DOLLARS and kind != PERCENTAGE):
        example = (
            "percentages, like 1%:10%:1%" if "%" in written else "whole numbers, like 10k:40k:5k"
        )
        raise _wrong(f"`{written}` is not FROM:TO:STEP. Use {example}.")
    start, end, step = whole
    if not step:
        raise _wrong("A step of 0 would never get anywhere.")
    values = range(start, end + (1 if step > 0 else -1), step)
    if not values:
        steps, last = (DOLLARS.figure(each, kind) for each in (step, end))
        raise _wrong(f"The range `{written}` is empty: steps of {steps} lead away from {last}.")
    _check_count(values)
    return [DOLLARS.figure(value, kind) for value in values]


def _wrong(message: str) -> typer.BadParameter:
    return typer.BadParameter(message, param_hint="--vary")
