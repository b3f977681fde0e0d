"""Reads a scenario, and checks its statements and expectations together with its rules."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from moviesdsl.common import limits
from moviesdsl.common.amounts import read_amount
from moviesdsl.common.diagnostics import Report, did_you_mean, mistake, quoted
from moviesdsl.common.files import read_source
from moviesdsl.engine.loader import RuleFile, Rules, Setting, check_files, gather
from moviesdsl.language.checker.typed import Ruleset
from moviesdsl.language.syntax import tree
from moviesdsl.language.syntax.parser import parse_expression, parse_statements
from moviesdsl.play.logs.yaml_text import YamlNode, read_yaml
from moviesdsl.players.seats import EXEC, Seat, WrongSeats, name_seats, read_seat, read_seats

KEYS = (
    "rules",
    "players",
    "seed",
    "set",
    "phase",
    "given",
    "dice",
    "draws",
    "answers",
    "turns",
    "expect",
    "expect_error",
)
SCRIPTED = "scripted"
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in", "not in")


@dataclass
class Expectation:
    name: str  # of its snippet
    entry: YamlNode
    parts: dict[str, str]  # the text of each thing worth showing if it fails, and its snippet


class ScenarioFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        root = read_yaml(read_source(path, limits.FILE_BYTES))
        self._nothing = YamlNode(root.span, "")
        self.entries: dict[str, YamlNode] = {}
        for key, value in root.as_table("A scenario"):
            name = key.as_text("A name")
            if name not in KEYS:
                cure = did_you_mean(name, KEYS, f"It can have {quoted(KEYS)}.")
                raise mistake(key.span, f"A scenario has no `{name}`.", cure)
            self.entries[name] = value
        if not self.list("rules"):
            raise mistake(
                root.span,
                "This scenario does not say which rules it plays.",
                "Add `rules: official`.",
            )
        self.expectations: list[Expectation] = []

    def __getitem__(self, key: str) -> YamlNode:
        return self.entries.get(key, self._nothing)

    def list(self, key: str) -> list[YamlNode]:
        return self[key].as_list(f"Each item of `{key}`")

    def number(self, key: str, otherwise: int, least: int = -limits.NUMBER) -> int:
        if key not in self.entries:
            return otherwise
        number = read_amount(self[key].as_text(f"`{key}`"))
        if number is None or number < least:
            raise mistake(
                self[key].span,
                f"`{key}` must be a whole number.",
                f"Write something like `{key}: 1`.",
            )
        return number


def load_scenario(file: ScenarioFile) -> tuple[Rules, list[Seat]]:
    files = gather(
        [(entry.text or "", entry.span) for entry in file.list("rules")], file.path.parent
    )
    settings = [
        Setting(tree.Name(key.span, key.text or ""), tree.Typed(value.span, value.as_one_line()))
        for key, value in file["set"].as_table("`set`")
    ]
    ruleset = check_files(files, settings).ruleset if settings else _as_written(*files)
    seats = _seats(file, ruleset)
    report = Report()
    snippets = [_snippet("given", file["given"], None, _given(file, report))]
    for number, entry in enumerate(file.list("expect")):
        condition = parse_expression(entry.region(), report)
        parts = {part.span.text: part for part in _parts(condition)}
        names = {text: f"expect {number}: {text}" for text in parts}
        file.expectations.append(Expectation(f"expect {number}", entry, names))
        snippets.append(_snippet(f"expect {number}", entry, condition, [], is_condition=True))
        snippets += [_snippet(names[text], entry, part, []) for text, part in parts.items()]
    return check_files(files, settings, snippets, [seat.name for seat in seats], report), seats


def _snippet(
    name: str,
    entry: YamlNode,
    formula: tree.Node | None,
    body: list[tree.Node],
    is_condition: bool = False,
) -> tree.Snippet:
    return tree.Snippet(entry.span, tree.Name(entry.span, name), [], formula, body, is_condition)


def _given(file: ScenarioFile, report: Report) -> list[tree.Node]:
    return [
        statement
        for entry in file.list("given")
        for statement in parse_statements(entry.region(), report)
    ]


def _parts(node: tree.Node, is_compared: bool = False) -> list[tree.Node]:
    if isinstance(node, tree.Operation) and node.operator in ("and", "or", "not", *_COMPARISONS):
        return [part for operand in node.operands for part in _parts(operand, True)]
    is_plain = all(
        isinstance(part, tree.Number | tree.Constant | tree.Text | tree.Operation)
        for part in tree.walk(node)
    )
    return [node] if is_compared and not is_plain else []


@lru_cache(maxsize=4)
def _as_written(*files: RuleFile) -> Ruleset:
    """Checks the rules once, since the scenarios of a folder mostly share theirs."""
    return check_files(files).ruleset


def _seats(file: ScenarioFile, ruleset: Ruleset) -> list[Seat]:
    entries = file.list("players")
    written = [part.strip() for entry in entries for part in (entry.text or "").split(",")]
    try:
        if not written or written[0].isdigit():
            return read_seats(",".join(written), ruleset)
        seats = name_seats([read_seat(seat, ruleset, SCRIPTED) for seat in written], ruleset)
    except WrongSeats as wrong:
        raise mistake(
            file["players"].span, str(wrong), "Write them like `players: [Ann, Bo=bot]`."
        ) from None
    if any(seat.kind.startswith(EXEC) for seat in seats):
        raise mistake(
            file["players"].span,
            "A scenario never starts a program.",
            "Use a scripted seat or a `bot`.",
        )
    return [seat._replace(kind=SCRIPTED) if seat.kind == "human" else seat for seat in seats]
