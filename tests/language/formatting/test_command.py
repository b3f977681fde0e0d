"""`movies format`, on files as people save them."""

import sys
from pathlib import Path

import pytest

UNTIDY = 'game  "Café 🎬"\nrule setup:stop # né\n'
TIDY = 'game "Café 🎬"\n\nrule setup:\n    stop  # né\n'


def saved(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(text.encode())
    return Path(name)


@pytest.mark.parametrize(
    ("mark", "encoding", "end"),
    [
        ("", "utf-8", "\n"),
        ("", "utf-8", "\r"),
        ("", "utf-16-le", "\r\n"),
        ("", "utf-16-be", "\n"),
        *(("\ufeff", f"utf-{n}", "\r\n") for n in ("8", "16-le", "16-be", "32-le", "32-be")),
    ],
)
def test_the_encoding_and_line_ends_are_kept(cli, mark, encoding, end):
    path = Path("a.rules")
    path.write_bytes((mark + UNTIDY.replace("\n", end)).encode(encoding))
    assert cli("format", "a.rules") == (0, "a.rules: tidied\n", "")
    assert path.read_bytes() == (mark + TIDY.replace("\n", end)).encode(encoding)
    assert cli("format", "a.rules", "--check") == (0, "1 file is tidy already.\n", "")


def test_an_old_encoding_is_kept(cli):
    path = Path("a.rules")
    path.write_bytes(UNTIDY.replace("🎬", "€").encode("cp1252"))
    cli("format", "a.rules")
    assert path.read_bytes() == TIDY.replace("🎬", "€").encode("cp1252")


def test_check_changes_nothing(cli):
    path = saved("a.rules", UNTIDY)
    cure = "To tidy, run: movies format a.rules\n"
    assert cli("format", "--check", "a.rules", status=1) == (1, "a.rules: not tidy\n", cure)
    assert path.read_bytes() == UNTIDY.encode()


def test_a_file_that_does_not_parse_is_left_and_the_rest_are_tidied(cli):
    broken, other = saved("official/a.rules", "rule  r\n stop"), saved("official/b.rules", UNTIDY)
    errors = cli("format", "official", status=1).err
    assert f"{broken}:1:" in errors
    assert f"{broken}: left as it was" in errors
    assert (broken.read_bytes(), other.read_bytes()) == (b"rule  r\n stop", TIDY.encode())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes or links.")
def test_modes_and_links_are_kept(cli):
    path, link = saved("a.rules", UNTIDY), Path("link.rules")
    link.symlink_to(path)
    path.chmod(0o440)
    assert "read-only" in cli("format", "link.rules", status=1).err
    path.chmod(0o640)
    cli("format", "link.rules")
    assert link.is_symlink()
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (TIDY.encode(), 0o640)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("official", "comes with the program"),
        ("notes.txt", "is not a rule file"),
        ("gone.rules", "There is no file"),
    ],
)
def test_only_ones_own_rule_files(cli, name, message):
    saved("notes.txt", UNTIDY)
    assert message in cli("format", name, status=1).err


def test_no_file_is_made_too_big_to_read(cli, monkeypatch):
    monkeypatch.setattr("moviesdsl.common.limits.FILE_BYTES", len(UNTIDY.encode()))
    path = saved("a.rules", UNTIDY)
    assert "would go over the limit" in cli("format", "a.rules", status=1).err
    assert path.read_bytes() == UNTIDY.encode()
