"""The variant that `movies learn` writes, and which files it may write over."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from moviesdsl.common import limits
from moviesdsl.common.amounts import DOLLARS
from moviesdsl.common.diagnostics import Mistake, mistake
from moviesdsl.common.files import read_source, real_path, write_safely
from moviesdsl.common.kinds import Kind
from moviesdsl.engine.loader import RuleFile, Rules, Setting, check_files, gather, on_top, way_to
from moviesdsl.language.checker import typed
from moviesdsl.language.syntax.scanner import in_quotes

HEADING = 'variant "Learned Play"'
_MARK = "# Written by `movies learn`, which will not replace it once it is edited. Digest: "
_ANOTHER = "Give --out another name, or delete that file first."


class LearnedFile:
    def __init__(self, path: Path, names: Sequence[str], rules: Rules) -> None:
        """`names` gave these rules on the command line."""
        self.path, self._names, self._rules = path, names, rules

    def check_place(self) -> None:
        """Raises Mistake unless it can be written, and could then be loaded."""
        self._check_owner()
        target = real_path(self.path)
        is_open = os.path.isdir(target.parent) and os.access(target.parent, os.W_OK | os.X_OK)
        if is_open and os.path.exists(target):
            is_open = bool(target.stat().st_mode & 0o222) and os.access(target, os.W_OK)
        if not is_open:
            cure = "Name a file in a folder that exists, and where you may write."
            raise mistake(None, f"I cannot save {self.path}.", cure)
        ways = [(way_to(name, self.path.parent), None) for name in self._names]
        self._check(self.text("", ""), gather(ways, self.path.parent))

    def _check_owner(self) -> None:
        path = self.path
        if not os.path.exists(path):
            return
        try:
            text = read_source(path, limits.FILE_BYTES).text
        except Mistake:
            text = ""
        if any(text == file.text for file in self._rules.files):
            message = f"{path} is one of the rule files that it would extend."
            raise mistake(None, message, "Give --out another name.")
        first, _, rest = text.partition("\n")
        if not re.search(f"^{re.escape(_MARK)}", text, re.MULTILINE):
            message = f"There is already a {path}, which `movies learn` did not write."
            raise mistake(None, message, _ANOTHER)
        if first.rstrip() != _MARK + _digest(rest):
            raise mistake(None, f"{path} has been edited since it was learned.", _ANOTHER)

    def text(self, about: str, strategy: str) -> str:
        bases = dict.fromkeys(way_to(name, self.path.parent) for name in self._names)
        heading = [
            HEADING,
            f"    {in_quotes(about)}",
            f"extends {', '.join(map(in_quotes, bases))}",
        ]
        body = "\n\n".join(["\n".join(heading), *_replacements(self._rules), strategy])
        return f"{_MARK}{_digest(body)}\n{body}"

    def write(self, about: str, strategy: str) -> None:
        """Raises Mistake, and then leaves whatever is there as it is."""
        text = self.text(about, strategy)
        self._check(text, self._rules.files)
        self._check_owner()  # there have been minutes in which to edit it
        write_safely(self.path, text)

    def _check(self, text: str, bases: list[RuleFile]) -> None:
        check_files(on_top(bases, str(self.path), text))


def _digest(text: str) -> str:
    """Editors change the ends of lines, and of files, without being asked."""
    lines = "\n".join(line.rstrip() for line in text.rstrip().split("\n"))
    return sha256(lines.encode("utf-8", "replace")).hexdigest()[:16]


def _replacements(rules: Rules) -> list[str]:
    """Each `--set`, as a variant says it."""
    blocks: dict[str, str] = {}
    for setting in rules.settings:
        routine = rules.routine_set_by(setting)
        block = blocks.get(routine.sort, f"{routine.sort}s:")
        blocks[routine.sort] = f"{block}\n    {routine.name} = {_formula(setting, routine)}"
    return list(blocks.values())


def _formula(setting: Setting, routine: typed.Routine) -> str:
    value = routine.body.formula if routine.body else None
    return _written(value, routine.kind) if value else setting.value.text.strip()


def _written(value: typed.Expression, kind: Kind) -> str:
    """A value from `--set`, as a rule file has to spell it."""
    match value:
        case typed.Const() if kind.if_any and value.value == kind.blank:
            return "none"
        case typed.Const(value=str() as text):
            return in_quotes(text)
        case typed.Const(value=bool() as is_on):
            return "yes" if is_on else "no"
        case typed.Const(value=int() as number):
            return DOLLARS.figure(number, kind)
        case typed.Loop():  # a seat, by its name
            name = in_quotes(value.span.text.strip().strip('"'))
            return f"first(seat for seat in seats if seat.name == {name})"
        case typed.Op(name="list"):
            return f"[{', '.join(_written(it, it.kind) for it in value.arguments)}]"
        case typed.Op(name="map"):
            parts = [_written(it, it.kind) for it in value.arguments]
            return "{" + ", ".join(map("{}: {}".format, parts[::2], parts[1::2])) + "}"
        case typed.Make():
            parts = [f"{of.name}: {_written(it, of.kind)}" for of, it in value.values.items()]
            return f"{kind.name}({', '.join(parts)})"
    return value.span.text.strip()
