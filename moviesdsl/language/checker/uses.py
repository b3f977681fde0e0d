"""What a name can turn out to mean. The checker notes one for each use, for editors to look up."""

from __future__ import annotations

from typing import NamedTuple

from moviesdsl.common.kinds import Kind
from moviesdsl.language.checker.typed import Question, Variable
from moviesdsl.language.linker.symbols import Symbol


class BuiltIn(NamedTuple):
    """Something that no file declares."""

    owner: str  # function, or whatever has it: table, player, space and so on
    name: str
    kind: Kind | None = None


# A question is a symbol too, unless it is asked inline.
Meaning = Symbol | Variable | Question | BuiltIn
