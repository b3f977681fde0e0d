"""One ruleset as its user named it: enough to load it, and to spell the command that plays it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from moviesdsl.common import limits
from moviesdsl.common.shell import command
from moviesdsl.engine.loader import RuleFile, Rules, Setting, check_files, gather
from moviesdsl.players.seats import Seat, write_seats


@dataclass(frozen=True)
class RulesSpec:
    rules: str
    stacked: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()  # each NAME=VALUE
    varied: tuple[str, ...] = ()  # the same, from --vary
    files: tuple[RuleFile, ...] = ()  # if they have been read, and must not be read again
    called: str = ""  # in reports, if not by the name of its rules

    @property
    def label(self) -> str:
        return self.called or " ".join(self.varied) or self.rules

    @property
    def varied_names(self) -> tuple[str, ...]:
        return tuple(each.partition("=")[0] for each in self.varied)

    def plus(self, stacked: Sequence[str] | None, settings: Sequence[str] | None) -> RulesSpec:
        """Puts more variants and settings on top."""
        stacked, settings = stacked or (), settings or ()
        more = [(name, None) for name in stacked]
        return replace(
            self,
            stacked=(*self.stacked, *stacked),
            settings=(*self.settings, *settings),
            files=self.files and tuple(gather(more, Path(), self.files)),
        )

    def load(self) -> Rules:
        """Raises Mistake if the rules are wrong, and BadOption if a setting is no NAME=VALUE."""
        settings = [Setting.read(each) for each in self.settings]
        settings += [Setting.read(each, "--vary") for each in self.varied]
        names = [(name, None) for name in (self.rules, *self.stacked)]
        return check_files(self.files or gather(names, Path()), settings)

    def play_command(
        self,
        seats: Sequence[Seat],
        seed: int,
        max_turns: int = limits.TURNS,
        on_top: Sequence[str] = (),
    ) -> str:
        """Spells the `movies play` that gives one game again."""
        words = ["--players", write_seats(seats)]
        words += ["--max-turns", str(max_turns)] if max_turns != limits.TURNS else []
        return replace(self, stacked=(*self.stacked, *on_top)).command(
            "play", *words, "--seed", str(seed)
        )

    def command(self, name: str, *options: str) -> str:
        """Spells a command for these rules."""
        # As a path, `./official` would lose what tells it from the shipped ruleset of that name.
        rules = Path(self.rules) if self.rules.startswith("-") else self.rules
        words: list[str | Path] = ["movies", name, rules]
        words += [word for each in self.stacked for word in ("--with", each)]
        words += [word for each in [*self.settings, *self.varied] for word in ("--set", each)]
        return command(*words, *options)
