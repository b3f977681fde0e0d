"""A checker for looking names up, which goes on into the parts of whatever has a mistake."""

from __future__ import annotations

from moviesdsl.common.diagnostics import Unheard
from moviesdsl.engine.loader import LANGUAGE
from moviesdsl.language.checker.check import Checker
from moviesdsl.language.checker.scope import Scope
from moviesdsl.language.linker.link import Linked
from moviesdsl.language.syntax import tree as t


class Lenient(Checker):
    def __init__(self, linked: Linked) -> None:
        super().__init__(linked, Unheard(), (), LANGUAGE)
        self._gone_into: set[int] = set()

    def cut_short(self, scope: Scope, node: t.Node) -> None:
        """Checks the arguments of a call that is still being typed, and so lacks one."""
        call = node.subject if isinstance(node, t.Command) else node
        if isinstance(call, t.Call | t.Ask | t.Usual) and id(call) not in self._gone_into:
            self._gone_into.add(id(call))
            for part in t.children(call):
                if part is not getattr(call, "name", None):
                    scope.check(part.value if isinstance(part, t.Argument) else part)
