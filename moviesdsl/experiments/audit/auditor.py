"""Runs an audit from start to end."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import closing
from math import inf
from typing import NamedTuple

from moviesdsl.common.statistics import Sums
from moviesdsl.engine.loader import Rules
from moviesdsl.experiments.audit.loopholes import Confirming, far_more, is_overwhelming
from moviesdsl.experiments.audit.restricted import FREELY, Restrictions, play_restricted
from moviesdsl.experiments.audit.results import (
    Best,
    Choice,
    Judgement,
    Loss,
    OwnStrategy,
    Restriction,
    StallingHabit,
)
from moviesdsl.experiments.audit.search import Search
from moviesdsl.experiments.audit.skill import measured, own_strategies, seats_among_equals, skill
from moviesdsl.experiments.audit.together import Combination, combination, questions_of
from moviesdsl.experiments.audit.worth import Worths
from moviesdsl.experiments.matches import MatchWins, win_fields
from moviesdsl.players.learning.budget import Budget
from moviesdsl.players.learning.exams import set_exams
from moviesdsl.players.learning.first_look import ONLY_TIES, FirstLook, plain_obstacle, start_pool
from moviesdsl.players.learning.game_pool import GamePool, Numbers, PolicyJob
from moviesdsl.players.learning.lesson import LearnedLine
from moviesdsl.players.learning.policy import BY_CHANCE, Policy
from moviesdsl.players.learning.topics import Topic
from moviesdsl.players.learning.wording import written
from moviesdsl.players.seats import BEST, Seat
from moviesdsl.players.teaching import Teacher

# For the search, restricted play, the ladder and following `best`: steps, and if few, games.
_STEPS = 18 * 10**9, 12 * 10**9, 15 * 10**8, 9 * 10**9
_GAMES = 15, 4, 0.3, 6  # for each question, and each game that is asked for
_USUAL_GAMES = 20_000
_PROGRESS = (0, 0.38), (0.38, 0.62), (0.9, 0.94), (0.72, 0.9)
_LONGEST_LOOPHOLE = 8
_HOLDING_ITS_OWN = 0.4  # of a fair share, among seats of `best`
_GAMES_OF_A_HABIT, _STALLED = 40, 0.25
_GAMES_FOR_A_FAIR_SHARE = 2_000
_NOT_JUDGED = "No choice could be judged: "


class _Suspect(NamedTuple):
    is_guessed: bool  # the table has no strategy for its question
    is_subtle: bool  # no fixed answer does as well, and none breaks the game


class Auditor:
    """Whatever stops `run`, `found` holds what was finished."""

    def __init__(
        self, rules: Rules, seats: Sequence[Seat], seed: int, games: int | None, jobs: int
    ) -> None:
        self.rules, self.seats, self.seed, self.games, self.jobs = rules, seats, seed, games, jobs
        self.habits: list[StallingHabit] = []
        self.found = Judgement(
            obstacle=None,
            choices=[],
            loopholes=[],
            bot_weaknesses=[],
            strategies=[],
            skill=None,
            turn_limit=None,
        )

    def run(
        self, max_turns: int, show_progress: Callable[[float], None], teacher: Teacher | None = None
    ) -> None:
        self._show_progress, self._max_turns, self._teacher = show_progress, max_turns, teacher
        if obstacle := plain_obstacle(self.rules, len(self.seats)):
            self._give_up(obstacle, [0.0] * len(self.rules.ruleset.questions), False)
            self._watch_best(max_turns)  # a lone player's options still have a worth
            return
        with closing(start_pool(self.rules, self.seats, self.seed, self.jobs)) as pool:
            pool.last_turn = min(pool.last_turn, max_turns)
            self._run(pool)

    def _budget(self, pool: GamePool, stage: int) -> Budget:
        questions = len(pool.topics) if stage != 2 else 10
        games = (self.games or _USUAL_GAMES) * _GAMES[stage] * questions
        budget = Budget(pool, games, inf if self.games else _STEPS[stage])
        start, end = _PROGRESS[stage]
        pool.after_each = lambda: self._show_progress(start + (end - start) * min(1, budget.spent))
        return budget

    def _run(self, pool: GamePool) -> None:
        usual, found = Policy(self.seats[0].kind, ((),) * len(pool.topics)), self.found
        first = FirstLook(pool, budget := self._budget(pool, 0), usual, usual)
        if first.obstacle:
            self._give_up(first.obstacle, first.asked, not any(first.asked))
            return
        found.turn_limit = pool.last_turn
        fair = pool.fair_share(usual, _GAMES_FOR_A_FAIR_SHARE)
        if pool.sides.house or pool.sides.teams:
            found.fair_share = fair
        search = Search(pool, budget, usual, self.seed)
        search.run()
        learned, budget = search.all_together(), self._budget(pool, 1)
        questions = {it.topic.number: Restrictions(it, search.best(it)) for it in search.known()}
        try:
            play_restricted(pool, budget, list(questions.values()))
        finally:
            played = {number: it for number, it in questions.items() if it.wins(FREELY).count}
            self._list_choices(first.asked, played)
        joint = None
        if scripts := self._watch_best(pool.last_turn):
            joint = combination(pool, self._budget(pool, 3), scripts, fair, self.seed)
            learned = self._better(pool, learned, joint.whole)
        budget = self._budget(pool, 2)
        ladder = {kind: usual._replace(fallback=kind) for kind in ("random", "bot", usual.fallback)}
        own = [name for name in self.rules.ruleset.strategies if name not in ladder]
        ladder["learned again" if "learned" in [*ladder, *own] else "learned"] = learned
        games = budget.games(1 / len(ladder))
        found.strategies = own_strategies(pool, usual, own, fair, games)
        stronger = [it.strategy for it in found.strategies if it.beats_table]
        _weigh_against(found.choices, found.strategies)
        if joint and joint.pays_only_together:
            _weigh_against(found.choices, [measured(pool, joint.core, BEST, fair, games)])
        if first.has_only_ties and not (
            stronger
            or (joint and joint.pays_only_together)
            or any(it.losers() for it in questions.values())
        ):
            found.obstacle = _NOT_JUDGED + ONLY_TIES
            return
        others = {name: usual._replace(fallback=name) for name in stronger}
        found.skill = skill(pool, ladder, others, games)
        if learned != usual and not pool.sides.house:
            found.seats_among_equals = seats_among_equals(pool, learned, games)
        self._find_stalls(pool, list(questions.values()))
        self._find_loopholes(pool, list(questions.values()), fair, joint)

    def _watch_best(self, last_turn: int) -> list[Numbers]:
        """Notes what each option is worth to it, and gives its games as exams."""
        if not self._teacher:
            return []
        worths, (start, end) = Worths(), (_PROGRESS[1][1], _PROGRESS[3][0])
        scripts = set_exams(
            self._teacher,
            last_turn,
            self.seed,
            min(1, (self.games or _USUAL_GAMES) / _USUAL_GAMES),
            lambda done: self._show_progress(start + (end - start) * done),
            worths.hear,
        )
        places = [
            (it.span.source.name, it.span.line, it.name) for it in self.rules.ruleset.questions
        ]
        for it in self.found.choices:
            it.options = worths.of(places.index((it.file, it.line, it.question)))
        self.found.followed_best = bool(scripts)
        return scripts

    def _better(self, pool: GamePool, one: Policy, other: Policy) -> Policy:
        seeds = pool.seeds(_GAMES_FOR_A_FAIR_SHARE)
        ones, others = pool.play(PolicyJob(one, seeds), PolicyJob(other, seeds))
        return other if others.wins.total > ones.wins.total else one

    def _give_up(self, obstacle: str, asked: list[float], is_sure: bool) -> None:
        self.found.obstacle = _NOT_JUDGED + obstacle
        self._list_choices(asked, {})
        for choice in self.found.choices:
            choice.verdict = "unasked" if is_sure else "unclear"

    def _list_choices(self, asked: list[float], judged: dict[int, Restrictions]) -> None:
        heights = {file.name: height for height, file in enumerate(self.rules.files)}
        choices = []
        for number, question in enumerate(self.rules.ruleset.questions):
            each = judged.get(number)
            choice = Choice(
                question=question.name,
                verdict=each.verdict if each else "unclear" if asked[number] else "unasked",
                file=question.span.source.name,
                line=question.span.line,
                in_variant=heights[question.span.source.name] > 0,
                is_text=self.rules.program().questions[number].is_only_words,
                asked=each.asked if each else asked[number],
                best=_best(each) if each else None,
                disputed_by=None,
                restrictions=_restrictions(each) if each else [],
            )
            choices.append(choice)
        self.found.choices = sorted(choices, key=lambda it: (-heights[it.file], it.line))

    def _find_stalls(self, pool: GamePool, questions: list[Restrictions]) -> None:
        """Looks for where the game goes on and on if everyone has one habit."""

        def stalled(policy: Policy) -> float:
            played = pool.table(policy, policy, _GAMES_OF_A_HABIT)
            return played.unfinished / played.games

        as_it_is = stalled(pool.opponents[0])
        for each in questions:
            for way in each.sound:
                policy = each.ways[way]
                is_fixed = way != FREELY and policy.lines[each.topic.number][0].move != BY_CHANCE
                if is_fixed and (rate := stalled(policy)) > as_it_is + _STALLED:
                    name, turns = each.topic.name, pool.last_turn
                    self.habits.append(StallingHabit(name, way.advice, way.doing, rate, turns))

    def _guesses_at(self, topic: Topic) -> bool:
        advised = {tactic.strategy for tactic in topic.question.tactics}
        return not (topic.question.is_optional or advised & {"bot", self.seats[0].kind})

    def _find_loopholes(
        self, pool: GamePool, questions: list[Restrictions], fair: float, joint: Combination | None
    ) -> None:
        enough, suspects = far_more(fair), dict[Policy, _Suspect]()
        for each in questions:
            for way in reversed(each.sound):  # a fixed answer is the simplest
                policy, interval = each.ways[way], each.wins(way).wilson()
                is_simple = policy.length <= _LONGEST_LOOPHOLE
                is_written = all(line.move != BY_CHANCE for it in policy.lines for line in it)
                is_best = not any(each.loses_to(way, other) for other in each.sound)
                if interval and interval[1] > enough and is_simple and is_written and is_best:
                    is_subtle = way == FREELY and not each.failing
                    suspects[policy] = _Suspect(self._guesses_at(each.topic), is_subtle)
                    break
        if joint and joint.pays_only_together and joint.win_rate > enough:
            is_simple = joint.core.length <= _LONGEST_LOOPHOLE
            is_guessed = any(self._guesses_at(pool.topics[it]) for it in questions_of(joint.core))
            suspects |= {joint.core: _Suspect(is_guessed, False)} if is_simple else {}
        confirming = Confirming(
            self.rules, self.seats, self.seed + 1, self.jobs, fair, self._max_turns
        )
        for place, (policy, (is_guessed, is_subtle)) in enumerate(suspects.items(), 1):
            if found := confirming.confirmed(_lines(pool, policy), len(suspects)):
                is_foiled = _is_foiled(found.against_expert, fair)
                # Any sound answer beats a guess, so it takes more to show a fault in the rules.
                is_rout = is_overwhelming(found.win_rate, fair)
                is_only_sound = is_guessed and (is_subtle or not is_rout)
                # Nor is it a fault that a bot which always plays one game can be outplayed in it.
                is_only_sound |= is_subtle and found.replayed
                found.against_guesses = is_guessed
                if is_guessed and self._teacher and not is_only_sound:
                    # Good players would all use a real loophole, and so share the wins with it.
                    found.against_best = rate = confirming.among_best(found.lines, self._teacher)
                    is_foiled |= bool(rate and rate.bounds[1] < fair * _HOLDING_ITS_OWN)
                if is_foiled or is_only_sound:
                    self.found.bot_weaknesses.append(found)
                else:
                    self.found.loopholes.append(found)
            self._show_progress(_PROGRESS[2][1] + (1 - _PROGRESS[2][1]) * place / len(suspects))


def _is_foiled(against_expert: MatchWins | None, fair: float) -> bool:
    if not (against_expert and against_expert.games):
        return False
    measured = against_expert.fair_share
    return against_expert.bounds[0] <= (fair if measured is None else measured)


def _weigh_against(choices: list[Choice], strategies: list[OwnStrategy]) -> None:
    """Withdraws an `always` or a `never` if a strategy does better by mostly doing the opposite."""
    stronger = sorted((it for it in strategies if it.beats_table), key=lambda it: -it.bounds[0])
    for choice in (it for it in choices if it.verdict in ("always", "never")):
        for each in stronger:
            taken_up = each.taken_up.get(choice.question)
            is_opposite = taken_up is not None and (taken_up > 0.5) == (choice.verdict == "never")
            if is_opposite and choice.best and each.bounds[0] > (choice.best.win_rate or 0):
                choice.verdict, choice.disputed_by = "depends", each.strategy
                break


def _lines(pool: GamePool, policy: Policy) -> list[LearnedLine]:
    pairs = zip(pool.topics, policy.lines, strict=True)
    return [line for topic, lines in pairs for line in written(topic, lines)]


def _best(each: Restrictions) -> Best:
    lines = written(each.topic, each.ways[FREELY].lines[each.topic.number])
    rate = win_fields(each.wins(FREELY), each.unfinished[FREELY])
    return Best(*rate, lines, each.taken_up if each.taking else None)


def _restrictions(each: Restrictions) -> list[Restriction]:
    losers, found = each.losers(), []
    for way in (it for it in each.ways if it != FREELY):
        role = "taking" if way == each.taking else "leaving" if way == each.leaving else None
        named = way.advice, way.doing, role
        if way in each.failing:
            found.append(Restriction(*win_fields(Sums(), 0), *named, fails=True, loss=None))
            continue
        lost, rate = each.loss(way), win_fields(each.wins(way), each.unfinished[way])
        cost = max(each.loss(way, other).mean or 0.0 for other in each.sound)
        loss = Loss(lost.mean, lost.interval(), way in losers, lost.changed, cost)
        found.append(Restriction(*rate, *named, fails=False, loss=loss))
    return found
