"""Looks for better lines for one question: by trying moves, by forking games, and by adjusting."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from random import Random

from moviesdsl.engine.core.policy_vm import FORKS_IN_A_GAME, MOST_MOVES, Count, Mode
from moviesdsl.players.learning import races
from moviesdsl.players.learning.fitting import MOST_LINES, Fitting, Survey
from moviesdsl.players.learning.game_pool import GamePool, PolicyJob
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
    replaced,
    tidied,
)
from moviesdsl.players.learning.profile import Profile
from moviesdsl.players.learning.races import PRICE, Challenger
from moviesdsl.players.learning.topics import Topic

# A look gives a profile, and each move that it tries, about so many of its games.
_GAMES_FOR_AN_IDEA = 200
_FEWEST_PROFILED, _MOST_PROFILED = 8, 400  # games: enough to see a range, and to fill a profile
# The size of a race: a larger field would leave too few games to tell its entries apart.
_FEWEST_IDEAS, _MOST_IDEAS, _MOST_PROPOSALS, _MOST_ADJUSTMENTS = 6, 300, 6, 12
_FINALISTS = 2  # of a race, since the first may only have been lucky
# The share of a look that goes on new moves: less once one has done well, and tests matter more.
_FOR_FIRST_IDEAS, _FOR_MORE_IDEAS = 0.7, 0.4
_FOR_PROPOSALS = 0.5  # of the rest, and the remainder is for racing them
# Of that, for forks that go by wins and by each horizon of score, which is sharp and needs fewer.
_FOR_WINS, _FOR_SCORE = 0.7, 0.15
_MOST_FORKS, _MOST_FOR_SCORE = 60_000, 4_000  # that are kept, since fitting goes through them all
_ROUNDS_AHEAD = 6  # for what costs now to have begun to pay
_NEAR_RUNGS = slice(0, 7, 3)  # a test is moved by a little, by some more, and by a lot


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

    def challengers(self, policy: Policy, games: float) -> list[Challenger]:
        """The likeliest changes to do better, found with about so many games."""
        pool, lines = self.pool, policy.lines[self.topic.number]
        by_chance = Policy("random", ((),) * len(policy.lines))
        profiled = min(_MOST_PROFILED, max(_FEWEST_PROFILED, int(games / _GAMES_FOR_AN_IDEA)))
        self.profile.update(pool, [policy, by_chance], profiled)
        if not self.profile.is_known:
            self.stakes = 0
            return []
        mutations = Mutations(self.profile, self.random)
        self.breadth = max(1, sum(piece.openness for piece in mutations.pieces))
        is_settled = self.breadth < 2 and (lines or self.promising)
        if mutations.is_yes_or_no:
            others = [self._with_move(lines, move) for move in mutations.plain()]
        else:
            share = _FOR_MORE_IDEAS if is_settled else _FOR_FIRST_IDEAS
            others = self._best_ideas(policy, mutations, games * share)
            games *= 1 - share
        others += self._proposals(policy, mutations, games * _FOR_PROPOSALS)
        self.least = mutations.least
        others += self._adjustments(lines)
        ranked = self._race(policy, others, games * (1 - _FOR_PROPOSALS))
        return [it for it in ranked[:_FINALISTS] if it.promise > 0]

    def adjustment(self, policy: Policy, games: float) -> Challenger | None:
        """The likeliest to do better, among only the small changes to its tests."""
        ranked = self._race(policy, self._adjustments(policy.lines[self.topic.number]), games)
        return ranked[0] if ranked and ranked[0].promise > 0 else None

    def _adjustments(self, lines: Lines) -> list[Lines]:
        found = list(dict.fromkeys(self._adjusted(lines)))
        return self.random.sample(found, min(len(found), _MOST_ADJUSTMENTS))

    def _race(self, policy: Policy, others: list[Lines], games: float) -> list[Challenger]:
        number = self.topic.number
        sound = [
            it for it in dict.fromkeys(others) if it != policy.lines[number] and self._is_sound(it)
        ]
        entries = [Challenger(policy, policy.with_lines(number, it)) for it in sound]
        if not self.topic.has_usual and not policy.lines[number]:
            for each in entries:  # a guess is no line to be kept short
                each.price_of_length -= PRICE
        ranked = races.race(self.pool, policy, entries, games)
        for each in entries:
            self.stakes = max(self.stakes or 0, each.gains.changed / max(1, each.gains.count))
        for each in reversed(ranked):
            if each.counts is not None:
                asked = each.counts[:, Count.ASKED].nonzero()[0].tolist()
                self.openers |= dict.fromkeys(asked, each.policy.lines[number])
        return ranked

    def _is_sound(self, lines: Lines) -> bool:
        used = [feature for line in lines for feature in line.features]
        return len(lines) <= MOST_LINES and self.profile.faulty.isdisjoint(used)

    # ---- Other moves

    def _with_move(self, lines: Lines, move: Move) -> Lines:
        """Puts a move first, or where bots mostly pass, last, as something more to say."""
        if self.topic.question.is_optional and self.topic.has_usual and self.topic.is_form:
            if move.parts and USUAL not in move.parts:
                usual = PolicyLine(Move((USUAL,) * len(move.parts)))
                return tidied([*(line for line in lines if line.tests), usual, PolicyLine(move)])
        return tidied([PolicyLine(move), *lines])

    def _best_ideas(self, policy: Policy, mutations: Mutations, games: float) -> list[Lines]:
        number, lines = self.topic.number, policy.lines[self.topic.number]
        room = min(_MOST_IDEAS, max(_FEWEST_IDEAS, int(games / _GAMES_FOR_AN_IDEA)))
        fresh = (move for move in mutations.simple() if move not in self.tried)
        parents, is_rich = (
            [*(line.move for line in lines), *self.promising],
            len(mutations.open) > 1,
        )
        # Simple moves share the room with changes to good ones, and in a form with made-up ones.
        moves = [*islice(fresh, room // (1 + bool(parents) + (2 if is_rich else 0)))]
        self.tried.update(moves)
        if is_rich:
            moves += [mutations.made_up() for _ in range(room // (6 if lines else 2))]
        moves += self.promising[:_FINALISTS]
        others = {self._with_move(lines, move): move for move in moves}
        for _ in range(3 * room):  # many changes give what is there already
            if len(others) >= room:
                break
            place = self.random.randrange(len(lines) + 1)
            if place < len(lines):
                move = mutations.changed(lines[place].move)
                other = tidied(replaced(lines, place, PolicyLine(move, lines[place].tests)))
            else:
                move = mutations.changed(self.random.choice([*parents, Move()]))
                other = self._with_move(lines, move)
                if lines and (lines[-1].tests or lines[-1].move.may_be_silent):
                    other = self.random.choice((other, tidied([*lines, PolicyLine(move)])))
            others.setdefault(other, move)
        ranked = self._race(policy, list(others), games)
        best = [it.policy.lines[number] for it in ranked if it.has_answered(number)]
        del best[_FINALISTS + 1 :]  # the next best may still make a good parent
        self.promising = list(dict.fromkeys(others[it] for it in best)) or self.promising
        return best[:_FINALISTS]

    # ---- Other tests

    def _proposals(self, policy: Policy, mutations: Mutations, games: float) -> list[Lines]:
        lines = policy.lines[self.topic.number]
        moves = [FALLBACK, *(line.move for line in lines), *mutations.plain()]
        moves += self.promising[:_FINALISTS]
        moves = [it for it in dict.fromkeys(moves) if self._is_sound((PolicyLine(it),))]
        del moves[MOST_MOVES:]
        if len(moves) < 2 or not self.profile.conditions:
            return []
        found = self._surveyed(policy, moves, 0, games * _FOR_WINS, _MOST_PROPOSALS)
        seats = len(self.pool.sides.of_seats)
        looks_at_scores = self.topic.has_scores and not self.pool.scripts  # marks are sharp enough
        for horizon in (1, _ROUNDS_AHEAD * seats) if looks_at_scores else ():
            forked = min(games * _FOR_SCORE, _MOST_FOR_SCORE)
            found += self._surveyed(policy, moves, horizon, forked, _MOST_PROPOSALS // 2)
        return found

    def _surveyed(
        self, policy: Policy, moves: list[Move], horizon: int, games: float, most: int
    ) -> list[Lines]:
        topic, profile, lines = self.topic, self.profile, policy.lines[self.topic.number]
        features = [feature for feature in range(topic.conditions) if feature not in profile.faulty]
        seeds = self.pool.seeds(games / (1 + FORKS_IN_A_GAME))
        (played,) = self.pool.play(
            PolicyJob(policy, seeds, Mode.FORK, topic, moves, features, horizon)
        )
        profile.faulty |= played.faulty
        kept = self.surveys.setdefault(horizon, [])
        kept.insert(0, Survey(moves, played.rows, len(seeds), horizon))
        most_rows = _MOST_FOR_SCORE if horizon else _MOST_FORKS
        while sum(len(each.rows) for each in kept[:-1]) > most_rows:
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
                    changed = tuple(moved if each == test else each for each in tests)
                    yield tidied(replaced(lines, place, PolicyLine(move, changed)))

    def _moved(self, test: Test) -> Iterator[Test]:
        rungs = self.profile.ladders.get(test.feature, [])
        for end, cut in (("lowest", test.lowest), ("highest", test.highest + 1)):
            below, above = [r for r in reversed(rungs) if r < cut], [r for r in rungs if r > cut]
            near = [*below[_NEAR_RUNGS], *above[_NEAR_RUNGS]] if abs(cut) < NO_LIMIT else []
            for rung in near:
                yield test._replace(**{end: rung - (end == "highest")})

    def shorter(self, lines: Lines) -> list[Lines]:
        """Gives each way to take out one line, test, term or piece."""
        found = []
        for place, (move, tests) in enumerate(lines):
            others = [
                PolicyLine(move, tuple(each for each in tests if each != test)) for test in tests
            ]
            for n, (part, least) in enumerate(zip(move.parts, self.least.parts, strict=False)):
                fewer = [tuple(each for each in part.terms if each != it) for it in part.terms]
                parts = [part._replace(terms=terms) for terms in fewer if terms or part.tests]
                parts += [part._replace(tests=())] if part.tests and part.terms else []
                parts += [least] if self.topic.is_form and part not in (least, USUAL) else []
                others += [PolicyLine(move.with_part(n, each), tests) for each in parts]
            found.append(tidied(replaced(lines, place)))
            found += [tidied(replaced(lines, place, line)) for line in others]
        return [each for each in dict.fromkeys(found) if each != lines]
