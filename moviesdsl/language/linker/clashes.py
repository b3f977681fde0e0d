"""Decides which version of a symbol is in force, and refuses two that disagree."""

from __future__ import annotations

from moviesdsl.common.diagnostics import Label, Report, mistake
from moviesdsl.language.linker.symbols import FORMULAS, NAMES, Layer, Symbol, Version
from moviesdsl.language.syntax import tree


def settle(symbol: Symbol, report: Report) -> None:
    versions = symbol.versions
    *rivals, symbol.in_force = [
        version
        for version in versions
        if not any(version.layer in other.layer.below for other in versions)
    ]
    last = symbol.in_force
    for rival in rivals:
        if not _agree(rival, last):
            cure = "Use only one of them, or write a variant that extends both and gives its own"
            if symbol.sort in FORMULAS:
                cure += f",\nor choose with `--set {symbol.name}=...`"
            verb = "removes" if rival.removes else "sets"
            report.error(
                last.span,
                f"{last.layer.title} and {rival.layer.title} disagree about `{symbol.name}`.",
                f"{cure}.",
                Label(rival.span, f"{rival.layer.title} {verb} it here."),
            )


def _agree(one: Version, other: Version) -> bool:
    if one.removes or other.removes:
        return one.removes and other.removes
    # The same words can still mean different things, if each file has its own thing of that name.
    return one.node == other.node and all(
        _meanings(one.layer, node.text) == _meanings(other.layer, node.text)
        for node in tree.walk(one.node)
        if isinstance(node, tree.Name) and node is not one.node.name
    )


def _meanings(layer: Layer, name: str) -> list[Symbol]:
    return [symbol for symbol in layer.meanings(NAMES, name) if symbol.sort != "face"]


def check_not_removed(symbol: Symbol, layer: Layer, use: tree.Name) -> None:
    """Refuses a use of what has been removed, except from a file below the one removing it."""
    remover = symbol.in_force
    if not remover.removes or layer in remover.layer.below:
        return
    raise mistake(
        use.span,
        f"This uses the {symbol.sort} `{symbol.name}`, which {remover.layer.title} removes.",
        "Use only one of the two, "
        "or write a variant that extends both and says what should happen.",
        Label(remover.span, "It is removed here."),
    )
