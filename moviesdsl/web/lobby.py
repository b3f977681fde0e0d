"""What is to be played, and by whom. Rules are only ever picked from a list that is made here."""

from __future__ import annotations

import contextlib
import re
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from moviesdsl.common.diagnostics import Mistake, Report, Source, tidy
from moviesdsl.common.kinds import YES_NO
from moviesdsl.engine.catalogue import catalogue
from moviesdsl.engine.loader import RuleFile, Rules, Setting, check_files, gather
from moviesdsl.language.syntax.parser import parse_file
from moviesdsl.players.seats import (
    EXEC,
    Seat,
    WrongSeats,
    check_name,
    counts_for,
    is_a_kind,
    kinds_for,
    name_seats,
    usual_count,
)
from moviesdsl.reports.rulebook.book import changes
from moviesdsl.reports.rulebook.sentences import Sentences
from moviesdsl.web.requests import Json, Refused

_MOST_FILES = 200


class Offer(NamedTuple):
    name: str
    title: str
    about: str
    game: str  # the title of the one that it is for; empty if it names none
    is_game: bool


def best_bot(rules: Rules) -> str:
    return "expert" if "expert" in rules.ruleset.strategies else "bot"


def _read(folder: Path, *names: str) -> list[RuleFile]:
    return gather([(name, None) for name in names], folder, is_confined=True)


def _offers(folder: Path) -> list[Offer]:
    entries = catalogue()
    titles = {entry.name: entry.title for entry in entries}
    offers = [
        Offer(e.name, e.title, e.about, titles[(e.extends or [e.name])[0]], not e.extends)
        for e in entries
    ]
    for path in sorted(folder.glob("*.rules"))[:_MOST_FILES]:
        offer = Offer(path.name, path.name, "", "", False)  # ticking it shows what is wrong
        with contextlib.suppress(Mistake):
            files = _read(folder, path.name)
            base, own = (
                parse_file(Source(each.name, each.text), Report()).heading
                for each in (files[0], files[-1])
            )
            if base and own:
                about = own.notes[0].text.plain if own.notes else ""
                game = "" if base.is_variant else base.name.text
                offer = Offer(path.name, own.name.text, about, game, not own.is_variant)
        offers.append(offer)
    return offers


class Lobby:
    def __init__(self, folder: Path, rules: Rules | None, seats: list[Seat] | None) -> None:
        """Given rules, only the seats can be changed."""
        self._folder, self.is_fixed = folder, rules is not None
        self.offers = [] if rules else _offers(folder)
        self.game, self.ticked = "" if rules else self.offers[0].name, list[str]()
        self.settings: dict[str, str] = {}
        self.problem = ""  # if so, `rules` are the last that had none
        self.rules = rules or self._loaded([], {})
        self._sheet: tuple[Rules | None, Json] = None, {}
        self.seats = seats or self._usual_seats()

    def _usual_seats(self) -> list[Seat]:
        count, bot = usual_count(self.rules.ruleset), best_bot(self.rules)
        seats = [Seat("", "human" if place < 2 else bot) for place in range(count)]
        return name_seats(seats, self.rules.ruleset)

    def _loaded(self, ticked: list[str], settings: dict[str, str]) -> Rules:
        fixed = [Setting.of(name, value, "Settings") for name, value in settings.items()]
        return check_files(_read(self._folder, self.game, *ticked), fixed)

    def choose(self, game: str, ticked: list[str], settings: dict[str, str]) -> None:
        is_game = {offer.name: offer.is_game for offer in self.offers}
        if not is_game.get(game) or any(is_game.get(name, True) for name in ticked):
            raise Refused("Those rules are not on the list.")
        before = self.rules.ruleset.seat_names
        self.game, self.ticked = game, list(dict.fromkeys(ticked))
        self.settings = {name: value for name, value in settings.items() if value.strip()}
        try:
            plain = self._loaded(self.ticked, {})
            known = {symbol.name for symbol in plain.linked.of_sort("setting", "cost")}
            self.settings = {name: it for name, it in self.settings.items() if name in known}
            self.rules = plain
            self.rules = self._loaded(self.ticked, self.settings) if self.settings else plain
            self.problem = ""
        except Mistake as slip:
            self.problem = str(slip)
        self._refit(before)

    def _refit(self, usual_names: list[str]) -> None:
        game, bot = self.rules.ruleset, best_bot(self.rules)
        count = min(counts_for(game), key=lambda each: (abs(each - len(self.seats)), -each))
        seats = [
            Seat(
                "" if name in usual_names or re.fullmatch(r"Player\d+", name) else name,
                kind if is_a_kind(kind, game) else bot,
            )
            for name, kind in (self.seats + [Seat("", bot)] * count)[:count]
        ]
        try:
            self.seats = name_seats(seats, game)
        except WrongSeats as wrong:
            self.problem = self.problem or str(wrong)

    def resize(self, count: int) -> None:
        if count not in counts_for(self.rules.ruleset):
            raise Refused("This game cannot be played by so many.")
        self._seat((self.seats + [Seat("", best_bot(self.rules))] * count)[:count])

    def change_seat(self, place: int, name: str, kind: str) -> None:
        old = self.seats[place]
        if (name, kind) != old and kind not in kinds_for(self.rules.ruleset):
            raise Refused("That is not a kind of player.")
        self._seat([*self.seats[:place], Seat(tidy(name), kind), *self.seats[place + 1 :]])

    def _seat(self, seats: list[Seat]) -> None:
        try:
            named = [Seat(name and check_name(name), kind) for name, kind in seats]
            self.seats = name_seats(named, self.rules.ruleset)
        except WrongSeats as wrong:
            raise Refused(str(wrong)) from None
        if self.problem:  # a setting may name a seat
            self.choose(self.game, self.ticked, self.settings)

    def without_programs(self) -> None:
        bot = best_bot(self.rules)
        self.seats = [
            Seat(name, bot if kind.startswith(EXEC) else kind) for name, kind in self.seats
        ]

    def unchanged_game(self) -> Rules:
        return check_files(self.rules.files[:1])

    def for_all(self) -> Json:
        if self._sheet[0] is not self.rules:
            book = changes(self.rules)
            has_any = any(each.items for each in book.chapters)
            self._sheet = self.rules, {"changes": asdict(book) if has_any else None}
        return self._sheet[1]

    def for_host(self) -> Json:
        game = next((offer for offer in self.offers if offer.name == self.game), None)
        variants = [o for o in self.offers if game and not o.is_game and o.game in ("", game.game)]
        return {
            "games": [offer._asdict() for offer in self.offers if offer.is_game],
            "variants": [offer._asdict() for offer in variants],
            "game": self.game,
            "ticked": self.ticked,
            "settings": [] if self.is_fixed else self._settings(),
            "problem": self.problem,
            "counts": counts_for(self.rules.ruleset),
            "kinds": kinds_for(self.rules.ruleset),
        }

    def _settings(self) -> list[Json]:
        rules, found = self.rules, []
        sentences = Sentences(rules)
        for symbol in rules.linked.of_sort("setting", "cost"):
            routine, figure = sentences.routine(symbol), sentences.figure_as_written(symbol)
            is_a_figure = symbol.sort == "setting" or figure is not None
            is_built_in = symbol.declared.layer is rules.linked.layers[0]
            if (
                routine
                and is_a_figure
                and not is_built_in
                and routine not in rules.ruleset.only_for_bots
            ):
                found.append(
                    {
                        "name": symbol.name,
                        "label": rules.ruleset.wording.heading(symbol.name),
                        "inForce": figure or "",
                        "typed": self.settings.get(symbol.name, ""),
                        "isYesOrNo": routine.kind == YES_NO,
                    }
                )
        return found
