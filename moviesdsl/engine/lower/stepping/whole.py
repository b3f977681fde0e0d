"""Puts together all that a game needs to be stepped."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from inspect import signature

from moviesdsl.common.kinds import Kind
from moviesdsl.engine.core.effects import actions_of, reachable
from moviesdsl.engine.core.form import Function, Local, Operand
from moviesdsl.engine.core.module import EntryPoints
from moviesdsl.engine.core.network import Parts, Thinking
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.stepping import (
    DONE,
    FIRST_TOPIC,
    ODDS,
    Disclosure,
    Entry,
    Hooks,
    Stepping,
)
from moviesdsl.engine.core.types import INT, Type
from moviesdsl.engine.lower.builder import define
from moviesdsl.engine.lower.frame import Whole
from moviesdsl.engine.lower.questions import Asking
from moviesdsl.engine.lower.stepping import codec, dealing, judging, observations, stops, watching
from moviesdsl.engine.lower.stepping.actions import Actions
from moviesdsl.engine.lower.stepping.answers import ASKING, Answers
from moviesdsl.engine.lower.stepping.codec import NUMBERS
from moviesdsl.engine.lower.stepping.keys import key_function
from moviesdsl.engine.lower.stepping.lookahead import Deepening, Sampling
from moviesdsl.engine.lower.stepping.modes import IN_TREE, RERUNNING, THINKING, is_imagined, is_in
from moviesdsl.engine.lower.stepping.outcomes import Outcomes
from moviesdsl.engine.lower.stepping.results import Samples, result_of
from moviesdsl.engine.lower.stepping.rollouts import Rollouts
from moviesdsl.engine.lower.stepping.search import Search
from moviesdsl.engine.lower.stepping.self_play import SelfPlay


def stepping(whole: Whole, entry_points: EntryPoints, questions: list[Asking]) -> Stepping:
    library = whole.library
    functions = reachable([entry_points.set_up, entry_points.play_turns])
    steps = [step for function in functions for step in actions_of(function)]
    sites = [*dict.fromkeys(step.detail for step in steps if step.op is Op.CHANCE)]
    topics = {
        it: n for n, it in enumerate([*(q.described for q in questions), *sites], FIRST_TOPIC)
    }
    hidden, has_secret_questions = (
        dealing.hidden_fields(library),
        any(q.question.is_secret for q in questions),
    )
    has_hidden = (
        bool(hidden)
        or has_secret_questions
        or any(not site.is_open for site in sites)
        or any(step.op is Op.PICK or (step.op is Op.SAY and step.arguments[1:]) for step in steps)
        or any(question.ask_all in functions for question in questions)
    )

    def function(write: Callable[..., Operand], gives: Type, *types: Type) -> Function:
        """Names it, and its parameters, after `write`. Those that have no type are numbers."""
        names = [*signature(write).parameters][1:]
        taken = [
            Local(name, type)
            for name, type in zip(names, [*types, *[INT] * len(names)], strict=False)
        ]
        return define(library, write.__name__, taken, gives, write)

    stopping = stops.Stops(whole, entry_points, is_watched=has_hidden or bool(sites))
    outcomes = Outcomes(library, stopping, topics.__getitem__)
    rollouts = Rollouts(library, stopping, entry_points, has_chance=bool(sites))
    answers, action_names = dict[object, Answers](), ["pass", "done"]
    every: list[Actions] = []
    assert len(action_names) == DONE + 1
    for asking in questions:
        actions = Actions(asking.strategies, stopping, len(action_names))
        answers[asking.described] = Answers(asking, actions, topics[asking.described], has_hidden)
        action_names += actions.names()
        every.append(actions)
    entries: dict[Entry, Callable[..., Operand]] = {
        Entry.START: stopping.start,
        Entry.ADVANCE: stopping.advance,
        Entry.RERUN: rollouts.rerun,
        Entry.MATCHES: rollouts.matches,
        Entry.SEARCH: Search(library, rollouts).entry,
        Entry.ROLL_OUT: rollouts.roll_out,
        Entry.RANKING: stops.ranking,
        Entry.SEEN: watching.seen,
        Entry.SPOTS: dealing.spots,
        Entry.WATCH: stopping.watch,
    }
    if result := result_of(whole) if ODDS in library.ruleset.snippets else None:
        del entries[Entry.SEARCH], entries[Entry.ROLL_OUT]
        entries[Entry.SAMPLE] = Samples(rollouts, result).sample

    events = {outcomes.pick: Disclosure(is_question=False, is_open=False)}
    for step in (step for step in steps if step.op is Op.CHANCE):
        events[outcomes.chance(step.detail, step.arguments[1].type)] = Disclosure(
            False, step.detail.is_open
        )
    for asking in questions:
        told = Disclosure(True, not asking.question.is_secret)
        events |= {asking.ask_one: told, asking.ask_all: told}

    def thinking_entries(parts: Parts, observe: Function) -> dict[Entry, Function]:
        judge = judging.Judging(library, parts, observe)
        sampling = Sampling(library, judge)
        return {
            Entry.SELF_PLAY: function(SelfPlay(library, judge).entry, NUMBERS),
            Entry.THINK: function(sampling.entry, NUMBERS),
            Entry.APPRAISE: function(sampling.appraise, NUMBERS),
            Entry.DEEPEN: function(Deepening(library, judge).entry, NUMBERS),
        }

    @cache
    def identity(kind: Kind) -> Function:
        return function(codec.identity_of, INT, library.type_of(kind))

    return Stepping(
        entries={it: function(write, NUMBERS) for it, write in entries.items()}
        | {Entry.SCORES: entry_points.scores},
        play=stopping.play,
        wait=stopping.wait,
        kept=[
            *stops.KEPT,
            ASKING,
            *(it for each in answers.values() for it in each.shown.values()),
        ],
        hooks=Hooks(
            ask={question: each.ask for question, each in answers.items()},
            forced={question: each.forced for question, each in answers.items()},
            chance=outcomes.chance,
            pick=outcomes.pick,
            clock=outcomes.clock,
            is_watching=watching.is_following(),
            is_imagined=is_imagined(),
            is_rerunning=is_in(RERUNNING),
            is_in_tree=is_in(IN_TREE),
            is_thinking=is_in(THINKING),
            ears=watching.ears(library),
            count_question=function(stops.count_question, INT),
            pause=stopping.pause,
            spend=rollouts.spend,
            only_for_agents={*(it.actions.answer for it in answers.values() if not it.is_searched)},
            weighing={
                it.actions.answer: it.candidates.in_place_of_actions for it in answers.values()
            },
        ),
        has_hidden=has_hidden,
        is_watched=stopping.is_watched,
        hidden=hidden,
        has_secret_questions=has_secret_questions,
        action_names=action_names,
        has_chance=bool(sites or library.ruleset.seating.house)
        or any(step.op is Op.PICK for step in steps)
        or any(actions.may_need_bot for actions in every),
        notes=[note for actions in every for note in actions.notes()],
        has_long_answers=any(actions.has_many_steps for actions in every),
        can_learn_cards=observations.can_learn_cards(library.ruleset),
        result=result,
        events=events,
        observing=partial(observations.observing, library, [*answers.values()], has_hidden),
        inputs=partial(observations.inputs, library, [*answers.values()], has_hidden),
        thinking=lambda: Thinking(judging.parts(library, stopping, rollouts), thinking_entries),
        first_card=lambda type: codec.cards_of(library, type)[0],
        topic=topics.__getitem__,
        identity=identity,
        written={question: each.written for question, each in answers.items()},
        key=partial(key_function, library),
    )
