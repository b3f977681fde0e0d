"""The first games of some rules: whether there is anything in them to learn."""

from __future__ import annotations

from collections.abc import Sequence

from moviesdsl.common.diagnostics import Mistake, mistake
from moviesdsl.engine.core.policy_vm import MOST_QUESTIONS, WHOLE_WIN
from moviesdsl.engine.loader import Rules
from moviesdsl.engine.machine.faults import DoesNotFit
from moviesdsl.players.learning.budget import Budget
from moviesdsl.players.learning.game_pool import TRAPPED, GamePool, PolicyGames
from moviesdsl.players.learning.native import require_native
from moviesdsl.players.learning.policy import Policy
from moviesdsl.players.learning.topics import Topic
from moviesdsl.players.seats import Seat, name_seats, names_that_matter

# Enough to see which questions come up, and little enough not to be missed.
_SHARE_OF_BUDGET, _MOST_GAMES = 1 / 600, 400
_GAMES_TO_TIME = 4  # before that, to turn a budget of steps into games
# A game is given up after so many times the longest one's turns, and so many more. A line that
# stalls would otherwise use up the budget.
_LONGER_THAN_SEEN, _SPARE_TURNS = 3, 20
ONLY_TIES = "every game was a tie, with all the answers that were tried."


def start_pool(rules: Rules, seats: Sequence[Seat], seed: int, jobs: int) -> GamePool:
    """Finds the features and compiles them. Raises Mistake if the native engine cannot be used."""
    require_native()
    if len(rules.ruleset.questions) > MOST_QUESTIONS:
        raise _too_big()
    topics = [Topic(rules, number) for number in range(len(rules.ruleset.questions))]
    for topic in topics:
        topic.find_features()
    unnamed = [Seat(name, "bot") for name in names_that_matter(seats, rules.ruleset)]
    names = [seat.name for seat in name_seats(unnamed, rules.ruleset)]
    try:
        return GamePool(rules, topics, names, seed, jobs)
    except DoesNotFit:
        raise _too_big() from None


def _too_big() -> Mistake:
    message = "These rules or seats are too many for the native engine, which learning needs."
    return mistake(None, message, "Try fewer players, or a part of the rules at a time.")


def plain_obstacle(rules: Rules, seats: int) -> str:
    """Says why nothing can be learned, if that shows without playing."""
    if rules.ruleset.seating.sides(seats).count == 1:
        return f"with one {'player' if seats == 1 else 'team'}, every way of playing wins."
    return "" if rules.ruleset.questions else "these rules never ask anyone to choose."


class FirstLook:
    def __init__(self, pool: GamePool, budget: Budget, policy: Policy, others: Policy) -> None:
        """Plays a few games, and from them sets the limit on the length of a game."""
        by_chance = policy._replace(fallback="random")
        pairs = [(policy, others), (by_chance, others), (by_chance, by_chance)]
        tables = [pool.table(*pair, _GAMES_TO_TIME) for pair in pairs]
        budget.steps_per_game = max(table.steps / max(1, table.games) for table in tables) or 1
        games = min(_MOST_GAMES, budget.games(_SHARE_OF_BUDGET))
        tables = [
            PolicyGames.joined([first, pool.table(*pair, games)])
            for first, pair in zip(tables, pairs, strict=True)
        ]
        played = PolicyGames.joined(tables)
        self.asked = played.asked(pool.sides.team_size)
        ties = int((played.rows == WHOLE_WIN // pool.sides.count).sum())
        self.has_only_ties = ties + played.unfinished == len(played.rows)
        self.obstacle = ""
        if (tables[0].rows == TRAPPED).mean() > 0.5:
            self.obstacle = "these games are too much for the native engine."
        elif not played.longest:
            self.obstacle = (
                f"no game ended within {pool.last_turn:,} turns, so there was never a winner."
            )
        elif not any(self.asked):
            self.obstacle = "in the games tried, no one had more than one answer to choose from."
        elif not any(self.asked[topic.number] for topic in pool.topics if not topic.is_text):
            self.obstacle = "every question asks for text, which is left as it is."
        longest = tables[0].longest or played.longest
        pool.last_turn = min(pool.last_turn, _LONGER_THAN_SEEN * longest + _SPARE_TURNS)
