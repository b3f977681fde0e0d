"""Finds the best use of each choice, with every other question answered as the table does."""

from __future__ import annotations

from random import Random

from moviesdsl.experiments.audit.loops import stopping_in_time
from moviesdsl.players.learning import races
from moviesdsl.players.learning.budget import Budget
from moviesdsl.players.learning.climber import Climber
from moviesdsl.players.learning.policy import Policy
from moviesdsl.players.learning.practice import Practice
from moviesdsl.players.learning.schedule import take_turns
from moviesdsl.players.learning.study import PRICE, Study

_GLANCE, _GAMES_FOR_A_LOOP = 20, 600  # games


class Search:
    def __init__(self, practice: Practice, budget: Budget, usual: Policy, seed: int) -> None:
        self.practice, self.budget, self.usual, random = practice, budget, usual, Random(seed)
        self.studies = [Study(practice, it, random) for it in practice.topics if not it.is_text]
        practice.opponents = [usual]
        self._at_table = Climber(practice, budget, self.studies, usual)
        self._climbers: dict[Study, Climber] = {}

    def _climber(self, study: Study) -> Climber:
        """A question that only follows another is studied together with it."""
        study = self._at_table.opener(study) or study
        if study not in self._climbers:
            self._climbers[study] = Climber(self.practice, self.budget, self.studies, self.usual)
        return self._climbers[study]

    def run(self) -> None:
        def look_at(study: Study, games: float) -> bool:
            climber = self._climber(study)
            games *= min(1, self._at_table.steps_per_game / climber.steps_per_game)
            self.budget.steps_per_game = self._at_table.steps_per_game
            is_found = climber.look_at(study, games)
            self.budget.steps_per_game = self._at_table.steps_per_game
            return is_found

        take_turns(self.studies, self.budget, 0.85, look_at)
        for study in self.known():
            if entry := stopping_in_time(self.practice, study, self.best(study)):
                self._climber(study).weigh(entry, _GAMES_FOR_A_LOOP)
        changed = [it for it in self._climbers.values() if it.policy != self.usual]
        for left, climber in zip(range(len(changed), 0, -1), changed, strict=True):
            climber.tidy(self.budget.spent + (0.95 - self.budget.spent) / left)

    def known(self) -> list[Study]:
        """Those that come up. A small budget runs out before each has had a look."""
        by_chance = self.usual._replace(fallback="random")
        for study in self.studies:
            if not study.profile.is_known:
                study.profile.update(self.practice, [self.best(study), by_chance], _GLANCE)
        return [study for study in self.studies if study.profile.is_known]

    def best(self, study: Study) -> Policy:
        """One under which the question comes up, if any was found."""
        return self._climber(study).opened(study)

    def _found(self) -> list[Policy]:
        return [it.policy for it in self._climbers.values() if it.policy != self.usual]

    def all_together(self) -> Policy:
        """As many of the changes as still help beside the others."""
        climber, found = (
            Climber(self.practice, self.budget, self.studies, self.usual),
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
