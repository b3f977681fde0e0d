"""Loading rules, to play or to measure."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from moviesdsl.api import measuring
from moviesdsl.api.game import Game
from moviesdsl.api.measuring import Comparison, Seats, Simulation
from moviesdsl.common import limits
from moviesdsl.engine import loader
from moviesdsl.experiments.rules_spec import RulesSpec
from moviesdsl.play.session.session import new_log
from moviesdsl.players.seats import Seat, check_name, name_seats


class Rules:
    """Checked rules, from `load`."""

    def __init__(self, rules: loader.Rules, names: Sequence[str] = ()) -> None:
        first, *stacked = names or [rules.files[-1].name]
        settings = tuple(f"{each.name.text}={each.value.text}" for each in rules.settings)
        self._rules = rules
        self._spec = RulesSpec(first, tuple(stacked), settings, files=tuple(rules.files))
        self.title: str = rules.ruleset.title

    def new_game(self, players: Sequence[str], seed: int = 0) -> Game:
        """Plays as far as the first question. Raises ValueError if they cannot be seated."""
        seats = name_seats(
            [Seat(check_name(name), "human") for name in players], self._rules.ruleset
        )
        if abs(seed) > limits.NUMBER:
            raise ValueError(f"The seed is over the limit of {limits.NUMBER:,}.")
        return Game(self._rules, new_log(self._rules, seats, seed))

    def simulate(
        self,
        players: Seats = None,
        games: int | None = None,
        seed: int | None = None,
        **options: Any,
    ) -> Simulation:
        """Plays many games, as `movies simulate` does, and takes its options by name.

        Raises ValueError for a wrong option, and Mistake if a rule fails.
        """
        return measuring.simulate(
            self._spec, dict(options, players=players, games=games, seed=seed)
        )


Named = Rules | str | os.PathLike[str]


def load(*rules: str | os.PathLike[str], set: Mapping[str, str | int] | None = None) -> Rules:
    """Reads a path or a shipped name, then any variants to stack on it. Raises Mistake."""
    if not rules:
        raise TypeError("load() needs the rules to load, such as 'official'.")
    names = [os.fspath(each) for each in rules]
    settings = [loader.Setting.of(name, str(value)) for name, value in (set or {}).items()]
    return Rules(loader.load(*names, settings=settings), names)


def compare(
    rules: Sequence[Named] | Named,
    *more: Any,
    players: Seats = None,
    games: int | None = None,
    seed: int | None = None,
    **options: Any,
) -> Comparison:
    """Plays each ruleset on the same seeds, as `movies compare` does, and takes its options.

    Give the rulesets one by one, or as a list, which `players`, `games` and `seed` may follow.
    Raises ValueError for a wrong option, and Mistake if a rule is wrong or fails.
    """
    options |= {"players": players, "games": games, "seed": seed}
    if isinstance(rules, Rules | str | os.PathLike):
        rules = [rules, *more]
    else:
        options |= dict(zip(("players", "games", "seed")[: len(more)], more, strict=True))
    if len(rules) < 2:
        raise ValueError('Give two or more rulesets, as in compare("official", "jackpot").')
    specs = [it._spec if isinstance(it, Rules) else RulesSpec(os.fspath(it)) for it in rules]
    if len({(spec.stacked, spec.settings) for spec in specs}) > 1:  # first names may be alike
        specs = [
            replace(it, called=" + ".join([it.rules, *it.stacked, *it.settings])) for it in specs
        ]
    return measuring.compare(specs, options)
