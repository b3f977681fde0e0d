import json

import pytest
from helpers import ROOT
from typer.testing import CliRunner

from moviesdsl.cli.main import app


@pytest.fixture
def run(tmp_path, monkeypatch):
    """The command line, in this process, in a folder that holds a copy of Pig."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pig.rules").write_text((ROOT / "examples/pig.rules").read_text())

    def run(command, *more, status=0):
        done = CliRunner().invoke(app, [*command.split(), *more], catch_exceptions=False)
        assert done.exit_code == status, done.output
        return done

    return run


@pytest.fixture
def figures(run):
    return lambda command, *more: json.loads(run(command, *more, "--json").stdout)


@pytest.fixture
def variant(tmp_path):
    def write(name, text):
        (tmp_path / f"{name}.rules").write_text(f'variant "{name}"\nextends "pig.rules"\n{text}\n')

    return write
