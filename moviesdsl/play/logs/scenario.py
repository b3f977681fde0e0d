"""Plays a scenario, and says what is not as it expects."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import unified_diff
from pathlib import Path
from typing import Any

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import (
    Diagnostic,
    Mistake,
    did_you_mean,
    listing,
    mistake,
    printable,
    quoted,
)
from moviesdsl.common.files import read_source, write_safely
from moviesdsl.common.kinds import FACE
from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.engine.answers.parse_answer import read_answer, read_outcome
from moviesdsl.engine.machine.asking import PASS, Asked
from moviesdsl.engine.machine.faults import explaining
from moviesdsl.engine.machine.format_value import show
from moviesdsl.engine.machine.game import Chance, Game, Host
from moviesdsl.engine.machine.program import Program
from moviesdsl.engine.machine.state import Player
from moviesdsl.play.logs.scenario_file import SCRIPTED, Expectation, ScenarioFile, load_scenario
from moviesdsl.play.logs.yaml_text import YamlNode
from moviesdsl.players.seats import Seat, bot_mind


@dataclass
class ScenarioResult:
    scenario: str
    ok: bool = field(init=False)
    failures: list[Diagnostic] = field(default_factory=list)
    diff: list[str] = field(default_factory=list)  # from the snapshot to the transcript
    transcript: str = field(default="", repr=False)
    was_updated: bool = field(default=False, repr=False)

    def __str__(self) -> str:
        return "\n".join([*map(str, self.failures), *self.diff])


def run_scenario(path: Path | str, update: bool = False) -> ScenarioResult:
    result, said = ScenarioResult(str(path)), list[str]()
    try:
        file = ScenarioFile(Path(path))
        result.failures = _judge_failures(file, _failures(file, said))
        result.transcript = printable("".join(f"{line}\n" for line in said))
        if not result.failures:
            _compare_with_snapshot(result, update)
    except Mistake as slip:
        result.failures = list(slip.diagnostics)
    result.ok = not (result.failures or result.diff)
    return result


def _judge_failures(file: ScenarioFile, failures: list[Diagnostic]) -> list[Diagnostic]:
    if "expect_error" not in file.entries:
        return failures
    entry = file["expect_error"]
    wanted = entry.as_text("`expect_error`")
    if wanted and any(wanted in str(failure) for failure in failures):
        return []
    message = "It failed, but not with these words." if failures else "Nothing went wrong."
    return [
        Diagnostic(entry.span, message, "Give some words of the error that should come."),
        *failures,
    ]


def _failures(file: ScenarioFile, said: list[str]) -> list[Diagnostic]:
    try:
        rules, seats = load_scenario(file)
        program = rules.program()
        script = _Script(file, program, seats, said)
        game = Game(program, [seat.name for seat in seats], file.number("seed", 0), script)
        game.set_up()
        _skip_to_phase(file, game)
        with explaining(program):
            game.table.call(program.snippets["given"].function)
        script.fix_chance()
        if (
            game.play(file.number("turns", limits.TURNS, least=0)).status != "finished"
            and "turns" not in file.entries
        ):
            message = f"The game had not ended after {limits.TURNS:,} turns."
            raise mistake(file["rules"].span, message, "Say how many to play with `turns:`.")
        return script.left_over() + [
            found for each in file.expectations for found in _unmet(each, game)
        ]
    except Mistake as slip:
        return list(slip.diagnostics)


def _skip_to_phase(file: ScenarioFile, game: Game) -> None:
    if name := file["phase"].as_text("`phase`"):
        phases = game.program.phases
        names = [phase.word.name for phase in phases]
        if name not in names:
            cure = did_you_mean(name, names, f"The phases are {quoted(names)}.")
            raise mistake(file["phase"].span, f"There is no phase called `{name}`.", cure)
        place = names.index(name)
        game.table.phases_played = [phase.word for phase in phases[:place] if phase.once]
        game.table.phase = phases[place].word


def _unmet(expectation: Expectation, game: Game) -> list[Diagnostic]:
    table, snippets = game.table, game.program.snippets
    try:
        with explaining(game.program):
            if table.call(snippets[expectation.name].function):
                return []
    except Mistake as slip:
        return list(slip.diagnostics)
    values = []
    for text, name in expectation.parts.items():
        try:
            with explaining(game.program):
                shown = show(table, table.call(snippets[name].function), snippets[name].kind)
        except Mistake:  # an earlier part of the expectation may be what guards this one
            continue
        if shown != text and shown.lower() != text.replace("_", " "):
            values.append(f"`{text}` is {shown or 'empty'}.")
    return [Diagnostic(expectation.entry.region(), "This is not so.", "\n".join(values))]


def _compare_with_snapshot(result: ScenarioResult, update: bool) -> None:
    snapshot = Path(result.scenario).with_suffix(".txt")
    kept = read_source(snapshot, limits.LOG_BYTES).text if snapshot.exists() else None
    before, now = (
        [line.rstrip() for line in text.rstrip().split("\n")]
        for text in (kept or "", result.transcript)
    )
    if update and (kept is None or before != now):
        write_safely(snapshot, result.transcript)
        result.was_updated = True
    elif kept is not None:
        diff = unified_diff(before, now, str(snapshot), "this run", lineterm="")
        result.diff = [printable(line) for line in diff]


class _Script(Host):
    def __init__(
        self, file: ScenarioFile, program: Program, seats: list[Seat], said: list[str]
    ) -> None:
        self.file, self.seats, self.said = file, seats, said
        self.answers: dict[tuple[str, str], deque[YamlNode]] = {}
        self.outcomes: dict[str, deque[YamlNode]] = {"dice": deque(), "draws": deque()}
        questions = list(dict.fromkeys(question.name for question in program.questions))
        for seat, table in file["answers"].as_table("`answers`"):
            name = _one_of(seat, [each.name for each in seats], "seat")
            for question, answers in table.as_table(f"What {name} answers"):
                self.answers[name, _one_of(question, questions, "question")] = deque(
                    answers.as_list("An answer")
                )

    def fix_chance(self) -> None:
        self.outcomes = {key: deque(self.file.list(key)) for key in self.outcomes}

    def say(self, text: str, audience: Sequence[Player] | None) -> None:
        if audience is None:
            self.said.append(text)

    def answer(self, asked: Asked) -> Any:
        name, question = asked.player.name, asked.question.name
        if waiting := self.answers.get((name, question)):
            entry = waiting.popleft()
            try:
                return read_answer(asked, entry.text or "")
            except Illegal as illegal:
                message = (
                    f"{name} cannot answer `{question}` with this, in turn {asked.table.turn}."
                )
                raise mistake(entry.span, message, str(illegal)) from None
        kind = self.seats[asked.player.seat - 1].kind
        if kind != SCRIPTED:
            return bot_mind(kind, asked.table.program.strategies)(asked)
        if asked.question.is_optional:
            return PASS
        raise mistake(
            (self.file.entries.get("answers") or self.file["players"]).span,
            f"{name} has no answer for `{question}` in turn {asked.table.turn}: {asked.prompt}",
            f"Under `answers:`, add `{name}: {{{question}: ...}}`, or stop sooner with `turns:`.",
        )

    def chance(self, chance: Chance) -> int:
        waiting = self.outcomes["dice" if chance.kind == FACE else "draws"]
        if not waiting or chance.is_settled:
            return chance.fated
        entry = waiting.popleft()
        try:
            return read_outcome(chance, entry.text or "")
        except Illegal as illegal:
            raise mistake(entry.span, f"`{chance.name}` cannot give this.", str(illegal)) from None

    def left_over(self) -> list[Diagnostic]:
        cure = "Remove it, or play more turns. A question with only one legal answer is not asked."
        unasked = [
            Diagnostic(
                waiting[0].span,
                f"This answer is left over: {name} was not asked `{question}` for it.",
                cure,
            )
            for (name, question), waiting in self.answers.items()
            if waiting
        ]
        return unasked + [
            Diagnostic(
                waiting[0].span,
                f"This is left over: the game used fewer {key}.",
                "Remove it, or play more turns.",
            )
            for key, waiting in self.outcomes.items()
            if waiting
        ]


def _one_of(entry: YamlNode, known: list[str], what: str) -> str:
    name = entry.text or ""
    if name not in known:
        cure = did_you_mean(name, known, f"There are {listing(known)}.")
        raise mistake(entry.span, f"There is no {what} called `{name}`.", cure)
    return name
