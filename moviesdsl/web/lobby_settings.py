"""The settings that the lobby offers, and what is wrong with a value that is typed for one."""

from __future__ import annotations

from collections.abc import Iterator

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.common.kinds import MONEY, YES_NO
from moviesdsl.engine.loader import Rules, Setting, check_files
from moviesdsl.language.checker.typed import Routine
from moviesdsl.language.linker.symbols import Symbol
from moviesdsl.reports.rulebook.lookup import Lookup
from moviesdsl.reports.rulebook.sentences import Sentences
from moviesdsl.web.requests import Json

_SOURCE = "Settings"


def with_settings(plain: Rules, typed: dict[str, str]) -> Rules:
    """Raises Mistake."""
    fixed = [Setting.of(name, value, _SOURCE) for name, value in typed.items()]
    return check_files(plain.files, fixed) if fixed else plain


def _offered(rules: Rules) -> Iterator[tuple[Symbol, Routine, str]]:
    """Yields each with its figure, as a rule file would have it."""
    sentences = Sentences(rules)
    for symbol in rules.linked.of_sort("setting", "cost"):
        routine, figure = sentences.routine(symbol), sentences.figure_as_written(symbol)
        is_built_in = symbol.declared.layer is rules.linked.layers[0]
        if routine and (symbol.sort == "setting" or figure is not None) and not is_built_in:
            yield symbol, routine, figure or ""


def judged(plain: Rules, typed: dict[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    """Gives the values that change anything, and the objection to each that will not do."""
    changed, objections = {}, {}
    for symbol, routine, usual in _offered(plain):
        if not (value := typed.get(name := symbol.name, "")).strip():
            continue
        try:
            figures = {it.name: now for it, _, now in _offered(with_settings(plain, {name: value}))}
        except Mistake as slip:
            objections[name] = _objection(slip, routine, usual)
        else:
            if figures[name] == usual != "":
                continue
            if routine.kind.is_number and "-" in figures[name] and "-" not in usual:
                objections[name] = "This cannot be less than 0."
        changed[name] = value
    return changed, objections


def _objection(slip: Mistake, routine: Routine, usual: str) -> str:
    first = slip.diagnostics[0]
    if not (first.span and first.span.source.name == _SOURCE and usual):
        return first.message.replace("`", "").replace("_", " ")
    if routine.kind == MONEY:
        return f"Type an amount, such as {usual}."
    return (
        f"Type a whole number, such as {usual}."
        if routine.kind.is_number
        else f"Type it like {usual}."
    )


def listed(
    plain: Rules, rules: Rules, typed: dict[str, str], objections: dict[str, str]
) -> list[Json]:
    sentences, symbols = Lookup(rules), {it.name: it for it, *_ in _offered(rules)}
    return [
        {
            "name": symbol.name,
            "label": rules.ruleset.wording.heading(symbol.name),
            "about": sentences.of_setting(symbols[symbol.name]),
            "usual": usual,
            "typed": typed.get(symbol.name, ""),
            "isYesOrNo": routine.kind == YES_NO,
            "objection": objections.get(symbol.name, ""),
        }
        for symbol, routine, usual in _offered(plain)
    ]
