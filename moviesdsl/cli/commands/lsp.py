"""`movies lsp`."""

from __future__ import annotations

import sys
from typing import Annotated

from moviesdsl import __version__
from moviesdsl.cli.output import is_terminal, tell
from moviesdsl.common.options import Option


def run(
    # Some editors add this to whatever command they are given.
    stdio: Annotated[bool, Option("Changes nothing.")] = False,
) -> None:
    """Help an editor with rule files, as a language server on standard input and output.

    Example: movies lsp
    """
    from moviesdsl.editor.lsp.server import serve

    if is_terminal(sys.stdin):
        tell("This command is for an editor to start, and is now waiting for one. Ctrl-D ends it.")
    serve(__version__)
