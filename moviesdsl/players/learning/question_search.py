"""Looks for better lines for one question: by trying moves, by forking games, and by adjusting."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from random import Random

from moviesdsl.engine.core.policy_vm import FORKS_IN_A_GAME, MOST_MOVES, Count, Mode
from moviesdsl.players.learning import races
from moviesdsl.players.learning.fitting import MOST_LINES, Fitting, Survey
from moviesdsl.players.learning.game_pool import GamePool, Job
from moviesdsl.players.learning.mutations import Mutations
from moviesdsl.players.learning.policy import (
    FALLBACK,
    NO_LIMIT,
    USUAL,
    Lines,
    Move,
    Policy,
    PolicyLine,
    Test,
    tidied,
)
from moviesdsl.players.learning.profile import Profile
from moviesdsl.players.learning.races import Entry
from moviesdsl.players.learning.topics import Topic

PRICE = 0.002  # the share of games that a line, or a test in it, must win to be worth reading
_GAMES_FOR_AN_IDEA = 200
_MOST_IDEAS, _MOST_PROPOSALS, _MOST_ADJUSTMENTS = 300, 6, 12
_MOST_FORKS, _MOST_FOR_SCORE = 60_000, 4_000  # that are kept
_ROUNDS_AHEAD = 6


class QuestionSearch:
    def __init__(self, pool: GamePool, topic: Topic, random: Random) -> None:
        self.pool, self.topic, self.random = pool, topic, random
        self.profile = Profile(topic)
        self.least = Move()
        self.tried: set[Move] = set()
        self.promising: list[Move] = []
        self.surveys: dict[int, list[Survey]] = {}  # for each horizon, the latest first
        self.stakes: float | None = None  # the share of games that another answer has changed
        self.breadth = 1.0  # how many pieces of its answer there are to choose
        self.openers: dict[int, Lines] = {}  # lines of this question that led to another's asking

    def challengers(self, policy: Policy, games: float) -> list[Entry]:
        """The likeliest changes to do better, found with about so many games."""
        pool, lines = self.pool, policy.lines[self.topic.number]
        by_chance = Policy("random", ((),) * len(policy.lines))
        self.profile.update(pool, [policy, by_chance], min(400, max(8, int(games / 200))))
        if not self.profile.is_known:
            self.stakes = 0
            return []
        mutations = Mutations(self.profile, self.random)
        self.breadth = max(1, sum(piece.openness for piece in mutations.pieces))
        is_settled = self.breadth < 2 and (lines or self.promising)
        share = 0.0 if mutations.is_yes_or_no else 0.4 if is_settled else 0.7
        others = [self._with_move(lines, move) for move in mutations.plain()]
        if share:
            others = self._best_ideas(policy, mutations, games * share)
        games *= 1 - share
        others += self._proposals(policy, mutations, games * 0.5)
        self.least = mutations.least
        others += self._adjustments(lines)
        return [it for it in self._race(policy, others, games * 0.5)[:2] if it.promise > 0]

    def adjustment(self, policy: Policy, games: float) -> Entry | None:
        """The same, among only the small changes to its tests."""
        ranked = self._race(policy, self._adjustments(policy.lines[self.topic.number]), games)
        return ranked[0] if ranked and ranked[0].promise > 0 else None

    def _adjustments(self, lines: Lines) -> list[Lines]:
        found = list(dict.fromkeys(self._adjusted(lines)))
        return self.random.sample(found, min(len(found), _MOST_ADJUSTMENTS))

    def _race(self, policy: Policy, others: list[Lines], games: float) -> list[Entry]:
        number = self.topic.number
        sound = [
            it for it in dict.fromkeys(others) if it != policy.lines[number] and self._is_sound(it)
        ]
        entries = [races.entry(policy, policy.with_lines(number, it), PRICE) for it in sound]
        for each in entries:  # a guess is no line to be kept short
            each.price_of_length -= PRICE * (not self.topic.has_usual and not policy.lines[number])
        ranked = races.race(self.pool, policy, entries, games)
        if entries:
            self.stakes = max(self.stakes or 0, *(it.changed / max(1, it.games) for it in entries))
        for each in reversed(ranked):
            if each.counts is not None:
                asked = each.counts[:, Count.ASKED].nonzero()[0].tolist()
                self.openers |= dict.fromkeys(asked, each.policy.lines[number])
        return ranked

    def _is_sound(self, lines: Lines) -> bool:
        used = [
            feature
            for move, tests in lines
            for feature in (*move.features, *(t.feature for t in tests))
        ]
        return len(lines) <= MOST_LINES and self.profile.faulty.isdisjoint(used)

    # ---- Other moves

    def _with_move(self, lines: Lines, move: Move) -> Lines:
        """Where bots mostly pass, it is tried as something more to say."""
        if self.topic.question.is_optional and self.topic.has_usual and self.topic.is_form:
            if move.parts and USUAL not in move.parts:
                usual = PolicyLine(Move((USUAL,) * len(move.parts)))
                return tidied([*(line for line in lines if line.tests), usual, PolicyLine(move)])
        return tidied([PolicyLine(move), *lines])

    def _best_ideas(self, policy: Policy, mutations: Mutations, games: float) -> list[Lines]:
        lines, room = (
            policy.lines[self.topic.number],
            min(_MOST_IDEAS, max(6, int(games / _GAMES_FOR_AN_IDEA))),
        )
        fresh = (move for move in mutations.simple() if move not in self.tried)
        parents, is_rich = (
            [*(line.move for line in lines), *self.promising],
            len(mutations.open) > 1,
        )
        moves = [*islice(fresh, room // (1 + bool(parents) + 2 * is_rich))]
        self.tried.update(moves)
        moves += [mutations.made_up() for _ in range(room // (1 + 2 * bool(lines)) // 2 * is_rich)]
        others = {self._with_move(lines, move): move for move in [*moves, *self.promising[:2]]}
        for _ in range(3 * room):
            if len(others) >= room:
                break
            place = self.random.randrange(len(lines) + 1)
            if place < len(lines):
                move = mutations.changed(lines[place].move)
                other = tidied(
                    [*lines[:place], PolicyLine(move, lines[place].tests), *lines[place + 1 :]]
                )
            else:
                move = mutations.changed(self.random.choice([*parents, Move()]))
                other = self._with_move(lines, move)
                if lines and (lines[-1].tests or lines[-1].move.may_be_silent):
                    other = self.random.choice((other, tidied([*lines, PolicyLine(move)])))
            others.setdefault(other, move)
        ranked = [
            it
            for it in self._race(policy, list(others), games)
            if it.has_answered(self.topic.number)
        ]
        best = [it.policy.lines[self.topic.number] for it in ranked[:3]]
        self.promising = list(dict.fromkeys(others[it] for it in best)) or self.promising
        return best[:2]

    # ---- Other tests

    def _proposals(self, policy: Policy, mutations: Mutations, games: float) -> list[Lines]:
        lines = policy.lines[self.topic.number]
        moves = [FALLBACK, *(line.move for line in lines), *mutations.plain(), *self.promising[:2]]
        moves = [it for it in dict.fromkeys(moves) if self._is_sound((PolicyLine(it),))][
            :MOST_MOVES
        ]
        if len(moves) < 2 or not self.profile.conditions:
            return []
        found = self._surveyed(policy, moves, 0, games * 0.7, _MOST_PROPOSALS)
        seats = len(self.pool.sides.of_seats)
        for horizon in (1, _ROUNDS_AHEAD * seats) if self.topic.has_scores else ():
            found += self._surveyed(policy, moves, horizon, min(games * 0.15, _MOST_FOR_SCORE), 3)
        return found

    def _surveyed(
        self, policy: Policy, moves: list[Move], horizon: int, games: float, most: int
    ) -> list[Lines]:
        topic, profile, lines = self.topic, self.profile, policy.lines[self.topic.number]
        features = [feature for feature in range(topic.conditions) if feature not in profile.faulty]
        seeds = self.pool.seeds(games / (1 + FORKS_IN_A_GAME))
        (played,) = self.pool.play(Job(policy, seeds, Mode.FORK, topic, moves, features, horizon))
        profile.faulty |= played.faulty
        kept = self.surveys[horizon] = [
            Survey(moves, played.rows, len(seeds), horizon),
            *self.surveys.get(horizon, []),
        ]
        while sum(len(each.rows) for each in kept[:-1]) > (
            _MOST_FOR_SCORE if horizon else _MOST_FORKS
        ):
            kept.pop()
        surveys = [each for each in kept if {*moves} <= {*each.moves}]
        telling = [feature for feature in profile.conditions if feature not in profile.faulty]
        if not (telling and self._is_sound(lines) and sum(len(each.rows) for each in surveys)):
            return []
        return Fitting(surveys, moves, telling, PRICE).proposals(lines, most)

    def _adjusted(self, lines: Lines) -> Iterator[Lines]:
        yield from self.shorter(lines)
        for place, (move, tests) in enumerate(lines):
            for test in tests:
                for moved in self._moved(test):
                    line = PolicyLine(
                        move, tuple(moved if each == test else each for each in tests)
                    )
                    yield tidied([*lines[:place], line, *lines[place + 1 :]])

    def _moved(self, test: Test) -> Iterator[Test]:
        rungs = self.profile.ladders.get(test.feature, [])
        for end, cut in (("lowest", test.lowest), ("highest", test.highest + 1)):
            below, above = [r for r in reversed(rungs) if r < cut], [r for r in rungs if r > cut]
            near = [*below[:7:3], *above[:7:3]] if abs(cut) < NO_LIMIT else []
            for rung in near:
                yield test._replace(**{end: rung - (end == "highest")})

    def shorter(self, lines: Lines) -> list[Lines]:
        """With one line, test, term or piece taken out."""
        found = []
        for place, (move, tests) in enumerate(lines):
            others = [
                PolicyLine(move, tuple(each for each in tests if each != test)) for test in tests
            ]
            for n, (part, least) in enumerate(zip(move.parts, self.least.parts, strict=False)):
                fewer = [tuple(each for each in part.terms if each != it) for it in part.terms]
                parts = [part._replace(terms=terms) for terms in fewer if terms or part.tests]
                parts += [part._replace(tests=())] * bool(part.tests and part.terms)
                parts += [least] * (self.topic.is_form and part not in (least, USUAL))
                others += [PolicyLine(move.with_part(n, each), tests) for each in parts]
            found.append(tidied([*lines[:place], *lines[place + 1 :]]))
            found += [tidied([*lines[:place], line, *lines[place + 1 :]]) for line in others]
        return [each for each in dict.fromkeys(found) if each != lines]
