"""A mistake in the rules, as the host's page shows it."""

from __future__ import annotations

import re
from pathlib import PurePath

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.engine.loader import Rules
from moviesdsl.web.requests import Json

_FOR_THE_TERMINAL = re.compile(r"`movies |--[a-z]")


def trouble(mistake: Mistake, rules: Rules | None = None) -> Json:
    """Gives what is wrong, the cure, and the place in a file, which the page folds away."""
    first = next(
        (it for it in mistake.diagnostics if it.severity == "error"), mistake.diagnostics[0]
    )
    cures = [line for line in first.cure.splitlines() if not _FOR_THE_TERMINAL.search(line)]
    where = ""
    if span := first.span:
        layers = rules.linked.layers if rules else []
        titles = (it.title for it in layers if it.file.source.name == span.source.name)
        where = f"It is on line {span.line} of {next(titles, PurePath(span.source.name).stem)}."
        cures.append("Mend the file, and save it.")
    return {
        "text": first.message,
        "cure": " ".join(filter(None, [where, *cures])),
        "report": str(mistake) if span else "",
        "fixes": [],
    }
