"""Finds a name's uses in all of a user's files, and renames it there."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import Mistake, Span, mistake
from moviesdsl.common.files import read_source, real_path
from moviesdsl.common.shipped import shipped
from moviesdsl.editor.lsp.analysis import Analysis, Texts
from moviesdsl.editor.lsp.hover import place_of
from moviesdsl.editor.lsp.index import Named, spelling
from moviesdsl.editor.lsp.scenarios import first_mention
from moviesdsl.language.checker.braces import holes
from moviesdsl.language.checker.lines import lines_of_rules, lines_of_table, written
from moviesdsl.language.checker.typed import Variable
from moviesdsl.language.checker.uses import BuiltIn
from moviesdsl.language.linker.stack import PRELUDE_FILE
from moviesdsl.language.syntax import tree as t
from moviesdsl.language.syntax.scanner import RESERVED

_MOST_FOLDERS = 500  # someone may open their whole home folder


class Occurrence(NamedTuple):
    """The same from one analysis to another, as a span is not."""

    path: Path
    start: int


Uses = dict[Occurrence, Span]
Edits = dict[Occurrence, tuple[Span, str]]


def references(
    analysis: Analysis, offset: int, folders: list[Path]
) -> tuple[Uses, Occurrence | None]:
    """Gives every use, and which of them is the declaration."""
    if not (found := analysis.index and analysis.index.at(offset)):
        return {}, None
    span, named = found
    if not (declared := _declared(analysis, named)):
        meanings = analysis.index.meanings.items() if analysis.index else ()
        return {_place(analysis, s): s for s, other in meanings if _is_same(other, named)}, None
    word = spelling(span).strip('"')
    return _uses(_neighbours(analysis, declared, folders, word), declared), declared


def renamable(analysis: Analysis, offset: int) -> tuple[Span, Occurrence]:
    """Gives the name at the cursor, and its declaration. Raises Mistake if it has to stay."""
    found = analysis.index and analysis.index.at(offset)
    if not found or not found[0].text.isidentifier():
        raise mistake(None, "There is no name here that I can rename.")
    span, named = found
    declared = _declared(analysis, named)
    if not declared or (isinstance(named, t.Strategy) and span.text == "bot"):
        raise mistake(None, f"`{span.text}` is a name that the language gives, so it has to stay.")
    if _is_shipped(declared.path):
        message = f"`{span.text}` belongs to rules that come with the program, so it has to stay."
        raise mistake(None, message)
    if declared.path.suffix.lower() != ".rules":
        raise mistake(None, f"`{span.text}` is a column of {declared.path.name}. Rename it there.")
    return span, declared


def rename(analysis: Analysis, offset: int, new: str, folders: list[Path]) -> Edits:
    """Gives what to replace. Raises Mistake unless every name will then mean what it does now."""
    span, declared = renamable(analysis, offset)
    old = spelling(span)
    if new in RESERVED:
        raise mistake(None, f"`{new}` is one of the language's own words. Choose another name.")
    if not new.isidentifier():
        message = f"`{new}` cannot be a name. Use letters, digits and `_`, and start with a letter."
        raise mistake(None, message)
    stacks = [
        each
        for each in _neighbours(analysis, declared, folders, old, new)
        if declared.path in each.paths.values()
    ]
    for each in stacks:
        # A line with a mistake may hide a use.
        if error := next((d for d in each.diagnostics if d.severity == "error"), None):
            where = place_of(error.span) if error.span else each.path.name
            raise mistake(None, f"Mend the mistake at {where} first, or I may miss a use.")
    uses = _uses(stacks, declared)
    if sheet := next((path for path, _ in uses if path.suffix.lower() != ".rules"), None):
        raise mistake(None, f"`{old}` is also a column of {sheet.name}, which I cannot change.")
    refusal = f"I have not renamed `{old}` to `{new}`"
    if mention := _in_a_scenario(analysis, span, declared, folders):
        raise mistake(None, f"{refusal}: {place_of(mention)} has it too. Change it there first.")
    edits = {place: (use, new) for place, use in uses.items()}
    texts = _edited(analysis.texts, edits)
    for before in stacks:
        edits |= _wordings_following(before, Analysis(before.path, texts), refusal)
    texts = _edited(analysis.texts, edits)
    for before in stacks:
        after = Analysis(before.path, texts)
        if error := next((d for d in after.diagnostics if d.severity == "error"), None):
            where = place_of(error.span) if error.span else before.path.name
            raise mistake(None, f"{refusal}. It would make a mistake at {where}: {error.message}")
        if _links(before) != _links(after):
            message = f"a name in {before.path.name} would then mean something else"
            raise mistake(None, f"{refusal}: {message}. Choose another.")
    return edits


def _in_a_scenario(
    analysis: Analysis, name: Span, declared: Occurrence, folders: list[Path]
) -> Span | None:
    word = re.escape(spelling(name))
    if analysis.index and isinstance(analysis.index.meanings[name], Variable):
        pattern = rf"[(,]\s*{word}\s*:"  # a local cannot be reached, but a parameter can be named
    else:
        pattern = rf"(?<!\w){word.replace('_', '[_ ]')}(?!\w)"
    near = {real_path(analysis.path).parent, declared.path.parent}
    return first_mention(_files(near, folders, ".yaml", ".yml"), declared.path, pattern)


def _wordings_following(before: Analysis, after: Analysis, refusal: str) -> Edits:
    """Gives edits for the left sides of wordings, since a name is reworded as it is shown."""
    linked = before.index and before.index.rules.linked
    wordings = {symbol.name: symbol for symbol in linked.of_sort("wording")} if linked else {}
    if not (wordings and linked and after.index):
        return {}
    lines = [line.text for line in lines_of_rules(linked.layers)]
    renamed = [line.text for line in lines_of_rules(after.index.rules.linked.layers)]
    still_said = {text.key for text in [*renamed, *(line.text for line in lines_of_table())]}
    edits: Edits = {}
    for old, new in zip(lines, renamed, strict=False):
        if old.key == new.key or holes(old):  # names in braces are uses like any other
            continue
        clash = wordings.get(new.key) or (wordings.get(old.key) if old.key in still_said else None)
        if clash:
            where = place_of(clash.in_force.span)
            raise mistake(None, f"{refusal}: the wording at {where} is for something else too.")
        for version in wordings[old.key].versions if old.key in wordings else ():
            edits[_place(before, version.span)] = version.span, written(new)
    return edits


def _place(analysis: Analysis, span: Span) -> Occurrence:
    return Occurrence(analysis.paths[span.source.name], span.start)


def _declared(analysis: Analysis, named: Named) -> Occurrence | None:
    span = analysis.index and analysis.index.definition(named)
    return _place(analysis, span) if span else None


def _is_same(one: Named, other: Named) -> bool:
    if isinstance(one, BuiltIn) and isinstance(other, BuiltIn):
        return (one.owner, one.name) == (other.owner, other.name)
    return one is other


def _is_shipped(path: Path) -> bool:
    return path in map(real_path, [PRELUDE_FILE, *shipped().values()])


def _uses(analyses: Iterable[Analysis], declared: Occurrence) -> Uses:
    found = {
        _place(analysis, span): span
        for analysis in analyses
        for span, named in (analysis.index.meanings.items() if analysis.index else ())
        if _declared(analysis, named) == declared
    }
    return dict(sorted(found.items()))


def _neighbours(
    analysis: Analysis, declared: Occurrence, folders: list[Path], *words: str
) -> list[Analysis]:
    """Analyses this file, and each other one of the user's that has any of these words in it."""
    here, texts = real_path(analysis.path), analysis.texts
    near = {here.parent} if _is_shipped(declared.path) else {here.parent, declared.path.parent}
    found = [analysis]
    for path in dict.fromkeys([*texts, *map(real_path, _files(near, folders, ".rules"))]):
        if path == here or (path not in texts and _is_shipped(path)):
            continue
        if (text := texts.get(path)) is None:
            try:
                text = read_source(path, limits.FILE_BYTES, may_guess=True).text
            except Mistake:
                continue
        if any(_as_shown(word) in _as_shown(text) for word in words):
            found.append(Analysis(path, texts).read())
    return found


def _as_shown(text: str) -> str:
    """Folds a text, so that a name is also found in a wording, with spaces and maybe capitals."""
    return unicodedata.normalize("NFC", text).replace("_", " ").lower()


def _files(near: set[Path], folders: list[Path], *suffixes: str) -> Iterator[Path]:
    """Finds the files in the near folders, and those at any depth in the editor's."""
    for top in [*sorted(near), *folders]:
        for folder, inner, names in islice(os.walk(top), _MOST_FOLDERS if top in folders else 1):
            inner[:] = sorted(name for name in inner if not name.startswith("."))
            yield from (Path(folder, n) for n in sorted(names) if n.lower().endswith(suffixes))


def _edited(texts: Texts, edits: Edits) -> Texts:
    changed: dict[Path, str] = {}
    for (path, _), (span, new) in sorted(edits.items(), reverse=True):
        text = changed.get(path, span.source.text)
        changed[path] = text[: span.start] + new + text[span.end :]
    return {**texts, **changed}


def _links(analysis: Analysis) -> list[int | None]:
    """Gives for each name in turn the number of the one that declares it."""
    meanings = analysis.index.meanings if analysis.index else {}
    uses = sorted(
        ((_place(analysis, span), _declared(analysis, named)) for span, named in meanings.items()),
        key=lambda pair: pair[0],
    )
    numbers = {place: number for number, (place, _) in enumerate(uses)}
    return [declared and numbers.get(declared) for _, declared in uses]
