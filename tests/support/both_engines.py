"""Plays the same seeds natively and in Python, and compares all that either can tell."""

from unittest.mock import patch

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.common.kinds import TEXT as TEXT_KIND
from moviesdsl.engine import programs
from moviesdsl.engine.core.form import Apply, Do, Function, Return, apply, get
from moviesdsl.engine.core.module import Formula
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import NONE, TEXT, Field
from moviesdsl.engine.machine.outcomes import Outcomes
from moviesdsl.experiments.runner import Runner
from moviesdsl.players.seats import read_seats

SAID = Field("said", TEXT)
ALL_SAID = Formula("said", TEXT_KIND, Function("said", [], TEXT, lambda: [Return(None, get(SAID))]))


class Narrating(programs.SeatBots):
    """The native engine says nothing, so here it keeps its narration in a field."""

    def step(self, step, top):
        if top.op is Op.SAY:
            more = apply(Op.JOIN, get(SAID), top.arguments[0], "\n")
            return [Do(None, Apply(Op.SET, [more], NONE, SAID))]
        return super().step(step, top)


def natively(rules, seats, max_turns, listens):
    """Its outcome and counts; or None where it leaves the game to Python."""
    program, tracked = rules.program(), [ALL_SAID] * listens
    strategies = {seat.name: program.strategy_numbers[seat.kind] for seat in seats}
    with patch.object(programs, "SeatBots", Narrating if listens else programs.SeatBots):
        batches = rules.programs.batches(strategies, tracked)

    count = len(seats) + len(program.seating.house)

    def play(seed):
        outcomes, counts = Outcomes.empty(count, listens), [0] * len(program.counted)
        done = batches.play(range(seed, seed + 1), max_turns, outcomes, counts)
        return (outcomes.game(0), counts) if done else None

    return play


def compare_engines(rules, players, seeds, max_turns=10_000, listens=False):
    """For each seed: `native`, `failed`, or `python` if it finished only there."""
    seats, said = read_seats(players, rules.ruleset), []
    native = natively(rules, seats, max_turns, listens)
    python = Runner(rules, seats, max_turns, engine="python")
    python.host.say = lambda text, _: said.append(f"{text}\n")
    ways = []
    for seed in seeds:
        found, outcomes = native(seed), python.new_outcomes()
        said.clear()
        python.counts[:] = [0] * len(python.counts)
        try:
            python.play_all(range(seed, seed + 1), outcomes)
        except Mistake as slip:
            assert found is None, f"Only Python fails, with seed {seed}:\n{slip}"
            ways.append("failed")
            continue
        game = outcomes.game(0)
        game = game._replace(tracked=("".join(said) if game.ending else None,) * listens)
        assert found in (None, (game, python.counts)), (seed, found, (game, python.counts))
        ways.append("native" if found else "python")
    return ways
