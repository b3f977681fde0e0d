"""What `movies play` offers when it is not told which rules to play."""

from __future__ import annotations

from shutil import get_terminal_size
from textwrap import fill

from moviesdsl.cli.output import show
from moviesdsl.engine.catalogue import ShippedRules, catalogue


def choose_rules() -> list[str]:
    """A game, then any house rules for it. Raises EOFError if the input ends."""
    entries = catalogue()
    games = [entry for entry in entries if not entry.extends]
    while len(chosen := _choose("Which game?", games)) != 1:
        show("Type one number or name.")
    variants = [entry for entry in entries if chosen[0] in entry.extends]
    show()
    return chosen + _choose(
        "Any house rules? Type their numbers, or just Enter for none.", variants
    )


def _choose(question: str, entries: list[ShippedRules]) -> list[str]:
    for number, entry in enumerate(entries, 1):
        opening = f"{number:>2}. {entry.title:<18}"
        show(
            fill(
                entry.about,
                min(get_terminal_size().columns, 100) - 1,
                initial_indent=opening,
                subsequent_indent=" " * len(opening),
            )
        )
    while True:
        words = input(f"{question} ").lower().replace(",", " ").split()
        found = [_meant(word, entries) for word in words]
        if all(found):
            return list(dict.fromkeys(found))
        show(f"Type a number from 1 to {len(entries)}, or the start of a name.")


def _meant(word: str, entries: list[ShippedRules]) -> str:
    exact = [entry for number, entry in enumerate(entries, 1) if word in (str(number), entry.name)]
    near = [
        e
        for e in entries
        if any(part.startswith(word) for part in (e.name, *e.title.lower().split()))
    ]
    return (exact or near)[0].name if exact or len(near) == 1 else ""
