"""Writes the pages of the manual that come from the program: `python tests/write_reference.py`."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from typing import Any, get_args, get_type_hints

import typer

from moviesdsl.cli.command import load_command
from moviesdsl.cli.main import GROUPS, SUMMARIES
from moviesdsl.common.amounts import DOLLARS, Currency
from moviesdsl.experiments.audit.results import Audit
from moviesdsl.experiments.lesson_results import Learned
from moviesdsl.experiments.odds.results import Odds
from moviesdsl.experiments.results import Comparison, Run, Tracked
from moviesdsl.experiments.review.results import Review
from moviesdsl.experiments.solve.results import Solved, SolvedSeveral
from moviesdsl.experiments.standings import Standings
from moviesdsl.experiments.sweep import GridSweep
from moviesdsl.experiments.tune.results import Tuning

REFERENCE = Path(__file__).parent.parent / "docs" / "reference"
NOTICE = "<!-- Written by `python tests/write_reference.py`. Do not edit. -->"
RESULTS = {
    "`simulate`": Run,
    "`compare` and `sweep`": Comparison,
    "`sweep` of two settings": GridSweep,
    "`tune`": Tuning,
    "`audit`": Audit,
    "`solve`": Solved,
    "`solve` of several rulesets": SolvedSeveral,
    "`odds`": Odds,
    "`learn`": Learned,
    "`review`": Review,
    "`standings`": Standings,
}

Row = tuple[str, str]  # what is typed, and its help


class Help:
    """Stands in for Click's formatter, to gather the rows that a command's `--help` shows."""

    def __init__(self, name: str) -> None:
        self.command = load_command(name)
        self.rows: list[Row] = []
        self.command.format_options(typer.Context(self.command), self)

    @contextmanager
    def section(self, title: str) -> Iterator[None]:
        yield

    def write_dl(self, rows: list[Row]) -> None:
        self.rows += [row for row in rows if flag(row) != "--help"]


def flag(row: Row) -> str:
    """The long name of an option. An argument has none."""
    return next((word for word in row[0].split() if word.startswith("--")), "")


def in_code(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def bullets(rows: list[Row]) -> str:
    return "\n".join(f"- `{typed}`: {meaning}" for typed, meaning in rows)


def command_section(name: str, page: Help, shared: list[Row]) -> list[str]:
    about, example = page.command.help.split("\n\nExample: ")
    needed = [
        it.metavar if it.param_type_name == "argument" else f"{it.opts[0]} {it.metavar}"
        for it in page.command.params
        if it.param_type_name == "argument" or it.required
    ]
    also = [flag(row) for row in page.rows if row in shared and flag(row)]
    return [
        f"### `{' '.join([name, *needed])}`",
        f"{about} Example: `{example}`",
        bullets([row for row in page.rows if row not in shared]),
        f"Shared options: {in_code(also)}." if also else "",
    ]


def commands_page() -> list[str]:
    pages = {name: Help(name) for name in SUMMARIES}
    uses = Counter(row for page in pages.values() for row in page.rows)
    shared = sorted((row for row in uses if uses[row] > 1), key=flag)
    with_json = [name for name, page in pages.items() if "--json" in map(flag, page.rows)]
    parts = [
        "# Commands",
        "`movies COMMAND --help` says the same in the terminal."
        " What several commands take is under [Shared options](#shared-options).",
        f"These take [`--json`](formats.md#json): {in_code(with_json)}."
        f" These do not: {in_code([name for name in pages if name not in with_json])}.",
    ]
    for title, group in GROUPS.items():
        parts.append(f"## {title}")
        for name in group:
            parts += command_section(name, pages[name], shared)
    return [*parts, "## Shared options", bullets(shared)]


def records_in(hint: Any) -> list[type]:
    """The dataclasses and named tuples that a field of this type can hold."""
    if hint is Tracked:  # which is chosen by the kind of the expression
        return with_subclasses(hint)
    if is_dataclass(hint) or hasattr(hint, "_fields"):
        return [hint]
    return [record for part in get_args(hint) for record in records_in(part)]


def with_subclasses(record: type) -> list[type]:
    return [record, *(it for child in record.__subclasses__() for it in with_subclasses(child))]


def json_keys(record: Any) -> Iterator[tuple[str, bool, list[type]]]:
    """Each key as `json_form.as_json` writes it, whether it may be left out, and what it holds."""
    hints, renamed = get_type_hints(record), getattr(record, "JSON_KEYS", {})
    if record is Currency:
        optional = {it.name: it.name not in DOLLARS.as_json() for it in fields(record)}
    elif is_dataclass(record):
        optional = {it.name: it.default is not MISSING for it in fields(record) if it.repr}
    else:
        optional = dict.fromkeys(record._fields, False)
    for name, is_optional in optional.items():
        yield renamed.get(name, name), is_optional, records_in(hints[name])


def record_lines(record: type, seen: set[type]) -> Iterator[str]:
    """A line for the record, and for each inside it that has had none."""
    if record in seen:
        return
    seen.add(record)
    keys = list(json_keys(record))
    shown = [
        f"`{key}`{'?' if is_optional else ''}"
        + (f" ({' or '.join(it.__name__ for it in held)})" if held else "")
        for key, is_optional, held in keys
    ]
    yield f"- **{record.__name__}**: {', '.join(shown)}"
    for *_, held in keys:
        for inner in held:
            yield from record_lines(inner, seen)


def results_page() -> list[str]:
    parts = [
        "# Keys of the reports",
        "Each command's `--json` prints the first object under its heading. A name in brackets is"
        " the object that a key holds, alone or in a list. A key marked `?` is left out where it"
        " does not apply. [Formats](formats.md#json) explains the less obvious keys.",
    ]
    seen: set[type] = set()
    for title, record in RESULTS.items():
        parts += [f"## {title}", "\n".join(record_lines(record, seen))]
    return parts


PAGES = {"commands.md": commands_page, "results.md": results_page}


def text_of(name: str) -> str:
    return "\n\n".join(part for part in [NOTICE, *PAGES[name]()] if part) + "\n"


if __name__ == "__main__":
    for each in PAGES:
        (REFERENCE / each).write_text(text_of(each), encoding="utf-8", newline="\n")
