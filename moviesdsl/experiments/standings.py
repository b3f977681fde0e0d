"""A league table over saved games, as the figures that `movies standings --json` prints."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from moviesdsl.common.diagnostics import Mistake, plural, tidy
from moviesdsl.engine.loader import Rules
from moviesdsl.engine.machine.game import Game
from moviesdsl.play.logs.journal import read_saved
from moviesdsl.play.logs.log import Log, entry_text
from moviesdsl.play.logs.replay import replay
from moviesdsl.players.seats import EXEC

Figures = dict[str, Any]


class _Showing(NamedTuple):
    """How one player did in one game."""

    name: str
    kind: str
    title: str
    place: int  # among the sides: teams, and those who have none
    sides: int
    share: Fraction  # of the win
    score: int | None
    score_shown: str


class League:
    def __init__(self) -> None:
        self._games: list[list[_Showing]] = []
        self._logs: dict[str, str] = {}  # each one that counts, by the digest of its game
        self._left_out: list[Figures] = []
        self._rules: dict[object, Rules] = {}  # most games share theirs, and compiling is slow

    def add(self, name: str) -> None:
        """Or else notes why not. A log is replayed, since it does not hold the places."""
        try:
            log = read_saved(Path(name))
            if log.stopped:
                message = f"It is unfinished, after {plural(log.result['turns'], 'turn')}."
                self.leave_out(name, "unfinished", message)
            elif first := self._logs.get(digest := _digest(log)):
                message = "It was named twice." if first == name else f"It is the same as {first}."
                self.leave_out(name, "repeated", message)
            else:
                self._games.append(_showings(log, replay(log, rules=self._rules_of(log)).game))
                self._logs[digest] = name
        except Mistake as slip:
            self.leave_out(name, "unreadable", slip.diagnostics[0].message)

    def leave_out(self, name: str, reason: str, message: str) -> None:
        self._left_out.append({"log": name, "reason": reason, "message": message})

    def _rules_of(self, log: Log) -> Rules:
        settings = tuple((each.name.text, each.value.text) for each in log.settings)
        key = tuple(log.files), settings, log.language
        if key not in self._rules:
            self._rules[key] = log.rules()
        log.check_seats(self._rules[key])
        return self._rules[key]

    def figures(self) -> Figures:
        showings = [each for game in self._games for each in game]
        names = _usual_spellings(each.name for each in showings)
        showings = [each._replace(name=names[each.name]) for each in showings]
        titles = Counter(game[0].title for game in self._games)
        return {
            "games": len(self._games),
            "players": _table(showings, has_scores=False),
            "by_game": [
                {
                    "title": title,
                    "games": games,
                    "players": _table([it for it in showings if it.title == title], True),
                }
                for title, games in sorted(titles.items(), key=lambda item: (-item[1], item[0]))
            ],
            "logs": list(self._logs.values()),
            "left_out": self._left_out,
        }


def _digest(log: Log) -> str:
    """The same for a copy under any name, however it has been laid out."""
    game = [log.seed, log.seats, log.entries, log.result, [file.text for file in log.files]]
    return sha256(entry_text(game).encode("utf-8", "replace")).hexdigest()


def _showings(log: Log, game: Game) -> list[_Showing]:
    program, result = game.program, game.result()
    sides, places = program.seating.sides(len(log.seats)), list(result.places.values())
    kinds = ["exec" if seat.kind.startswith(EXEC) else seat.kind for seat in log.seats]
    kinds += ["house"] * len(sides.house)
    winning = sides.among(seat for seat, place in enumerate(places) if place == 1)
    return [
        _Showing(
            name,
            kind,
            tidy(program.title),
            1 + sides.among(seat for seat, other in enumerate(places) if other < place),
            sides.count,
            Fraction(place == 1, winning),
            score if program.scoring else None,
            program.currency.figure(score, program.score_kind),
        )
        for (name, score), kind, place in zip(result.scores.items(), kinds, places, strict=True)
    ]


def _usual_spellings(names: Iterable[str]) -> dict[str, str]:
    """`ann` and `Ann` are one player, as they would be at one table."""
    usual: dict[str, str] = {}
    commonest = sorted(Counter(names).items(), key=lambda it: (-it[1], not it[0].istitle(), it[0]))
    return {
        name: usual.setdefault(unicodedata.normalize("NFC", name).casefold(), name)
        for name, _ in commonest
    }


def _table(showings: Sequence[_Showing], has_scores: bool) -> list[Figures]:
    """By wins, then win rate, then average place. Those level on all three share a rank."""
    players: dict[str, list[_Showing]] = {}
    for each in showings:
        players.setdefault(each.name, []).append(each)
    rows = [_row(own) | (_best(own) if has_scores else {}) for own in players.values()]

    def standing(row: Figures) -> tuple[float, ...]:
        return -row["wins"], -row["win_rate"], row["average_place"]

    rows.sort(key=lambda row: (standing(row), row["name"].casefold()))
    standings = [*map(standing, rows)]
    return [{"rank": standings.index(standing(row)) + 1, **row} for row in rows]


def _row(own: list[_Showing]) -> Figures:
    wins = sum((each.share for each in own), Fraction())
    return {
        "name": own[0].name,
        "kinds": sorted({each.kind for each in own}),
        "games": len(own),
        "wins": int(wins) if wins.denominator == 1 else float(wins),
        "shared_wins": sum(0 < each.share < 1 for each in own),
        "win_rate": float(wins / len(own)),
        "even_share": float(sum(Fraction(1, each.sides) for each in own) / len(own)),
        "average_place": sum(each.place for each in own) / len(own),
    }


def _best(own: list[_Showing]) -> Figures:
    best = max(
        (it for it in own if it.score is not None), key=lambda it: it.score or 0, default=None
    )
    return {"best_score": best and best.score, "best_score_shown": best and best.score_shown}
