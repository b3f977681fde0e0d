"""Writes names and texts so that each is read back whole, and as nothing else."""

from __future__ import annotations

import re
from typing import Any

from moviesdsl.common.kinds import Kind, Word
from moviesdsl.engine.core.module import Question
from moviesdsl.engine.machine.asking import Asked
from moviesdsl.engine.machine.format_value import labels

END_OF_LIST = "/"  # needed only where a list could run into the part beside it
IN_QUOTES = re.compile(r'"((?:[^"]|"")*)"')


def quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def unquote(text: str) -> str:
    found = IN_QUOTES.fullmatch(text)
    return found[1].replace('""', '"') if found else text


def as_rest_of_line(text: str) -> str:
    is_misread = IN_QUOTES.fullmatch(text) or text.startswith((",", "=", END_OF_LIST))
    return quote(text) if is_misread else text


def marker_words(question: Question) -> set[str]:
    return {
        word
        for blank in question.blanks
        for word in (*blank.lead, *blank.tail, *blank.said_lead, *blank.said_tail)
    }


def letters(text: str) -> str:
    """Strips a name more crudely than any matching, so that confusable ones are kept apart."""
    return re.sub(r"[\W_]", "", text.casefold()) or text


def as_words(
    asked: Asked, options: list[Any], kind: Kind, chosen: list[Any], is_said: bool
) -> list[str]:
    """Names each as one word. Beside `Rocky 2`, `Rocky` is quoted, so that it cannot run on."""
    longer = [name for name in labels(asked.table, options, kind) if re.search(r".[ -]", name)]
    first_words = {letters(re.split(r"(?<=.)[ -]", name)[0]) for name in longer}
    return [
        quote(name) if letters(name) in first_words else _one_word(asked, name)
        for name in as_names(asked, options, kind, chosen, is_said)
    ]


def as_names(
    asked: Asked, options: list[Any], kind: Kind, chosen: list[Any], is_said: bool
) -> list[str]:
    names, spelt = labels(asked.table, options, kind), []
    for value in chosen:
        same = [place for place, option in enumerate(options) if option is value]
        name = names[same[0] if same else options.index(value)]
        if isinstance(value, Word) and not is_said:
            name = usual_name(value, name, names)
            name = value.name if " " in name and value.name not in names else name
        spelt.append(name)
    return spelt


def usual_name(option: Any, name: str, names: list[str]) -> str:
    """That of a reworded choice or face, unless another of the options now goes by it."""
    is_reworded = isinstance(option, Word) and option.usual_label and option.label == name
    return option.usual_label if is_reworded and option.usual_label not in names else name


def _one_word(asked: Asked, name: str) -> str:
    wording = asked.table.program.wording
    is_plain = re.fullmatch(r'[^\s",=]*[^\s",:=]', name) and name.lower() not in {
        *(each.lower() for word in ("nothing", "and") for each in (word, wording(word))),
        END_OF_LIST,
        *marker_words(asked.question),
    }
    return name if is_plain else quote(name)
