"""Decks from spreadsheets, as people save them."""

import json

import pytest
from helpers import movies_here, play

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.engine.loader import load

GAME = """game "G"
players 1
choice genre: drama, sci_fi "Science fiction"
phase a once:
    for card in pack: say "{card}"
"""
KNOWN = """deck pack of card:
    | title | value |
    | "A"   | $1    |
    shown as "{title}={value}"
"""
TWO = ["Café, é=$1,500", "1917=-$20"]


def loaded(folder, data, known=True, more=""):
    (folder / "c.csv").write_bytes(data if type(data) is bytes else data.encode())
    new = 'deck pack of card from "c.csv":\n    shown as "{title}={value}"\n'
    (folder / "game.rules").write_text(GAME + (KNOWN if known else new + more), encoding="utf-8")
    mine = f'variant "V"\nextends "game.rules"\n{more}\ndeck pack from "c.csv"\n'
    (folder / "mine.rules").write_text(mine, encoding="utf-8")
    return load(str(folder / ("mine.rules" if known else "game.rules")))


def cards(*given, **options):
    return play(loaded(*given, **options))[1][:-1]


@pytest.mark.parametrize("known", [True, False])
@pytest.mark.parametrize(
    "data",
    [
        'title,value\n"Café, é",$1500\n1917,-20',
        'Title,VALUE\r\n"Café, é","$1,500"\r\n1917,($20)\r\n'.encode("utf-8-sig"),
        "title;value\rCafé, é;€ 1.500,00\r1917;-€ 20,-\r".encode("cp1252"),
        "title\tvalue\nCafé, é\t1\u00a0500 €\n1917\t−20 €\n".encode("utf-16"),
        "title\tvalue\nCafé, é\t$1.5k\n1917\t$-20\n".encode("utf-16-be"),
        "Our films\n\ntitle;value\n;\nCafé, é;£1,500\n\n1917;-£20\n;\n",
        "Our films, 2026;;\n;Title;Value (€)\n;Cafe\u0301, é;€1.500\n;1917;-20\n",
        'Films, family edition\n title , value\n "Café,\n é", $1500\n1917,-20',
        "sep=;\ntitle;value;\nCafé, é;1'500 CHF;\n1917;-20;\n",
    ],
)
def test_it_reads_as_it_was_saved(tmp_path, data, known):
    assert cards(tmp_path, data, known) == TWO


def test_columns_in_any_order_with_copies_and_notes(tmp_path):
    rules = loaded(tmp_path, "Copies,Notes,Value,Title\n2,good,5,{A}\n0,,6,B\n1,,7,=1+1\n")
    assert play(rules)[1][:-1] == ["{A}=$5", "{A}=$5", "=1+1=$7"]
    assert [w.message for w in rules.warnings] == ["The column `Notes` is left out."]


@pytest.mark.parametrize(("title", "count"), [("Total", 1), ("TOTAAL:", 1), ("Total Recall", 0)])
def test_a_row_of_totals_is_pointed_out(tmp_path, title, count):
    rules = loaded(tmp_path, f"title,value\nA,5\nB,6\n{title},11\n")
    assert [w.message[:22] for w in rules.warnings] == ["Row 4 looks like a sum"] * count


def test_a_new_deck_takes_its_kinds_from_the_cells(tmp_path):
    data = "title,value,Box office,genre,is hit,share\nA,1,$2,Science Fiction,TRUE,5%\n"
    (record,) = loaded(tmp_path, data, known=False).ruleset.records
    assert [f"{field.name}: {field.kind.written}" for field in record.fields] == [
        *("title: text", "value: number", "box_office: money"),
        *("genre: genre", "is_hit: yes or no", "share: percentage"),
    ]


@pytest.mark.parametrize(
    ("data", "more", "value"),
    [
        ("title;value\nA;1.500\nB;2.000.000", "", "$1,500"),
        ("title;value\nA;1.500\nB;20,00", "", "$1,500"),
        ("title;value\nA;1.500", 'money shown as "€1.000"', "€1.500"),
        ('title,value\nA,"1,500"', "", "$1,500"),
    ],
)
def test_what_decides_a_mark(tmp_path, data, more, value):
    assert cards(tmp_path, data, more=more)[0] == f"A={value}"


@pytest.mark.parametrize(
    ("data", "line", "words"),
    [
        ("title;value\nA;1.500", 2, "Row 2, column `value`: `1.500` could be 1500 or 1.5."),
        ("title;value\nA;10,000", 2, "could be 10000 or 10."),
        ("title;value\nA;€10.000\nB;2.00", 2, "could be 10000 or 10."),
        ("title;value\nA;2,50", 2, "is not a whole number"),
        ("title;value\nA;1.50.000", 2, "is not a number"),
        ("title;value\nA;1E+06", 2, "is not an amount of money"),
        ("title;value\nA;2 million", 2, "is not an amount of money"),
        ('x\n\ntitle,value\n"A\na",1\nB,?', 6, "Row 5, column `value`: `?` is not an amount"),
        ("title,value\n,1", 2, "Row 2, column `title` is empty."),
        ("title,value\nA,1\nB,10,000", 3, "Row 3, column 3, is under no heading"),
        ("title,value\nA,1\nB", 3, "Row 3 ends before column `value`"),
        ("title,valeu\nA,1", 1, "no column called `value`. Rename `valeu`."),
        ("title,value,Value\nA,1,2", 1, "is there twice"),
        ('title,value\n"A,1\nB,2', 2, "Row 2 has a quote out of place."),
        ("title,value,copies\nA,1,-1", 2, "whole number of cards"),
        ("title,value\n", 1, "at least one card"),
        ("", 1, "at least one card"),
    ],
)
def test_a_slip_is_named(tmp_path, data, line, words):
    with pytest.raises(Mistake) as caught:
        loaded(tmp_path, data)
    (slip,) = caught.value.diagnostics
    assert slip.span.place == f"c.csv:{line}"
    assert words in f"{slip.message} {slip.cure}"


@pytest.mark.parametrize("data", [b"PK\x03\x04...", "title,value\n猫、犬,1".encode("shift_jis")])
def test_what_is_not_text_is_refused(tmp_path, data):
    with pytest.raises(Mistake, match="save it again as CSV"):
        loaded(tmp_path, data)


@pytest.mark.parametrize("name", ["../c.csv", "link.csv", "key.csv", "key.txt", "{top}/in/c.csv"])
def test_only_a_spreadsheet_below_the_rules_is_read(tmp_path, name):
    (folder := tmp_path / "in").mkdir()
    for path in (tmp_path / "c.csv", folder / "c.csv", folder / "key.txt"):
        path.write_text("title,value\nprivate,1")
    try:
        (folder / "link.csv").symlink_to(tmp_path / "c.csv")
        (folder / "key.csv").symlink_to(folder / "key.txt")
    except OSError:
        pytest.skip("Links cannot be made here.")
    (folder / "g.rules").write_text(
        f'{GAME}deck pack from "{name.format(top=tmp_path.as_posix())}"'
    )
    with pytest.raises(Mistake, match="can be read only from") as caught:
        load(str(folder / "g.rules"))
    assert "private" not in str(caught.value)


SPELAVOND = """variant "Spelavond"
extends "official"

money shown as "€1.000"
deck movie_cards from "films.csv"
teams 2
ends "Time" when minutes >= 45

settings:
    new youngest: player = none

wording:
    "{player} throws {column_thrown} and {row_thrown}." = "{player} gooit {column_thrown} en {row_thrown}."
"""  # noqa: E501


def test_our_table_plays_replays_alone_and_simulates_alike(tmp_path):
    (tmp_path / "s.rules").write_text(SPELAVOND, encoding="utf-8")
    films = "".join(f"Film {n};{n % 5 + 1}0.000\n" for n in range(25))
    (tmp_path / "films.csv").write_text(f"Title;Value\n{films}")
    rows = []
    for engine in ("native", "python"):
        options = ["--games", 4, "--seed", 1, "--jobs", 1, "--engine", engine, "--csv", "rows.csv"]
        assert movies_here("simulate", "s.rules", *options, cwd=tmp_path).returncode == 0
        rows.append((tmp_path / "rows.csv").read_text(encoding="utf-8"))
    assert rows[0] == rows[1] and "Time" in rows[0] and "€" not in rows[0]
    options = ["--seed", 2, "--log", "g.json", "--set", "youngest=Green"]
    played = movies_here("play", "s.rules", *options, cwd=tmp_path).stdout
    assert " gooit " in played and "for €10.000: Film" in played and "as a team" in played
    (tmp_path / "films.csv").unlink()
    assert movies_here("replay", "g.json", cwd=tmp_path).stdout == played
    log = json.loads((tmp_path / "g.json").read_text(encoding="utf-8"))
    assert log["rules"]["files"][1]["sheets"] == {"films.csv": f"Title;Value\n{films}"}
