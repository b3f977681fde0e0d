"""Holds a policy, and changes it only for one that also wins on fresh games."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from moviesdsl.players.learning import races
from moviesdsl.players.learning.budget import Budget
from moviesdsl.players.learning.game_pool import GamePool, PolicyJob
from moviesdsl.players.learning.policy import Lines, Policy, unlimited
from moviesdsl.players.learning.question_search import QuestionSearch
from moviesdsl.players.learning.races import Challenger

FOR_CONFIRMING = 0.6  # games, for each one spent in looking
# Standard errors by which a change must win, if it is shorter, as long or longer.
_SURENESS = {-1: 0.5, 0: 1.7, 1: 2.3}
# After a change, its numbers are adjusted for as long as that helps, with fewer games each time
# than the change had: these shares of them, to find an adjustment and to confirm it.
_MOST_ADJUSTMENTS_IN_A_ROW, _FOR_ADJUSTING, _FOR_AN_ADJUSTMENT = 4, 1 / 6, 1 / 2
# The most games, and the most of the budget, for what needs only a rough idea: how long a game
# is, and whether an amount ever comes to a limit.
_GAMES_TO_TIME, _SHARE_TO_TIME = 600, 0.0007
_GAMES_FOR_A_LIMIT, _SHARE_FOR_A_LIMIT = 1000, 0.0005
_SHARE_FOR_A_CUT = 0.03  # of the budget at most, so that other cuts get their turn
_FEWEST_GAMES_FOR_A_CUT = 100  # with fewer, any cut would look harmless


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
        seeds = self.pool.seeds(min(_GAMES_TO_TIME, self.budget.games(_SHARE_TO_TIME)))
        (played,) = self.pool.play(PolicyJob(policy, seeds))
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
            adjusted = search.adjustment(self.policy, games * _FOR_ADJUSTING)
            if not self._try(adjusted, self.policy, games * _FOR_AN_ADJUSTMENT):
                break
        return True

    def _try(self, found: Challenger | None, start: Policy, games: float) -> bool:
        if not found:
            return False
        entry = Challenger(self.policy, start)  # it also pays for the lines that lead to it
        entry.policy = found.policy
        entry.price_of_length += found.price_of_length
        return self.weigh(entry, games)

    def weigh(self, entry: Challenger, games: float) -> bool:
        """Adopts a policy if it is better, and says whether it was."""
        longer = entry.policy.length - self.policy.length
        sureness = _SURENESS[(longer > 0) - (longer < 0)]
        games *= FOR_CONFIRMING
        if is_kept := races.is_better(self.pool, self.policy, entry, games, sureness):
            self.adopt(entry.policy)
        return is_kept

    # ---- Leaving out what is not needed

    def lines(self, search: QuestionSearch) -> Lines:
        return self.policy.lines[search.topic.number]

    def tidy(self, until: float) -> None:
        """Cuts what is not missed, until that share of the budget is spent."""
        for place, search in enumerate(self.searches):
            number, tried = search.topic.number, set[Lines]()
            later = sum(len(it.shorter(self.lines(it))) for it in self.searches[place + 1 :])
            while others := [it for it in search.shorter(self.lines(search)) if it not in tried]:
                share = min(_SHARE_FOR_A_CUT, (until - self.budget.spent) / (len(others) + later))
                entry = Challenger(self.policy, self.policy.with_lines(number, others[0]))
                games = self.budget.games(share)
                is_enough = games >= _FEWEST_GAMES_FOR_A_CUT
                if is_enough and races.is_harmless(self.pool, self.policy, entry, games):
                    self.policy = entry.policy
                tried.add(others[0])
            self._drop_needless_limits(number)

    def _drop_needless_limits(self, number: int) -> None:
        """An amount need not be kept within a limit that it never comes to."""

        def answers(policy: Policy) -> tuple[bytes, bytes]:
            (played,) = self.pool.play(PolicyJob(policy, seeds))
            return played.rows.tobytes(), played.counts.tobytes()

        seeds = self.pool.seeds(min(_GAMES_FOR_A_LIMIT, self.budget.games(_SHARE_FOR_A_LIMIT)))
        tried = set[Lines]()
        while others := [it for it in unlimited(self.policy.lines[number]) if it not in tried]:
            tried.add(others[0])
            if answers(other := self.policy.with_lines(number, others[0])) == answers(self.policy):
                self.policy = other
