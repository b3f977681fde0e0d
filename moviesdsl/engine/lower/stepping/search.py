"""Finds the best of a script's answers, by sequential halving with a tree below each.

Every answer that is still in the race is tried on each sample, with the same dice. The worse half
is dropped at the end of each round, and any that is proved lost is dropped at once.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from moviesdsl.engine.core import layout
from moviesdsl.engine.core.form import TRUE, Function, Local, Operand, Value, apply, get, select
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.stepping import GAIN_UNIT, TIER, WHOLE_REWARD, Memory, Script
from moviesdsl.engine.core.types import BOOL, INT, NONE
from moviesdsl.engine.lower.builder import Builder, define, helper
from moviesdsl.engine.lower.library import Library
from moviesdsl.engine.lower.memory import increase, mix, recall, remember
from moviesdsl.engine.lower.numbers import greater, lesser, size
from moviesdsl.engine.lower.ranking import share_of_win, side_scores
from moviesdsl.engine.lower.seating import seats_of, sides_among
from moviesdsl.engine.lower.stepping import pins, tree
from moviesdsl.engine.lower.stepping.codec import ABSENT, NUMBERS
from moviesdsl.engine.lower.stepping.modes import HORIZON, IN_TREE, Counter, rows_in, scripted
from moviesdsl.engine.lower.stepping.rollouts import Rollouts, is_over, may_go_on, note_any_failure

# An answer's row starts with its edge of the tree. A gain is over the first answer.
(
    _IS_LIVING,
    _LATEST,
    _SAMPLES,
    _QUICK_WINS,
    _WEIGHED,
    _WEIGHTS,
    _GAIN,
    _GAIN_SQUARED,
    _STANDING,
    _ROW,
) = range(tree.EDGE_SIZE, tree.EDGE_SIZE + 10)
_LOST, _DROPPED, _LIVING, _WON = range(4)
# In 100 of a win. The score counts, so that it still tries in a game that it always wins or loses.
_WORTH_OF_SCORE, _WORTH_OF_A_LEAD, _WORTH_OF_WINNING_NOW = 10, 90, 20
_WORTH_OF_HASTE, _HALF_WORTH = 3, 20  # half is lost in so many turns, so that it does not dither
_FINE_SCORE, _WIDEST_SCORE = 20_000, 20_000_000  # for a side that plays alone
_ALIKE_BEFORE_GIVING_UP = 24  # with no difference by then, the answer can matter only seldom
_SAMPLES_BEFORE_DROPPING = 100  # with fewer, a standard error is itself too unsure
_PLAIN_EVIDENCE = 12  # the square of the standard errors that settle it early


def root_edge(number: Value) -> Value:
    return number * _ROW + Memory.RESULTS.value


@contextmanager
def each_row(b: Builder, only_living: bool = False) -> Iterator[tuple[Value, Value]]:
    with b.counting(rows_in(Script.ANSWERS)) as number:
        row = b.let(root_edge(number), "row")
        with b.when(recall(row + _IS_LIVING) > 0 if only_living else TRUE):
            yield number, row


def _is_alone(b: Builder) -> Value:
    return sides_among(b, get(layout.ALL_SEATS)).same(1)


def note_reward(b: Builder, row: Value, reward: Value) -> None:
    remember(b, row + _LATEST, reward)


def race(b: Builder, try_each: Function, seed: Value, bounds: tuple[Value, ...]) -> Value:
    """`try_each` notes a reward for each living answer, unless it finds no sample."""
    budget, most, turns, usual = bounds
    with b.when(recall(Counter.TRIED).same(0)):
        tree.clear(b, lesser(b, most, budget // 32))
        with each_row(b) as (_, row):
            tree.new_edge(b, row)
            for part in range(tree.EDGE_SIZE, _ROW):
                remember(b, row + part, int(part == _IS_LIVING))
    note_any_failure(b)
    rounds, is_settled = b.let(1, "rounds"), b.let(False, "is_settled")
    with b.repeat(apply(Op.BITS, apply(Op.ONLY, rounds)) < rows_in(Script.ANSWERS)):
        b.assign(rounds, rounds + 1)
    by_cost, by_count = (
        recall(Counter.SPENT) * rounds // budget,
        recall(Counter.ROLLOUTS) * rounds // most,
    )
    with b.repeat(~is_settled & may_go_on((by_cost < rounds) & (by_count < rounds))):
        increase(b, Counter.TRIED, 1)
        with b.when(b.call(try_each, seed, recall(Counter.TRIED), turns)):
            _count_sample(b)
            _thin(b, lesser(b, greater(b, by_cost, by_count), rounds - 1), usual)
            b.assign(is_settled, _is_settled(b, usual))
    found = b.new_list(INT, 64)
    b.push(found, recall(Counter.ROLLOUTS))
    with each_row(b) as (_, row):
        for part in (_STANDING, tree.PROOF, _SAMPLES, _GAIN, _GAIN_SQUARED):
            b.push(found, recall(row + part))
    return found


class Search:
    def __init__(self, library: Library, rollouts: Rollouts) -> None:
        self._rollouts = rollouts
        taken = [Local(name, INT) for name in ("seed", "sample", "turns")]
        self._try_each = define(library, "try each", taken, BOOL, self._write_try_each)
        self._rewards = define(
            library, "rewards", [Local("turns", INT)], NUMBERS, self._write_rewards
        )

    def entry(
        self, b: Builder, seed: Value, budget: Value, most: Value, turns: Value, usual: Value
    ) -> Value:
        """Spends a budget, or plays the `most` rollouts. The first `usual` are a strategy's.

        Gives the rollouts played. Then, for each answer, gives its standing, any proof, its
        samples, and the sums of its gains and of their squares.
        """
        return race(b, self._try_each, seed, (budget, most, turns, usual))

    def _write_try_each(self, b: Builder, seed: Value, sample: Value, turns: Value) -> bool:
        rollouts, own = self._rollouts, b.let(mix(seed, sample), "own")
        increase(b, Counter.ROLLOUTS, 1)  # first, so that one which fails is counted
        found, is_begun = b.call(rollouts.find, own, sample), b.let(True, "is_begun")
        b.give_if(found.same(ABSENT), False)
        with each_row(b, only_living=True) as (number, row):
            with b.when(~is_begun):
                increase(b, Counter.ROLLOUTS, 1)
                b.call(rollouts.begin, found, sample)
            b.assign(is_begun, False)
            tree.start(b, rows_in(Script.PINS).same(0) & ~_is_alone(b))
            rollouts.play_on(b, IN_TREE, own, number + 1, turns)
            b.give_if(get(pins.IS_ASTRAY), False)
            rewards, proof = (
                b.call(self._rewards, get(layout.TURN) - get(HORIZON) + turns),
                _proof(b),
            )
            tree.credit(b, rewards, proof)
            # Otherwise a win could be put off for ever, as it can always be taken later.
            is_quick = ~get(tree.HAS_CHOSEN) & _is_won(b, proof) & ~_is_alone(b)
            is_quick = b.let(is_quick & (recall(row + _QUICK_WINS) >= recall(row + _SAMPLES)))
            increase(b, row + _QUICK_WINS, select(is_quick, 1, 0))
            bonus = select(is_quick, WHOLE_REWARD * _WORTH_OF_WINNING_NOW // 100, 0)
            note_reward(b, row, rewards.item(scripted(Script.SEAT) - 1) + bonus)
        return True

    def _write_rewards(self, b: Builder, turns: Value) -> Value:
        """Takes the turns that were played out."""
        scores = side_scores(b, b.call(self._rollouts.scores))
        rewards = b.new_list(INT, scores.length, "rewards")
        with b.when(_is_alone(b)):
            with b.each(scores) as score:
                b.push(
                    rewards,
                    _within(b, score, _FINE_SCORE) * 1000 + _within(b, score, _WIDEST_SCORE),
                )
            b.give(rewards)
        winners, scale = self._rollouts.winners(b, scores), b.let(1, "scale")
        with b.each(scores) as score:
            b.assign(scale, scale + size(b, score))
        unit = b.let(scale // 2**30 + 1, "unit")
        with b.each(get(layout.ALL_SEATS)) as player:
            share = share_of_win(b, player, winners, WHOLE_REWARD // 100)
            points = scores.item(get(layout.SEAT, player) - 1) // unit
            for_score = points * (WHOLE_REWARD * _WORTH_OF_SCORE // 100) // (scale // unit)
            for_haste = share * _WORTH_OF_HASTE * _HALF_WORTH // (turns + _HALF_WORTH)
            for_win = select(is_over(), share * 100 + for_haste, share * _WORTH_OF_A_LEAD)
            b.push(rewards, for_win + for_score)
        return rewards


def _within(b: Builder, number: Value, most: int) -> Value:
    return lesser(b, greater(b, number, -most), most)


@helper(INT)
def _proof(b: Builder) -> Operand:
    winners = get(layout.WINNERS)
    b.give_if(~is_over() | (get(layout.ALL_SEATS).length > tree.MOST_SEATS_PROVED), 0)
    return apply(Op.BITS, seats_of(b, winners)) * tree.SIDES_BELOW + sides_among(b, winners)


def _is_won(b: Builder, proof: Value) -> Value:
    return tree.worth_of(b, proof, scripted(Script.SEAT)).same(tree.SIDES_BELOW - 1)


@helper(NONE)
def _count_sample(b: Builder) -> None:
    increase(b, Counter.FINISHED, 1)
    # The tree below learns as it goes, so later tries say more.
    weight = b.let(recall(Counter.FINISHED) // 4 + 1, "weight")
    first, lowest, highest = root_edge(b.let(0)), b.let(TIER, "lowest"), b.let(-TIER, "highest")
    with each_row(b, only_living=True) as (_, row):
        reward = b.let(recall(row + _LATEST), "reward")
        gain = b.let(select(recall(first + _IS_LIVING) > 0, reward - recall(first + _LATEST), 0))
        added: dict[int, Operand] = {
            _SAMPLES: 1,
            _WEIGHED: reward * weight,
            _WEIGHTS: weight,
            _GAIN: gain,
        }
        for part, number in added.items():
            increase(b, row + part, number)
        increase(b, row + _GAIN_SQUARED, (gain // GAIN_UNIT) * (gain // GAIN_UNIT))
        b.assign(lowest, lesser(b, lowest, reward))
        b.assign(highest, greater(b, highest, reward))
    remember(b, Counter.ALIKE, select(lowest.same(highest), recall(Counter.ALIKE) + 1, 0))


@helper(NONE)
def _thin(b: Builder, round: Value, usual: Value) -> None:
    """Keeps this round's number of answers, and the first if it is a strategy's."""
    is_due = b.let(round > recall(Counter.ROUND), "is_due")
    remember(b, Counter.ROUND, round)
    with each_row(b) as (_, row):
        tier = b.let(select(recall(row + _IS_LIVING) > 0, _LIVING, _DROPPED), "tier")
        with b.when(recall(row + tree.PROOF) > 0):
            worth = tree.worth_of(b, recall(row + tree.PROOF), scripted(Script.SEAT))
            b.assign(is_due, is_due | (worth.same(0) & tier.same(_LIVING)))
            b.assign(tier, select(worth.same(0), _LOST, tier))
            b.assign(tier, select(worth.same(tree.SIDES_BELOW - 1), _WON, tier))
        mean = recall(row + _WEIGHED) // recall(row + _WEIGHTS)
        remember(b, row + _STANDING, tier * TIER + mean + TIER // 2)
    b.give_if(~is_due)
    width = (rows_in(Script.ANSWERS) - 1) // apply(Op.BITS, apply(Op.ONLY, round)) + 1
    with each_row(b) as (number, row):
        above = b.let(0, "above")
        with each_row(b) as (_, other):
            b.assign(
                above, above + select(recall(other + _STANDING) > recall(row + _STANDING), 1, 0)
            )
        is_kept = (above < width) | (number.same(0) & (usual > 0))
        remember(b, row + _IS_LIVING, select(is_kept & (recall(row + _STANDING) >= TIER), 1, 0))


@helper(BOOL)
def _is_settled(b: Builder, usual: Value) -> Operand:
    """Whether more rollouts could hardly change the answer."""
    living, unproved, unclear = (b.let(0, name) for name in ("living", "unproved", "unclear"))
    with each_row(b, only_living=True) as (number, row):
        b.give_if(recall(row + _STANDING) >= _WON * TIER, True)
        b.assign(living, living + 1)
        b.assign(unproved, unproved + select(recall(row + tree.PROOF) > 0, 0, 1))
        samples = b.let(recall(row + _SAMPLES), "samples")
        with b.when(number > 0):
            mean = b.let(recall(row + _GAIN) // samples // GAIN_UNIT, "mean")
            doubt = (recall(row + _GAIN_SQUARED) // samples - mean * mean) // samples
            is_plain = (samples >= _SAMPLES_BEFORE_DROPPING) & (
                mean * mean > doubt * _PLAIN_EVIDENCE
            )
            # Of two, either may be plainly ahead. Of more, the first must be.
            b.assign(
                unclear,
                unclear + select(is_plain & ((mean < 0) | rows_in(Script.ANSWERS).same(2)), 0, 1),
            )
    alike = recall(Counter.ALIKE)
    is_alike = (alike >= _ALIKE_BEFORE_GIVING_UP) & (alike * 2 >= recall(Counter.FINISHED))
    return (living <= 1) | unproved.same(0) | is_alike | ((usual > 0) & unclear.same(0))
