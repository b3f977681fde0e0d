"""Unicode is never misread, and any other reading is said to be a guess."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import Mistake
from moviesdsl.common.files import read_spreadsheet, with_plain_newlines
from moviesdsl.engine.loader import load

GAME = 'game "G"\nplayers 1\nphase a once:\n    stop\ndeck pack of card from "c.csv"\n'
# Zeros are left out because `a` and a zero is also `a` in UTF-16.
ANY_TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff"))
TABLES = [
    "a\n1",
    "x,y\n+,-\n$,%\n",
    "name,cost\n猫,1\n犬,2\n",
    "n,⚔️\n🐺,4\n",
    "Name\nงู\nแมว\n",
    "नाम,दाम\nघर,5\n",
    "نام,قيمة\nبيت,5\n",
    "Имя\tЦена\r\nВолк\t4\r\n",
    "名前,値\n猫,1\n",
]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("sheets") / "c.csv"

    def from_bytes(data):
        path.write_bytes(data)
        source = read_spreadsheet(path, limits.FILE_BYTES, path.name, None)
        return source.text, source.is_guessed

    return from_bytes


@settings(max_examples=500)
@given(text=ANY_TEXT, copies=st.sampled_from([1, 1, 400]))
@example(text="▶hello", copies=1)
@example(text="+/v8 coding: cp1252 é", copies=1)
@example(text="\x01\x02é\x7f", copies=1)
def test_any_unicode_is_read_as_it_is(read, text, copies):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32"):
        assert read((text * copies).encode(encoding)) == (with_plain_newlines(text * copies), False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("table", TABLES)
def test_a_tiny_table_needs_no_mark(read, table, encoding):
    assert read(table.encode(encoding)) == (with_plain_newlines(table), False)


@given(text=st.text(st.characters(codec="cp1252", exclude_characters="\0\r")))
def test_windows_1252_is_read_as_a_guess(read, text):
    assert read(f"é,{text}".encode("cp1252")) == (f"é,{text}", True)


def with_sheet(folder, data):
    (folder / "c.csv").write_bytes(data)
    (folder / "g.rules").write_text(GAME)
    return load(str(folder / "g.rules"))


@pytest.mark.parametrize(
    ("data", "quoted"),
    [
        ("name,n\nRed,1\nCafé,2\n".encode("cp1252"), "`Café`"),
        ("name,n\nRed,1\nCafé,2\nAnn’s,3\n".encode("mac_roman"), "`CafŽ` and `AnnÕs`"),
        ("name,n\nRed,1\nВолк,2\n".encode("cp1251"), "`Âîëê`"),
        ("name,n\nRed,1\n猫,2\n".encode("shift_jis"), "`”L`"),
        ("name,n\nRed,1\né,2\n".encode() + b"\xe9,3\n", "`Ã©` and `é`"),
    ],
)
def test_a_guess_is_quoted(tmp_path, data, quoted):
    (warning,) = with_sheet(tmp_path, data).warnings
    assert warning.span.place == "c.csv:3"
    assert warning.message.endswith(f"I read {quoted}.")
    assert "CSV UTF-8" in warning.cure


@pytest.mark.parametrize("padding", ["", " "])  # an even number of bytes could pass for UTF-16
@pytest.mark.parametrize(("title", "encoding"), [("Crème", "mac_roman"), ("ボール", "shift_jis")])
def test_what_cannot_be_guessed_is_pointed_at(tmp_path, title, encoding, padding):
    with pytest.raises(Mistake, match=r"(?s)c\.csv:2:.*old encoding.*CSV UTF-8"):
        with_sheet(tmp_path, f"name,n\n{title},1{padding}\n".encode(encoding))


def test_a_rule_file_in_windows_1252_is_played_with_a_warning(cli, tmp_path):
    text = 'game "G"\nplayers 1\nphase a once:\n    say "Voilà, €5"\n'
    (tmp_path / "g.rules").write_bytes(text.encode("cp1252"))
    done = cli("play g.rules --players bot --log g.json")
    assert "g.rules:4:10: warning: This file is not in UTF-8" in done.err
    assert "Voilà, €5" in done.out
    assert cli("replay g.json").out == done.out


def test_a_scenario_in_windows_1252_is_refused_at_the_letter(cli, tmp_path):
    (tmp_path / "s.yaml").write_bytes("rules: official\nplayers: [Zoë, Bo]\n".encode("cp1252"))
    done = cli("test s.yaml", status=1)
    assert "s.yaml:2:13: error: I cannot tell what this character is" in done.out + done.err


def test_a_stray_zero_does_not_make_a_file_utf_16(tmp_path):
    (tmp_path / "g.rules").write_text('game "Café"  # \0\nplayers 1\nphase a: stop\n', "utf-8")
    assert load(str(tmp_path / "g.rules")).ruleset.title == "Café"
