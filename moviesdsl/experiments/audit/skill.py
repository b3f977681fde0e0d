"""How well whole ways of playing do: each kind of player at a table of another kind."""

from __future__ import annotations

from itertools import pairwise

from moviesdsl.common.statistics import DOUBT
from moviesdsl.engine.core.policy_vm import WHOLE_WIN, Count, Mode
from moviesdsl.experiments.audit.results import OwnStrategy, Rung, Skill
from moviesdsl.experiments.matches import win_fields
from moviesdsl.players.learning.game_pool import GamePool
from moviesdsl.players.learning.policy import Policy

_FEWEST_GAMES = 100  # for each of the rules' own strategies, however many they have


def own_strategies(
    pool: GamePool, usual: Policy, names: list[str], fair: float, games: float
) -> list[OwnStrategy]:
    """Plays each at the usual table. They may know what changing one answer cannot show."""
    each = max(_FEWEST_GAMES, games / max(1, len(names)))
    return [measured(pool, usual._replace(fallback=it), it, fair, each, len(names)) for it in names]


def measured(
    pool: GamePool, policy: Policy, name: str, fair: float, games: float, among: int = 1
) -> OwnStrategy:
    played = pool.table(policy, pool.opponents[0], games, Mode.WATCH)
    interval = played.wins.interval(DOUBT / among)
    taken_up = {
        topic.name: counts[Count.TAKEN_UP] / counts[Count.ASKED]
        for topic, counts in zip(pool.topics, played.counts.tolist(), strict=True)
        if counts[Count.ASKED]
    }
    beats_table = interval is not None and interval[0] > fair
    return OwnStrategy(*win_fields(played.wins, played.unfinished), name, beats_table, taken_up)


def seats_among_equals(pool: GamePool, policy: Policy, games: float) -> tuple[float, ...]:
    """Gives each side's wins at a table of these. It is empty if few games end."""
    sides = pool.sides.equals
    played = pool.table(policy, policy, max(games, _FEWEST_GAMES * sides))
    if played.has_result.mean() < 0.5:
        return ()
    first = pool.next_seed - len(played.rows)
    its = ((side - first) % sides for side in range(sides))
    return tuple(
        float(
            played.rows[n::sides][played.has_result[n::sides]].sum()
            / max(1, played.has_result[n::sides].sum())
            / WHOLE_WIN
        )
        for n in its
    )


def skill(
    pool: GamePool, ladder: dict[str, Policy], others: dict[str, Policy], games: float
) -> Skill:
    """Measures whichever does best among `random`, of the `ladder` up from it and the `others`."""
    names, fair = list(ladder), pool.fair_share(ladder["random"], games)
    players = ladder | others

    def rung(player: str, against: str) -> Rung:
        played = pool.table(players[player], players[against], games)
        return Rung(*win_fields(played.wins, played.unfinished), player, against)

    def share(rate: float) -> float:
        return max(0.0, (rate - fair) / (1 - fair)) if fair < 1 else 0.0

    rungs = [rung(higher, lower) for lower, higher in pairwise(names)]
    rungs += [rung(name, "random") for name in [*names[2:-1], *others, names[-1]]]
    among_random = (each for each in reversed(rungs) if each.against == "random")
    top = max(among_random, key=lambda each: each.interval[0] if each.interval else -1)
    return Skill(
        None if top.win_rate is None else share(top.win_rate),
        top.interval and [share(end) for end in top.interval],
        top.player,
        rungs,
        fair if pool.sides.house else None,
    )
