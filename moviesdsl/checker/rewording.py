"""Puts the lines of `wording` blocks in place of their originals, and keeps the game the same."""

from __future__ import annotations

from functools import cached_property

from moviesdsl.amounts import DOLLARS, Currency
from moviesdsl.checker import typed
from moviesdsl.checker.lines import lines_of_rules, lines_of_table, written
from moviesdsl.checker.text_flow import TextFlow
from moviesdsl.checker.typed_words import check_typed_words
from moviesdsl.diagnostics import Cure, Label, Report, Span, closest, quoted
from moviesdsl.fixes import removing_line, write
from moviesdsl.kinds import FACE, Word
from moviesdsl.linker.link import Linked
from moviesdsl.syntax import tree as t
from moviesdsl.wording import Wording


def check_currency(linked: Linked, report: Report) -> Currency:
    for symbol in linked.of_sort("money"):
        node = symbol.in_force.node
        assert isinstance(node, t.MoneyStyle)
        if len(node.example.text) <= 30 and (currency := Currency.like(node.example.text)):
            return currency
        report.error(
            node.example.span,
            "I cannot tell from this how money is written.",
            'Write a thousand, with no cents: `"€1.000"`, `"1 000 kr"` or `"1,000 credits"`. '
            'For lakhs, write one: `"₹1,00,000"`.',
        )
    return DOLLARS


def _holes(text: t.Text) -> dict[str, t.Node]:
    return {t.hole_key(part): part for part in text.parts if isinstance(part, t.Node)}


class Rewordings:
    def __init__(self, linked: Linked, report: Report, ruleset: typed.Ruleset) -> None:
        self.linked, self.report, self.ruleset = linked, report, ruleset
        self.checked: dict[typed.Expression, t.Text] = {}  # each text of the rules, as written
        self.in_force: dict[str, t.Rewording] = {}
        for symbol in linked.of_sort("wording"):
            sound = [node for _, node in symbol.versions if self._is_sound(node)]
            node = symbol.in_force.node
            if isinstance(node, t.Rewording) and any(each is node for each in sound):
                self.in_force[symbol.name] = node
        ruleset.wording = self._for_the_table()

    def parts(self, text: t.Text) -> list[str | t.Node]:
        """The braces are always the original's own, so nothing more can be shown."""
        if not (self.in_force and (found := self.in_force.get(text.key))):
            return text.parts
        holes = _holes(text)
        return [p if isinstance(p, str) else holes[t.hole_key(p)] for p in found.replacement.parts]

    def _for_the_table(self) -> Wording:
        wording = Wording()
        for node in self.in_force.values():
            if not _holes(node.original):
                wording.labels[node.original.plain] = node.replacement.plain
            elif node.replacement.key != node.original.key:
                wording.sentences[node.original.key] = node.replacement.key
        for line in lines_of_table() if self.in_force else ():
            if _holes(line.text) and line.text.key in self.in_force:
                wording.templates[line.text.plain] = "".join(
                    p.replace("{", "{{").replace("}", "}}")
                    if isinstance(p, str)
                    else f"{{{p.span.text}}}"
                    for p in self.parts(line.text)
                )
        return wording

    # ---- Each line by itself

    @cached_property
    def _originals(self) -> dict[str, t.Text]:
        lines = [*lines_of_rules(self.linked.layers), *lines_of_table()]
        return {line.text.key: line.text for line in lines}

    def _is_sound(self, node: t.Node) -> bool:
        if not isinstance(node, t.Rewording):
            return False
        if node.original.key not in self._originals:
            if not any(layer.file.doubtful for layer in self.linked.layers):
                message = "Nothing in these rules, or at the table, says this."
                self.report.error(node.original.span, message, self._nearest(node.original))
            return False
        old, new = _holes(node.original), _holes(node.replacement)
        braces = quoted(f"{{{part.span.text}}}" for part in old.values())
        cure = f"Use just {braces}, in any order." if old else "Leave the braces out."
        cure += f"\nThe line is {written(node.original)}"
        if extra := [part for key, part in new.items() if key not in old]:
            message = f"The original does not show `{{{extra[0].span.text}}}`."
            self.report.error(extra[0].span, message, cure)
        elif missing := [part for key, part in old.items() if key not in new]:
            message = f"This leaves out `{{{missing[0].span.text}}}`."
            self.report.error(node.replacement.span, message, cure)
        elif not node.replacement.plain.strip():
            cure = "Give it some words, or remove the line to keep the original."
            self.report.error(node.replacement.span, "This wording is empty.", cure)
        else:
            return True
        return False

    def _nearest(self, text: t.Text) -> str:
        for symbol in self.linked.of_sort("wording"):
            node = symbol.in_force.node
            if isinstance(node, t.Rewording) and node.replacement.key == text.key != symbol.name:
                return f"That is a wording itself. Start from {written(node.original)}"
        near = closest(written(text), map(written, self._originals.values()), 0.5)
        cure = "`movies words` lists them all."
        return write(near, words="The nearest line is {}\n") + cure if near else cure

    # ---- What they would do to the game

    def finish(self) -> None:
        """Once all the rules have been checked."""
        if not self.in_force:
            return
        for key, place in self.fixed.items():
            if (node := self.in_force.get(key)) and node.replacement.key != key:
                self.report.error(
                    node.original.span,
                    "The rules go by the letters of this text, so new words would change the game.",
                    Cure.of(
                        "Remove this line. To have other words, replace the deck, list or rule.",
                        removing_line(node.span),
                    ),
                    Label(place, "They look at it here."),
                )
        self._keep_apart()
        check_typed_words(self.ruleset, self.in_force, self.report)
        for word in self._words():
            if not word.usual_label and (new := self.ruleset.wording.changes.get(word.label)):
                word.usual_label, word.label = word.label, new

    def _words(self) -> list[Word]:
        ruleset = self.ruleset
        members = [word for words in ruleset.choices.values() for word in words]
        return [*members, *ruleset.faces.with_names, *(phase.word for phase in ruleset.phases)]

    @cached_property
    def _flow(self) -> TextFlow:
        return TextFlow(self.ruleset, set(self.checked))

    @cached_property
    def fixed(self) -> dict[str, Span]:
        """The lines that cannot be reworded, each with a place that shows why."""
        flow, found = self._flow, dict[str, Span]()
        for pool in flow.pools:
            if pool.read_at:
                found |= {self.checked[text].key: pool.read_at for text in pool.written}
        for kind, place in flow.labels_read.items():
            faces = self.ruleset.faces.with_names
            for word in faces if kind == FACE else self.ruleset.choices.get(kind, []):
                found[t.key_of(word.label)] = place
        return found

    def _keep_apart(self) -> None:
        for pool in (pool for pool in self._flow.pools if pool.compared_at and not pool.read_at):
            originals: dict[str, str] = {}
            for key in (self.checked[text].key for text in pool.written):
                node = self.in_force.get(key)
                other = originals.setdefault(node.replacement.key if node else key, key)
                if other != key and pool.compared_at:
                    self.report.error(
                        (node or self.in_force[other]).replacement.span,
                        f'The rules tell "{other}" from "{key}", and this makes them the same.',
                        "Give each its own words.",
                        Label(pool.compared_at, "They are told apart here."),
                    )
