"""What each feature of a question is like in play: whether it varies, and over what range."""

from __future__ import annotations

import numpy as np

from moviesdsl.engine.core.policy_vm import SAMPLED_OF_A_PIECE, UNKNOWN_FEATURE, Mode, RowAt
from moviesdsl.players.learning.game_pool import GamePool, Numbers, PolicyJob
from moviesdsl.players.learning.policy import Policy
from moviesdsl.players.learning.round_numbers import nearest
from moviesdsl.players.learning.topics import Topic

MOST_RUNGS = 30  # numbers to compare a feature with: finer cuts would be lost in the noise
_MOST_ROWS = 2_000  # the latest, so that a profile follows the policy as it changes
_RARE = 0.02  # a feature known less often, or a cut with less beyond it, cannot be judged
_FEW_VALUES = 4  # with no more, two features can have the same ends and yet differ


class Profile:
    def __init__(self, topic: Topic) -> None:
        self.topic = topic
        self.faulty = {*topic.unshared}
        self.conditions: list[int] = []  # the features worth testing, with no two alike
        self.of_piece: list[list[int]] = [[] for _ in topic.pieces]
        self.ladders: dict[int, list[int]] = {}  # for each feature, the numbers to compare it with
        self._rows: Numbers = np.zeros((0, topic.sample_size), np.int64)

    @property
    def is_known(self) -> bool:
        return self.topic.can_have_lines and len(self._rows) > 0

    def update(self, pool: GamePool, policies: list[Policy], games: int) -> None:
        topic = self.topic
        sound = [n for n in range(len(topic.features)) if n not in self.faulty]
        jobs = [
            PolicyJob(each, pool.seeds(games), Mode.SAMPLE, topic, (), sound) for each in policies
        ]
        played = pool.play(*jobs)
        self.faulty.update(*(each.faulty for each in played))
        rows = [each.rows[:, RowAt.FEATURES :] for each in played]
        self._rows = np.concatenate([*rows, self._rows])[:_MOST_ROWS]
        self.conditions = self._telling(list(range(topic.conditions)), False)
        self.of_piece = [self._telling(piece.features, bool(piece.item)) for piece in topic.pieces]
        self.ladders = {feature: ladder(self.values(feature)) for feature in sound}

    def _ends(self, feature: int) -> Numbers:
        return self._rows[:, 2 * feature : 2 * feature + 2]

    def values(self, feature: int) -> Numbers:
        ends = self._ends(feature).ravel()
        known: Numbers = ends[ends != UNKNOWN_FEATURE]
        return known

    def usual_size(self, feature: int) -> float:
        """A feature's mean size, with the sign that it mostly has."""
        values = self.values(feature)
        return float(np.abs(values).mean() * np.sign(values.sum())) if len(values) else 0.0

    def always_holds_of_one(self, feature: int) -> bool:
        most = self._ends(feature)[:, 1]
        return bool((most == 1).any() and not (most == 0).any())

    def usual_spread(self, feature: int) -> float:
        """How far a feature differs from one option to another, on average."""
        ends = self._ends(feature)
        known = ends[ends[:, 0] != UNKNOWN_FEATURE]
        return float((known[:, 1] - known[:, 0]).mean()) if len(known) else 0.0

    def sampled(self, place: int, name: str) -> Numbers:
        within = place * len(SAMPLED_OF_A_PIECE) + SAMPLED_OF_A_PIECE.index(name)
        column = self._rows[:, 2 * len(self.topic.features) + within]
        known: Numbers = column[column != UNKNOWN_FEATURE]
        return known if len(known) else np.zeros(1, np.int64)

    def _telling(self, features: list[int], is_of_options: bool) -> list[int]:
        """Keeps those that vary, but none that only shifts, scales or turns round another."""
        kept: dict[object, int] = {}
        for feature in features:
            ends = self._ends(feature)
            is_known = ends[:, :1] != UNKNOWN_FEATURE
            if feature in self.faulty or not is_known.any() or is_known.mean() < _RARE:
                continue
            least, most = self.values(feature).min(), self.values(feature).max()
            if least == most or (is_of_options and not self.usual_spread(feature)):
                continue
            scaled, flipped = (
                np.where(is_known, each / (most - least), -1).round(9).tobytes()
                for each in (ends - least, most - ends)
            )
            if is_of_options:
                kept.setdefault(scaled if len(np.unique(ends)) > _FEW_VALUES else feature, feature)
            elif flipped not in kept:
                kept.setdefault(scaled, feature)
        return list(kept.values())


def ladder(values: Numbers) -> list[int]:
    """Round numbers that cut these in different places."""
    different = np.unique(values)
    cuts = different[1:]
    if len(cuts) > MOST_RUNGS:
        shares = np.linspace(_RARE, 1 - _RARE, MOST_RUNGS - 2)
        cuts = np.array([0, 1, *np.quantile(values, shares, method="lower")])
    rungs = sorted(
        {
            nearest(cut) if len(different) > MOST_RUNGS else _between(different, cut)
            for cut in cuts.tolist()
        },
        key=abs,
    )
    by_place = {int(np.searchsorted(different, rung)): rung for rung in reversed(rungs)}
    return sorted(rung for place, rung in by_place.items() if 0 < place < len(different))


def _between(different: Numbers, cut: int) -> int:
    """A round number that cuts in the same place, if there is one."""
    below = different[np.searchsorted(different, cut) - 1]
    return nearest(cut) if below < nearest(cut) <= cut else cut
