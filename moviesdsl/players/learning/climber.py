"""Holds a policy, and changes it only for one that also wins on fresh games."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from moviesdsl.players.learning import races
from moviesdsl.players.learning.budget import Budget
from moviesdsl.players.learning.game_pool import GamePool, Job
from moviesdsl.players.learning.policy import Lines, Policy, length, unlimited
from moviesdsl.players.learning.question_search import PRICE, QuestionSearch
from moviesdsl.players.learning.races import Entry

FOR_CONFIRMING = 0.6  # games, for each one spent in looking
# Standard errors by which a change must win, if it is shorter, as long or longer.
_SURENESS = {-1: 0.5, 0: 1.7, 1: 2.3}
_MOST_ADJUSTMENTS_IN_A_ROW = 4


class Climber:
    def __init__(
        self,
        pool: GamePool,
        budget: Budget,
        searches: Sequence[QuestionSearch],
        policy: Policy,
        on_change: Callable[[Policy], None] = lambda _: None,
    ) -> None:
        self.pool, self.budget, self.searches = pool, budget, searches
        self._on_change = on_change
        self.adopt(policy)

    def adopt(self, policy: Policy) -> None:
        self.policy = policy
        self._on_change(policy)
        seeds = self.pool.seeds(min(600, self.budget.games(0.0007)))
        (played,) = self.pool.play(Job(policy, seeds))
        self.steps_per_game = self.budget.steps_per_game = played.steps / played.games
        self.asked = played.asked(self.pool.sides.team_size)

    def opener(self, search: QuestionSearch) -> QuestionSearch | None:
        """The question that has to be answered in some other way for this one to come up."""
        number = search.topic.number
        others = (it for it in self.searches if it is not search and number in it.openers)
        return None if self.asked[number] else next(others, None)

    def opened(self, search: QuestionSearch) -> Policy:
        if opener := self.opener(search):
            return self.policy.with_lines(opener.topic.number, opener.openers[search.topic.number])
        return self.policy

    def look_at(self, search: QuestionSearch, games: float) -> bool:
        start = self.opened(search)
        if not any(self._try(it, start, games) for it in search.challengers(start, games)):
            return False
        for _ in range(_MOST_ADJUSTMENTS_IN_A_ROW):
            if not self._try(search.adjustment(self.policy, games / 6), self.policy, games / 2):
                break
        return True

    def _try(self, found: Entry | None, start: Policy, games: float) -> bool:
        if not found:
            return False
        opening = races.entry(self.policy, start, PRICE).price_of_length
        return self.weigh(Entry(found.policy, found.price_of_length + opening), games)

    def weigh(self, entry: Entry, games: float) -> bool:
        """Takes it up if it is better."""
        longer = sum(map(length, entry.policy.lines)) - sum(map(length, self.policy.lines))
        sureness = _SURENESS[(longer > 0) - (longer < 0)]
        games *= FOR_CONFIRMING
        if is_kept := races.is_better(self.pool, self.policy, entry, games, sureness):
            self.adopt(entry.policy)
        return is_kept

    # ---- Leaving out what is not needed

    def lines(self, search: QuestionSearch) -> Lines:
        return self.policy.lines[search.topic.number]

    def tidy(self, until: float) -> None:
        """With the budget up to that share."""
        for place, search in enumerate(self.searches):
            number, tried = search.topic.number, set[Lines]()
            later = sum(len(it.shorter(self.lines(it))) for it in self.searches[place + 1 :])
            while others := [it for it in search.shorter(self.lines(search)) if it not in tried]:
                share = min(0.03, (until - self.budget.spent) / (len(others) + later))
                entry = races.entry(self.policy, self.policy.with_lines(number, others[0]), PRICE)
                games = self.budget.games(share)
                if games >= 100 and races.is_harmless(self.pool, self.policy, entry, games):
                    self.policy = entry.policy
                tried.add(others[0])
            self._drop_needless_limits(number)

    def _drop_needless_limits(self, number: int) -> None:
        """An amount need not be kept within a limit that it never comes to."""

        def answers(policy: Policy) -> tuple[bytes, bytes]:
            (played,) = self.pool.play(Job(policy, seeds))
            return played.rows.tobytes(), played.counts.tobytes()

        seeds, tried = self.pool.seeds(min(1000, self.budget.games(0.0005))), set[Lines]()
        while others := [it for it in unlimited(self.policy.lines[number]) if it not in tried]:
            tried.add(others[0])
            if answers(other := self.policy.with_lines(number, others[0])) == answers(self.policy):
                self.policy = other
