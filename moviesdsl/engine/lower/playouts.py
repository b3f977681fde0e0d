"""Games played out from a question: resample, go through the turn so far, answer, and play on.

A game is forked by playing its turn again from the start, with what is known as values. So the
position is all that is ever copied, and a game that is never forked pays nothing.
"""

from __future__ import annotations

from functools import cache

from moviesdsl.common import limits
from moviesdsl.common.kinds import Kind
from moviesdsl.engine.core import layout, module
from moviesdsl.engine.core.form import (
    FALSE,
    TRUE,
    Const,
    Function,
    Local,
    Problem,
    Value,
    apply,
    as_value,
    get,
    select,
)
from moviesdsl.engine.core.module import WHOLE_REWARD, ChanceSite, Memory, Question
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import BOOL, INT, NONE, PLAYER, Field, Role, Type, list_of
from moviesdsl.engine.lower import lists, search_tree
from moviesdsl.engine.lower.builder import Builder, define
from moviesdsl.engine.lower.equality import equal
from moviesdsl.engine.lower.library import Library
from moviesdsl.engine.lower.mixing import mixed
from moviesdsl.engine.lower.numbers import greater, size
from moviesdsl.engine.lower.ranking import share_of_win, side_scores, with_partners
from moviesdsl.engine.lower.resampling import Resampler
from moviesdsl.engine.lower.search_tree import increase, recall, remember
from moviesdsl.engine.lower.strategies import has_replied, house_strategies

_ASTRAY = Problem("This sample does not lead to the question that was asked.", "")
_COST_OF_A_SAMPLE = 32
_STEPS_PER_COST = 16
_WORTH_OF_SCORE = 10  # in 100 of a win, so that it still tries in a game it always wins or loses


class PlayoutLowering:
    def __init__(
        self, library: Library, entry_points: module.EntryPoints, questions: list[Question]
    ) -> None:
        self.library, self.entry_points, self.resampler = library, entry_points, Resampler(library)
        self._questions, self._sites = questions, dict[ChanceSite, int]()
        lists_of_numbers = (self._given(name, list_of(INT)) for name in module.Script._fields[:-1])
        self.script = module.Script(*lists_of_numbers, self._given("habits", list_of(BOOL)))  # type: ignore[call-arg]
        self._place, self._candidate = (
            library.extra_field(name, name, INT, Role.RUNNING) for name in ("event", "candidate")
        )
        taken = [Local(name, INT) for name in ("seed", "samples", "living", "turns")]
        bounds = [Local(name, INT) for name in ("seed", "samples", "turns", "allowance")]
        self.described = module.PlayingOut(
            define(library, "try candidates", taken, NONE, self._try_candidates),
            self.script,
            self._values_of,
            self.resampler.secrets,
            self.resampler.known_cards,
            {question: self._answer(place, question) for place, question in enumerate(questions)},
            cache(self._forced),
            cache(self._chance),
            self._site_number,
            define(library, "spend", [Local("steps", INT)], NONE, self._spend),
            define(library, "finish games", bounds, NONE, self._finish_games),
            define(library, "new turn", [Local("steps", INT)], NONE, self._spend_and_reseed),
        )

    def _given(self, name: str, type: Type) -> Field:
        return self.library.extra_field((name, type), name, type, Role.FIXED)

    def _values_of(self, kind: Kind) -> Field:
        return self._given("known values", list_of(self.library.type_of(kind)))

    def _spend(self, b: Builder, steps: Value) -> None:
        increase(b, Memory.SPENT, steps // _STEPS_PER_COST + 1)

    def _spend_and_reseed(self, b: Builder, steps: Value) -> None:
        """Reseeds each turn, so two lines of play meet the same dice however many each used."""
        self._spend(b, steps)
        dice = mixed(b, recall(Memory.SEED) + get(layout.TURN))
        b.do(Op.RESEED, dice, mixed(b, dice + 1))

    def _is_recalling(self) -> Value:
        return get(self._place) < get(self.script.asked).length

    def _is_next(self, asked: int, seat: Value | int) -> Value:
        script, place = self.script, get(self._place)
        is_it = get(script.asked).item(place).same(asked) & get(script.seats).item(place).same(seat)
        return self._is_recalling() & is_it

    def _recalled(self, b: Builder, values: Field) -> Local:
        """Takes the next event, and gives the place of its value."""
        script, place = self.script, b.let(get(self._place), "place")
        b.set(self._place, place + 1)
        on_trial = get(script.candidates).item(get(self._candidate))
        found = b.let(select(self._is_recalling(), get(script.values).item(place), on_trial))
        with b.when((span := b.let(get(script.spans).item(place), "span")) > 1):
            b.assign(found, found + b.let(apply(Op.SCALE, b.let(apply(Op.THROW)), span)))
        b.fail_if(found >= get(values).length, _ASTRAY)
        return found

    def _site_number(self, site: ChanceSite) -> int:
        return self._sites.setdefault(site, -1 - len(self._sites))

    def _forced(self, question: Question) -> Function:
        """Follows the script past a forced answer. It lists those too, as that can be secret."""
        values, number = self._values_of(question.kind), self._questions.index(question)

        def write(b: Builder, answer: Value, player: Value) -> None:
            is_last = (get(self._place) + 1).same(get(self.script.asked).length)
            with b.when(self._is_next(number, get(layout.SEAT, player)) & ~is_last):
                known = self._recalled(b, values)
                with b.when(known >= 0):
                    is_it = (
                        FALSE if question.can_pass else equal(b, answer, get(values).item(known))
                    )
                    b.fail_if(~is_it, _ASTRAY)

        taken = [Local("answer", question.conform.gives), Local("player", PLAYER)]
        return define(self.library, f"{question.name}: forced in a playout", taken, NONE, write)

    def _chance(self, site: ChanceSite) -> Function:
        values = self._values_of(site.kind)

        def write(b: Builder, options: Value) -> Value:
            increase(b, Memory.SPENT, 1)
            search_tree.leave(b)
            with b.when(self._is_next(self._site_number(site), 0)):  # or else it went unnoticed
                known = self._recalled(b, values)
                with b.when(~known.same(module.UNKNOWN)):
                    place = lists.place_of(b, get(values).item(known), options)
                    b.fail_if(place.same(0), _ASTRAY)
                    b.give(place - 1)
            if site.is_in_order:
                return as_value(0)
            return apply(Op.SCALE, b.let(apply(Op.THROW)), options.length)

        return define(
            self.library, "chance in a playout", [Local("options", values.type)], INT, write
        )

    def _answer(self, number: int, question: Question) -> Function:
        values, type, script = self._values_of(question.kind), question.conform.gives, self.script

        def write(b: Builder, luck: Value, sealed: Value, options: Value, *given: Value) -> Value:
            seat = b.let(get(layout.SEAT, given[0]), "seat")
            is_next = b.let(self._is_next(number, seat), "is_next")
            with b.when(self._is_recalling() & ~is_next):
                # Another seat's secret question is in no script, as it may not have been asked.
                is_own = get(script.seats).item(get(script.seats).length - 1).same(seat)
                b.fail_if(is_own if question.is_secret else TRUE, _ASTRAY)
            with b.when(is_next):
                known = self._recalled(b, values)
                with b.when(~self._is_recalling()):
                    root = get(self._candidate) * search_tree.NODE_SIZE + Memory.TREE.value
                    search_tree.step_to(b, root, seat)
                b.give_if(known.same(module.PASSED), Const(question.passed, type))
                with b.when(~known.same(module.UNKNOWN)):
                    answer = b.call(question.conform, *given, get(values).item(known))
                    b.fail_if(~has_replied(), _ASTRAY)
                    b.give(answer)

            def answer_by(strategy: int) -> Value:
                answer = b.call(question.answering.by_seat, strategy, luck, options, *given)
                self._spend(b, greater(b, -get(layout.STEPS) + limits.STEPS_PER_TURN, 0))
                return answer

            for strategy in house_strategies(b, given[0]):
                search_tree.leave(b)  # as after a roll, since it may answer by chance
                b.give(answer_by(strategy))
            if type == BOOL and not question.is_optional:
                last = get(script.asked).length - 1
                is_again = get(script.asked).item(last).same(number)
                is_again &= get(script.seats).item(last).same(seat) & ~self._is_recalling()
                # A script may be empty where there is no habit.
                with b.when(get(script.habits).item(get(self._candidate))), b.when(is_again):
                    habit = get(script.candidates).item(get(self._candidate))
                    b.give(get(values).item(habit))
            if not question.is_optional:
                with b.when(search_tree.is_inside()):
                    # Those who answer in secret have not heard the answer on trial.
                    if question.listed and not question.is_secret:
                        with b.when(sealed.length.same(0)):
                            place = search_tree.choose(b, b.let(number), seat, options.length)
                            b.give_if(place >= 0, options.item(place))
                    search_tree.leave(b)
            return answer_by(module.BOT)

        asked = [Local(each.name, each.type) for each in question.prompt.parameters]
        taken = [
            Local("luck", INT),
            Local("sealed", list_of(PLAYER)),
            Local("options", values.type),
        ]
        return define(self.library, f"{question.name}: in a playout", taken + asked, type, write)

    def _try_candidates(
        self, b: Builder, seed: Value, samples: Value, living: Value, turns: Value
    ) -> None:
        """Tries each living answer on the same samples and the same dice."""
        remember(b, Memory.DONE, 0)
        with b.counting(samples) as sample, b.counting(living) as place:
            self._start_sample(b, seed + sample, place)
            b.call(self.entry_points.play_turns, get(layout.TURN) + turns)
            b.fail_if(self._is_recalling(), _ASTRAY)
            rewards, seats = self._rewards(b), get(self.script.seats)
            search_tree.credit(b, rewards)
            reward = rewards.item(seats.item(seats.length - 1) - 1)
            remember(b, recall(Memory.DONE) + Memory.REWARDS.value, reward)
            increase(b, Memory.DONE, 1)

    def _finish_games(
        self, b: Builder, seed: Value, samples: Value, turns: Value, allowance: Value
    ) -> None:
        """Follows the script with its first candidate, and notes each seat's share of the win."""
        remember(b, Memory.DONE, 0)
        with b.counting(samples) as sample:
            remember(b, Memory.SEED, own := mixed(b, seed + sample))
            self._start_sample(b, own, b.let(0))
            b.do(Op.RESEED, mixed(b, own - 1), mixed(b, own - 2))  # for the set-up
            with b.when(~get(layout.IS_SET_UP)):
                b.call(self.entry_points.set_up)
            with b.when(get(layout.ENDING).length.same(0)):
                b.call(self.entry_points.play_turns, get(layout.TURN) + turns)
            b.fail_if(self._is_recalling(), _ASTRAY)
            winners = self._winners(b, side_scores(b, b.call(self.entry_points.scores)))
            increase(b, Memory.CUT_SHORT, select(get(layout.ENDING).length.same(0), 1, 0))
            first = b.let(sample * get(layout.ALL_SEATS).length + (Memory.SHARES - 1), "first")
            with b.each(get(layout.ALL_SEATS)) as player:
                share = share_of_win(b, player, winners, WHOLE_REWARD)
                remember(b, first + get(layout.SEAT, player), share)
            increase(b, Memory.DONE, 1)
            b.give_if(recall(Memory.SPENT) >= allowance)

    def _start_sample(self, b: Builder, seed: Value, living: Value) -> None:
        increase(b, Memory.SPENT, _COST_OF_A_SAMPLE)
        b.do(Op.RESTORE)
        self._reseed(b, seed)
        fresh = {
            layout.STEPS: limits.STEPS_PER_TURN,
            layout.QUESTIONS_LEFT: limits.QUESTIONS_PER_TURN,
            **dict.fromkeys((layout.DEPTH, layout.SHOWING_DEPTH, self._place), 0),
        }
        for field, number in fresh.items():
            b.set(field, number)
        b.set(self._candidate, recall(living + Memory.LIVING.value))
        search_tree.start(b)
        self.resampler.resample(b)
        b.set(layout.STEPS, limits.STEPS_PER_TURN)

    def _reseed(self, b: Builder, seed: Value) -> None:
        """Reseeds twice, as streams from neighbouring seeds would keep a fixed distance apart."""
        b.do(Op.RESEED, seed, seed + 2**50)
        b.do(Op.RESEED, b.let(apply(Op.THROW)), b.let(apply(Op.LUCK)))

    def _winners(self, b: Builder, scores: Value) -> Value:
        """The scores decide, if the game is not over."""
        winners = b.let(get(layout.WINNERS), "winners")
        with b.when(get(layout.ENDING).length.same(0)):
            b.assign(winners, b.new_list(PLAYER))
            top = b.let(0, "top")
            with b.each(get(layout.PLAYERS)) as player:
                score = b.let(scores.item(get(layout.SEAT, player) - 1), "score")
                with b.when(winners.length.same(0) | (score > top)):
                    b.assign(winners, b.new_list(PLAYER))
                    b.assign(top, score)
                with b.when(score.same(top)):
                    b.push(winners, player)
            if b.library.ruleset.seating.teams:
                b.assign(winners, with_partners(b, winners))
        return winners

    def _rewards(self, b: Builder) -> Value:
        scores = side_scores(b, b.call(self.entry_points.scores))
        winners, scale = self._winners(b, scores), b.let(1, "scale")
        with b.each(scores) as score:
            b.assign(scale, scale + size(b, score))
        unit, rewards = b.let(scale // 2**30 + 1, "unit"), b.new_list(INT, scores.length, "rewards")
        with b.each(get(layout.ALL_SEATS)) as player:
            share = share_of_win(b, player, winners, WHOLE_REWARD)
            points = scores.item(get(layout.SEAT, player) - 1) // unit
            b.push(
                rewards, share + points * (WHOLE_REWARD * _WORTH_OF_SCORE // 100) // (scale // unit)
            )
        return rewards
