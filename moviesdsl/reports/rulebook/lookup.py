"""The sentences that go with a place in the rules, for showing in the middle of a game."""

from __future__ import annotations

from collections.abc import Sequence

from moviesdsl.common.diagnostics import Span
from moviesdsl.engine.loader import Rules
from moviesdsl.language.linker.symbols import FORMULAS, Layer, Symbol
from moviesdsl.language.prose import symbol_named
from moviesdsl.language.syntax import tree as t
from moviesdsl.reports.rulebook.coverage import Coverage, is_in_force, notes_of, subject_of
from moviesdsl.reports.rulebook.sentences import Sentences

_Found = tuple[Layer, t.Node]


def lookup(rules: Rules) -> Lookup:
    kept = rules.program().kept
    if Lookup not in kept:
        kept[Lookup] = Lookup(rules)
    found: Lookup = kept[Lookup]
    return found


def _holds(outer: Span, inner: Span) -> bool:
    return outer.source == inner.source and outer.start <= inner.start < outer.end


class Lookup:
    def __init__(self, rules: Rules) -> None:
        self.sentences, self._coverage = Sentences(rules), Coverage(rules)
        self._nodes = [
            (layer, node)
            for layer in rules.linked.layers[1:]
            for node in layer.file.declarations
            if is_in_force(layer, node) and not isinstance(node, t.Rewording)
        ]
        self._of_questions: dict[Span, list[str]] = {}

    def _around(self, span: Span) -> _Found | None:
        return next((it for it in self._nodes if _holds(it[1].span, span)), None)

    def _written(self, layer: Layer, notes: list[t.Note]) -> list[str]:
        return [said.text for said in self.sentences.written(layer, notes)]

    def at(self, span: Span | None) -> list[str]:
        """Gives those of the declaration that has this place in it."""
        if not (found := span and self._around(span)):
            return []
        layer, node = found
        symbol = layer.symbols.get(node.span)
        own = self._written(layer, notes_of(node))
        return own or (self._quoting(symbol) if symbol else [])

    def _quoting(self, symbol: Symbol) -> list[str]:
        """Gives the sentence that has a formula's figure in it, if that still has a figure."""
        if not (found := self._coverage.quoting.get(symbol)) or not self.sentences.figure(symbol):
            return []
        layer, note = found
        notes = next(it for it in map(notes_of, layer.file.declarations) if note in it)
        figure = self.sentences.figure(symbol) or ""
        return [text for text in self._written(layer, notes) if figure in text][:1]

    def of_setting(self, symbol: Symbol) -> str:
        """Says what it is for, even if it has been given another value."""
        layer, node = symbol.declared
        return " ".join((self._written(layer, node.notes) or self._quoting(symbol))[:1])

    def of_modifier(self, span: Span) -> str:
        """Gives its sentence, or else its label, or else reads it aloud."""
        if not (found := self._around(span)) or not isinstance(node := found[1], t.Modifier):
            return ""
        label = "" if node.name.span == node.span else self.sentences.wording.label(node.name.text)
        return " ".join(self.at(span)) or label or self.sentences.made(*found)

    def of_tactic(self, span: Span) -> str:
        """Gives the sentences of a strategy's line."""
        if not (found := self._around(span)) or not isinstance(node := found[1], t.Strategy):
            return ""
        own = [note for it in node.tactics if _holds(it.span, span) for note in it.notes]
        return " ".join(self._written(found[0], own))

    def of_strategy(self, span: Span) -> str:
        found = self._around(span)
        return " ".join(self._written(found[0], notes_of(found[1]))) if found else ""

    def of_question(self, span: Span) -> list[str]:
        """Gives its own; then those of what it quotes, of what asks it, and of what follows."""
        if span not in self._of_questions:
            found = self._concerning(span)
            texts = (it for layer, node in found for it in self._written(layer, notes_of(node)))
            self._of_questions[span] = list(dict.fromkeys(texts))
        return self._of_questions[span]

    def _concerning(self, span: Span) -> list[_Found]:
        if not (home := self._around(span)):
            return []
        layer, node = home
        if not isinstance(node, t.Question):  # it is asked on the spot
            asks = [
                it for it in t.walk(node) if isinstance(it, t.InlineAsk) and it.name.span == span
            ]
            return [home, *self._named_in(layer, asks[0].prompt), *self._following(home, asks)]
        symbol = layer.symbols[node.span]
        found = [it for it in self._nodes if it[0].symbols.get(it[1].span) is symbol]
        quoted = [it.value for it in node.lines if it.word in ("prompt", "heading")]
        found += self._named_in(layer, *quoted)
        for asker in self._nodes:
            every = (it for it in t.walk(asker[1]) if isinstance(it, t.Ask))
            if own := [it for it in every if asker[0].uses.get(it.name.span) is symbol]:
                found += [asker, *self._house_rules_in(asker), *self._following(asker, own)]
        return found

    def _house_rules_in(self, asker: _Found) -> list[_Found]:
        """Finds later layers' changes to what it reads, as those may overrule its sentences."""
        return [
            it
            for it in self._named_in(*asker)
            if it[0] is not asker[0] and isinstance(it[1], t.Modifier)
        ]

    def _following(self, asker: _Found, asks: Sequence[t.Node]) -> list[_Found]:
        """Finds the rules that are run on a yes."""
        branches = (it for it in t.walk(asker[1]) if isinstance(it, t.Branch))
        bodies = [
            it.body for it in branches if any(_holds(it.condition.span, ask.span) for ask in asks)
        ]
        runs = [
            it for body in bodies for it in body if isinstance(it, t.Command) and it.verb == "run"
        ]
        return self._named_in(asker[0], *runs, sorts=("rule",))

    def _named_in(
        self, layer: Layer, *roots: t.Node, sorts: tuple[str, ...] = FORMULAS
    ) -> list[_Found]:
        """Finds what these name, with its modifiers and hooks."""
        names = (it.text for it in t.walk(*roots) if isinstance(it, t.Name))
        symbols = [it for name in names if (it := symbol_named(layer, name)) and it.sort in sorts]
        return [it for symbol in symbols for it in self._nodes if subject_of(*it) is symbol]
