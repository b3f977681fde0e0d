"""Advisers for lines that are a fair guess at the language, by someone who has not read it."""

from __future__ import annotations

import re

from moviesdsl.common.amounts import SIGNS
from moviesdsl.common.diagnostics import Cure, Fix, closest, quoted
from moviesdsl.common.fixes import removing_line, write
from moviesdsl.language.syntax.error_context import Advice, Stuck
from moviesdsl.language.syntax.parse_table import terminals
from moviesdsl.language.syntax.scanner import RESERVED

_BLOCKS = ("settings", "costs", "values", "modifiers", "scoring")
_CHANGES = ("=", "+=", "-=", "*=", "/=")
_SCALES = {"thousand": 10**3, "k": 10**3, "million": 10**6, "m": 10**6}
_EXAMPLES = {
    "players": "`players 2 to 4`, or `players 3` for exactly three",
    "ends": "`ends when round > 10`",
    "wins": "`wins when player.cash >= $2,000,000`",
    "grid": "`grid board: 4 by 4`",
    "without": '`without scoring its_name`, `without phase its_name` or `without modifier "Name"`',
}
_DECKS = (
    "`deck chest of card in order:` above its rows,\n"
    "or `deck pack of card for suit in suits, rank in 2 to 14 in order`"
)
_DECLARED = {
    "track": "`track board: 1 to 100 in rows of 10`, or `track board: 0 to 39 in a ring`",
    "deck": _DECKS,
    "pile": _DECKS,
}
_MOVES = "`put card on discards`, or `put card under pack`"
_DONE = {
    **dict.fromkeys(("put", "move", "discard"), _MOVES),
    **dict.fromkeys(("wait", "pause"), '`wait "Spin." for player`'),
    **dict.fromkeys(("reveal", "peek"), "`reveal pack.top to player until changed`"),
    **dict.fromkeys(("win", "wins"), "`player wins`"),
    "shuffle": "`shuffle pack` for a whole deck, or `shuffle discards into pack`",
    "reverse": "`direction = reversed(direction)`",
}


def braces(stuck: Stuck) -> Advice | None:
    if stuck.text(0) == "{" and stuck.takes(":"):
        cure = "End this line with `:`, indent what belongs to it, and remove the `}`."
        return stuck.advise("Braces do not group lines in this language.", cure)
    return None


def outermost_line(stuck: Stuck) -> Advice | None:
    if not stuck.at_top:
        return None
    texts = stuck.texts
    first, second = texts[:2]
    if first == "extend" and stuck.tokens[1].type == "_QUOTE":
        message = "The line that names the game to change starts with `extends`."
        return stuck.mend(message, "Add the `s`.", 0, 1, "extends")
    if first == "instead" and stuck.index == 1 and second not in ("", "Of", "OF"):
        return stuck.mend("`instead` needs its `of`.", "Write `instead of`.", 0, 1, "instead of")
    if first in ("when", "whenever") and stuck.has_block:
        cure = "Start with `after` and a rule's name, as in `after pass_turn when round > 3:`."
        return stuck.advise(f"A hook does not start with `{first}`.", cure, 0)
    if first in ("players", "spaces") and second in ("have", "has"):
        meant = f"{first[:-1]} has"
        return stuck.mend(f"This speaks of one {first[:-1]}.", f"Write `{meant}:`.", 0, 2, meant)
    if first in _BLOCKS and stuck.index == 2 and second == ":":
        cure = "Move it to the next line, with four spaces in front."
        gap = stuck.token.span._replace(start=stuck.tokens[1].span.end, end=stuck.token.span.start)
        cure = Cure.of(cure, Fix("Move it to the next line", "\n    ", gap))
        return stuck.advise(f"What follows `{first}:` goes on a line of its own.", cure)
    if texts[1:] == [":", ""] and first.isidentifier() and first.lower() not in _BLOCKS:
        if block := closest(first, _BLOCKS, 0.75):
            return stuck.mend(f"There is no `{first}:` block.", f"Write `{block}:`.", 0, 1, block)
        if first not in terminals():
            blocks = quoted((f"{each}:" for each in _BLOCKS), "or")
            cure = f"Write {blocks}, or a hook such as `after setup:`."
            return stuck.advise(f"There is no `{first}:` block.", cure, 0)
    if first in ("after", "before") and stuck.index == 2 and _is_plain(stuck, 0):
        cure = "`movies rules FILE --names` lists the rules. A condition goes after `when`."
        return stuck.advise(f"`{first}` is followed by the name of one rule.", cure, 1)
    if first in _EXAMPLES and not {"when", "if"} & set(texts) and ":" not in (second, texts[-2]):
        cure = f"Write it like {_EXAMPLES[first]}."
        return stuck.advise(f"I cannot read this `{first}` line.", cure)
    return None


def _is_plain(stuck: Stuck, offset: int) -> bool:
    """Whether this is a word that means nothing to the grammar."""
    word = stuck.text(offset)
    return word.isidentifier() and word.lower() not in terminals() and word not in ("then", "do")


def number(stuck: Stuck) -> Advice | None:
    if not stuck.index or (before := stuck.tokens[stuck.index - 1]).type != "NUMERAL":
        return None
    dollar = before.text[0] if before.text[0] in SIGNS else ""
    if scale := _SCALES.get(stuck.text(0).lower()):
        amount = int(before.number * scale)
        digits = f"{dollar}{amount:,}" if dollar else str(amount)
        cure = write(digits, before.span.through(stuck.token.span))
        return stuck.advise("A number is written in digits.", cure)
    if re.fullmatch("[dD][0-9]+", die := stuck.text(0)) and stuck.text(-2) != "roll":
        cure = write(f"roll {before.text} {die.lower()}", before.span.through(stuck.token.span))
        return stuck.advise("Dice are thrown with `roll`.", cure)
    rest = stuck.written(stuck.index - 1)
    if spaced := re.match(r"[$€£¥]?[0-9]{1,3}(\s[0-9]{3})+\b", rest):
        digits = ("," if dollar else "").join(spaced[0].split())
        cure = write(digits, stuck.matched(stuck.index - 1, spaced))
        return stuck.advise("A number has no spaces in it.", cure)
    if decimal := re.match(r"([0-9]+),([0-9]{1,2})\b", rest):
        cure = write(f"{decimal[1]}.{decimal[2]}", stuck.matched(stuck.index - 1, decimal))
        return stuck.advise("A fraction is written with a point, not a comma.", cure)
    return None


def winning(stuck: Stuck) -> Advice | None:
    if stuck.index and stuck.text(0) in ("wins", "won") and stuck.takes("in"):
        message = "To ask whether someone has won, look among the `winners`."
        return stuck.mend(message, "Write `in winners`.", stuck.index, 1, "in winners")
    return None


def name(stuck: Stuck) -> Advice | None:
    texts = stuck.texts
    if stuck.text(0) in ("'", "’") and stuck.text(1) == "s" and stuck.text(2).isidentifier():
        cure = f"Write `{stuck.text(-1)}.{stuck.text(2)}`."
        return stuck.mend("A dot says whose something is.", cure, stuck.index, 2, ".")
    if stuck.index != 1 or stuck.tokens[0].type != "word" or texts[0] in RESERVED:
        return None
    if stuck.in_fields and texts[0] == "new":
        return stuck.mend("`new` is not needed here.", "Remove it.", 0, 1, "")
    if stuck.in_modifiers and texts[1] == ".":
        cure = "Do it in a hook, such as `after pass_turn:`, which says when it happens."
        message = (
            f"A modifier adjusts a setting, cost or value, and `{stuck.written(0, 2)}` is not one."
        )
        return stuck.advise(message, cure, 0)
    if stuck.in_modifiers and ":" in texts and set(_CHANGES) & set(texts[texts.index(":") :]):
        colon = texts.index(":")
        cure = write(f'"{stuck.written(0, colon - 1)}":', stuck.span(0, colon))
        return stuck.advise("A modifier's name goes in double quotes.", cure, 0)
    found = re.match(r"\w+([ -]\w+)+(?=\s*[-+*/]?=)", stuck.written(0))
    if found and (stuck.in_formulas or stuck.in_fields or stuck.in_modifiers):
        words = re.split("[ -]", found[0])
        if not closest(words[0], ["new", "secret"], 0.6):
            message = f"A name has no {'dashes' if '-' in found[0] else 'spaces'} in it."
            return stuck.advise(message, write("_".join(words), stuck.matched(0, found)))
    return None


def statement(stuck: Stuck) -> Advice | None:
    if stuck.token.type == "_QUOTE" and "ask" in stuck.texts[max(stuck.index - 3, 0) : stuck.index]:
        cure = 'Write it like `ask player go_again "Go again?"`, with any name for `go_again`.'
        return stuck.advise("An `ask` says who is asked, then gives the question a name.", cure)
    sign = stuck.text(0)
    if stuck.in_statements and stuck.takes("+=") and sign in ("+", "-", "*", "/"):
        target = stuck.written(0, stuck.index - 1)
        if stuck.text(1) == sign and sign in "+-":
            cure = write(f"{target} {sign}= 1", stuck.span(0, stuck.index + 1))
            return stuck.advise(f"This language has no `{sign}{sign}`.", cure)
        if stuck.text(1) not in ("", "=", "/"):
            message, cure = f"`{sign}` alone does not change `{target}`.", f"Write `{sign}=`."
            return stuck.mend(message, cure, stuck.index, 1, f"{sign}=")
    return None


def set_phrase(stuck: Stuck) -> Advice | None:
    """Advises on a line whose first word says what was meant."""
    first, second = stuck.texts[:2]
    example = (_DECLARED if stuck.at_top else _DONE if stuck.in_statements else {}).get(first)
    is_a_name = second in (*_CHANGES, ".", "[", "(")
    if example and not is_a_name:
        return stuck.advise(f"I cannot read this `{first}` line.", f"Write it like {example}.")
    if stuck.text(-2) == "draw" and stuck.text(-1) == "from":
        return stuck.mend("`draw` takes no `from`.", "Remove it.", stuck.index - 1, 1, "")
    if stuck.text(-1) == "draw" and stuck.token.type == "NUMERAL":
        drawn = f"[draw {stuck.text(1)} for each in 1 to {stuck.text(0)}]"
        cure = write(
            drawn, stuck.span(stuck.index - 1, stuck.index + 1), "For several, write `{}`."
        )
        return stuck.advise("`draw` takes one card.", cure)
    return None


def table_row(stuck: Stuck) -> Advice | None:
    if stuck.texts[0] == "|" and "-" in stuck.texts and set(stuck.texts) <= {"|", "-", ":", ""}:
        cure: str = Cure.of("Remove this line.", removing_line(stuck.span(0)))
        return stuck.advise("A deck needs no line of dashes.", cure, 0)
    if stuck.texts[0] == "|" and stuck.text(0) == ",":
        cure = "Put `|` between cells, give each card its own row, and put text in quotes."
        return stuck.advise("A cell holds just one thing.", cure)
    return None
