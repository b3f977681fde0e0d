"""The options of every experiment that plays many games, for the commands and the API alike."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import listing, mistake
from moviesdsl.common.extras import require_extra
from moviesdsl.common.options import (
    BadOption,
    Jobs,
    MaxTurns,
    Option,
    Seed,
    one_of,
    read_games,
)

GAMES = 1_000
_GAMES = f"How many games of each ruleset. If left out, {GAMES:,}, or a minute's worth of `best`."
_PICTURES = (".png", ".svg", ".pdf")
_BEST_SEAT = re.compile("best|easy|medium|hard")
_NOT_TABLES = (".rules", ".json", ".yaml", ".yml", *_PICTURES)
Plot = Annotated[Path | None, Option("Draw charts, as .png, .svg or .pdf.", "FILE")]
Html = Annotated[
    Path | None, Option("Write the report as one web page, to send to the group.", "FILE")
]


@dataclass(frozen=True)
class StudyOptions:
    """Each field is an option. Whatever would spoil the end of a long run is refused at once."""

    games: Annotated[int | None, Option(_GAMES, "N", read_games)] = None
    players: Annotated[
        str | None, Option("Which bots play, as in bot,Ann=expert; or just how many.", "SEATS")
    ] = None
    seed: Seed = None
    jobs: Jobs = None
    max_turns: MaxTurns = limits.TURNS
    track: Annotated[
        list[str] | None,
        Option("Also measure this at the end of each game. Can be repeated.", "EXPR"),
    ] = None
    csv: Annotated[Path | None, Option("Write a row for each game.", "FILE")] = None
    excel: Annotated[bool, Option("Mark the --csv file as UTF-8, so that Excel reads accents.")] = (
        False
    )
    plot: Plot = None
    html: Html = None
    scheduler: Annotated[str | None, Option("Play on this Dask cluster.", "ADDRESS")] = None
    engine: Annotated[
        Literal["native", "python"],
        Option(
            "What plays the games. Both give the same ones, and python is far slower.",
            "native|python",
            one_of("native", "python"),
        ),
    ] = "native"
    best: Annotated[
        bool, Option("Seat the strongest player everywhere, and say how far to trust its play.")
    ] = False
    adapt: Annotated[bool, Option("Have the bots learn each ruleset before they play it.")] = False
    learn_games: Annotated[
        int | None,
        Option(
            "How many games --adapt or `best` learns from. If left out, under three minutes' "
            "worth.",
            "N",
            read_games,
        ),
    ] = None

    def has_training(self) -> bool:
        return bool(self.adapt or self.best or _BEST_SEAT.search(self.players or ""))

    def __post_init__(self) -> None:
        check_report_files(self.plot, self.html)
        if self.html and self.html == self.csv:
            raise BadOption("--csv names that file too.", "--html")
        if self.csv and self.csv.suffix.lower() in _NOT_TABLES:
            message = f"{self.csv} is the name of another kind of file. End it with .csv."
            raise BadOption(message, "--csv")
        if self.excel and not self.csv:
            raise BadOption("Name the file too, as in --csv games.csv.", "--excel")
        if self.learn_games and not self.has_training():
            raise BadOption("Add --best or --adapt, which it is for.", "--learn-games")
        if self.best and self.adapt:
            raise BadOption("Use one or the other. --best plays better, and is slower.", "--adapt")
        if self.best and self.scheduler:
            raise BadOption("What --best learns stays on this computer. Drop one.", "--scheduler")
        if self.scheduler is not None and not self.scheduler.strip():
            raise BadOption("Give the address that `dask scheduler` prints.", "--scheduler")
        if not all(text.strip() for text in self.track or []):
            raise BadOption("Say what to measure, as in `round`.", "--track")
        if self.scheduler:
            require_extra("distributed", "--scheduler needs Dask", "cluster")
        if self.csv:
            _check_place(self.csv)


def check_report_files(plot: Path | None, html: Path | None) -> None:
    """Raises BadOption or Mistake unless both could be saved."""
    if plot:
        if plot.suffix.lower() not in _PICTURES:
            raise BadOption(f"Give a name that ends in {listing(_PICTURES, 'or')}.", "--plot")
        require_extra("matplotlib", "--plot needs matplotlib", "plot")
        _check_place(plot)
    if html:
        if html.suffix.lower() not in (".html", ".htm"):
            raise BadOption("Give a name that ends in .html.", "--html")
        _check_place(html)


def _check_place(path: Path) -> None:
    is_there = os.path.exists(path)
    has_place = not os.path.isdir(path) and os.path.isdir(path.parent)
    if not (has_place and os.access(path if is_there else path.parent, os.W_OK)):
        cure = "Name a file in a folder that exists, and where you may write."
        raise mistake(None, f"I cannot save {path}.", cure)
