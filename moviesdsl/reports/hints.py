"""A hint, with its reason."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from moviesdsl.common.wording import Wording
from moviesdsl.engine.loader import Rules
from moviesdsl.engine.machine.asking import PASS, Asked
from moviesdsl.experiments.digits import chance
from moviesdsl.players.best import line_behind_hint, perfect_at, perfect_move
from moviesdsl.reports.rulebook.lookup import lookup

if TYPE_CHECKING:
    from moviesdsl.players.solving.perfect import Move
    from moviesdsl.players.solving.solution import Summary


def reason_for(rules: Rules, asked: Asked, answer: Any) -> str:
    """Gives the sentence of the strategy's line that chose it, or else says how it was chosen."""
    words, sentences = rules.ruleset.wording, lookup(rules)
    if (perfect := perfect_at(asked.table)) and (move := perfect_move(asked)):
        return _of_perfect_play(words, move, perfect.summary)
    line = line_behind_hint(asked)
    if line and (own := sentences.of_tactic(line)):
        return own
    if line and (plan := sentences.of_strategy(line)):
        return words("That is how this game's bot plays: {plan}", plan=plan[0].lower() + plan[1:])
    if line:
        return words("That is what this game's bot would do.")
    if answer is PASS and asked.question.is_optional:
        return words("Nothing else looks better just now.")
    if all(blank.style in ("text", "filled") for blank in asked.question.blanks):
        return words("That is only an idea. Any words will do.")
    return words("It did best when bots played on from here, many times over.")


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
