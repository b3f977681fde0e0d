"""A hint, with its reason."""

from __future__ import annotations

from typing import Any

from moviesdsl.engine.loader import Rules
from moviesdsl.engine.machine.asking import PASS, Asked
from moviesdsl.players.search import line_behind_hint
from moviesdsl.reports.rulebook.lookup import lookup


def reason_for(rules: Rules, asked: Asked, answer: Any) -> str:
    """Gives the sentence of the strategy's line that chose it, or else says how it was chosen."""
    words, sentences = rules.ruleset.wording, lookup(rules)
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
