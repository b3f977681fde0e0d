"""The grammar's LALR table, and a way to try tokens against it without building anything."""

from __future__ import annotations

import contextlib
from functools import cache
from pathlib import Path
from typing import Any

import lark
from lark.parsers.lalr_analysis import Shift
from platformdirs import user_cache_path

from moviesdsl.language.syntax.builder import TreeBuilder

GRAMMAR = Path(__file__).with_name("grammar.lark")
STARTS = ["file", "script", "condition"]


@cache
def lark_parser() -> lark.Lark:
    return lark.Lark(
        GRAMMAR.read_text(encoding="utf-8"),
        parser="lalr",
        lexer="basic",
        start=STARTS,
        keep_all_tokens=True,
        transformer=TreeBuilder(),
        cache=_private_cache(),
    )


def _private_cache() -> str | bool:
    """Building the table takes most of a second. Lark's default cache is in a shared folder."""
    with contextlib.suppress(OSError, RuntimeError):
        folder = user_cache_path("movies", appauthor=False)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return str(folder / "grammar.cache")
    return False


@cache
def terminals() -> dict[str, str]:
    """The grammar's name for each keyword and sign."""
    return {terminal.pattern.value: terminal.name for terminal in lark_parser().terminals}


class ParserState:
    """A place in the grammar. Never changed, so going back to one is free."""

    __slots__ = ("_actions", "_stack")

    def __init__(self, actions: dict[Any, Any], stack: tuple[Any, Any]) -> None:
        self._actions, self._stack = actions, stack  # the stack is (top state, the rest)

    @classmethod
    def at_start(cls, start: str) -> ParserState:
        configuration = lark_parser().parse_interactive(start=start).parser_state.parse_conf
        return cls(configuration.states, (configuration.start_state, None))

    def after(self, terminal: str) -> ParserState | None:
        """Where this terminal leads, or None if it cannot come here."""
        actions, stack = self._actions, self._stack
        while step := actions[stack[0]].get(terminal):
            action, target = step
            if action is Shift:
                return ParserState(actions, (target, stack))
            for _ in target.expansion:
                stack = stack[1]
            stack = (actions[stack[0]][target.origin.name][1], stack)
        return None

    def takes(self, terminal: str) -> bool:
        return self.after(terminal) is not None

    def spellings(self) -> list[str]:
        """Every keyword and sign that could come here."""
        return sorted(text for text, terminal in terminals().items() if self.takes(terminal))
