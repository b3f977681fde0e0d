"""On Windows a file cannot be replaced while another program, such as a virus scanner, reads it."""

import errno
from pathlib import Path

import pytest

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.common.files import write_safely


@pytest.fixture
def locked(tmp_path, monkeypatch):
    """Gives a file that is locked for so many seconds, and a list of the waits for it."""
    path, waits, replace = tmp_path / "game.json", [], Path.replace
    path.write_text("old")
    monkeypatch.setattr("moviesdsl.common.files.time.sleep", waits.append)

    def lock(seconds):
        def as_on_windows(new, target):
            if sum(waits) < seconds:
                raise PermissionError(errno.EACCES, "Access is denied")
            return replace(new, target)

        monkeypatch.setattr(Path, "replace", as_on_windows)
        return path, waits

    return lock


@pytest.mark.parametrize("seconds", [0, 0.005, 0.9])
def test_a_short_lock_is_waited_out(locked, seconds):
    path, waits = locked(seconds)
    write_safely(path, "new")
    assert path.read_text() == "new"
    assert sum(waits) <= 2 * seconds


def test_a_long_lock_is_reported_within_a_second(locked):
    path, waits = locked(60)
    with pytest.raises(Mistake, match="Access is denied"):
        write_safely(path, "new")
    assert sum(waits) <= 1
    assert [(each.name, each.read_text()) for each in path.parent.iterdir()] == [(path.name, "old")]
