"""Fits the braces and the forms of a wording to its original, so that it shows nothing more."""

from __future__ import annotations

from moviesdsl.common.diagnostics import Span, mistake, plural, quoted
from moviesdsl.common.plurals import ENGLISH, UnknownLanguage, plural_rule
from moviesdsl.common.wording import COUNTS, LANGUAGE_LINE
from moviesdsl.language.checker.lines import counted_noun, written
from moviesdsl.language.syntax import tree as t

Parts = list[str | t.Node]


def holes(text: t.Text) -> dict[str, t.Node]:
    return {t.hole_key(part): part for part in text.parts if isinstance(part, t.Node)}


def _subject(hole: t.Node) -> t.Node:
    """What it tells the players: for `plural(n, "token")`, just `n`."""
    return hole.arguments[0].value if isinstance(hole, t.Call) and counted_noun(hole) else hole


def count_of_line(original: t.Text, is_of_table: bool) -> t.Node | None:
    """The one number that the forms of a whole line can go by, if that is clear."""
    every = holes(original).values()
    counted = [_subject(hole) for hole in every if _subject(hole) is not hole]
    if is_of_table:
        counted = [hole for hole in every if hole.span.text in COUNTS]
    found = {t.hole_key(each): each for each in (counted if counted or is_of_table else every)}
    return next(iter(found.values())) if len(found) == 1 else None


def reworded(original: t.Text, node: t.Rewording, language: str, is_of_table: bool) -> Parts:
    """The wording, with the original's own nodes in its braces. Raises Mistake if it cannot be."""
    fitting = _Fitting(original, language, is_of_table)
    if not node.more_forms:
        return fitting.parts(node.replacement)
    span = node.replacement.span.through(node.more_forms[-1].span)
    _check_forms(len(node.forms), language, span)
    if not holes(original):  # a noun, which only `plural` has a number for
        singular, *_ = map(fitting.parts, node.forms)
        return singular
    if not (number := count_of_line(original, is_of_table)):
        cure = 'Give one line, and the forms in its braces: `{plural(n, "...", "...")}`.'
        raise mistake(span, "I cannot tell which number these forms go by.", cure)
    rule = plural_rule(language)
    forms = [
        t.Text(form.span, fitting.parts(form, implied=number if len(numbers) == 1 else None))
        for form, numbers in zip(node.forms, rule.examples, strict=False)
    ]
    return [t.Inflected(span, number, language, rule.completed(forms), shows_number=False)]


def _check_forms(given: int, language: str, span: Span) -> None:
    how = f'"{LANGUAGE_LINE}" = "language: ru"'
    try:
        rule = plural_rule(language)
    except UnknownLanguage:
        message = f"I do not know how words are counted in the language `{language}`."
        raise mistake(span, message, f"Give its usual code, as in {how} for Russian.") from None
    if not rule.fewest <= given <= len(rule.examples):
        message = f"{rule.name} needs {plural(rule.fewest, 'form')} here, and this has {given}."
        lines = [f"  {place}. for {each}" for place, each in enumerate(rule.describe(), 1)]
        if rule.fewest < len(lines):
            lines[-1] += " (it can be left out)"
        if language == ENGLISH:
            lines.append(f"For another language, add a line such as {how}.")
        raise mistake(span, message, "\n".join(["Give them in this order, with commas:", *lines]))


class _Fitting:
    def __init__(self, original: t.Text, language: str, is_of_table: bool) -> None:
        self.original, self.language, self.is_of_table = original, language, is_of_table
        self.old = holes(original)
        self.subjects = {t.hole_key(_subject(it)): _subject(it) for it in self.old.values()}

    def parts(self, text: t.Text, implied: t.Node | None = None) -> Parts:
        """Fits a wording. A form for one number alone need not show it, which is `implied`."""
        parts = [part if isinstance(part, str) else self._fitted(part) for part in text.parts]
        shown = {t.hole_key(_subject(it)) for it in filter(None, [*holes(text).values(), implied])}
        for hole in self.old.values():
            if t.hole_key(_subject(hole)) not in shown:
                raise mistake(text.span, f"This leaves out `{{{hole.span.text}}}`.", self._cure())
        if not text.plain.strip():
            cure = "Give it some words, or remove the line to keep the original."
            raise mistake(text.span, "This wording is empty.", cure)
        return parts

    def _fitted(self, hole: t.Node) -> t.Node:
        if found := (self.subjects | self.old).get(t.hole_key(hole)):
            return found
        number = self.subjects.get(t.hole_key(_subject(hole)))
        if not (number and isinstance(hole, t.Call)):
            message = f"The original does not show `{{{hole.span.text}}}`."
            raise mistake(hole.span, message, self._cure())
        if self.is_of_table and number.span.text not in COUNTS:
            raise mistake(hole.span, f"`{number.span.text}` is not a count.", self._cure())
        forms = [each.value for each in hole.arguments[1:] if isinstance(each.value, t.Text)]
        _check_forms(len(forms), self.language, hole.span)
        forms = plural_rule(self.language).completed(forms)
        return t.Inflected(hole.span, number, self.language, forms, shows_number=True)

    def _cure(self) -> str:
        braces = quoted(f"{{{part.span.text}}}" for part in self.old.values())
        cure = f"Use just {braces}, in any order." if self.old else "Leave the braces out."
        return f"{cure}\nThe line is {written(self.original)}"
