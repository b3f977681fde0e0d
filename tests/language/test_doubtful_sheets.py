"""A spreadsheet is read rightly, or a message names the cell and a cure that works."""

import json
import re
from pathlib import Path

import pytest
from helpers import play

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.engine.loader import load

GAME = 'game "G"\nplayers 1\nchoice suit: red, blue\nphase a once:\n    {}\n'


@pytest.fixture
def deck(tmp_path):
    """Gives the rules for a sheet, with these lines under its deck."""

    def loaded(sheet, *lines, body="stop", on=""):
        (tmp_path / "c.csv").write_text(sheet, "utf-8")
        under = ":" + "".join(f"\n    {line}" for line in lines) if lines else ""
        text = f'{GAME.format(body)}{on}{"extend " if on else ""}deck pack from "c.csv"{under}\n'
        (tmp_path / "g.rules").write_text(text, "utf-8")
        return load(str(tmp_path / "g.rules"))

    return loaded


def table(rules):
    """As `name|cost / Hut|2`, where text that might be taken for a number is in quotes."""
    cards = next(field.cards for field in rules.ruleset.state if field.name == "pack")
    rows = [[field.name for field in cards[0].values]]
    rows += [[shown(each.value) for each in card.values.values()] for card in cards]
    return " / ".join("|".join(row) for row in rows)


def shown(value):
    is_wordless = isinstance(value, str) and not value[:1].isalpha()
    return repr(value) if is_wordless else str(getattr(value, "name", value))


def remarks(rules):
    return [f"{each.severity} {each.span.line}: {each.message}" for each in rules.diagnostics]


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("Unit,Power\nShade,*\nImp,1-3\nOx,4\n", "unit|power / Shade|'*' / Imp|'1-3' / Ox|'4'"),
        ("Unit,Notes\nImp,sly\nOx,\nYak,\n", "unit|notes / Imp|sly / Ox|'' / Yak|''"),
        ("Unit,Art\nImp,none yet\nOx,🐂\nYak,?\n", "unit|art / Imp|none yet / Ox|'🐂' / Yak|'?'"),
        ("Unit\n\nImp\n\nOx\n\n", "unit / Imp / Ox"),
        ("Name\n\nImp\nOx\n", "name / Imp / Ox"),
        ("Beasts\n\nName\nImp\nOx\n", "name / Imp / Ox"),
        ("Beasts,\nUnit,Cost\nImp,1\n", "unit|cost / Imp|1"),
        ("Beasts,\n,\nUnit,Mood\nImp,sly\n", "unit|mood / Imp|sly"),
        ("Beasts, 2026\nUnit,Cost\nImp,1\n", "unit|cost / Imp|1"),
        (
            "Beasts,,\nName,Mood,Home\nImp,,pit\nOx,,pen\n",
            "name|mood|home / Imp|''|pit / Ox|''|pen",
        ),
        ("Beasts, v2\nUnit\tCost, gold\nImp\t1,0\n", "unit|cost_gold / Imp|1"),
        ("Dare\nSing, then bow.\nHop, and stop.\n", "dare / Sing, then bow. / Hop, and stop."),
        ("Dare\nGo back, 3 spaces\nPay, now\n", "dare / Go back, 3 spaces / Pay, now"),
        ("Prize\nWin $1,000\nLose $2,000\n", "prize / Win $1,000 / Lose $2,000"),
        ("Unit,Text\nImp,Draw 2\nOx,Draw 3\n", "unit|text / Imp|Draw 2 / Ox|Draw 3"),
        ("Unit,Gain\nImp,3 gold\nOx,2 wood\n", "unit|gain / Imp|'3 gold' / Ox|'2 wood'"),
        ("Unit,Cost\nImp,10\nOx,20\nYak,30\n", "unit|cost / Imp|10 / Ox|20 / Yak|30"),
        ("Unit,A,B\nImp,5,1\nOx,6,1\nYak,11,7\n", "unit|a|b / Imp|5|1 / Ox|6|1 / Yak|11|7"),
        ("Nr,Unit\n1,Imp\n2,Ox\n3,Yak\n", "nr|unit / 1|Imp / 2|Ox / 3|Yak"),
        ("Number,Unit\n1,Imp\n2,Ox\n", "number|unit / 1|Imp / 2|Ox"),
        ("Unit,Gift\nA,Fly\nB,\nC,Dig\nD,\n", "unit|gift / A|Fly / B|'' / C|Dig / D|''"),
        ("Name,Text\nTitle,Sing\nOx,Hop\n", "name|text / Title|Sing / Ox|Hop"),
        ("Prize\n$1,500\n$2,500\n", "prize / 1500 / 2500"),
        ('Unit,Cost\nImp,"₹1,50,000"\n', "unit|cost / Imp|150000"),
        ("Unit,Level 2,⚔️ Attack,Life ❤️\nImp,1,2,3\n", "unit|level_2|attack|life / Imp|1|2|3"),
    ],
)
def test_it_is_read_with_nothing_to_say(deck, sheet, expected):
    rules = deck(sheet)
    assert (table(rules), remarks(rules)) == (expected, [])


@pytest.mark.parametrize(
    "name", ["मूल्य", "விலை", "ชื่อ", "سِعْر", "מְחִיר", "দাম", "cou\u0302t", "prix_été", "値段"]
)
def test_a_heading_keeps_its_marks_and_the_rules_can_use_it(deck, name):
    rules = deck(f"Unit,{name} (₹)\nImp,7\n", body=f'for card in pack: say "{{card.{name}}}"')
    assert play(rules)[1][0] == "7"


# The sheet, how it is read, what is said of it, and how it is read after each cure that is offered.
DOUBTS = [
    (
        "Unit,Cost\nShade,X\nImp,1\nOx,4\n",
        "unit|cost / Shade|X / Imp|'1' / Ox|'4'",
        "warning 2: Row 2, column `Cost`: `X` is not a number, so the whole column is text.",
        ["unit|cost / Shade|X / Imp|'1' / Ox|'4'"],
    ),
    (
        "Unit,Cost\nShade,n/a\nImp,1\n",
        "unit|cost / Shade|n/a / Imp|'1'",
        "warning 2: Row 2, column `Cost`: `n/a` is not a number, so the whole column is text.",
        ["unit|cost / Shade|n/a / Imp|'1'"],
    ),
    (
        "Unit,Cost\nImp,1\nOx,-\n",
        "unit|cost / Imp|'1' / Ox|'-'",
        "warning 3: Row 3, column `Cost`: `-` is not a number, so the whole column is text.",
        ["unit|cost / Imp|'1' / Ox|'-'"],
    ),
    (
        "Unit,Cost\n\nShade,free\nImp,1\nOx,4\n",
        "shade|free / Imp|1 / Ox|4",
        "warning 1: I took row 1 for a title, so row 3, with `Shade`, has the headings and is no",
        ["unit|cost / Shade|free / Imp|'1' / Ox|'4'"],
    ),
    (
        "Unit\n\nImp\nOx\n",
        "imp / Ox",
        "warning 1: I took row 1 for a title, so row 3, with `Imp`, has the headings",
        ["unit / Imp / Ox"],
    ),
    (
        "Dare\nSing, loudly\nHop, twice\n",
        "sing|loudly / Hop|twice",
        "warning 1: I took row 1 for a title, so row 2, with `Sing`, has the headings",
        ["dare / Sing, loudly / Hop, twice"],
    ),
    (
        "Dare\nSing, loudly\nHop, twice\nBow\n",
        "dare / Sing, loudly / Hop, twice / Bow",
        "warning 2: I read one column, so all of row 2 is one cell.",
        ["dare / Sing, loudly / Hop, twice / Bow"],
    ),
    (",Mood\nImp,sly\nOx,calm\n", "imp|sly / Ox|calm", "warning 1: I took row 1 for a title", []),
    ("Unit,\nImp,sly\nOx,calm\n", "imp|sly / Ox|calm", "note 1: I took row 1 for a title", []),
    (
        "Id,Unit\n12,Ox\n042,Imp\n",
        "id|unit / 12|Ox / 42|Imp",
        "warning 3: Row 3, column `Id`: `042` is read as a number, without its first 0.",
        ["id|unit / 12|Ox / 42|Imp", "id|unit / '12'|Ox / '042'|Imp"],
    ),
    (
        "Unit,Reach\nImp,2m\nOx,5k\n",
        "unit|reach / Imp|2000000 / Ox|5000",
        "warning 2: Row 2, column `Reach`: `2m` is read as millions.",
        ["unit|reach / Imp|2000000 / Ox|5000", "unit|reach / Imp|'2m' / Ox|'5k'"],
    ),
    (
        "Unit,Cost\nImp,1e3\nOx,2.5E+06\n",
        "unit|cost / Imp|'1e3' / Ox|'2.5E+06'",
        "warning 2: Row 2, column `Cost`: `1e3` makes the whole column text.",
        ["unit|cost / Imp|'1e3' / Ox|'2.5E+06'"],
    ),
    (
        "Race\n5k\n",
        "race / 5000",
        "note 2: Row 2, column `Race`: `5k` is read as thousands.",
        ["race / 5000", "race / '5k'"],
    ),
    (
        "Bonus\n-1\n+2\n",
        "bonus / -1 / 2",
        "note 3: Row 3, column `Bonus`: `+2` is read as a number, without its `+`.",
        ["bonus / -1 / 2", "bonus / '-1' / '+2'"],
    ),
    (
        "Step\n(1)\n",
        "step / -1",
        "note 2: Row 2, column `Step`: `(1)` is read as a number below zero.",
        ["step / -1", "step / '(1)'"],
    ),
    (
        "Fee\n$2\n50¢\n",
        "fee / 2 / 50",
        "warning 3: Row 3, column `Fee`: `50¢` is counted as if it were in `$`",
        ["fee / 2 / 50"],
    ),
    (
        "Unit,Odds\nImp,5%\nOx,0\n",
        "unit|odds / Imp|'5%' / Ox|'0'",
        "warning 3: Row 3, column `Odds`: `0` is not like the cells above",
        ["unit|odds / Imp|'5%' / Ox|'0'"],
    ),
    (
        "Unit,Cost\nImp,१२\nOx,３\n",
        "unit|cost / Imp|'१२' / Ox|'３'",
        "note 2: Row 2, column `Cost`: `१२` is read as text, not as a number.",
        ["unit|cost / Imp|'१२' / Ox|'３'", "unit|cost / Imp|12 / Ox|3"],
    ),
    (
        "Unit,Flies\nImp,x\nOx,\n",
        "unit|flies / Imp|x / Ox|''",
        "note 2: Row 2, column `Flies`: `x` is read as text, not as yes or no.",
        ["unit|flies / Imp|x / Ox|''", "unit|flies / Imp|True / Ox|False"],
    ),
    *(
        (
            f"Unit,Part\nImp,{cell}\nOx,\nYak,\n",
            expected := f"unit|part / Imp|{value} / Ox|{blank} / Yak|{blank}",
            f"note 3: Row 3, column `Part` is empty, and is read as {said}. So it is with 1 other",
            [expected],
        )
        for cell, value, blank, said in [
            ("3", 3, 0, 0),
            ("$3", 3, 0, 0),
            ("3%", 300, 0, 0),
            ("TRUE", True, False, "no"),
        ]
    ),
    (
        "Unit,Copies\nImp,2\nOx,\n",
        "unit / Imp / Imp / Ox",
        "note 3: Row 3, column `Copies` is empty, and is read as 1.",
        ["unit / Imp / Imp / Ox"],
    ),
    *(
        (
            f"Unit,{heading}\nImp,2\n",
            f"unit|{name} / Imp|2",
            f"note 1: Each row is one card: the column `{name}` does not repeat it.",
            [f"unit|{name} / Imp|2"],
        )
        for heading in (
            *("Quantity", "QTY", "Count", "Amount", "Number", "Number of cards", "Aantal"),
            *("Ilość", "Liczba kart", "Szt", "प्रतियाँ", "संख्या", "Количество", "枚数"),
        )
        for name in [heading.lower().replace(" ", "_")]
    ),
    *(
        (
            f"Unit,Cost\nImp,{cell}\n",
            expected := f"unit|cost / Imp|{cell if cell[0].isalpha() else repr(cell)}",
            f"{severity} 2: Row 2, column `Cost`: `{cell}` is read as text, so the column is put",
            [f"unit|cost / Imp|{amount}", expected] if amount else [expected],
        )
        for cell, severity, amount in [
            ("Rs. 90", "warning", 90),
            ("रु. 200", "warning", 200),
            ("₹500/-", "warning", 500),
            ("500/-", "warning", 500),
            ("INR 70", "note", 70),
            *((cell, "note", None) for cell in ("2 lakh", "₹5L", "5 tys. zł", "3 gold")),
        ]
    ),
    (
        "Unit,Cost,Life\nImp,500,2\nOx,300,3\nRazem,800,5\n",
        "unit|cost|life / Imp|500|2 / Ox|300|3 / Razem|800|5",
        "warning 4: Row 4, column `Cost`: `800` is the sum of the cells above",
        [],
    ),
    (
        "Unit,Cost\nImp,2\nOx,3\nYak,5\n",
        "unit|cost / Imp|2 / Ox|3 / Yak|5",
        "note 4: Row 4, column `Cost`: `5` is the sum of the cells above",
        [],
    ),
    (
        "Club,Priya,May 2024\nName,Text,Hue\nTaj,Skip,Tan\n",
        expected := "club|priya|may_2024 / Name|Text|Hue / Taj|Skip|Tan",
        "warning 1: I took row 1 for the headings, so row 2, with `Name`, is a card.",
        [expected],
    ),
    *(
        (
            f"Id,Side,Unit\n1,{one},Imp\n2,,Ox\n3,{two},Yak\n4,,Elk\n",
            expected := f"id|side|unit / 1|{one}|Imp / 2|{gap}|Ox / 3|{two}|Yak / 4|{gap}|Elk",
            f"note 3: Row 3, column `Side` is empty: it does not take `{one}` from the cell above.",
            [expected],
        )
        for one, two, gap in [("Sun", "Moon", "''"), ("red", "blue", None)]
    ),
    (
        "Unit,Mood,Home\nSmall ones,,\nImp,sly,pit\n",
        "unit|mood|home / Small ones|''|'' / Imp|sly|pit",
        "note 2: Row 2 has only `Small ones`, and becomes a card.",
        [],
    ),
    (
        "Unit,Mood\nImp,sly\nUnit,Mood\n",
        "unit|mood / Imp|sly / Unit|Mood",
        "warning 3: Row 3 repeats the headings",
        [],
    ),
]


@pytest.mark.parametrize(("sheet", "read", "said", "cured"), DOUBTS, ids=[it[0] for it in DOUBTS])
def test_a_doubt_is_named_once_and_each_cure_ends_it(deck, sheet, read, said, cured):
    rules = deck(sheet)
    assert (table(rules), [each[: len(said)] for each in remarks(rules)]) == (read, [said])
    lines = re.findall(r"`([^`\s]+: [a-z ]+)`", rules.diagnostics[0].cure)
    after = [deck(sheet, line) for line in lines]
    assert [(table(each), remarks(each)) for each in after] == [(each, []) for each in cured]


@pytest.mark.parametrize("cell", ["Rs. 1,500", "Rs.1,500/-", "1500 PLN", "1 500 Ft", "R 1500"])
def test_a_column_of_money_takes_any_currency(deck, cell):
    assert table(deck(f'Unit,Cost\nImp,"{cell}"\n', "cost: money")) == "unit|cost / Imp|1500"


def test_a_column_takes_the_games_own_yes_and_no(deck, tmp_path):
    def worded(*lines):
        deck("Unit,Flies\nImp,yes\n", *lines)
        (tmp_path / "c.csv").write_text("Unit,Flies\nImp,TAK\nOx,Nie\n", "utf-8")
        with (tmp_path / "g.rules").open("a") as file:
            file.write('wording:\n    "yes" = "tak"\n    "no" = "nie"\n')
        return load(str(tmp_path / "g.rules"))

    assert table(worded("flies: yes or no")) == "unit|flies / Imp|True / Ox|False"
    assert table(worded()) == "unit|flies / Imp|TAK / Ox|Nie"
    assert remarks(worded()) == [
        "note 2: Row 2, column `Flies`: `TAK` is read as text, not as yes or no."
    ]


def test_an_empty_row_settles_that_a_row_is_a_title(deck):
    assert "put an empty row under it" in deck("Beasts,\nUnit,Mood\nImp,sly\n").diagnostics[0].cure
    assert remarks(deck("Beasts,\n,\nUnit,Mood\nImp,sly\n")) == []


def test_a_title_is_found_above_cards_that_are_mostly_blank(deck):
    rules = deck("Beasts,\nUnit,Cost\nImp,\nOx,\nYak,2\n", "cost: number")
    assert table(rules) == table(deck("Beasts,\nUnit,Cost\nImp,\nOx,\nYak,2\n"))
    assert table(rules) == "unit|cost / Imp|0 / Ox|0 / Yak|2"


def test_a_column_can_be_said_to_hold_a_choice_or_only_text(deck):
    sheet = "Unit,Side\nImp,Red\n"
    assert table(deck(sheet, "side: suit")) == "unit|side / Imp|red"
    assert table(deck(sheet, "side: text", 'shown as "{unit}"')) == "unit|side / Imp|Red"


KNOWN = 'deck pack of card:\n    | unit | cost |\n    | "Ox" | 1 |\n'


def test_a_deck_that_has_its_columns_already(deck):
    rules = deck("Unit,Cost,Qty\nImp,,4\nYak,2m,1\n", on=KNOWN)
    assert table(rules) == "unit|cost / Ox|1 / Imp|0 / Yak|2000000"
    left_out, blank, millions = rules.diagnostics
    assert "rename it `copies`" in left_out.cure
    assert blank.severity == "note"
    assert "`cost: number`" in millions.cure and "text" not in millions.cure
    assert remarks(deck("Unit,Cost\nImp,\nYak,2m\n", "cost: number", on=KNOWN)) == []
    with pytest.raises(Mistake, match="a spreadsheet cannot change it"):
        deck("Unit,Cost\nImp,2m\n", "cost: text", on=KNOWN)


@pytest.mark.parametrize(
    ("sheet", "lines", "words"),
    [
        ("Map,4 seats\nBay,2\n", [], r"c.csv:1:5: .*`4 seats` cannot be .* as in `seats_4`"),
        ("Map;4 seats\nBay;big\n", [], r"c.csv:1:5: .*`4 seats` cannot be"),
        ("Maps\nMap,4 seats\nBay,big\n", [], r"c.csv:2:5: .*`4 seats` cannot be"),
        ("#,Unit\n1,Imp\n", [], r"c.csv:1:1: .*`#` cannot be .* Rename it with a word"),
        ("Unit,💰\nImp,1\n", [], r"c.csv:1:6: .*`💰` cannot be"),
        ("No,Unit\n1,Imp\n", [], r"c.csv:1:1: .*own words. Rename it, as in `card_no`"),
        ("Imp,1\nOx,4\n", [], r"c.csv:1:5: .*put a row of headings above it"),
        ("Cost (a),Cost (b)\n1,2\n", [], r"called `cost` in the rules, and so would `Cost \(a\)`"),
        (",Cost\nImp,1\nOx,4\n", [], r"c.csv:2:1: .*under no heading"),
        ("Unit,Cost,\nImp,1,sly\nOx,4,calm\n", [], r"c.csv:2:7: .*under no heading"),
        ("Unit,Rev\nImp,1.5\n", [], r"c.csv:2:5: .*not a whole number.*`rev: text`"),
        ("Unit,Cost\nImp,-\n", ["cost: number"], r"c.csv:2:5: .*or leave it empty"),
        *(
            (f"Unit,Cost\nImp,{cell}\n", ["cost: money"], r"c.csv:2:5: .*such as `200000`")
            for cell in ("2 lakh", "₹5L", "5L", "2 Cr", "5 tys. zł", "3 mln", "$.50", "3 gold")
        ),
        ("Unit,Cost\nImp,KWD 1.500\n", ["cost: money"], r"could be 1500 or 1.5"),
        ("Unit,Flies\nImp,TAK\n", ["flies: yes or no"], r"Write `yes` or `no`.*`wording:`"),
        ("Unit,Cost\nImp,1\n", ["cots: text"], r"g.rules:7:5: .*Did you mean `cost`"),
        ("Unit,Cost\nImp,1\n", ["cost: txet"], r"g.rules:7:11: .*Did you mean `text`"),
        ("Unit,Cost\nImp,1\n", ["cost: text"] * 2, r"g.rules:8:5: .*given twice"),
        ("Unit,Cost\nImp,1\n", ["cost: number or none"], r"Remove `or none`"),
        ("Unit,Cost\nImp,1\n", ["cost: list of text"], r"c.csv:2:5: .*is not a list"),
    ],
)
def test_it_is_refused_with_a_cure(deck, sheet, lines, words):
    with pytest.raises(Mistake, match=f"(?s){words}"):
        deck(sheet, *lines)


def test_a_note_is_shown_but_does_not_fail_a_strict_check(cli, deck):
    deck("Unit,Cost\nImp,\nOx,2\n")
    done = cli("check g.rules --strict")
    assert (done.out, done.err[:17]) == ("g.rules: ok, 1 note\n", "c.csv:2:4: note: ")
    (file,) = json.loads(cli("check g.rules --strict --json").out)["files"]
    assert (file["ok"], [each["severity"] for each in file["diagnostics"]]) == (True, ["note"])
    assert "is read as 0" in cli("play g.rules --players bot").err
    Path("c.csv").write_text("Unit,Cost\nImp,\nOx,02\n")
    assert cli("check g.rules --strict", status=1).err.endswith("g.rules: 1 warning, 1 note\n")


def test_a_wide_title_is_passed_over_where_the_rules_read_the_row_under_it(deck):
    sheet = "Spring,Draft\nFilm,Gross\nComet,5\nOx,4\n"
    rules = deck(sheet, body='say "{first(pack).gross}"')
    assert table(rules) == "film|gross / Comet|5 / Ox|4"
    (remark,) = remarks(rules)
    assert remark.startswith("warning 1: I took row 1 for a title, so row 2, with `Film`, has")
    assert table(deck(sheet, body='say "{first(pack).draft}"')).startswith("spring|draft / Film")
