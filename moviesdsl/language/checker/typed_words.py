"""Keeps whatever people type to one meaning, since the usual words can still be typed too."""

from __future__ import annotations

import re

from moviesdsl.common.diagnostics import Report, tidy
from moviesdsl.common.wording import COMMANDS, OPEN_ENDED, as_keyed
from moviesdsl.language.checker import typed
from moviesdsl.language.syntax import tree as t

_WHOLE_ANSWERS = ("yes", "no", "pass")
_AMONG_OTHERS = ("nothing", "and")


def check_typed_words(
    ruleset: typed.Ruleset, in_force: dict[str, t.Rewording], report: Report
) -> None:
    optional = [q.name.replace("_", " ") for q in ruleset.questions if q.is_optional]
    commands = [*COMMANDS, "steps", "cancel", *optional]
    usual = dict.fromkeys([*_WHOLE_ANSWERS, *_AMONG_OTHERS, *commands])
    meanings = {as_keyed(word): word for word in usual}
    for word in (word for word in usual if word in ruleset.wording.changes):
        new = ruleset.wording.label(word)
        problem = _untypable(word, new, word in commands)
        problem = problem or _clash(word, new, meanings, commands, [*OPEN_ENDED, *optional])
        if problem:
            report.error(in_force[word].replacement.span, *problem)
        else:
            meanings[as_keyed(new)] = word
    for blanks in (question.blanks for question in ruleset.questions):
        for blank in (blank for blank in blanks if blank.said != blank.typed):
            if not _is_typed_alike(blank, blanks):
                report.error(
                    in_force[t.key_of(blank.typed)].replacement.span,
                    "With these words, the parts of the form could not be told apart.",
                    "Keep one `_`, with words on the same sides of it as in the original, "
                    "and do not use another part's words.",
                )


def _untypable(word: str, new: str, is_command: bool) -> tuple[str, str] | None:
    if word in _AMONG_OTHERS and len(new.split()) > 1:
        return "This is typed among other answers, so it must be one word.", "Choose a single word."
    if is_command and (new != tidy(new) or not new[0].isalpha() or re.search('[:=,"]', new)):
        return (
            "This could not be typed as a command.",
            'Start with a letter, put single spaces between words, and leave out : = , and ".',
        )
    return None


def _clash(
    word: str,
    new: str,
    meanings: dict[tuple[str, ...], str],
    commands: list[str],
    open_ended: list[str],
) -> tuple[str, str] | None:
    mine = as_keyed(new)
    for theirs, other in meanings.items():
        shorter = word if len(mine) < len(theirs) else other
        starts_alike = mine[: len(theirs)] == theirs[: len(mine)]
        is_short_for_it = other in _WHOLE_ANSWERS and " ".join(theirs).startswith(" ".join(mine))
        if other != word and mine == theirs:
            return f'Typed at a prompt, this already means "{other}".', "Choose another word."
        if other != word and (
            (starts_alike and shorter in open_ended) or (is_short_for_it and word in commands)
        ):
            message = f'Typed at a prompt, this could be taken for "{" ".join(theirs)}".'
            return message, "Choose a word that starts differently."
    return None


def _is_typed_alike(blank: typed.Blank, blanks: list[typed.Blank]) -> bool:
    if blank.said.split().count("_") != 1:
        return False
    (lead, tail), (said_lead, said_tail) = map(typed.around_blank, (blank.typed, blank.said))
    if (bool(lead), bool(tail)) != (bool(said_lead), bool(said_tail)):
        return False
    for other in (each for each in blanks if each.said.split().count("_") == 1):
        usual, said = map(typed.around_blank, (other.typed, other.said))
        if usual[0] != lead and said_lead in (usual[0], said[0]):
            return False
        if usual[0] == lead and usual[1] != tail and said_tail in (usual[1], said[1]):
            return False
    return True
