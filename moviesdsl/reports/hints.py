"""A hint, with its reason."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from moviesdsl.common.kinds import MONEY
from moviesdsl.common.wording import Wording
from moviesdsl.engine.answers.views import space_title
from moviesdsl.engine.loader import Rules
from moviesdsl.engine.machine.asking import PASS, Asked
from moviesdsl.engine.machine.format_value import show
from moviesdsl.engine.machine.state import Space
from moviesdsl.experiments.digits import chance
from moviesdsl.players.best import line_behind_hint, perfect_at, perfect_move, trained_opinion
from moviesdsl.reports.rulebook.lookup import lookup

if TYPE_CHECKING:
    from moviesdsl.players.solving.perfect import Move
    from moviesdsl.players.solving.solution import Summary

_LEAST_SHARE, _LEAST_SCORE = 0.01, 0.1  # that are worth telling


def reason_for(rules: Rules, asked: Asked, answer: Any) -> str:
    """Gives what it gains, or the sentence of the strategy's line, or else how it was chosen."""
    words, sentences = rules.ruleset.wording, lookup(rules)
    if (perfect := perfect_at(asked.table)) and (move := perfect_move(asked)):
        summary, (_, *others) = (
            perfect.summary,
            sorted(perfect.moves(asked), key=lambda it: it.cost),
        )
        said = [_of_perfect_play(words, move, summary)]
        if others and others[0].cost and not summary.has_secrets:
            said += [_gain(asked, others[0].cost, summary.is_for_score)]
            said += _naming(asked, others[0].answer)
        return " ".join(said)
    if (opinion := trained_opinion(asked)) and (second := opinion.runner_up):
        said = [_of_training(asked, opinion.values[0], opinion.values[0] - opinion.values[second])]
        return " ".join(said + _naming(asked, opinion.answers[second]))
    line = line_behind_hint(asked)
    if line and (own := sentences.of_tactic(line)):
        return own
    if line and (plan := sentences.of_strategy(line)):
        return words("That is how this game's bot plays: {plan}", plan=plan[0].lower() + plan[1:])
    if line:
        return words("That is what this game's bot would do.")
    if answer is PASS and asked.question.is_optional:
        return words("Nothing else looks better just now.")
    if asked.question.is_only_words:
        return words("That is only an idea. Any words will do.")
    found = words("It did best when bots played on from here, many times over.")
    if any(it.has_strategy for it in asked.table.program.questions):
        return found
    return f"{found} {words('They do not know this game well, so it is only a rough guide.')}"


def _naming(asked: Asked, answer: Any) -> list[str]:
    """Names the next best, where that is short and not plain already."""
    if answer is PASS or not asked.is_listed or len(asked.options) < 3:
        return []
    table = asked.table
    name = (
        space_title(table, asked.player, answer)
        if isinstance(answer, Space)
        else show(table, answer, asked.question.kind)
    )
    return [table.program.wording("Next best: {choice}.", choice=name)]


def _score(asked: Asked, size: float) -> str:
    program = asked.table.program
    if program.score_kind == MONEY:
        return program.currency.figure(round(size), MONEY)
    return f"{size:,.{int(abs(size) < 10)}f}".removesuffix(".0")


def _gain(asked: Asked, gain: float, is_for_score: bool) -> str:
    words = asked.table.program.wording
    if gain < (_LEAST_SCORE if is_for_score else _LEAST_SHARE):
        return words("The next best choice is about as good.")
    if is_for_score:
        size = _score(asked, gain)
        return words("It scores about {gain} more than the next best choice.", gain=size)
    return words(
        "Out of 100 games, it wins about {gain} more than the next best choice.",
        gain=f"{min(gain, 1) * 100:.0f}",
    )


def _of_training(asked: Asked, value: float, gain: float) -> str:
    program = asked.table.program
    words, is_alone = program.wording, program.seating.sides(len(asked.table.guests)).count == 1
    if is_alone:
        hope = words("A trained bot expects a final score of {score}.", score=_score(asked, value))
    else:
        share = chance(min(max(value, _LEAST_SHARE), 1 - _LEAST_SHARE), 0)  # it is never sure
        hope = words("A trained bot puts your chance of winning at {share}.", share=share)
    return f"{hope} {_gain(asked, gain, is_alone)}"


def _of_perfect_play(words: Wording, move: Move, summary: Summary) -> str:
    if summary.exploitability is not None and round(move.share, 2) < 1:
        return words(
            "Perfect play keeps the other side guessing. It does this {share} of the time.",
            share=chance(move.share, 0),
        )
    if move.value is None or summary.is_for_score:
        return words("This game has been solved, and nothing does better than that.")
    match chance(move.value, 0):
        case "100%":
            return words("With perfect play from here, you are sure to win.")
        case "0%":
            return words("Against perfect play you lose, but that holds out longest.")
        case "50%":
            return words("With perfect play from here, the game is even.")
        case share:
            return words("With perfect play from here, you win {share} of the time.", share=share)
