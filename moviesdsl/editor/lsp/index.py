"""The table of what each name in a stack of files means, and where that is declared."""

from __future__ import annotations

import unicodedata
from functools import cached_property

from moviesdsl.common.diagnostics import Span
from moviesdsl.engine.loader import Rules
from moviesdsl.language.checker.builtins import SENTENCES
from moviesdsl.language.checker.functions import FUNCTIONS
from moviesdsl.language.checker.typed import Question, Variable
from moviesdsl.language.checker.uses import BuiltIn, Meaning
from moviesdsl.language.linker.symbols import KINDS, NAMES, Layer, Symbol
from moviesdsl.language.syntax import tree as t

Named = Meaning | t.Strategy


class Index:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.layers = rules, rules.linked.layers
        self.layer = self.layers[-2]  # that of the file in the editor

    @cached_property
    def meanings(self) -> dict[Span, Named]:
        found: dict[Span, Named] = {}
        for layer in self.layers:
            found |= {_word_of(span, symbol): symbol for span, symbol in layer.uses.items()}
        found |= self._parameters()
        for span, meaning in self.rules.checker.uses.items():
            found[span] = self._as_declared(span, meaning)
        found |= self._declarations
        found |= self._strategies() | self._emblems() | self._looks()
        found |= self._in_wordings(found)
        return {
            span: named
            for span, named in found.items()
            if span.text and not (isinstance(named, Symbol) and named.sort == "mistake")
        }

    def at(self, offset: int) -> tuple[Span, Named] | None:
        """Finds the name that the cursor touches, in the editor's file."""
        source = self.layer.file.source
        touched = [s for s in self.meanings if s.source is source and s.start <= offset <= s.end]
        span = max(touched, key=lambda span: span.start, default=None)
        return span and (span, self.meanings[span])

    def guess(self, name: str) -> Named | None:
        """Guesses the meaning of a word on a line that could not be checked."""
        for namespace in (NAMES, "question", "phase", KINDS, "field of player", "field of space"):
            if (symbol := self.layer.visible(namespace).get(name)) and symbol.sort != "mistake":
                return symbol
        if name in FUNCTIONS:
            return BuiltIn("function", name)
        return next((BuiltIn(*key) for key in SENTENCES if key[1] == name), None)

    def definition(self, named: Named) -> Span | None:
        """Finds where it is declared. Gives None for what the language gives."""
        if isinstance(named, Symbol):
            is_standard_die = named.sort == "die" and named.declared.layer is self.layers[0]
            return next((_word_of(v.span, named) for v in named.versions[is_standard_die:]), None)
        if isinstance(named, t.Strategy):
            return named.name.span
        return None if isinstance(named, BuiltIn) else named.span

    def parameters(self, symbol: Symbol) -> list[Variable]:
        """Lists the parameters that go between its brackets."""
        checker = self.rules.checker
        if symbol.sort == "question":
            return checker.questions.signature(symbol).parameters[1:]
        is_routine = isinstance(symbol.declared.node, t.Routine) and symbol.sort != "scoring line"
        return checker.routines.signature(symbol).parameters if is_routine else []

    @cached_property
    def _declarations(self) -> dict[Span, Symbol]:
        # Backwards, so that a deck or form has its name, and not the record that is made for it.
        return {
            _word_of(node.name.span, symbol): symbol
            for symbol in reversed(self.rules.linked.symbols)
            for _, node in [*symbol.versions, *symbol.additions]
            if symbol.sort != "wording" and _has_name(node)
        }

    def _parameters(self) -> dict[Span, Named]:
        checker, found = self.rules.checker, dict[Span, Named]()
        takers = checker.routines.by_symbol | checker.questions.by_symbol
        for symbol, taker in takers.items():
            variables = {variable.name: variable for variable in taker.parameters}
            for written in getattr(symbol.declared.node, "parameters", None) or []:
                found[written.name.span] = variables[written.name.text]
        return found

    def _as_declared(self, span: Span, meaning: Meaning) -> Named:
        """Gives the symbol behind a checker's stand-in, such as a modifier's value so far."""
        if isinstance(meaning, Question):
            layer = self.layer_of(meaning.span)
            questions = self.rules.ruleset.questions
            return layer.names.get(("question", meaning.name)) or next(
                other
                for other in questions
                if other.name == meaning.name and other.span.source is meaning.span.source
            )
        if isinstance(meaning, Variable) and meaning.span:
            return self._declarations.get(meaning.span, meaning)
        if isinstance(meaning, Variable) and meaning.name != spelling(span):  # a form's answer
            return self.layer_of(span).visible(KINDS).get(spelling(span), meaning)
        return meaning

    def layer_of(self, span: Span) -> Layer:
        return next(layer for layer in self.layers if layer.file.source is span.source)

    def _strategies(self) -> dict[Span, Named]:
        first: dict[str, t.Strategy] = {}
        names: list[t.Name | None] = []
        for node in (node for layer in self.layers for node in layer.file.declarations):
            if isinstance(node, t.Strategy):
                names += [node.name, node.like]
                if node.name.text not in first or first[node.name.text].manner == "extend":
                    first[node.name.text] = node
            elif isinstance(node, t.HouseSeat):
                names.append(node.strategy)
        return {name.span: first[name.text] for name in names if name and name.text in first}

    def _looks(self) -> dict[Span, Named]:
        panels = (it for it in self.layer.file.declarations if isinstance(it, t.Panel))
        return {it.look.span: BuiltIn("look", it.look.text) for it in panels if it.look}

    def _emblems(self) -> dict[Span, Named]:
        return {
            node.name.span: drawn
            for symbol in self.rules.linked.of_sort("symbol")
            for layer, node in symbol.versions
            if (drawn := layer.visible(NAMES).get(spelling(node.name.span)))
        }

    def _in_wordings(self, known: dict[Span, Named]) -> dict[Span, Named]:
        """Gives each name in a wording's braces the meaning that it has in the original line."""
        found: dict[Span, Named] = {}
        if not (wordings := self.rules.linked.of_sort("wording")):
            return found
        texts = [note.text for layer in self.layers for note in layer.file.notes]
        originals = {t.key: t for t in [*texts, *self.rules.checker.rewordings.checked.values()]}
        for symbol in wordings:
            original = originals.get(symbol.name)
            names = [n for n in t.walk(original) if isinstance(n, t.Name)] if original else []
            meant = {name.text: known[name.span] for name in names if name.span in known}
            for name in t.walk(*(node for _, node in symbol.versions)):
                if isinstance(name, t.Name) and name.text in meant:
                    found[name.span] = meant[name.text]
        return found


def spelling(span: Span) -> str:
    return unicodedata.normalize("NFC", span.text)


def _word_of(span: Span, symbol: Symbol) -> Span:
    """Cuts a span down to the name, since a kind's span takes in any `or none`."""
    word = span._replace(end=span.start + len("".join(span.text.split()[:1])))
    return word if spelling(word) == symbol.name else span


def _has_name(node: t.Declaration) -> bool:
    """Whether it has its own name. A line such as `players 2` is given one that spans it all."""
    return node.name.span != node.span or type(node) in (t.Declaration, t.Member, t.Field)
