"""The texts, cards and word faces that the rules test for by name, and so may be worth knowing."""

from __future__ import annotations

import re
from functools import lru_cache

from moviesdsl.common.kinds import FACE, TEXT, Kind
from moviesdsl.language.checker import typed


@lru_cache(maxsize=1)
def singled_out(ruleset: typed.Ruleset) -> dict[Kind, list[str]]:
    """Lists them for each kind, as they are written."""
    functions = [each for phase in ruleset.phases for each in (phase.turn, phase.condition) if each]
    hooks = [hook for routine in ruleset.routines for hook in routine.hooks]
    functions += [hook.function for hook in hooks] + [end.condition for end in ruleset.endings]
    roots = [part for each in functions for part in each.parts]
    roots += [part for each in (*ruleset.routines, *ruleset.scoring) for part in each.parts]
    roots += [hook.condition for hook in hooks if hook.condition]
    found: dict[Kind, dict[str, None]] = {}
    for test in typed.walk(*roots):
        if isinstance(test, typed.Op) and test.name in ("==", "!=", "in"):
            for part in typed.walk(*test.arguments):
                if isinstance(part, typed.Expression) and _is_a_name(part):
                    found.setdefault(part.kind, {})[part.span.text] = None
    return {kind: [*names] for kind, names in found.items()}


def _is_a_name(part: typed.Expression) -> bool:
    if part.kind == FACE:
        return isinstance(part, typed.Const) and part.span.text.isidentifier()
    is_quoted = re.fullmatch(r'"([^"{\\\n]|\\")+"', part.span.text)
    return bool(is_quoted) and (part.kind == TEXT or part.kind.family == "record")
