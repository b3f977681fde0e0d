"""Which blocks of a strategy are played, where a `default` one gives way to a plain one."""

from __future__ import annotations

from moviesdsl.common.diagnostics import Mistake, did_you_mean, mistake
from moviesdsl.common.fixes import write
from moviesdsl.language.linker.symbols import Layer
from moviesdsl.language.syntax import tree as t


def _blocks(layers: list[Layer]) -> list[tuple[Layer, t.Strategy]]:
    return [
        (layer, node)
        for layer in layers
        for node in layer.file.declarations
        if isinstance(node, t.Strategy)
    ]


def is_in_force(layers: list[Layer], layer: Layer, node: t.Strategy) -> bool:
    """Whether a block is played. Raises Mistake if it extends one that its file cannot see."""
    name, in_sight = node.name.text, [*layer.below, layer]
    if node.manner == "plain":
        return True
    if node.manner == "default":
        above = _blocks([each for each in layers if each not in in_sight])
        return not any(other.name.text == name and other.manner == "plain" for _, other in above)
    declared = [(home, other) for home, other in _blocks(in_sight) if other.manner != "extend"]
    if extended := [(home, other) for home, other in declared if other.name.text == name]:
        return any(is_in_force(layers, *each) for each in extended)
    if layer.doubts(name):
        raise Mistake()
    known = [other.name.text for _, other in declared]
    start = write(
        f"strategy {name}",
        node.span._replace(end=node.name.span.end),
        "To start one, write `{}:` without `extend`.",
    )
    cure = did_you_mean(name, known, start)
    raise mistake(node.name.span, f"There is no strategy called `{name}` to extend.", cure)
