"""`movies play`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from random import SystemRandom

from moviesdsl import limits
from moviesdsl.cli import options
from moviesdsl.cli.output import is_terminal, show, show_json, tell
from moviesdsl.diagnostics import plural


def play(
    rules: options.RulesArgument,
    players: options.Players = None,
    seed: options.Seed = None,
    stacked: options.With = None,
    settings: options.Set = None,
    max_turns: options.MaxTurns = limits.TURNS,
    as_json: options.Json = False,
    quiet: options.Quiet = False,
) -> None:
    """Play one game.

    Example: movies play official --players Ann,Bo,bot --with jackpot
    """
    from moviesdsl.cli.prompts import PlainPrompts
    from moviesdsl.players.seats import Seated, bot_mind
    from moviesdsl.runtime.game import Game
    from moviesdsl.runtime.state import Player

    program = options.load_rules(rules, stacked, settings).program()
    seats = options.seats_for(players, program, is_terminal(sys.stdin) and is_terminal(sys.stdout))
    person = PlainPrompts()

    class Narrated(Seated):
        def say(self, text: str, audience: Sequence[Player] | None) -> None:
            if audience is None and not (as_json or quiet):
                show(text)
            elif any(seats[player.seat - 1].kind == "human" for player in audience or []):
                tell(text)

    host = Narrated(
        [person.answer if seat.kind == "human" else bot_mind(seat.kind) for seat in seats]
    )
    seed = SystemRandom().randrange(10**9) if seed is None else seed
    result = Game(program, [seat.name for seat in seats], seed, host).play(max_turns)
    if as_json:
        show_json(result.as_json())
    else:
        show(f"{result.status.capitalize()} after {plural(result.turns, 'turn')}. Seed {seed}.")
