"""Finds the best use of each choice, with every other question answered as the table does."""

from __future__ import annotations

from random import Random

from moviesdsl.experiments.audit.loops import stopping_in_time
from moviesdsl.players.learning import races
from moviesdsl.players.learning.budget import Budget
from moviesdsl.players.learning.climber import Climber
from moviesdsl.players.learning.game_pool import GamePool
from moviesdsl.players.learning.policy import Policy
from moviesdsl.players.learning.question_search import PRICE, QuestionSearch
from moviesdsl.players.learning.schedule import take_turns

_GLANCE, _GAMES_FOR_A_LOOP = 20, 600  # games


class Search:
    def __init__(self, pool: GamePool, budget: Budget, usual: Policy, seed: int) -> None:
        self.pool, self.budget, self.usual, random = pool, budget, usual, Random(seed)
        self.searches = [QuestionSearch(pool, it, random) for it in pool.topics if not it.is_text]
        pool.opponents = [usual]
        self._at_table = Climber(pool, budget, self.searches, usual)
        self._climbers: dict[QuestionSearch, Climber] = {}

    def _climber(self, search: QuestionSearch) -> Climber:
        """A question that only follows another is studied together with it."""
        study = self._at_table.opener(search) or search
        if study not in self._climbers:
            self._climbers[search] = Climber(self.pool, self.budget, self.searches, self.usual)
        return self._climbers[search]

    def run(self) -> None:
        def look_at(search: QuestionSearch, games: float) -> bool:
            climber = self._climber(search)
            games *= min(1, self._at_table.steps_per_game / climber.steps_per_game)
            self.budget.steps_per_game = self._at_table.steps_per_game
            is_found = climber.look_at(search, games)
            self.budget.steps_per_game = self._at_table.steps_per_game
            return is_found

        take_turns(self.searches, self.budget, 0.85, look_at)
        for search in self.known():
            if entry := stopping_in_time(self.pool, search, self.best(search)):
                self._climber(search).weigh(entry, _GAMES_FOR_A_LOOP)
        changed = [it for it in self._climbers.values() if it.policy != self.usual]
        for left, climber in zip(range(len(changed), 0, -1), changed, strict=True):
            climber.tidy(self.budget.spent + (0.95 - self.budget.spent) / left)

    def known(self) -> list[QuestionSearch]:
        """Those that come up. A small budget runs out before each has had a look."""
        by_chance = self.usual._replace(fallback="random")
        for search in self.searches:
            if not search.profile.is_known:
                search.profile.update(self.pool, [self.best(search), by_chance], _GLANCE)
        return [search for search in self.searches if search.profile.is_known]

    def best(self, search: QuestionSearch) -> Policy:
        """One under which the question comes up, if any was found."""
        return self._climber(search).opened(search)

    def _found(self) -> list[Policy]:
        return [it.policy for it in self._climbers.values() if it.policy != self.usual]

    def all_together(self) -> Policy:
        """As many of the changes as still help beside the others."""
        climber, found = (
            Climber(self.pool, self.budget, self.searches, self.usual),
            self._found(),
        )
        for policy in found:
            lines = (
                new or old for new, old in zip(policy.lines, climber.policy.lines, strict=True)
            )
            entry = races.entry(climber.policy, policy._replace(lines=tuple(lines)), PRICE)
            if climber.policy == self.usual:
                climber.adopt(entry.policy)
            else:
                climber.weigh(entry, self.budget.games(0.08 / len(found)))
        return climber.policy
