"""Turns what goes wrong in mid-game into a message about a line of the rules.

Only a Fault is the rules' doing. Any other exception is a bug of ours, and is left to be seen.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from moviesdsl.common.diagnostics import Label, Mistake, Span, mistake
from moviesdsl.engine.machine.program import Program


class Fault(Exception):
    """Raised where the line is not known; `explained` finds it."""

    def __init__(
        self, message: str, cure: str, span: Span | None = None, blames_loop: bool = False
    ) -> None:
        super().__init__(message)
        self.message, self.cure, self.span, self.blames_loop = message, cure, span, blames_loop


class Unseen(Exception):
    """A strategy or a display needed a secret that its seat has not seen."""


class DoesNotFit(Exception):
    """These rules, or this position, are too big for the native engine."""


@contextmanager
def explaining(program: Program) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        raise explained(fault, program) from None


def explained(fault: Fault, program: Program) -> Mistake:
    """Points at the topmost file involved: a base is rarely to blame for what a variant does."""

    def height(span: Span) -> int:
        name = span.source.name
        return program.files.index(name) if name in program.files else -1

    trail = program.runnable.trail(fault.__traceback__)
    spans = [*(origin.span for origin in trail), fault.span]
    loops = [origin.loop for origin in trail if origin.loop and fault.blames_loop]
    suspects = [span for span in reversed(loops or spans) if span]
    if not suspects:
        return mistake(None, fault.message, fault.cure)
    blamed, innermost = max(suspects, key=height), suspects[0]
    leads_here = Label(innermost, "That leads here, where it goes wrong.")
    labels = [] if blamed == innermost else [leads_here]
    return mistake(blamed, fault.message, fault.cure, *labels)
