"""A seat that plays any ruleset by trying its answers in games sampled from what it can see.

Each answer is tried on the same samples and the same dice, and the worse half is dropped round by
round. Beyond that answer, choices up to the next roll grow a UCT tree, and `bot` plays the rest.
The budget is counted, not timed, so the same position always gets the same answer.
"""

from __future__ import annotations

from contextlib import suppress
from copy import copy
from functools import cached_property
from operator import sub
from random import Random
from threading import Lock
from typing import Any

from moviesdsl.common.kinds import YES_NO
from moviesdsl.common.statistics import Sums
from moviesdsl.engine.answers.format_answer import spell
from moviesdsl.engine.core.module import Memory
from moviesdsl.engine.machine.asking import NO_ANSWER, PASS, Asked
from moviesdsl.engine.machine.events import Event
from moviesdsl.engine.machine.faults import DoesNotFit, Fault
from moviesdsl.engine.machine.playouts import Playouts
from moviesdsl.engine.machine.state import Table
from moviesdsl.players.knowledge import Knowledge, stand_in_tables

BUDGET = 40_000  # turns, questions and rolls played out in Python; more, where that is quicker
_HORIZON = 200  # turns, after which the scores decide
_MOST_CANDIDATES = 128  # so many are all tried: a board of 11 by 11, or a number up to 100
_MOST_SCREENED = 1_024  # and so many are each played to the end of the turn, to find a quick win
_SHORTLIST = 32  # of those screened: few enough that each gets many playouts
_RANDOM_CANDIDATES = 7  # where answers cannot be listed; more would thin the playouts of each
_TRIES_BEFORE_GIVING_UP = 24  # with no difference by then, the answer can matter only seldom
_MOST_SAMPLES = 20_000  # more would not change an answer
_TRIES_BEFORE_DROPPING = 100  # with fewer, a standard error is itself too unsure
_OTHER_LUCKS = 12  # enough to meet most of the answers of a strategy that goes by chance
_COST_OF_A_MISFIT = 20  # of the budget, or samples that miss the question would never end
_TRIES_FOR_A_LONGER_RUN = 6  # so a run adds at most a sixth to what has been spent
# Standard errors to overrule a strategy, and to drop an answer, which is tested after every run.
_EVIDENCE, _PLAIN_EVIDENCE = 1.5, 3.5
_ONE_AT_A_TIME = Lock()  # a program has one memory to search in


def _usual_answer(asked: Asked) -> Any:
    """A strategy sees the question's parameters, even one that rests on another's secret."""
    return NO_ANSWER if asked.unseen_parameters() else asked.strategy_answer("bot")


def _with_own_luck(asked: Asked) -> Asked:
    """A question's usual luck goes by how many were asked before it, which can be a secret."""
    table, seat, again = asked.table, asked.player.seat, copy(asked)
    earlier = sum(event.seat == seat for event in table.game.events)
    again.luck = Random(f"{table.game.seed} {table.turn} {seat} {earlier}").getrandbits(53)
    return again


def hint(asked: Asked) -> Any:
    """The ruleset's own strategy, or a search where that is silent."""
    answer = _usual_answer(_with_own_luck(asked))
    return search_answer(asked) if answer is NO_ANSWER else answer


def search_answer(asked: Asked) -> Any:
    asked = _with_own_luck(asked)
    question, game, random = asked.question, asked.table.game, Random(asked.luck)
    if asked.bots_must_pass:
        return PASS
    own = _own_answers(asked, random)
    # Searching every pause would take all day, so it keeps quiet where a strategy always does.
    keeps_quiet = own == [PASS] and question.has_strategy
    is_only_words = all(blank.style in ("text", "filled") for blank in question.blanks)
    if not (keeps_quiet or is_only_words or game.turn_start is None):
        with _ONE_AT_A_TIME, suppress(DoesNotFit):
            own = _best_of(asked, own, random)
    return own[0] if own else asked.seat_answer("random")


def _best_of(asked: Asked, own: list[Any], random: Random) -> list[Any]:
    """Finds the answer that does best in playouts, or else the strategy's `own` answers."""
    question, position = asked.question, _Position(asked, random)
    others = _other_answers(asked, random)
    if len(others) > _MOST_CANDIDATES:
        others = _shortlist(position, others, random)
    candidates = _distinct(asked, own + ([PASS] if question.can_pass else []) + others)
    # A strategy that is wrong here is wrong later too, and in playouts would undo one better
    # answer. So the opposite of its yes or no is also tried as a habit.
    habits = [False] * len(candidates)
    if question.kind == YES_NO and len(own) == 1 and not question.is_optional:
        habits += [True] * len(candidates[1:])
        candidates += candidates[1:]
    if len(candidates) < 2:
        return own
    best = _Search(position.loaded(candidates, habits), len(candidates), random).best(len(own))
    return own if best is None else [candidates[best]]


def _own_answers(asked: Asked, random: Random) -> list[Any]:
    """The strategy's answer, and then any others that it gives with other luck."""
    again, found = copy(asked), [_usual_answer(asked)]
    for _ in range(_OTHER_LUCKS):
        again.luck = random.getrandbits(53)
        found.append(_usual_answer(again))
    silence = PASS if asked.question.is_optional else NO_ANSWER
    return _distinct(asked, [silence if each is NO_ANSWER else each for each in found])


def _other_answers(asked: Asked, random: Random) -> list[Any]:
    """Every legal answer but a pass, if they are few enough, and otherwise a sample."""
    question = asked.question
    if asked.is_listed:
        options = [it for it in asked.options if it is not False or not question.is_optional]
        is_few = len(options) <= _MOST_SCREENED
        return options if is_few else random.sample(options, _MOST_SCREENED)
    if not any(blank.style == "text" for blank in question.blanks):
        with suppress(Fault):  # the rules may fail on an answer that no one would give
            if len(every := asked.first_few(_MOST_SCREENED + 1)) <= _MOST_SCREENED:
                # The count may have given up among many illegal answers.
                return _distinct(asked, every + _at_random(asked, random))
    if question.is_optional and question.new_form:
        return []
    return _ends_of_range(asked) + _at_random(asked, random)


def _shortlist(position: _Position, answers: list[Any], random: Random) -> list[Any]:
    """Keeps those that stand best as this turn ends, and as many others, which may pay later."""
    answers, seed = random.sample(answers, len(answers)), random.getrandbits(48)
    rewards: list[int] = []
    for first in range(0, len(answers), _MOST_CANDIDATES):
        heat = answers[first : first + _MOST_CANDIDATES]
        playouts, done = position.loaded(heat, [False] * len(heat)), 0
        playouts.remember(Memory.LIVING, [*range(len(heat))])
        for attempt in range(_TRIES_BEFORE_GIVING_UP):  # a sample may not lead to this question
            playouts.run(seed + attempt, 1, len(heat), 0)
            if done := playouts.recall(Memory.DONE, 1)[0]:
                break
        rewards += playouts.recall(Memory.REWARDS, done) + [0] * (len(heat) - done)
    best = sorted(range(len(answers)), key=lambda place: -rewards[place])[: _SHORTLIST // 2]
    return [answers[place] for place in best] + answers[: _SHORTLIST // 2]


def _at_random(asked: Asked, random: Random) -> list[Any]:
    return [asked.random_answer(random.random) for _ in range(_RANDOM_CANDIDATES)]


def _ends_of_range(asked: Asked) -> list[Any]:
    blank = asked.question.blanks[0]
    if asked.question.new_form or blank.style != "number":
        return []
    low, high, step = asked.limits(blank)[:3]
    return [it for it in (low, high - (high - low) % step) if not asked.objection(it)]


def _distinct(asked: Asked, answers: list[Any]) -> list[Any]:
    by_spelling: dict[str, Any] = {}
    for answer in answers:
        if answer is not NO_ANSWER:
            by_spelling.setdefault(spell(asked, answer), answer)
    return list(by_spelling.values())


class _Position:
    """A question as its seat knows it, to be played on from."""

    def __init__(self, asked: Asked, random: Random) -> None:
        self._asked, self._stand_in_seed = asked, random.getrandbits(48)

    @cached_property
    def _known(self) -> tuple[Knowledge, list[Event], list[Table]]:
        asked, game = self._asked, self._asked.table.game
        knowledge = Knowledge(game.turn_start, asked.table, asked.player)
        events = [*knowledge.as_known(game.events, asked.table), Event.answering(asked)]
        stand_ins = (
            stand_in_tables(game.turn_start, self._stand_in_seed)
            if knowledge.needs_stand_ins
            else []
        )
        return knowledge, events, stand_ins

    def loaded(self, candidates: list[Any], habits: list[bool]) -> Playouts:
        knowledge, events, stand_ins = self._known
        table = self._asked.table
        playouts: Playouts = table.program.playing_out(len(table.seats))
        playouts.load(knowledge.start, knowledge.fields(events, candidates, habits, stand_ins))
        playouts.remember(Memory.NODES, [_roots_end(len(candidates))])
        return playouts


def _roots_end(candidates: int) -> int:
    return Memory.TREE + Memory.NODE * candidates


class _Search:
    def __init__(self, playouts: Playouts, candidates: int, random: Random) -> None:
        self.playouts, self._roots_end = playouts, _roots_end(candidates)
        self.budget, self.seed = BUDGET * self.playouts.speed, random.getrandbits(48)
        self.tries = self._misfits = 0
        self._share_spent = 0.0
        self.rewards: list[list[int]] = [[] for _ in range(candidates)]

    def best(self, own: int) -> int | None:
        """Picks a candidate by successive halving, if any. The first `own` are the strategy's."""
        living, rounds = list(range(len(self.rewards))), (len(self.rewards) - 1).bit_length()
        for done in range(1, rounds + 1):
            while len(living) > 1 and self._share_spent * rounds < done:
                self._try_each(living)
                if self.tries >= _TRIES_BEFORE_GIVING_UP and self._are_alike(living):
                    return living[0] if len(living) < len(self.rewards) else None
                living = self._still_in_the_race(living)
            ranked = sorted(living, key=lambda place: -self._mean(place))
            best_own = [place for place in ranked if place < own][:1]
            # After few tries, a sure win can be level with many answers that were only lucky.
            unbeaten = [place for place in ranked if self._mean(place) == self._mean(ranked[0])]
            living = sorted({*ranked[: (len(ranked) + 1) // 2], *unbeaten, *best_own})
        if not self.rewards[living[0]]:
            return None
        best = max(living, key=self._mean)
        # A strategy knows things that a few playouts do not, so it is overruled only on evidence.
        usual = max((place for place in living if place < own), key=self._mean, default=best)
        return best if self._leads(best, usual, _EVIDENCE) else usual

    def _are_alike(self, living: list[int]) -> bool:
        return all(self.rewards[place] == self.rewards[living[0]] for place in living)

    def _still_in_the_race(self, living: list[int]) -> list[int]:
        """One that is plainly behind is dropped, unless a tree below it may yet learn better."""
        is_due = self.tries >= _TRIES_BEFORE_DROPPING
        if not is_due or self.playouts.recall(Memory.NODES, 1) != [self._roots_end]:
            return living
        leader = max(living, key=lambda place: sum(self.rewards[place]))
        return [place for place in living if not self._leads(leader, place, _PLAIN_EVIDENCE)]

    def _leads(self, one: int, other: int, errors: float) -> bool:
        gains = list(map(sub, self.rewards[one], self.rewards[other]))
        return Sums.of(gains).is_above_zero(errors)

    def _mean(self, place: int) -> float:
        rewards = self.rewards[place]
        # The tree below learns as it goes, so later tries say more.
        return sum(n * reward for n, reward in enumerate(rewards, 1)) / (len(rewards) ** 2 + 1)

    def _try_each(self, living: list[int]) -> None:
        """Plays ever longer runs, but short enough that the budget is passed by little."""
        playouts, room = self.playouts, (Memory.TREE - Memory.REWARDS) // len(living)
        samples = min(room, 1 + self.tries // _TRIES_FOR_A_LONGER_RUN)
        playouts.remember(Memory.LIVING, living)
        is_whole = playouts.run(self.seed + self.tries, samples, len(living), _HORIZON)
        spent, done = playouts.recall(Memory.SPENT, 2)
        whole = done // len(living)
        rewards = playouts.recall(Memory.REWARDS, whole * len(living))
        for number, place in enumerate(living):
            self.rewards[place] += rewards[number :: len(living)]
        self._misfits += not is_whole
        self.tries += whole + (not is_whole)
        spent += self._misfits * _COST_OF_A_MISFIT * playouts.speed
        self._share_spent = max(spent / self.budget, self.tries / _MOST_SAMPLES)
