"""Finds the scenarios that a rename would break."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from moviesdsl.common.diagnostics import Mistake, Source, Span
from moviesdsl.common.files import real_path
from moviesdsl.engine.loader import Gatherer
from moviesdsl.play.logs.scenario_file import ScenarioFile
from moviesdsl.play.logs.yaml_text import YamlNode


class _Paths(Gatherer):
    def __init__(self) -> None:
        super().__init__()
        self.paths: set[Path] = set()

    def read(self, path: Path, name: str, asked_at: Span | None) -> Source:
        self.paths.add(real_path(path))
        return super().read(path, name, asked_at)


def first_mention(files: Iterable[Path], rules: Path, pattern: str) -> Span | None:
    """Finds the first match in any of these files that is a scenario, and plays those rules."""
    for path in files:
        with suppress(Mistake):  # not every YAML file is a scenario
            scenario, gatherer = ScenarioFile(path), _Paths()
            entries = [entry for key, entry in scenario.entries.items() if key != "rules"]
            if span := _match_in(entries, pattern):
                gatherer.stack(
                    [(it.text or "", None) for it in scenario.list("rules")], path.parent
                )
                if rules in gatherer.paths:
                    return span
    return None


def _match_in(entries: list[YamlNode], pattern: str) -> Span | None:
    for entry in entries:
        if re.search(pattern, entry.text or ""):
            return entry.span
        if span := _match_in(entry.items, pattern):
            return span
    return None
