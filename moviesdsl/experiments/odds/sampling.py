"""Estimates odds by playing many games, where they cannot be counted."""

from __future__ import annotations

from collections import Counter
from contextlib import closing
from typing import NamedTuple

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import mistake
from moviesdsl.engine.core.stepping import NOT_AT_ALL, ODDS, TO_THE_END, Entry
from moviesdsl.engine.machine.faults import explaining
from moviesdsl.engine.machine.game import Game
from moviesdsl.engine.machine.nodes import Watch
from moviesdsl.engine.machine.positions import Position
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
_FEWEST_GROUPS, _MOST_GROUPS, _TURNS_GONE_OVER = 8, 64, 400
_GAMES_WITH_THINKERS = 400


def sampled(question: Question, samples: int | None, seed: int, jobs: int, watch: Watch) -> Sampled:
    """With no number of samples, it takes as many as a fixed amount of work allows."""
    program, real, wanted = question.rules.program(), question.real, samples or MOST_SAMPLES
    budget = limits.NUMBER if samples else _BUDGET
    if not real:
        table = program.runnable.new_table([*question.names, *program.seating.house])
        root = program.position_at(table, is_from_the_start=True)
        return _from(question, root, Rerun(), _Effort(wanted, budget, seed, jobs), watch)
    if not (knowledge := real.knowledge()):
        message = "I could not play this turn of the log again."
        raise mistake(None, message, "Try an earlier one, with --until.")
    if not knowledge.is_from_few:
        return _from(
            question, knowledge.root, knowledge.rerun, _Effort(wanted, budget, seed, jobs), watch
        )
    count = max(_FEWEST_GROUPS, min(_MOST_GROUPS, _TURNS_GONE_OVER // max(1, real.turns_begun)))
    groups: list[Sampled] = []
    for number in range(count):
        watch(number / count)
        own = real.knowledge(attempt=mix(seed, number) + 1) or knowledge
        effort = _Effort(-(-wanted // count), budget // count, mix(seed, number), jobs)
        groups.append(_from(question, own.root, own.rerun, effort, lambda _: None))
    counts = sum((Counter(it.counts) for it in groups), Counter[Value]())
    return Sampled(dict(counts), sum(it.failures for it in groups), [it.counts for it in groups])


class _Effort(NamedTuple):
    samples: int
    budget: int
    seed: int
    jobs: int


def _from(
    question: Question, root: Position, rerun: Rerun, effort: _Effort, watch: Watch
) -> Sampled:
    wanted, budget, seed, jobs = effort
    budget = min(budget * root.speed, limits.NUMBER)
    last_turn = NOT_AT_ALL if question.is_now else question.last_turn
    last_turn = TO_THE_END if last_turn is None else last_turn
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
    return Sampled(dict(counts), failures)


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
