"""How a number came about. Only a program made for receipts keeps any, so play pays nothing."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from moviesdsl.common.amounts import Currency
from moviesdsl.common.kinds import MONEY, Kind
from moviesdsl.common.wording import Wording
from moviesdsl.engine.core.layout import EVERYONE
from moviesdsl.engine.core.module import Cause, Subject
from moviesdsl.engine.machine.copying import Twins
from moviesdsl.engine.machine.sources import Sources, known_to, merge_sources
from moviesdsl.engine.machine.state import Record, Table

Show = Callable[[Any, Kind], str]
_MOST_PARTS = 12  # in the workings
MOST_KEPT = 64
_DEEPEST = 4
_WIDEST_FORMULA = 70


@dataclass
class Step:
    cause: Cause
    value: Any
    parts: list[Receipt]
    ingredients: list[Any]  # those of its cause, as they stood


@dataclass
class Receipt:
    subject: Subject
    arguments: list[Any]
    steps: list[Step] = field(default_factory=list)
    value: Any = None
    seen_by: int = EVERYONE  # the seats that had seen every secret that went into it
    parts: list[Receipt] = field(default_factory=list)  # of the step being worked out

    @property
    def is_modified(self) -> bool:
        return len(self.steps) > 1 or any(
            part.is_modified for step in self.steps for part in step.parts
        )


class Ledger:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.open: list[tuple[Receipt, Sources]] = []  # each with what had been read before it
        self.closed: Receipt | None = None
        self.latest: dict[tuple[str, int], Receipt] = {}  # by name and who may see it, oldest first

    def _as_now(self, value: Any) -> Any:
        """Copies any records in it, since a secret may be put in one later."""
        return Twins(self.table).filled(value) if _holds_records(value) else value

    def open_receipt(self, subject: Subject, sources: Sources, *arguments: Any) -> None:
        self.open.append((Receipt(subject, [*map(self._as_now, arguments)]), self.table.reads))
        self.table.reads = sources

    def note_step(self, cause: Cause, value: Any, over: int) -> None:
        receipt = self.open[-1][0]
        exact = self._as_now(value) if over == 1 else Fraction(value, over)
        holders = [
            self.table if it.parameter is None else receipt.arguments[it.parameter]
            for it in cause.ingredients
        ]
        read = [
            self._as_now(getattr(holder, it.field.attribute, None))
            for holder, it in zip(holders, cause.ingredients, strict=True)
        ]
        receipt.steps.append(Step(cause, exact, receipt.parts, read))
        receipt.parts = []

    def close_receipt(self, value: Any) -> None:
        receipt, earlier = self.open.pop()
        self.closed, receipt.value, subject = receipt, self._as_now(value), receipt.subject
        receipt.seen_by = known_to(self.table.reads) & known_to(self.table.led_by)
        self.table.reads = merge_sources(earlier, self.table.reads)
        if self.open:
            outer = self.open[-1][0]
            is_telling = subject.kind.is_number or len(receipt.steps) > 1
            if is_telling and len(outer.parts) <= MOST_KEPT:
                outer.parts.append(receipt)
        if not self.open or subject.sort == "cost":
            self.latest.pop((subject.name, receipt.seen_by), None)
            self.latest[subject.name, receipt.seen_by] = receipt


def _holds_records(value: Any) -> bool:
    if not isinstance(value, list | dict):
        return isinstance(value, Record)
    items = value.values() if isinstance(value, dict) else value
    first = next((item for item in items if item is not None), None)
    return isinstance(first, Record | list | dict)


def lines_of(
    show: Show, currency: Currency, words: Wording, receipt: Receipt, depth: int = 0
) -> list[str]:
    subject, indent = receipt.subject, "    " * depth
    pairs = zip(receipt.arguments, subject.parameters, strict=True)
    given = ", ".join(show(value, kind) for value, (_, kind) in pairs)
    name = words.identifier(subject.name) + (f"({given})" if given else "")
    total = amount_of(show, currency, receipt.value, subject.kind)
    lines = [indent + words("{name} is {value}", name=name, value=total)]
    if depth and (depth >= _DEEPEST or not receipt.is_modified):
        return lines
    for step in receipt.steps:
        span, written = step.cause.span, " ".join(step.cause.span.text.split())
        if len(written) > _WIDEST_FORMULA:
            written = step.cause.name or f"{written[:_WIDEST_FORMULA]}..."
        place = "--set" if span.source.name == "--set" else span.place
        amount = amount_of(show, currency, step.value, subject.kind)
        lines.append(f"{indent}  {amount}  {written}  ({place})")
        # A scoring line that only passes on the value of its own name need not say so twice.
        telling = [p for p in step.parts if p.subject.name != subject.name or p.is_modified]
        parts = [lines_of(show, currency, words, part, depth + 1) for part in telling[:_MOST_PARTS]]
        lines += [line for part in dict.fromkeys(map(tuple, parts)) for line in part]
        if len(step.parts) > _MOST_PARTS:
            lines.append(f"{indent}    ...")
    if receipt.value != (exact := receipt.steps[-1].value):
        why = words(
            "a cost never goes below zero" if exact < 0 == receipt.value else "rounded down"
        )
        lines.append(f"{indent}  {total}  {why}")
    return lines


def amount_of(show: Show, currency: Currency, value: Any, kind: Kind) -> str:
    if not isinstance(value, Fraction):
        return show(value, kind)
    if value.denominator == 1:
        return show(int(value), kind)
    return currency.show(float(value), 2) if kind == MONEY else currency.digits(float(value), 2)
