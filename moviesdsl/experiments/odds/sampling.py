"""Estimates odds by playing many games, where they cannot be counted."""

from __future__ import annotations

from collections import Counter
from contextlib import closing

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import mistake
from moviesdsl.engine.core.stepping import NOT_AT_ALL, ODDS, TO_THE_END, Entry
from moviesdsl.engine.machine.faults import explaining
from moviesdsl.engine.machine.game import Game
from moviesdsl.engine.machine.nodes import Watch
from moviesdsl.engine.machine.primitives import mix
from moviesdsl.experiments.odds.results import Sampled, Value, value_of
from moviesdsl.experiments.odds.start import Question
from moviesdsl.experiments.study import first_seed
from moviesdsl.players.knowledge.scripts import Rerun
from moviesdsl.players.pool import Pool
from moviesdsl.players.seats import Seated, bot_mind

MOST_SAMPLES = 1_000_000  # unless more are asked for
_BUDGET = 600_000  # in Python, in the units of `Counter.SPENT`; natively, a few seconds' worth
_BATCHES, _LARGEST_BATCH, _AT_A_TIME = 64, 16_000, 8
_GAMES_WITH_THINKERS = 400


def sampled(question: Question, samples: int | None, seed: int, jobs: int, watch: Watch) -> Sampled:
    """With no number of samples, it takes as many as a fixed amount of work allows."""
    program, real = question.rules.program(), question.real
    if real:
        if not (knowledge := real.knowledge()):
            raise mistake(
                None,
                "I could not play this turn of the log again.",
                "Try an earlier one, with --until.",
            )
        root, rerun, is_from_few = knowledge.root, knowledge.rerun, knowledge.is_from_few
    else:
        table = program.runnable.new_table([*question.names, *program.seating.house])
        root, rerun, is_from_few = (
            program.position_at(table, is_from_the_start=True),
            Rerun(),
            False,
        )
    last_turn = NOT_AT_ALL if question.is_now else question.last_turn
    last_turn = TO_THE_END if last_turn is None else last_turn
    wanted, budget = samples or MOST_SAMPLES, limits.NUMBER if samples else _BUDGET * root.speed
    size = min(_LARGEST_BATCH, -(-wanted // _BATCHES))

    def play(_: object, first: int) -> list[int]:
        bounds = min(size, wanted - first), last_turn, budget // _BATCHES
        call = rerun.call(Entry.SAMPLE, mix(seed, first), *bounds, answers=[question.strategies])
        return root.ask(call, pool.stop)

    results, spent, failures = Counter[tuple[int, ...]](), 0, 0
    with closing(Pool(range(jobs if root.speed > 1 else 1))) as pool:
        for start in range(0, wanted, size * _AT_A_TIME):
            firsts = range(start, min(wanted, start + size * _AT_A_TIME), size)
            for cost, failed, *numbers in pool.map(play, firsts):
                spent, failures, at = spent + cost, failures + failed, 0
                while at < len(numbers):
                    results[*numbers[at + 1 : (at := at + 1 + numbers[at])]] += 1
            watch(max(firsts.stop / wanted, spent / budget))
            if spent >= budget:
                break
    counts, kind = Counter[Value](), question.rules.ruleset.snippets[ODDS][1]
    for result, count in results.items():
        counts[value_of(result, kind)] += count
    return Sampled(dict(counts), failures, is_from_few)


def played(question: Question, samples: int | None, seed: int, watch: Watch) -> Sampled:
    """Plays real games from the start, as seats that search need. Raises Mistake."""
    program, counts, games = (
        question.rules.program(),
        Counter[Value](),
        samples or _GAMES_WITH_THINKERS,
    )
    host = Seated([bot_mind(seat.kind, program.strategies) for seat in question.seats])
    result, kind = program.stepping().result, question.rules.ruleset.snippets[ODDS][1]
    assert result
    for number in range(games):
        game = Game(program, question.names, first_seed(seed) + number, host)
        game.run(limits.TURNS if question.turns is None else question.turns)
        with explaining(program):
            is_unfinished = question.turns is None and not game.ending
            counts[None if is_unfinished else value_of(game.table.call(result), kind)] += 1
        watch((number + 1) / games)
    return Sampled(dict(counts))
