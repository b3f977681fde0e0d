"""Puts files in layers, and refuses a stack that is not one game with variants on top."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import NamedTuple

from moviesdsl.common.diagnostics import Cure, Fix, Label, Report, Source, Span, mistake
from moviesdsl.common.fixes import line_after
from moviesdsl.language.linker.symbols import Layer
from moviesdsl.language.syntax import tree
from moviesdsl.language.syntax.parser import parse_file

PRELUDE = "(built in)"
PRELUDE_FILE = Path(__file__).with_name("prelude.rules")


class StackedFile(NamedTuple):
    file: tree.File
    bases: tuple[int, ...]  # places of earlier files in the stack


@cache
def _prelude() -> tree.File:
    text = PRELUDE_FILE.read_text(encoding="utf-8")
    return parse_file(Source(PRELUDE, text), Report())


def stack_layers(files: list[StackedFile], top: tree.File) -> list[Layer]:
    """The built-in rules, then each file, then `top`, which is above them all."""
    prelude = Layer(_prelude(), [])
    layers: list[Layer] = []
    for file, bases in files:
        below = {layer for base in bases for layer in [*layers[base].below, layers[base]]}
        in_order = [prelude, *(layer for layer in layers if layer in below)]
        layers.append(Layer(file, in_order, is_variant=bool(bases)))
    return [prelude, *layers, Layer(top, [prelude, *layers], is_variant=True)]


def check_stack(stacked: list[Layer], report: Report) -> None:
    _, *layers, _ = stacked
    for layer in layers:
        _check_heading(layer, report)
    games = [layer for layer in layers if not layer.is_variant]
    if len(games) > 1:
        first, second = (layer.file.declarations[0].span for layer in games[:2])
        raise mistake(
            second,
            f"These rules are for two different games: {games[0].title} and {games[1].title}.",
            "Stack only variants that extend the same game.",
            Label(first, "This is the other game."),
        )


def _check_heading(layer: Layer, report: Report) -> None:
    file = layer.file
    headings = [node for node in file.declarations if isinstance(node, tree.Heading)]
    for extra in headings[1:]:
        report.error(
            extra.span,
            "A file holds one game or one variant.",
            "Move this one to a file of its own.",
            Label(headings[0].span, "This is the first."),
        )
    changes_only = not file.doubtful and not any(
        isinstance(node, tree.PlayerCount | tree.Phase) for node in file.declarations
    )
    if headings and changes_only and not (layer.is_variant or headings[0].is_variant):
        raise mistake(
            headings[0].span,
            "This game has no `players` line and no `phase`.",
            Cure.of(
                "To change an existing game, write `variant` for `game`, "
                'then `extends "official"`.\n'
                "For a game of your own, add `players 2 to 4`, "
                "and `phase play:` with a turn under it.",
                Fix("Write `variant`", "variant", word="game"),
            ),
        )
    if layer.is_variant or (headings and not headings[0].is_variant):
        return
    if file.doubtful & {"extends", "game"}:
        report.raise_errors()
    if headings:
        raise mistake(
            headings[0].span,
            "This variant does not say which game it changes.",
            Cure.of(
                'Add a line under this one, such as `extends "official"`. '
                "`movies list` shows the games.",
                line_after([headings[0], *headings[0].notes][-1].span, 'extends "official"'),
            ),
        )
    start = Span(file.source, 0, 0)
    raise mistake(
        file.declarations[0].span if file.declarations else file.source.whole(),
        "This file does not say what it is."
        if file.declarations
        else "This file has no rules in it.",
        Cure.of(
            'Start a house rule with `variant "Its Name"` and then `extends "official"`.\n'
            'Start a game of your own with `game "Its Name"`.',
            Fix("Start a house rule", 'variant "Its Name"\nextends "official"\n\n', start),
            Fix("Start a game", 'game "Its Name"\n\n', start),
        ),
    )
