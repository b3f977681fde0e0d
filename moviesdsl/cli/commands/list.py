"""`movies list`."""

from __future__ import annotations

from moviesdsl.cli import options
from moviesdsl.cli.output import show, show_json
from moviesdsl.engine.catalogue import catalogue


def run(as_json: options.Json = False) -> None:
    """List the games and house rules that come with the program.

    Example: movies list
    """
    entries = catalogue()
    if as_json:
        show_json(entries)
        return
    width = max(len(entry.name) for entry in entries) + 2
    for place, game in enumerate(entry for entry in entries if not entry.extends):
        if place:
            show()
        show(f"{game.name:<{width + 2}}{game.title}: {game.about}", "bold")
        for variant in entries:
            if game.name in variant.extends:
                show(f"  {variant.name:<{width}}{variant.about}")
