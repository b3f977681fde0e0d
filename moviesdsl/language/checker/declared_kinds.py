"""The kinds that a ruleset names: its choices and records, and those of its parameters."""

from __future__ import annotations

from functools import cached_property

from moviesdsl.common.diagnostics import Mistake, Report, Span, did_you_mean, mistake, quoted
from moviesdsl.common.kinds import NOTHING, UNKNOWN, Kind, Word, list_of, map_of, new_directions
from moviesdsl.language.checker import builtins
from moviesdsl.language.checker.coercion import check_key
from moviesdsl.language.checker.typed import Const, Record, Ruleset, Variable
from moviesdsl.language.linker.link import Linked
from moviesdsl.language.linker.symbols import KINDS, Layer, Symbol
from moviesdsl.language.syntax import tree as t


class DeclaredKinds:
    """None of these needs an expression to be checked, so any part of the checker can use them."""

    def __init__(self, linked: Linked, report: Report, ruleset: Ruleset) -> None:
        self.linked, self.report, self.ruleset = linked, report, ruleset
        self._words: dict[Symbol, Word] = {}
        self._members: dict[Symbol, list[Word]] = {}
        self._records: dict[Symbol, Record] = {}

    def kind_of(self, symbol: Symbol) -> Kind:
        return Kind(symbol.sort, name=symbol.name, identity=symbol.identity)

    def first_deck_of(self, kind: Kind) -> Symbol | None:
        """Gives the deck that declares these cards, or None if they are no cards."""
        maker = self.linked.symbols[kind.identity].parent if kind.family == "record" else None
        return maker if maker and maker.sort == "deck" else None

    def decks_of(self, kind: Kind) -> list[Symbol]:
        record = self.linked.symbols[kind.identity] if kind.family == "record" else None
        return [deck for deck in self.linked.of_sort("deck") if record and deck.parent is record]

    def directions(self) -> list[Word]:
        self.ruleset.directions = self.ruleset.directions or new_directions()
        return self.ruleset.directions

    def kind_for(self, layer: Layer, node: t.KindName, value: t.Node | None) -> Kind:
        """Gives a declared kind. `number or none` is a plain number unless it starts as none."""
        kind = self.kind_named(layer, node)
        starts_as_none = isinstance(value, t.Constant) and value.value is None
        return kind.or_none if starts_as_none and node.span.text.endswith("none") else kind

    def kind_called(self, layer: Layer, name: t.Name) -> Kind | None:
        symbol = layer.find(KINDS, name)
        return self.kind_of(symbol) if symbol else builtins.KINDS.get(name.text)

    def kind_named(self, layer: Layer, node: t.KindName) -> Kind:
        try:
            if node.item and node.key:
                key = check_key(self.kind_named(layer, node.key), node.key.span)
                return map_of(key, self.kind_named(layer, node.item))
            if node.item:
                return list_of(self.kind_named(layer, node.item))
            if kind := self.kind_called(layer, t.Name(node.span, node.name)):
                return kind
            known = [*builtins.KINDS, *layer.visible(KINDS)]
            cure = did_you_mean(node.name, known, f"The kinds are {quoted(known)}.")
            if not layer.doubts(node.name):
                raise mistake(node.span, f"`{node.name}` is not a kind of thing I know.", cure)
        except Mistake as slip:
            self.report.caught(slip)
        return UNKNOWN

    def word(self, symbol: Symbol) -> Word:
        if symbol not in self._words:
            node = symbol.declared.node
            label = node.label if isinstance(node, t.Member) else symbol.name.replace("_", " ")
            self._words[symbol] = Word(symbol.name, label)
            if symbol.parent:
                self._words[symbol].choice = self.members(symbol.parent)
        return self._words[symbol]

    def members(self, choice: Symbol) -> list[Word]:
        if choice not in self._members:
            members = self._members[choice] = []
            members += map(self.word, self._member_symbols.get(choice, []))
        return self._members[choice]

    def all_of(self, choice: Symbol, span: Span) -> Const:
        return Const(span, list_of(self.kind_of(choice)), self.members(choice))

    @cached_property
    def _member_symbols(self) -> dict[Symbol | None, list[Symbol]]:
        by_choice: dict[Symbol | None, list[Symbol]] = {}
        for symbol in self.linked.of_sort("member"):
            by_choice.setdefault(symbol.parent, []).append(symbol)
        return by_choice

    def record(self, symbol: Symbol) -> Record:
        if symbol not in self._records:
            self._records[symbol] = Record(self.kind_of(symbol))
            self.ruleset.records.append(self._records[symbol])
        return self._records[symbol]

    def parameters(self, layer: Layer, nodes: list[t.Parameter] | None) -> list[Variable]:
        """One with no kind, and not named for one, is NOTHING until its first call."""
        variables: dict[str, Variable] = {}
        for node in nodes or []:
            name = node.name.text
            if name in variables or name == "result":
                self.report.error(node.span, f"`{name}` is already taken here.", "Rename it.")
            kind = (
                self.kind_named(layer, node.kind)
                if node.kind
                else self.kind_called(layer, node.name)
            )
            variables[name] = Variable(name, kind or NOTHING, span=node.name.span)
        return list(variables.values())

    def require_kinds(self, parameters: list[Variable], span: Span) -> None:
        for parameter in parameters:
            if parameter.kind == NOTHING:
                parameter.kind = UNKNOWN
                if not self.report.errors:  # or else the call that tells may be the mistake
                    self.report.error(
                        span,
                        f"I cannot tell what kind of thing `{parameter.name}` is.",
                        f"Say so, as in `{parameter.name}: number` or `{parameter.name}: player`.",
                    )
