"""`solve`, `odds` and `best` on invented games, beside playing each of them in every way."""

import os
from collections import Counter
from contextlib import suppress

import pytest
from brute_force import TooMany, distribution, legal_answers, minimax
from helpers import rules_from
from small_games import small_game

from moviesdsl.engine.core.stepping import ODDS
from moviesdsl.engine.machine.game import Game
from moviesdsl.experiments.odds.counting import counted
from moviesdsl.experiments.odds.run import with_expression
from moviesdsl.experiments.odds.start import Question
from moviesdsl.players.seats import Seat, Seated, bot_mind
from moviesdsl.players.solving.perfect import Perfect
from moviesdsl.players.solving.solver import solve
from moviesdsl.players.solving.store import Store

SEEDS = int(os.environ.get("MOVIES_SMALL_GAMES", 6))  # for each batch
BATCHES = [0, *(pytest.param(batch, marks=pytest.mark.slow) for batch in range(1, 6))]
NAMES = ["Seat 1", "Seat 2"]
EXPRESSIONS = [
    "seats[1].score",
    "seats[1].points - seats[2].points + roll die",
    "first(row) + turn",
]


def seeds_of(batch):
    return range(batch * SEEDS, (batch + 1) * SEEDS)


@pytest.mark.parametrize("batch", BATCHES)
def test_the_value_is_that_of_minimax(batch):
    checked = 0
    for seed in seeds_of(batch):
        names, is_for_score = NAMES[: 1 + (seed % 3 > 0)], seed % 3 == 1
        program = rules_from(text := small_game(seed, len(names))).program()
        with suppress(TooMany):
            wanted = minimax(program, names, is_for_score)
            found = solve(program, names, is_for_score, 10**5, is_native=seed % 2 == 0).summary
            assert found.bounds == pytest.approx([float(wanted)] * 2, abs=1e-9), text
            assert found.is_exact and not found.has_secrets, text
            reached = found.scores[0] - sum(found.scores[1:])
            assert (reached if found.is_for_score else found.win_rates[0]) == pytest.approx(wanted)
            checked += 1
    assert checked >= SEEDS // 2


@pytest.mark.parametrize("batch", BATCHES)
def test_the_odds_are_those_of_every_game(batch):
    checked, seats = 0, [Seat(name, "bot") for name in NAMES]
    for seed in seeds_of(batch):
        text, turns = small_game(1_000 + seed), [None, 1, 2][seed % 3]
        rules = with_expression(rules_from(text), EXPRESSIONS[seed // 3 % 3], seats)
        with suppress(TooMany):
            wanted = distribution(rules.program(), NAMES, ODDS, turns or 99)
            found = counted(Question(rules, seats, turns), 10**5, lambda _: None, seed % 2 == 0)
            assert found.chances == dict(wanted), text
            checked += 1
    assert checked >= SEEDS // 2


@pytest.mark.parametrize("batch", BATCHES)
def test_best_never_gives_away_anything_that_it_has_proved(batch, monkeypatch):
    """Its value never falls at its own answers, and so it wins each game that it has proved won."""
    monkeypatch.delattr("moviesdsl.players.best.search_answer")
    tally = Counter()
    for seed in seeds_of(batch):
        program = rules_from(text := small_game(2_000 + seed)).program()
        Store(program, NAMES).keep(solution := solve(program, NAMES, False, 10**6))
        perfect, best = Perfect(program, NAMES, solution), bot_mind("best")
        proved = []

        def watched(asked, perfect=perfect, best=best, text=text, proved=proved):
            moves = perfect.moves(asked)
            assert len(moves) >= 2, text
            answer = best(asked)
            assert answer in legal_answers(asked), text
            assert next(it for it in moves if it.answer == answer).cost == 0, text
            proved.append(max(it.value for it in moves) > 1 - 1e-9)
            return answer

        for game in range(6):
            proved.clear()
            minds = [watched, bot_mind("random")][:: 1 if game % 2 else -1]
            host = Seated(minds)
            host.looks_back = True
            winners = Game(program, NAMES, game, host).play().winners
            assert not any(proved) or winners == [NAMES[minds.index(watched)]], text
            tally.update(answers=len(proved), proved=any(proved))
    assert tally["answers"] > SEEDS and tally["proved"] > 2
