"""`movies editor`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from moviesdsl.cli.output import show
from moviesdsl.common.files import write_safely
from moviesdsl.common.options import BadOption, Option
from moviesdsl.common.shell import command

_USUAL = Path("movies-rules.vsix")


def run(
    name: Annotated[str, typer.Argument(metavar="EDITOR", help="vscode, for Visual Studio Code.")],
    out: Annotated[Path, Option(f"The file to write. If left out, {_USUAL}.", "FILE")] = _USUAL,
) -> None:
    """Write an extension that gives your editor colour, names and mistakes as you type.

    Example: movies editor vscode
    """
    from moviesdsl.editor.vscode.vsix import vsix

    if name.lower() != "vscode":
        cure = "Only vscode needs an extension. Tell any other editor to start `movies lsp`."
        raise BadOption(cure, "EDITOR")
    if out.suffix != ".vsix":
        raise BadOption("Its name must end in .vsix.", "--out")
    write_safely(out, vsix())
    show(f"Wrote {out}. To install it, run:\n  {command('code', '--install-extension', out)}")
    show('Or, in VS Code, open Extensions, press "..." and choose "Install from VSIX".')
