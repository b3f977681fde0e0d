import pytest
from editing import TOP, text_in, variant
from lsprotocol import types as lsp

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.engine.loader import load
from moviesdsl.language.linker.stack import PRELUDE_FILE

SMALL = 'game "Small"\nplayers 2\nsettings:\n    goal = 5\nplayer has:\n    points = 0\n'
SMALL += "phase play:\n    player.points += 1\n"


def messages(editor, name=None):
    return [each.message for each in editor.diagnostics(name)]


@pytest.mark.parametrize(
    "text",
    [
        variant("costs:\n    card_prise = $5\nafter land\n    player.csh += 1\n"),
        variant("settings:\n    new unused = 1\n"),
        'variant "Mine"\nextends "oficial"\n',
        'variant "Mine"\nextends "gone.rules"\n',
        'variant "Mine"\nextends "mine.rules"\n',
        variant('deck extra from "gone.csv"\n'),
        "",
        "? ?\n" * 200,
        variant("after land:\n    let n = " + "(" * 500),
    ],
    ids=lambda text: repr(text[-30:]),
)
def test_unsaved_text_gets_the_messages_of_check(editor, tmp_path, text):
    shown = editor.type(text).diagnostics()
    assert list(tmp_path.iterdir()) == []
    (tmp_path / "mine.rules").write_text(text, encoding="utf-8")
    try:
        told = load(str(tmp_path / "mine.rules")).warnings
    except Mistake as slip:
        told = slip.diagnostics
    assert told
    assert [(d.message, d.severity.name.lower(), text_in(text, d.range)) for d in shown] == [
        (f"{d.message}\n{d.cure}".strip(), d.severity, d.span.text if d.span else "") for d in told
    ]


def test_a_change_to_an_open_base_reaches_its_variant(editor):
    editor.type(SMALL, "base.rules")
    editor.type('variant "Mine"\nextends "base.rules"\nsettings:\n    goal = 9\n')
    assert messages(editor) == []
    editor.requests.documents.unreported.clear()
    editor.type(SMALL.replace("goal", "aim"), "base.rules")
    waiting = [uri.rpartition("/")[2] for uri in editor.requests.documents.unreported]
    assert waiting == ["base.rules", "mine.rules"]
    assert "no setting, cost or value called `goal`" in messages(editor, "mine.rules")[0]
    editor.requests.documents.close(editor.uri)
    assert "There is no file" in messages(editor, "mine.rules")[0]


@pytest.mark.parametrize("base", ["base.rules", "base"])
def test_a_base_that_turns_up_on_disk_is_noticed(editor, tmp_path, base):
    assert messages(editor.type(f'variant "Mine"\nextends "{base}"\n'))
    (tmp_path / "base.rules").write_text(SMALL)
    editor.requests.documents.look_at_disk()
    assert messages(editor) == []


def test_a_mistake_in_another_file_is_marked_where_that_is_named(editor, tmp_path):
    (tmp_path / "base.rules").write_text(SMALL)
    (tmp_path / "cards.csv").write_text("title,points\nJaws,1\n")
    editor.type('variant "Mine"\nextends "base.rules"\ndeck cards from "cards.csv"\n')
    assert messages(editor) == []
    (tmp_path / "base.rules").write_text(SMALL.replace(".points", ".pints"))
    (tmp_path / "cards.csv").write_text("title,points\nJaws,1,2,3\n")
    editor.requests.documents.look_at_disk()
    found = {text_in(editor.text, each.range): each for each in editor.diagnostics()}
    assert found['"base.rules"'].message.startswith("base.rules:8: A player has no `pints`.")
    assert found['"cards.csv"'].message.startswith("cards.csv:2: Row 2")
    there = found['"base.rules"'].related_information[0].location
    assert there.uri.endswith("/base.rules") and there.range.start == lsp.Position(7, 11)


def test_what_a_spreadsheet_leaves_in_doubt_is_shown(editor, tmp_path):
    (tmp_path / "cards.csv").write_bytes("title,points\nAmélie,\nJaws,1\n".encode("cp1252"))
    editor.type(f'{SMALL}deck cards from "cards.csv"\n')
    shown = {each.severity: each for each in editor.diagnostics()}
    assert "is read as 0" in shown[lsp.DiagnosticSeverity.Information].message
    assert "I read `Amélie`" in shown[lsp.DiagnosticSeverity.Warning].message
    assert [text_in(editor.text, each.range) for each in shown.values()] == ['"cards.csv"'] * 2
    editor.type(f"{editor.text[:-1]}:\n    points: number\n")
    assert [each.severity for each in editor.diagnostics()] == [lsp.DiagnosticSeverity.Warning]


def test_the_built_in_rules_can_be_opened(editor):
    assert editor.type(PRELUDE_FILE.read_text(), PRELUDE_FILE).diagnostics() == []


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_places_are_right_with_accents_and_emoji(editor, line_end):
    lines = [
        "# \x0c 🎬",
        "after land:",
        '    say "🎬 é e\u0301 {player.ca‸sh} 🎬 {player.csh}"',
        "",
    ]
    editor.type((TOP + "\n".join(lines)).replace("\n", line_end))
    (found,) = editor.diagnostics()
    assert found.range == lsp.Range(lsp.Position(4, 42), lsp.Position(4, 45))
    assert "each player has" in editor.hover()
    assert editor.fixed() == {"Write `cash`": editor.text.replace("csh", "cash")}


def test_a_fix_keeps_the_line_ends(editor):
    editor.type(variant("after land:\n    pot += 1\n").replace("\n", "\r\n"))
    (fixed,) = editor.fixed().values()
    assert fixed == editor.text + "\r\ntable has:\r\n    pot = 0\r\n"


# A line of a turn, and that line after each quick fix.
IN_A_TURN = [
    ("player.pints += 1", ["player.points += 1"]),
    ("points += 1", ["player.points += 1"]),
    ("player's points += 1", ["player.points += 1"]),
    ("player.points++", ["player.points += 1"]),
    ("player.points = gaol  # why", ["player.points = goal  # why"]),
    ("player.points = goal%2", ["player.points = goal mod 2"]),
    ("player.points = 2 thousand", ["player.points = 2000"]),
    ("player.points = 1,000", ["player.points = $1,000", "player.points = 1000"]),
    ("player.points = len(players)", ["player.points = count(players)"]),
    ("player.points = 1;", ["player.points = 1"]),
    ("player.out = true", ["player.out = yes"]),
    ("if goal = 3: stop", ["if goal == 3: stop"]),
    ("if goal>1&&goal<3: stop", ["if goal>1 and goal<3: stop"]),
    ("if goal: stop", ["if goal > 0: stop"]),
    ("if goal == 1 or 2: stop", ["if goal == 1 or goal == 2: stop"]),
    ("for n in goal: stop", ["for n in 1 to goal: stop"]),
    ('say "Hello', ['say "Hello"']),
    ("say Hello there", ['say "Hello there"']),
    ("say 'Ann's go'", ['say "Ann\'s go"']),
    ('say "Go {player!"', ['say "Go {player}!"', 'say "Go \\{player!"']),
    ("if (goal > 1:\n        stop", ["if (goal > 1):\n        stop"]),
    ("player.points = max(1, 2", ["player.points = max(1, 2)"]),
    ("stop // now", ["stop # now", "stop / now"]),
    ('Say "Hello"', ['say "Hello"']),
]


@pytest.mark.parametrize(("line", "mended"), IN_A_TURN)
def test_quick_fixes_in_a_turn(editor, line, mended):
    fixed = editor.type(f"{SMALL}    {line}\n").fixed()
    assert list(fixed.values()) == [f"{SMALL}    {each}\n" for each in mended]


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        ('variant "Mine"\nextends "oficial"\n', TOP),
        ('variant "Mine"\nextend "official"\n', TOP),
        ('variant "Mine"\n    "Ours."\n', 'variant "Mine"\n    "Ours."\nextends "official"\n'),
        (f"{SMALL}after setup  # why\n    stop\n", f"{SMALL}after setup: # why\n    stop\n"),
        (f"{SMALL}costs:\nfee = 1\ntax = 2\n", f"{SMALL}costs:\n    fee = 1\n    tax = 2\n"),
        (f"{SMALL}costs:\n    entry fee = 1\n", f"{SMALL}costs:\n    entry_fee = 1\n"),
        (f"{SMALL}costs:\n    fee: 1\n", f"{SMALL}costs:\n    fee = 1\n"),
        (f"{SMALL}        stop\n", f"{SMALL}    stop\n"),
        (f"{SMALL}costs: fee = 1\n", f"{SMALL}costs:\n    fee = 1\n"),
        (f"{SMALL}goal *= 2\n", f"{SMALL}modifiers:\n    goal *= 2\n"),
        (f"{TOP}costs:\n    new rent = 1\n", f"{TOP}costs:\n    rent = 1\n"),
        (f"{SMALL}```\n", SMALL),
        (f"{TOP}settings:\n    tip = 1\n", f"{TOP}settings:\n    new tip = 1\n"),
    ],
    ids=lambda text: repr(text[-24:]),
)
def test_quick_fixes(editor, text, mended):
    assert list(editor.type(text).fixed().values()) == [mended]


def test_formatting(editor):
    untidy = variant("costs:\n  card_price=$5 # 🎬\n").replace("\n", "\r\n")
    tidy = variant("costs:\n    card_price = $5  # 🎬\n")
    assert editor.type(untidy).formatted().replace("\r\n\r\n", "\r\n") == tidy.replace("\n", "\r\n")
    assert editor.type(untidy + "after (").formatted() == editor.text
