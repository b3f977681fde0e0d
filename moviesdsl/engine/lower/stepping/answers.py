"""What takes the place of asking a host: actions, a script, the tree or `bot`."""

from __future__ import annotations

from moviesdsl.common import limits
from moviesdsl.engine.core import layout
from moviesdsl.engine.core.form import (
    TRUE,
    Local,
    Operand,
    Value,
    as_value,
    get,
    select,
)
from moviesdsl.engine.core.module import BOT, RANDOM
from moviesdsl.engine.core.stepping import ODDS, Script
from moviesdsl.engine.core.types import BOOL, INT, NONE, PLAYER, Field, Role, Type, list_of
from moviesdsl.engine.lower.builder import Builder
from moviesdsl.engine.lower.memory import increase, recall
from moviesdsl.engine.lower.numbers import greater
from moviesdsl.engine.lower.options import Given
from moviesdsl.engine.lower.questions import Asking
from moviesdsl.engine.lower.stepping import pins, tree, watching
from moviesdsl.engine.lower.stepping.actions import Actions
from moviesdsl.engine.lower.stepping.candidates import Candidates
from moviesdsl.engine.lower.stepping.codec import CURSOR
from moviesdsl.engine.lower.stepping.hearing import Hearing
from moviesdsl.engine.lower.stepping.modes import (
    IN_TREE,
    ON_TRIAL,
    RERUNNING,
    THINKING,
    Counter,
    aside,
    by_dice,
    is_imagined,
    is_in,
    own_luck,
    row_of,
)
from moviesdsl.engine.lower.stepping.rollouts import STEPS_PER_COST
from moviesdsl.engine.lower.stepping.search import root_edge
from moviesdsl.engine.lower.strategies import house_strategies

ASKING = Field("asking", INT)  # the topic of the latest question
# A yes or no that is on trial may be given again whenever its seat meets that question.
HABIT = Field("habit", INT, None, Role.RUNNING)
_HABIT_IS_YES = Field("habit_is_yes", BOOL, None, Role.RUNNING)
# How often the tree meets a question before it answers it. A strategy knows more than a few tries.
_VISITS_BY_BOT, _VISITS_AT_RANDOM = 32, 1
_ANY_ANSWER_ONCE_IN = 4  # where another's answer was not heard; otherwise it is taken to be `bot`'s
_COST_OF_ACTIONS = 4
_PLAYERS = list_of(PLAYER)


class Answers:
    """For one question."""

    def __init__(self, asking: Asking, actions: Actions, topic: int, has_hidden: bool) -> None:
        self._asking, self.actions, self.topic = asking, actions, topic
        self._options, self._question = options, question = asking.options, asking.question
        listed, type, self.name = list_of(options.type), options.type, question.name
        self.hearing = hearing = Hearing(asking, actions.stops.is_watched, topic)
        self.shown, self.written = hearing.shown, hearing.written

        def first(**types: Type) -> list[Local]:
            return [Local(name, each) for name, each in types.items()]

        self.ask = options.define(
            "stepped", type, self._ask, *first(sealed=_PLAYERS, options=listed)
        )
        is_weighed = not (asking.described.is_only_words or self._is_a_pause)
        self.candidates = Candidates(asking.strategies, actions.stops, is_weighed, has_hidden)
        self.forced = options.define(
            "was forced", NONE, self._forced, *first(answer=type, sealed=_PLAYERS)
        )
        self._by_bot = options.define("imagined", type, self._imagine, *first(options=listed))
        self._from_script = options.define("scripted", type, self._read, *first(options=listed))

    def _ask(self, b: Builder, given: Given, sealed: Value, options: Value) -> Value:
        key, seat = b.let(0, "key"), get(layout.SEAT, given[0])
        is_private = TRUE if self._question.is_secret else sealed.length > 0
        with aside(b, watching.is_following()):
            b.assign(key, watching.next_key(b, as_value(self.topic), seat))
            self.hearing.put(b, given, options)
            self.actions.stops.arrive_if(b, key)
            with b.when(is_imagined()), b.when(get(ON_TRIAL) > 0):
                b.give(self._on_trial(b, given, options, is_private))
        with aside(b, is_imagined()):
            with b.when(is_in(THINKING)):
                self._show(b, given)
                b.give(b.call(self.candidates.answer, sealed.length > 0, options, *given))
            self._in_tree(b, given, options, is_private)
            b.give(b.call(self._by_bot, options, *given))
        answer = Local("answer", self._options.type)
        with aside(b, is_in(RERUNNING)) as otherwise:
            b.assign(answer, self._rerun(b, given, key, options))
        with b.into(otherwise):
            self._show(b, given)
            b.assign(answer, b.call(self.actions.answer, options, *given))
        with aside(b, watching.is_following()):
            self.hearing.note(b, key, given[0], sealed, options, answer)
        return answer

    def _show(self, b: Builder, given: Given) -> None:
        b.set(ASKING, self.topic)
        for place, field in self.shown.items():
            b.set(field, given[place])

    def _forced(self, b: Builder, given: Given, answer: Value, sealed: Value) -> None:
        with aside(b, watching.is_following()):
            self.hearing.note_forced(b, given, answer, sealed)

    # ---- From a script

    def _read(self, b: Builder, given: Given, options: Value) -> Value:
        """Gives the answer at the cursor. If that is not legal, the rerun has gone astray."""
        self.hearing.give_written(b, given, options)
        b.set(pins.IS_ASTRAY, True)
        return b.call(self._by_bot, options, *given)

    def _rerun(self, b: Builder, given: Given, key: Value, options: Value) -> Value:
        answer, is_pinned = Local("answer", self._options.type), b.branch(pins.is_pinned(b, key))
        with b.into(is_pinned.body):
            b.assign(answer, b.call(self._from_script, options, *given))
        with b.into(is_pinned.otherwise):
            strategy = b.let(
                select(by_dice(b, _ANY_ANSWER_ONCE_IN).same(0), RANDOM, BOT), "strategy"
            )
            for own in house_strategies(b, given[0]):
                b.assign(strategy, own)
            by_seat = self._asking.strategies.by_seat
            b.assign(answer, b.call(by_seat, strategy, own_luck(b), options, *given))
        return answer

    # ---- In an imagined game

    @property
    def _is_a_pause(self) -> bool:
        question = self._question
        return question.is_optional and bool(question.tactics or question.record)

    @property
    def is_searched(self) -> bool:
        """Pauses to speak up are too many to search, and a game cannot tell good words from bad."""
        return not (self._is_a_pause or any(it.style == "text" for it in self._question.blanks))

    def _habit_of(self, player: Value) -> Value:
        return get(layout.SEAT, player) + self.topic * 2**16

    def _on_trial(self, b: Builder, given: Given, options: Value, is_private: Value) -> Value:
        row = b.let(row_of(Script.ANSWERS, get(ON_TRIAL) - 1), "row")
        with b.when(is_in(IN_TREE)):
            tree.take_root(b, root_edge(get(ON_TRIAL) - 1), get(layout.SEAT, given[0]), is_private)
        b.set(CURSOR, row + 1)
        answer = b.call(self._from_script, options, *given)
        if answer.type == BOOL:
            with b.when(recall(row) > 0):
                b.set(HABIT, self._habit_of(given[0]))
                b.set(_HABIT_IS_YES, answer)
                tree.lose_track(b)
        return answer

    def _in_tree(self, b: Builder, given: Given, options: Value, is_private: Value) -> None:
        """Gives the tree's answer, if it has one."""
        question, player = self._question, given[0]
        if self._options.type == BOOL and not question.is_optional:
            b.give_if(get(HABIT).same(self._habit_of(player)), get(_HABIT_IS_YES))
        with b.when(is_in(IN_TREE)):
            b.set(tree.HAS_CHOSEN, True)
            if self.is_searched:
                guests = get(layout.ALL_SEATS).length - len(b.library.ruleset.seating.house)
                seat = b.let(get(layout.SEAT, player), "seat")
                has_bot = any(tactic.strategy == "bot" for tactic in question.tactics)
                after = as_value(_VISITS_BY_BOT if has_bot else _VISITS_AT_RANDOM)
                topic = as_value(self.topic)
                with (
                    b.when(seat <= guests),
                    b.when(tree.branches(b, topic, seat, is_private, after)),
                ):
                    increase(b, Counter.SPENT, _COST_OF_ACTIONS)
                    b.give(b.call(self.actions.answer, options, *given))
            tree.lose_track(b)

    def _imagine(self, b: Builder, given: Given, options: Value) -> Value:
        by_seat, luck = self._asking.strategies.by_seat, own_luck(b)
        for strategy in house_strategies(b, given[0]):
            b.give(b.call(by_seat, strategy, luck, options, *given))
        own: Operand = BOT
        if ODDS in b.library.ruleset.snippets:
            own = recall(row_of(Script.ANSWERS, as_value(0)) + get(layout.SEAT, given[0]) - 1)
        answer = b.call(by_seat, own, luck, options, *given)
        steps = greater(b, -get(layout.STEPS) + limits.STEPS_PER_TURN, 0)
        increase(b, Counter.SPENT, steps // STEPS_PER_COST + 1)
        return answer
