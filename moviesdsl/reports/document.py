"""The one tree that every report is built as. `draw/` shows it as text, a page or a picture.

In any text, `backticks` hold a rule file's names, unless it is `Verbatim`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from moviesdsl.common.statistics import Bin, Estimate
from moviesdsl.experiments.digits import Style

Medium = Literal["text", "page", "picture"]


class Verbatim(str):
    """Users' words, in which a backtick is only a backtick."""


class Label(str):
    """What a user typed, such as a file's name. A page or a picture shows its `heading`."""

    heading: str

    def __new__(cls, typed: str, heading: str) -> Label:
        label = super().__new__(cls, typed)
        label.heading = heading
        return label


def heading_of(text: str) -> str:
    return text.heading if isinstance(text, Label) else text


@dataclass
class Paragraph:
    text: str
    role: Literal["plain", "note", "warning", "command"] = "plain"
    lead: str = ""  # what it is about, set before it


@dataclass
class Bullets:
    items: Sequence[str | Bullets]  # an inner list belongs to the item before it


@dataclass
class Code:
    """Rules to paste."""

    text: str


@dataclass
class Table:
    heading: Sequence[str]
    rows: Sequence[Sequence[str]]


class Cell(NamedTuple):
    figure: Estimate
    kind: Style
    fair_share: float | None = None
    note: str = ""
    change: Estimate | None = None  # from the first of its series
    meaning: str = ""  # for a page, which has room to explain


class Series(NamedTuple):
    title: str
    cells: Sequence[Cell]  # one for each label
    meaning: str = ""
    family: tuple[str, str] | None = None  # a panel that it shares in a picture, and its name there


@dataclass
class Bars:
    """Estimates for each of a few things, such as seats or rulesets."""

    heading: str  # what sort of thing the labels are
    labels: Sequence[str]
    series: Sequence[Series]
    along: str = ""  # the setting, if the labels are its values


@dataclass
class Histogram:
    title: str
    along: str
    bins: Sequence[tuple[str, Sequence[Bin]]]  # by label


class Outcome(NamedTuple):
    label: str
    chance: float
    figures: Sequence[str]  # that chance as text, and any more


@dataclass
class Distribution:
    heading: Sequence[str]  # for the labels, and then for each of the figures
    outcomes: Sequence[Outcome]


class Mark(NamedTuple):
    x: float
    y: float
    sign: str  # a letter or none
    meaning: str


class Trace(NamedTuple):
    name: str
    points: Sequence[tuple[float, Estimate]]
    marks: Sequence[Mark] = ()
    is_joined: bool = True


@dataclass
class Curve:
    """A figure against a number. Text cannot draw it, so it needs a table beside it."""

    title: str
    kind: Style
    along: str
    along_kind: Style
    span: tuple[float, float]
    traces: Sequence[Trace]
    key: str = ""
    aim: tuple[float, float] | None = None  # a level, and how far from it is near enough


@dataclass
class Timeline:
    """Shares of something after each turn. A share that has no mean is out of the game."""

    title: str
    traces: Sequence[Trace]
    is_over: bool  # so that the last point says nothing new


class Axis(NamedTuple):
    name: str
    values: Sequence[str]


@dataclass
class Grid:
    title: str
    down: Axis
    across: Axis
    cells: Sequence[Sequence[Cell]]
    meaning: str = ""


@dataclass
class Group:
    """Blocks under a title, which vanishes if there are none. A page folds some away."""

    role: Literal["section", "card", "folded"]
    title: str
    content: Blocks


@dataclass
class Only:
    media: tuple[Medium, ...]
    content: Blocks


Block: TypeAlias = (
    Paragraph
    | Bullets
    | Code
    | Table
    | Bars
    | Histogram
    | Distribution
    | Curve
    | Timeline
    | Grid
    | Group
)
Blocks: TypeAlias = "Block | Only | str | Sequence[Blocks] | None"  # a string is a paragraph


@dataclass
class Document:
    question: str
    title: str
    findings: Blocks
    body: Blocks
    method: Blocks = None  # how it was measured
    has_intervals: bool = False  # each medium explains its own way of showing them
    notes: Blocks = None  # for whoever wrote the rules, and last of all
    rules: Callable[[], Blocks] = list  # only a page shows them, and they are slow to write


def section(title: str, *content: Blocks) -> Group:
    return Group("section", title, content)


def card(title: str, *content: Blocks) -> Group:
    return Group("card", title, content)


def folded(title: str, *content: Blocks) -> Group:
    """Folds it away on a page. Text shows it without the title, and a picture leaves it out."""
    return Group("folded", title, content)


def only(medium: Medium, *content: Blocks) -> Only:
    return Only((medium,), content)


def to_type(opening: str, command: str | None) -> Only:
    """Gives a command, which is of no use to whoever is sent the page."""
    return only("text", [opening, Paragraph(command, "command")] if command else None)


def warnings(sentences: Iterable[str | None]) -> list[Paragraph]:
    return [Paragraph(each, "warning") for each in sentences if each]


def blocks(content: Blocks, medium: Medium) -> Iterator[Block]:
    """Gives those that this medium shows, in order, and none that is empty."""
    match content:
        case None | "" | Paragraph(text="") | Bullets(items=[]) | Bars(series=[]) | Bars(labels=[]):
            return
        case str():
            yield Paragraph(content)
        case Only():
            yield from blocks(content.content if medium in content.media else None, medium)
        case Group():
            if any(blocks(content.content, medium)):
                yield content
        case Sequence():
            for each in content:
                yield from blocks(each, medium)
        case _:
            yield content


def leaves(content: Blocks, medium: Medium) -> Iterator[Block]:
    """Gives the same, with each group opened."""
    for block in blocks(content, medium):
        yield from leaves(block.content, medium) if isinstance(block, Group) else [block]
