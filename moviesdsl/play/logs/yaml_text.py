"""YAML read as plain text, lists and tables, each knowing its place in the file.

Nothing is converted, so `no` and `010` stay as they were typed.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field

import yaml

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import Label, Mistake, Source, Span, mistake
from moviesdsl.common.files import DASHES, ODD_SPACES
from moviesdsl.language.syntax.scanner import in_quotes

_SPLIT_NUMBER = re.compile(r"[0-9],[0-9]{3}(?![0-9])")
_AS_SPACES = str.maketrans(dict.fromkeys("\t" + ODD_SPACES, " "))
_BULLET = re.compile(rf"^( *+)[{DASHES}•](?= )", re.MULTILINE)
_INDENTED = re.compile(rf"^([ \t{ODD_SPACES}])[^\S\n]*+[^\s#]", re.MULTILINE)
# Only quotes round a whole value are YAML's. Straight pairs are matched so as to be passed over.
# Before Python 3.11.5, a possessive group goes wrong if it has a lookahead in it.
_QUOTED = re.compile(
    r"""(?<![^\s\[{,])(?:
        "(?:[^"\\\n]|\\.)*+" | '[^'\n]*+'
      | (?:(?P<double>["“”„][^"“”„\n]*+["“”]) | (?P<single>['‘](?:[^'‘’\n]|’(?=\w))*['’]))
        (?=[ ]*+(?:[\]},:\#]|$))
    )""",
    re.VERBOSE | re.MULTILINE,
)


@dataclass
class YamlNode:
    span: Span
    text: str | None = None
    items: list[YamlNode] = field(default_factory=list)  # in a table: key, value, key, value
    is_table: bool = False

    def as_text(self, what: str) -> str:
        if self.text is None:
            cure = "If it holds a colon or starts with a bracket, put it between single quotes."
            raise mistake(self.span, f"{what} must be a single piece of text.", cure)
        return self.text

    def as_one_line(self, is_inside: bool = False) -> str:
        """Gives its text, or a list or table as a rule file would write it."""
        if self.text is not None:
            is_words = self.span.text.startswith(("'", '"')) or " " in self.text
            return in_quotes(self.text) if is_inside and is_words else self.text
        parts = [item.as_one_line(is_inside=True) for item in self.items]
        if not self.is_table:
            return f"[{', '.join(parts)}]"
        pairs = zip(parts[::2], parts[1::2], strict=True)
        return "{" + ", ".join(f"{key}: {value}" for key, value in pairs) + "}"

    def as_list(self, what: str) -> list[YamlNode]:
        """Gives its items. One item needs no brackets."""
        is_list = self.text is None and not self.is_table
        items = self.items if is_list else [] if self.text == "" else [self]
        for item in items:
            item.as_text(what)
        return items

    def as_table(self, what: str) -> list[tuple[YamlNode, YamlNode]]:
        if not self.is_table and self.text != "":
            raise mistake(
                self.span, f"{what} must be a table.", "Write `name: value`, one to a line."
            )
        seen: dict[str, YamlNode] = {}
        for key in self.items[::2]:
            earlier = seen.setdefault(key.as_text("A name"), key)
            if earlier is not key:
                cure = "Keep one. To give several answers in turn, write a list: `[yes, no]`."
                raise mistake(
                    key.span,
                    f"`{key.text}` is given twice.",
                    cure,
                    Label(earlier.span, "This is the other."),
                )
        return list(zip(self.items[::2], self.items[1::2], strict=True))

    def region(self) -> Span:
        """Gives its text as a span, in the file itself wherever quoting has not changed it."""
        text, written = self.text or "", self.span.text
        if written.startswith("|"):
            return self.span._replace(start=self.span.start + len(written.partition("\n")[0]))
        if (offset := written.find(text)) >= 0:
            return Span(
                self.span.source, self.span.start + offset, self.span.start + offset + len(text)
            )
        return Source(self.span.source.name, text, self.span.line).whole()


def read_yaml(source: Source) -> YamlNode:
    document = YamlNode(source.whole())
    open_entries: list[tuple[YamlNode, bool]] = [(document, False)]
    _check_indentation(source)
    plain = _as_yaml_wants(source.text)
    try:
        for event in yaml.parse(plain, Loader=yaml.BaseLoader):
            assert event.start_mark and event.end_mark
            start, end = event.start_mark.index, event.end_mark.index
            if isinstance(event, yaml.ScalarEvent):
                if (at := plain.find(event.value, start, end)) >= 0:  # inside it, nothing changes
                    event.value = source.text[at : at + len(event.value)]
            _add(event, Span(source, start, end), open_entries)
    except (yaml.YAMLError, ValueError, OverflowError) as problem:
        raise _not_yaml(problem, source) from None
    if len(document.items) > 1:
        raise mistake(
            document.items[1].span,
            "A file holds one scenario.",
            "Move this one to a file of its own.",
        )
    return document.items[0] if document.items else YamlNode(source.whole(), "")


def _check_indentation(source: Source) -> None:
    lines = list(_INDENTED.finditer(source.text))
    for line in lines:
        if (line[1] == "\t") != (lines[0][1] == "\t"):
            raise mistake(
                Span(source, line.end() - 1, line.end()),
                "This line is indented with tabs where those above use spaces, or the other way.",
                "Editors show a tab at different widths, so indent a file with only one of them.",
            )


def _as_yaml_wants(text: str) -> str:
    """Makes spaces, dashes and quotes plain, one character for one, so that places still hold."""

    def straightened(found: re.Match[str]) -> str:
        quote = '"' if found["double"] else "'"
        return quote + found[0][1:-1] + quote if found.lastgroup else found[0]

    return _QUOTED.sub(straightened, _BULLET.sub(r"\1-", text.translate(_AS_SPACES)))


def _add(event: yaml.Event, span: Span, open_entries: list[tuple[YamlNode, bool]]) -> None:
    holder, is_in_brackets = open_entries[-1]
    if (
        isinstance(event, yaml.AliasEvent)
        or getattr(event, "anchor", None)
        or getattr(event, "tag", None)
    ):
        raise mistake(
            span,
            "YAML aliases and tags are not read here.",
            "Write it out in full, or put it in quotes.",
        )
    if isinstance(event, yaml.ScalarEvent):
        if (
            is_in_brackets
            and not event.style
            and _SPLIT_NUMBER.match(span.source.text, span.end - 1)
        ):
            raise mistake(
                span._replace(end=span.end + 4),
                "Inside brackets, YAML would split this number at its comma.",
                "Put it in quotes, or leave the comma out. Between two numbers, add a space.",
            )
        holder.items.append(YamlNode(span, event.value))
    elif isinstance(event, yaml.CollectionStartEvent):
        if len(open_entries) > limits.NESTING:
            raise mistake(
                span,
                f"This is nested more deeply than the limit of {limits.NESTING}.",
                "Flatten it.",
            )
        holder.items.append(YamlNode(span, is_table=isinstance(event, yaml.MappingStartEvent)))
        open_entries.append((holder.items[-1], bool(event.flow_style)))
    elif isinstance(event, yaml.CollectionEndEvent):
        open_entries.pop()


def _not_yaml(problem: Exception, source: Source) -> Mistake:
    mark = getattr(problem, "problem_mark", None)
    start = min(mark.index if mark else getattr(problem, "position", 0), len(source.text))
    if source.text.startswith("```", start):
        message = "This line is a chat window's mark for code, and no part of the scenario."
        return mistake(Span(source, start, start + 3), message, "Delete it, and its partner.")
    return mistake(
        Span(source, start, start + 1),
        "This is not YAML: "
        f"{getattr(problem, 'problem', None) or getattr(problem, 'reason', 'out of range')}.",
        "Check the indentation and the brackets. "
        "Put text that holds a colon or a quote in single quotes.",
    )
