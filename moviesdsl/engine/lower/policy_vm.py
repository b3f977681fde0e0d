"""Games in which one side is the learner's, and all follow the policies of `core/policy_vm.py`.

Both streams start afresh at each turn. So two games from one seed stay on the same dice after an
answer has changed, and a difference between their results is seldom luck.
"""

from __future__ import annotations

from functools import partial

from moviesdsl.common.limits import STEPS_PER_TURN
from moviesdsl.engine.core import layout
from moviesdsl.engine.core.form import Function, Local, Value, apply, blank, get, select
from moviesdsl.engine.core.module import EntryPoints
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.policy_vm import (
    FORKS_IN_A_GAME,
    FULL_MARKS,
    NO_RESULT,
    WHOLE_WEIGHT,
    WHOLE_WIN,
    At,
    Count,
    LineAt,
    Mode,
    PolicyAt,
    PolicyVm,
    RowAt,
)
from moviesdsl.engine.core.types import INT, NONE
from moviesdsl.engine.lower.builder import Builder, define, helper
from moviesdsl.engine.lower.equality import equal, is_blank
from moviesdsl.engine.lower.library import Library
from moviesdsl.engine.lower.memory import increase, recall, remember
from moviesdsl.engine.lower.mixing import mixed
from moviesdsl.engine.lower.numbers import greater, lesser
from moviesdsl.engine.lower.options import Given
from moviesdsl.engine.lower.policy_exams import examined, fall, is_exam, open_script
from moviesdsl.engine.lower.policy_forks import Forks, size_of
from moviesdsl.engine.lower.policy_lines import Lines
from moviesdsl.engine.lower.questions import Asking
from moviesdsl.engine.lower.ranking import share_of_win, side_scores
from moviesdsl.engine.lower.seating import team_of
from moviesdsl.engine.lower.strategies import has_replied, house_strategies
from moviesdsl.language.checker import typed as t

# Work is counted in steps. These are about what else takes as long.
_STEPS_FOR_A_GAME, _STEPS_FOR_A_TURN, _STEPS_FOR_A_QUESTION = 100, 20, 20


def policy_vm(
    library: Library, entry_points: EntryPoints, asked: list[tuple[t.Topic, Asking]]
) -> PolicyVm:
    play = define(
        library, "policy game", [Local("seed", INT)], INT, lambda b, s: _play(b, s, entry_points)
    )
    taken = [Local(name, INT) for name in ("seed", "games", "width")]
    turn = partial(_turn, entry_points=entry_points)
    return PolicyVm(
        define(library, "policy games", taken, NONE, lambda b, *given: _run(b, play, *given)),
        {
            each.described: examined(each, _answer(n, topic, each), _is_learner)
            for n, (topic, each) in enumerate(asked)
        },
        define(library, "fall", [Local("ways", INT)], INT, fall),
        define(library, "between turns", [Local("steps", INT)], NONE, turn),
    )


def _next_streams(b: Builder) -> None:
    dice = mixed(b, recall(At.CHANCE))
    remember(b, At.CHANCE, luck := mixed(b, dice + 1))
    b.do(Op.RESEED, dice, luck + 1)


def _is_learner(b: Builder, player: Value) -> Value:
    return team_of(b, player).same(recall(At.SIDE))


@helper(INT)
def _lead(b: Builder, entry_points: EntryPoints) -> Value:
    """The learner's score, less the best of the others'."""
    b.set(layout.STEPS, STEPS_PER_TURN)
    scores, seat = side_scores(b, b.call(entry_points.scores)), b.let(recall(At.SIDE) - 1, "seat")
    _spend(b)
    best = b.let(scores.item(select(seat.same(0), scores.length - 1, 0)), "best")
    with b.each(get(layout.ALL_SEATS)) as other, b.when(~_is_learner(b, other)):
        b.assign(best, greater(b, best, scores.item(get(layout.SEAT, other) - 1)))
    return scores.item(seat) - best


def _turn(b: Builder, steps: Value, entry_points: EntryPoints) -> None:
    increase(b, At.SPENT, steps + _STEPS_FOR_A_TURN)
    _next_streams(b)
    with b.when((recall(At.HORIZON) > 0) & recall(At.FORK_AT).same(0)):
        remember(b, get(layout.TURN) + At.LEADS, _lead(b, entry_points))
        remember(b, At.TURNS_PLAYED, get(layout.TURN))
    with b.when((recall(At.IS_OVER) > 0) | get(layout.TURN).same(recall(At.STOP_AT))):
        b.set(layout.TURN, recall(At.LAST_TURN) + 1)


def _play(b: Builder, seed: Value, entry_points: EntryPoints) -> Value:
    """Gives the learner's share of the win, or 0 if unfinished; or with a horizon, its gain."""
    b.do(Op.RESTORE)
    increase(b, At.GAMES, 1)
    increase(b, At.SPENT, _STEPS_FOR_A_GAME)
    seating = b.library.ruleset.seating
    sides = b.let(seating.teams or get(layout.ALL_SEATS).length - len(seating.house), "sides")
    remember(b, At.SIDE, seed % sides + 1)
    remember(b, At.OPPONENT, seed // sides % 2**20)
    remember(b, At.CHANCE, seed)
    for place in (At.TIMES_ASKED, At.CHOICES, At.IS_OVER, At.STOP_AT):
        remember(b, place, 0)
    with b.when(is_exam()):
        open_script(b, seed)
    _next_streams(b)
    b.call(entry_points.lay_table)
    b.call(entry_points.set_up)
    b.call(entry_points.play_turns, recall(At.LAST_TURN))
    b.give_if(is_exam(), -recall(At.REGRET) + FULL_MARKS)
    with b.when(recall(At.HORIZON) > 0):
        then = lesser(b, recall(At.STOP_AT), recall(At.TURNS_PLAYED))
        b.give(select(recall(At.STOP_AT) > 0, _lead(b, entry_points) - recall(then + At.LEADS), 0))
    with b.when(get(layout.ENDING).length.same(0)):
        increase(b, At.UNFINISHED, 1)
        b.give(0)
    remember(b, At.LONGEST, greater(b, recall(At.LONGEST), get(layout.TURN)))
    winners, learner = get(layout.WINNERS), get(layout.ALL_SEATS).item(recall(At.SIDE) - 1)
    return share_of_win(b, learner, winners, WHOLE_WIN)


def _run(b: Builder, play: Function, first: Value, games: Value, width: Value) -> None:
    with b.counting(games) as game:
        remember(b, At.FORK_AT, 0)
        remember(b, At.FIRST_ROW, recall(At.ROW))
        unfinished = b.let(recall(At.UNFINISHED), "unfinished")
        share = b.call(play, first + game)
        times = b.let(recall(At.TIMES_ASKED), "times")
        with b.when(recall(At.MODE) < Mode.FORK.value):
            remember(
                b, recall(At.ROW), select(recall(At.UNFINISHED) > unfinished, NO_RESULT, share)
            )
            increase(b, At.ROW, 1)
        forks = b.let(lesser(b, times * (recall(At.MOVE_COUNT) - 1), FORKS_IN_A_GAME), "forks")
        with b.counting(forks) as fork:
            # Spread over the game, so that no question is forked twice while another is left.
            luck = mixed(b, -((first + game) * FORKS_IN_A_GAME + fork) - 1)
            remember(b, At.FORK_AT, (apply(Op.SCALE, luck, times) + fork * times) // forks + 1)
            remember(b, At.FORK_LUCK, mixed(b, luck))
            gain = b.let(b.call(play, first + game) - share, "gain")
            is_wanted = ~gain.same(0) | recall(At.MODE).same(Mode.SAMPLE.value)
            with b.when((recall(At.CHOICES) > 0) & is_wanted):
                weight = recall(At.CHOICES) * times * WHOLE_WEIGHT // forks
                remember(b, recall(At.ROW) + RowAt.GAIN, gain)
                remember(b, recall(At.ROW) + RowAt.WEIGHT, weight)
                increase(b, At.ROW, width)
        increase(b, At.DONE, 1)


def _answer(number: int, topic: t.Topic, asking: Asking) -> Function:
    lines = Lines(topic, asking.strategies)
    forks, asked, counts = Forks(lines), asking.options, At.COUNTS + number * Count.SIZE

    def write(b: Builder, given: Given, luck: Value, options: Value) -> Value:
        increase(b, At.SPENT, _STEPS_FOR_A_QUESTION)
        for strategy in house_strategies(b, given[0]):
            own = b.call(asking.strategies.by_seat, strategy, luck, options, *given)
            _spend(b)
            b.give(own)
        if bots_pass := asking.strategies.bots_pass:
            b.give_if(b.call(bots_pass, *given), blank(asked.type))
        is_learner = b.let(_is_learner(b, given[0]), "is_learner")
        policy = b.let(recall(select(is_learner, At.LEARNER, _opponent(b, given[0]))), "policy")
        line = b.let(recall(policy + (PolicyAt.FIRST_LINES + number)), "line")
        answer = b.let(blank(asked.type), "answer")
        with b.repeat(line > 0):
            b.assign(answer, b.call(lines.by_line, line, luck, options, *given))
            b.leave_if(has_replied())
            _spend(b)
            b.assign(line, recall(line + LineAt.NEXT))
        with b.when(line.same(0)):
            b.assign(answer, forks.by_fallback(b, given, policy, luck, options))
        _spend(b)
        b.give_if(~is_learner, answer)
        increase(b, counts + Count.ASKED, 1)
        increase(b, counts + Count.BY_A_LINE, select(line > 0, 1, 0))
        with b.when(recall(At.MODE).same(Mode.WATCH.value)):
            increase(b, counts + Count.TAKEN_UP, select(is_blank(answer), 0, 1))
            increase(b, counts + Count.TOTAL, size_of(b, answer))
            usual = forks.by_fallback(b, given, policy, luck, options)
            increase(b, counts + Count.UNUSUAL, select(equal(b, answer, usual), 0, 1))
        with b.when(recall(At.FORKED_QUESTION).same(number)):
            increase(b, At.TIMES_ASKED, 1)
            with b.when(recall(At.TIMES_ASKED).same(recall(At.FORK_AT))):
                with b.when(recall(At.HORIZON) > 0):
                    remember(b, At.STOP_AT, get(layout.TURN) + recall(At.HORIZON))
                b.give(b.call(forks.fork, luck, options, *given, answer))
        return answer

    taken = Local("luck", INT), Local("options", lines.listed)
    return asked.define("by policy", asked.type, write, *taken)


def _opponent(b: Builder, player: Value) -> Value:
    """Finds a seat's policy. Tables are mixed, or a line could pay by telling them apart."""
    draw, count = recall(At.OPPONENT), recall(At.OPPONENT_COUNT)
    return (draw + team_of(b, player) * (draw // count)) % count + At.OPPONENTS


def _spend(b: Builder) -> None:
    increase(b, At.SPENT, -get(layout.STEPS) + STEPS_PER_TURN)
    b.set(layout.STEPS, STEPS_PER_TURN)
