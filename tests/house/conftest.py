from typing import NamedTuple

import pytest

from moviesdsl.cli.main import app


class Done(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """The command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(words, *more, status=0):
        with pytest.raises(SystemExit) as leaving:
            app([*words.split(), *map(str, more)], prog_name="movies")
        done = Done(leaving.value.code, *capsys.readouterr())
        assert done.status == status, done.err
        return done

    return run
