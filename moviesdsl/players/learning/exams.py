"""Fits lines to a teacher. Its games are set as exams, whose marks have none of a win's luck."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from random import Random
from statistics import fmean
from typing import Any

import numpy as np

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.engine.core.module import ChanceSite
from moviesdsl.engine.core.policy_vm import WHOLE_WIN, AnswerAt
from moviesdsl.engine.core.stepping import SHUFFLE
from moviesdsl.engine.machine.asking import Asked
from moviesdsl.engine.machine.events import Event
from moviesdsl.engine.machine.game import Game, Host, Stopped
from moviesdsl.engine.machine.state import Record
from moviesdsl.players.knowledge.real_games import numbers_of
from moviesdsl.players.learning.budget import Budget
from moviesdsl.players.learning.climber import Climber
from moviesdsl.players.learning.game_pool import LONGEST_SCRIPT, GamePool, Numbers
from moviesdsl.players.learning.policy import Policy
from moviesdsl.players.learning.question_search import QuestionSearch
from moviesdsl.players.learning.schedule import take_turns
from moviesdsl.players.opinions import Opinion
from moviesdsl.players.teaching import Teacher

Hear = Callable[[Asked, Opinion], None]
_SLIPS = 0.08  # of its answers are at random, since lines will meet positions that it would not
_MOST_GAMES = 1_000
_ASKED_FOR_AN_OPINION = 20  # a question that it does not weigh takes so much less of its patience
_LOOKING, _TIDYING = 0.9, 1.0


class _Scribe(Host):
    """Has the teacher play every seat, and writes the game down as `core/policy_vm.py` reads it."""

    looks_back = True

    def __init__(self, teacher: Teacher, random: Random, patience: float, hear: Hear) -> None:
        self._teacher, self._random, self._hear = teacher, random, hear
        self.patience, self.answers, self.has_opinions = patience, list[int](), False

    def turn_begins(self, game: Game) -> None:
        if self.patience <= 0 or len(self.answers) > LONGEST_SCRIPT // 2:
            raise Stopped

    def answer(self, asked: Asked) -> Any:
        opinion = self._teacher.opinion(asked)
        self.patience -= 1 if opinion else 1 / _ASKED_FOR_AN_OPINION
        if not opinion:
            answer = self._teacher.answer(asked)
        else:
            self._hear(asked, opinion)
            is_a_slip = self._random.random() < _SLIPS
            answer = self._random.choice(opinion.answers) if is_a_slip else opinion.answers[0]
        self._note(asked, answer, opinion)
        return answer

    def overheard_house(self, asked: Asked, answer: Any) -> None:
        self._note(asked, answer, None)

    def _note(self, asked: Asked, answer: Any, opinion: Opinion | None) -> None:
        others = _regrets(asked, opinion) if opinion else []
        given = numbers_of(asked.table, Event.answering(asked, answer))
        start = AnswerAt.OTHERS + len(others)
        self.answers += [start + len(given), start, *others, *given]
        self.has_opinions |= bool(opinion)


def _regrets(asked: Asked, opinion: Opinion) -> list[int]:
    """The worst come first, so that an answer which is like none of them is marked as those."""
    alike: dict[tuple[int, ...], list[float]] = {}
    for answer, value in zip(*opinion, strict=True):
        event = Event.answering(asked, answer)
        for blank in asked.question.blanks if isinstance(event.value, Record) else ():
            if blank.style == "text":
                setattr(event.value, blank.attribute, "")
        alike.setdefault(numbers_of(asked.table, event), []).append(value)
    values = {numbers: fmean(its) for numbers, its in alike.items()}
    own = next(iter(values.values()))
    return [
        number
        for numbers, value in sorted(values.items(), key=lambda it: it[1])
        for number in (round(max(0, own - value) * WHOLE_WIN), len(numbers), *numbers)
    ]


def set_exams(
    teacher: Teacher,
    last_turn: int,
    seed: int,
    share: float = 1.0,
    show_progress: Callable[[float], None] = lambda _: None,
    hear: Hear = lambda *_: None,
) -> list[Numbers]:
    """Plays for that share of the teacher's patience, and gives a script for each game."""
    random, scripts, left = Random(seed), [], (whole := teacher.patience * share)
    for _ in range(_MOST_GAMES):
        scribe = _Scribe(teacher, random, left, hear)
        game = Game(teacher.program, teacher.names, random.getrandbits(40), scribe)
        with suppress(Mistake):  # a rule that fails is for the games of the lines to report
            game.run(last_turn)
            luck = [it.value for it in game.turn.all_events() if _is_luck(it)]
            turns = last_turn if game.ending else game.table.turn - 1
            script = [turns, len(luck), *luck, *scribe.answers]
            if scribe.has_opinions and len(script) < LONGEST_SCRIPT:
                scripts.append(np.array(script, np.int64))
        left = scribe.patience - 1
        show_progress(min(1, 1 - left / whole))
        if left <= 0:
            break
    return scripts


def _is_luck(event: Event) -> bool:
    if isinstance(event.topic, ChanceSite):
        return not event.topic.is_in_order
    return event.topic == SHUFFLE


def fitted(
    pool: GamePool, scripts: list[Numbers], start: Policy, budget: Budget, random: Random
) -> Policy:
    """Finds the lines that lose least by the teacher's reckoning, for what there is to read."""
    if not scripts:
        return start
    searches = [QuestionSearch(pool, it, random) for it in pool.topics if not it.is_text]
    with pool.examining(scripts):
        climber = Climber(pool, budget, searches, start)
        take_turns(searches, budget, _LOOKING, climber.look_at)
        climber.tidy(_TIDYING)
    return climber.policy
