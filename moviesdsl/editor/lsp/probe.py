"""Finds out what may stand at the cursor, by putting a word there and reading the file with it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from moviesdsl.common.diagnostics import Diagnostic, Source, Span
from moviesdsl.common.files import real_path
from moviesdsl.common.kinds import UNKNOWN, Kind
from moviesdsl.editor.lsp.analysis import Analysis, parse_anyhow
from moviesdsl.editor.lsp.lenient import Lenient
from moviesdsl.language.checker.scope import Scope
from moviesdsl.language.checker.typed import Expression, Variable
from moviesdsl.language.linker.link import Linked
from moviesdsl.language.linker.symbols import NAMES, Layer
from moviesdsl.language.syntax import tree as t
from moviesdsl.language.syntax.unfinished import CARET, parse_unfinished


class Sight(NamedTuple):
    """What the checker had before it when it came to the cursor."""

    scope: Scope
    wanted: Kind | None = None
    owner: Expression | None = None  # what is before the dot


class CaretProbe:
    """Its properties raise Mistake for a file that is beyond a limit."""

    def __init__(self, analysis: Analysis, word: Span) -> None:
        text = word.source.text
        self._text = f"{text[: word.start]}{CARET}{text[word.end :]}"
        self._analysis = Analysis(
            analysis.path, {**analysis.texts, real_path(analysis.path): self._text}
        )
        self.file, self.caret = parse_unfinished(Source(word.source.name, self._text))
        self._start = word.start

    @cached_property
    def linked(self) -> Linked:
        def parser(name: str, text: str) -> tuple[t.File, list[Diagnostic]]:
            return (self.file, []) if text is self._text else parse_anyhow(name, text)

        return self._analysis.linked(parser)

    @property
    def layer(self) -> Layer:
        return self.linked.layers[-2]

    @cached_property
    def trail(self) -> list[t.Node]:
        """From a declaration down to the name at the cursor. Empty if no name can stand there."""
        above = [node for node in self.file.declarations if node.span.start <= self._start]
        return next(_ways_down(above[-1]), []) if above else []

    @cached_property
    def sight(self) -> Sight:
        """Checking only what the cursor's declaration needs is quicker, and is usually enough."""
        sight = self._look(whole=False)
        if _is_hazy(sight) if sight else isinstance(self.trail[0], t.Strategy):
            sight = self._look(whole=True)
        return sight or self._guess()

    def _look(self, whole: bool) -> Sight | None:
        checker = _Watcher(self.linked)
        try:
            checker.check() if whole else checker.check_only(self._needed())
        except _Reached as reached:
            return reached.sight
        return None

    def _needed(self) -> list[tuple[Layer, t.Node]]:
        """Lists what to check. A strategy's line needs its question, which may be in a rule."""
        asked = [node.name.text for node in self.trail if isinstance(node, t.Tactic)]
        homes = [
            (layer, node)
            for layer in (self.linked.layers if asked else [])
            for node in layer.file.declarations
            if asked[0] in node.span.text and not isinstance(node, t.Strategy)
        ]
        return [*homes, (self.layer, self.trail[0])]

    def _guess(self) -> Sight:
        """Guesses the scope where the checker never comes, as under a hook on a missing rule."""
        checker = Lenient(self.linked)
        checker.check_only([])
        names = [
            node.name
            for node in t.walk(self.trail[0])
            if isinstance(node, t.Let | t.For | t.Clause | t.Parameter)
            and (node.span.start < self._start or isinstance(node, t.Clause))
        ]
        scope = Scope(checker, self.layer).inner(*(Variable(n.text, UNKNOWN) for n in names))
        return _sight_of(scope, self.trail[-2], None) or Sight(scope)


def _ways_down(node: t.Node) -> Iterator[list[t.Node]]:
    spelt = node.name if isinstance(node, t.KindName) else getattr(node, "text", "")
    if isinstance(spelt, str) and CARET in spelt:
        yield [node]
    # A modifier or ending that has no name is given its whole text for one.
    for child in t.children(node):
        if not (isinstance(node, t.Modifier | t.Ending) and child is node.name):
            yield from ([node, *way] for way in _ways_down(child))


def _is_hazy(sight: Sight) -> bool:
    """Whether the owner's kind may yet come from a call that has not been checked."""
    if sight.owner is None or sight.owner.kind != UNKNOWN:
        return False
    text = sight.owner.span.text
    return (
        text in sight.scope.locals
        or not text.isidentifier()
        or text in sight.scope.layer.visible(NAMES)
    )


def _sight_of(scope: Scope, node: t.Node, wanted: Kind | None) -> Sight | None:
    match node:
        case t.Name(text=text) | t.Call(name=t.Name(text=text)) if text == CARET:
            return Sight(scope, wanted)
        case t.Attribute(name=t.Name(text=text)) if text == CARET:
            return Sight(scope, wanted, scope.check(node.owner))
    return None


class _Reached(Exception):
    def __init__(self, sight: Sight) -> None:
        self.sight = sight


class _Watcher(Lenient):
    def expression(self, scope: Scope, node: t.Node, hint: Kind | None) -> Expression:
        if sight := _sight_of(scope, node, hint):
            raise _Reached(sight)
        return super().expression(scope, node, hint)
