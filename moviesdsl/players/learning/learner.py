"""Learns a ruleset, a question at a time, against `bot` and against its own earlier selves."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import closing
from random import Random

import numpy as np

from moviesdsl.engine.core.policy_vm import MOST_OPPONENTS, Mode
from moviesdsl.engine.loader import Rules
from moviesdsl.players.learning.budget import Budget
from moviesdsl.players.learning.climber import Climber
from moviesdsl.players.learning.exams import fitted, set_exams
from moviesdsl.players.learning.first_look import ONLY_TIES, FirstLook, plain_obstacle, start_pool
from moviesdsl.players.learning.game_pool import GamePool, Numbers
from moviesdsl.players.learning.habits import BATCHES, habit
from moviesdsl.players.learning.lesson import STRATEGY, Lesson, Studied
from moviesdsl.players.learning.policy import PASS, Policy, PolicyLine
from moviesdsl.players.learning.question_search import QuestionSearch
from moviesdsl.players.learning.races import Challenger
from moviesdsl.players.learning.schedule import take_turns
from moviesdsl.players.learning.wording import written
from moviesdsl.players.seats import Seat
from moviesdsl.players.teaching import Teacher

USUAL_STEPS = 36 * 10**9  # the budget, where no number of games is given
# For the habits of each table: enough games for an average's first decimal place, unless they
# would take over half a second or so, or are more than twice the budget.
_GAMES_TO_WATCH, _STEPS_TO_WATCH, _WATCHED_SHARE = 20_000, 15 * 10**7, 2
_LOOKING, _TIDYING = 0.9, 0.98  # the share of the budget at which each stage ends
# The games against `bot`. One that only guesses is too weak to be worth half of them.
_BOTS, _GUESSING_BOTS = MOST_OPPONENTS // 2, MOST_OPPONENTS // 8
_FITTING, _FOR_TRYING_THOSE = 0.35, 0.03  # shares of the budget
_NOTHING = "Nothing could be learned: "


def learn(
    rules: Rules,
    seats: Sequence[Seat],
    seed: int,
    games: int | None,
    jobs: int,
    show_progress: Callable[[float], None],
    teacher: Teacher | None = None,
) -> Lesson:
    """Learns lines for these seats. Raises Mistake if the native engine cannot be used."""
    if obstacle := plain_obstacle(rules, len(seats)):
        return Lesson(obstacle=_NOTHING + obstacle)
    try:
        pool = start_pool(rules, seats, seed, jobs)
    except KeyboardInterrupt:
        return Lesson(is_interrupted=True)
    with closing(pool):
        budget = Budget(pool, games) if games else Budget(pool, steps=USUAL_STEPS)
        pool.after_each = lambda: show_progress(min(1.0, budget.spent))
        fallback = STRATEGY if STRATEGY in rules.ruleset.strategies else "bot"
        return _Learner(pool, budget, fallback, Random(seed), teacher).lesson()


class _Learner:
    def __init__(
        self, pool: GamePool, budget: Budget, fallback: str, random: Random, teacher: Teacher | None
    ) -> None:
        self.teacher, self.random = teacher, random
        self.pool, self.budget, self.topics = pool, budget, pool.topics
        self.bot = Policy("bot", ((),) * len(self.topics))
        self.policy, self.selves = self.bot._replace(fallback=fallback), list[Policy]()
        self.searches = [QuestionSearch(pool, it, random) for it in self.topics if not it.is_text]
        self.asked = [0.0] * len(self.topics)  # of one seat in a game

    def lesson(self) -> Lesson:
        lesson = Lesson()
        try:
            obstacle = self._learn()
            lesson.games = self.budget.played  # games that are only watched teach it nothing
            if obstacle:
                lesson.obstacle = _NOTHING + obstacle
            else:
                lesson.habits = self._habits()
        except KeyboardInterrupt:
            lesson.is_interrupted = True
        lesson.games = lesson.games or self.budget.played
        for topic, lines, asked in zip(self.topics, self.policy.lines, self.asked, strict=True):
            why = "its answer is text" if topic.is_text else "" if asked else "it never came up"
            lesson.questions.append(Studied(topic.name, asked, topic.has_usual, why))
            lesson.lines += written(topic, lines)
        return lesson

    def _learn(self) -> str:
        """Gives what stood in its way, if anything did."""
        first = FirstLook(self.pool, self.budget, self.policy, self.bot)
        self.asked = first.asked
        if first.obstacle:
            return first.obstacle
        climber = Climber(self.pool, self.budget, self.searches, self.policy, self._note)
        if self.teacher:
            self._follow(self.teacher, climber)
        take_turns(self.searches, self.budget, _LOOKING, climber.look_at)
        climber.tidy(_TIDYING)
        self.policy, self.asked = climber.policy, list(map(max, self.asked, climber.asked))
        if first.has_only_ties and not any(self.policy.lines):
            return ONLY_TIES
        for search in self.searches:
            is_guessed = not search.topic.has_usual and self.policy.fallback == "bot"
            if search.topic.question.is_optional and is_guessed and search.stakes:
                # It is what `bot` does for want of a line, but now it is known to be no worse.
                lines = climber.lines(search) or (PolicyLine(PASS),)
                self.policy = self.policy.with_lines(search.topic.number, lines)
        return ""

    def _follow(self, teacher: Teacher, climber: Climber) -> None:
        """Starts from the lines that are most like the teacher's play, if those win."""
        scripts = set_exams(teacher, self.pool.last_turn, self.random.getrandbits(40))
        lines = fitted(self.pool, scripts, self.policy, self.budget.part(_FITTING), self.random)
        if lines != self.policy:
            climber.weigh(Challenger(self.policy, lines), self.budget.games(_FOR_TRYING_THOSE))

    def _note(self, policy: Policy) -> None:
        self.policy, self.selves = policy, [policy, *self.selves]
        bots = _BOTS if any(topic.has_usual for topic in self.topics) else _GUESSING_BOTS
        # Mostly its latest selves, but old ones too, or it would chase itself round in a circle.
        count, earlier = MOST_OPPONENTS - bots, max(1, len(self.selves) - 2)
        selves = [self.selves[int(earlier * (n / count) ** 2)] for n in range(count)]
        self.pool.opponents = [self.bot] * bots + selves

    def _habits(self) -> list[str]:
        changed = [topic for topic in self.topics if self.policy.lines[topic.number]]
        if not changed:
            return []
        before, after = self._watch(self.bot), self._watch(self.policy)
        said = (habit(topic, before[:, topic.number], after[:, topic.number]) for topic in changed)
        return [each for each in said if each]

    def _watch(self, policy: Policy) -> Numbers:
        """The counts of each batch of games, at a table of these."""
        sample = self.pool.table(policy, policy, BATCHES, Mode.WATCH)
        affordable = _STEPS_TO_WATCH * sample.games / max(1, sample.steps)
        games = min(_GAMES_TO_WATCH, self.budget.games(_WATCHED_SHARE), affordable) / BATCHES
        batches = (self.pool.table(policy, policy, games, Mode.WATCH) for _ in range(BATCHES))
        return np.stack([each.counts for each in batches])
