import pickle
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from math import comb, exp, factorial
from random import Random

import pytest
from helpers import ROOT

from moviesdsl.common.kinds import Sides
from moviesdsl.common.statistics import Bin, Sums, histogram, percentile, student
from moviesdsl.engine.loader import load
from moviesdsl.engine.machine.outcomes import Outcome, Outcomes
from moviesdsl.experiments.batch import BatchPlayer
from moviesdsl.experiments.figures import runs_of
from moviesdsl.experiments.rules_spec import RulesSpec
from moviesdsl.experiments.study import Study, Trial
from moviesdsl.experiments.tally import MOST_VALUES, ChangeTally, Tally
from moviesdsl.experiments.totals import Totals
from moviesdsl.experiments.verdict import verdict
from moviesdsl.experiments.workers import on_cores
from moviesdsl.players.seats import read_seats

pytestmark = pytest.mark.slow
FOUR = Sides((1, 2, 3, 4))


def outcome(winners=(0,), turns=10, opener=0, tracked=()):
    return Outcome(0, "over", turns, 1, opener, winners, (0, 0, 0, 0), tracked)


def columns(games):
    outcomes = Outcomes.empty(4, len(games[0].tracked))
    for game in games:
        outcomes.add(game)
    return outcomes


def change_of(before, after):
    return ChangeTally.of(columns(before), columns(after), FOUR, FOUR)


def test_intervals_cover_the_exact_chance_at_pig():
    rules = load(f"{ROOT}/examples/pig.rules")
    trial, runs, covered = (
        Trial.of(RulesSpec("pig"), rules, read_seats("random,random", rules.ruleset)),
        300,
        0,
    )
    batch_player = BatchPlayer(Study((trial,), games=80, seed=0))
    for seed in range(runs):
        batch_player.study = replace(batch_player.study, seed=seed)  # compiled only once
        (run,) = runs_of(
            batch_player, Totals(batch_player.study).gather(on_cores(batch_player, jobs=1))
        )
        low, high = run.seats[0].interval
        covered += low <= 0.5127 <= high
    print(f"{covered} of {runs} cover it")
    assert 0.91 <= covered / runs <= 0.99  # three standard errors each way


def test_wilson_interval_matches_known_values():
    assert Sums(100, 50, 50).wilson() == pytest.approx([0.4038, 0.5962], abs=1e-4)
    assert Sums(10, 0, 0).wilson() == pytest.approx([0, 0.2775], abs=1e-4)
    assert Sums().wilson() is None


@pytest.mark.parametrize(
    ("freedom", "value"), [(1, 12.706), (2, 4.303), (3, 3.182), (10, 2.228), (10**12, 1.960)]
)
def test_students_quantile(freedom, value):
    assert student(freedom, 0.05) == pytest.approx(value, abs=0.005)


def test_huge_values_lose_no_precision():
    small, huge = Sums.of([1, 2, 3]), Sums.of([10**12 + n for n in (1, 2, 3)])
    assert [end - 10**12 for end in huge.interval()] == pytest.approx(small.interval(), abs=1e-3)


def test_percentiles_and_histogram():
    counts = Counter(range(1, 101))
    assert (percentile(counts, 50), percentile(counts, 90)) == (50, 90)
    assert histogram(counts)[1] == Bin(5, 9, games=5)
    assert sum(each.games for each in histogram(counts)) == 100


def test_shared_wins_are_fractions_by_seat_and_by_order():
    tally = Tally.of(columns([outcome((0, 1, 2), opener=1), outcome((3,), opener=3)]), FOUR)
    assert [sums.mean for sums in tally.wins[:4]] == [1 / 6, 1 / 6, 1 / 6, 1 / 2]
    assert [sums.mean for sums in tally.wins[4:]] == [2 / 3, 1 / 6, 0, 1 / 6]
    assert tally.shared == 1


def test_a_tally_stops_growing():
    tally, sizes = Tally(FOUR), []
    for n in range(6):
        games = [outcome(tracked=(f"{n} {m}",)) for m in range(MOST_VALUES)]
        tally.merge(Tally.of(columns(games), FOUR))
        sizes.append(len(pickle.dumps(tally)))
    assert sizes[-1] < sizes[0] + 100  # only the digits of its sums


def test_a_tally_of_fractions_stops_growing_and_takes_them_in_any_order():
    parts = [Tally.of(columns([outcome(tracked=(Fraction(1, n),))]), FOUR) for n in range(1, 2000)]
    forwards, backwards = Tally(FOUR), Tally(FOUR)
    for one, other in zip(parts, reversed(parts), strict=True):
        forwards.merge(one)
        backwards.merge(other)
    assert forwards.numbers == backwards.numbers
    assert forwards.numbers[0].mean == float(sum(Fraction(1, n) for n in range(1, 2000)) / 1999)
    assert len(pickle.dumps(forwards)) < len(pickle.dumps(parts[0])) + 100


def rare_change(gained, lost, games=1000):
    """The first seat wins `gained` more games, each 10 turns longer, and the reverse of `lost`."""
    win, loss, same = outcome((0,), 20), outcome((1,), 10), games - gained - lost
    before, after = [loss] * gained + [win] * lost, [win] * gained + [loss] * lost
    return change_of(before + [win] * same, after + [win] * same)


def test_the_interval_for_a_rare_change_covers_it():
    """Every likely count is weighed by its chance, so nothing here is sampled."""
    intervals = {
        (gained, lost): rare_change(gained, lost).wins[0].interval()
        for gained in range(32)
        for lost in range(14)
    }

    def chance(count, expected):  # Poisson's, which rare events in many games follow
        return exp(-expected) * expected**count / factorial(count)

    for gains in (n / 4 for n in range(1, 50)):
        for losses in (0, 0.5, 1, 3):
            covered = sum(
                chance(gained, gains) * chance(lost, losses)
                for (gained, lost), (low, high) in intervals.items()
                if low <= (gains - losses) / 1000 <= high
            )
            assert covered >= 0.95, (gains, losses)


def test_a_rare_change_is_clear_only_if_the_exact_test_agrees():
    for gained in range(1, 25):
        for lost in range(min(gained, 10)):
            change, changed = rare_change(gained, lost, 200), gained + lost
            exact = 2 * sum(comb(changed, n) for n in range(lost + 1)) / 2**changed
            for sums in (change.wins[0], change.turns):
                assert exact <= 0.05 if sums.is_clear(1) else exact > 0.01, (gained, lost)
    assert verdict(rare_change(4, 0), "ABCD", 1) == (
        "No clear change in how long games take, or in who wins."
    )


def test_the_sentence_seldom_cries_wolf_over_four_seats():
    random, alarms, runs = Random(1), 0, 400

    def games():
        return [outcome((random.randrange(4),), opener=random.randrange(4)) for _ in range(100)]

    for _ in range(runs):
        alarms += "in 100" in verdict(change_of(games(), games()), "ABCD", 1)
    assert alarms / runs < 0.08  # a 95% test of each seat and place would give about 0.3


def test_the_sentence_names_a_real_change_but_not_from_a_few_games():
    before, after = [outcome((n % 4,)) for n in range(100)], [outcome((1,), 22)] * 100
    assert verdict(change_of(before, after), "ABCD", 1).startswith(
        "B wins 100 games in 100 instead of 25, and games take about 22 turns instead of 10."
    )
    assert verdict(change_of(before[:3], after[:3]), "ABCD", 1).startswith("Too few games")
