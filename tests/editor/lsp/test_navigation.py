from pathlib import Path

import pytest
from editing import TOP, Editor, edited, text_in, variant
from helpers import ROOT
from markdown_it import MarkdownIt
from pygls.uris import to_fs_path

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.common.shipped import shipped
from moviesdsl.language.syntax import tree

GAME = """\
game "Small"
players 2
settings:
    goal = 5
        "You need {goal} points."
player has:
    points = 0
rule gain(player, amount: number):
    player.points += amount
    say "{player} gains {amount}."
phase play:
    let bonus = 1
    if ask player again "Again?":
        gain(player, amount: bonus)
wins when player.points >= goal
strategy bot:
    again: player.points < goal
"""
VARIANT = """\
variant "Ours"
extends "game.rules"
modifiers:
    goal = goal * 2
after gain(amount) when amount > goal:
    let goal = 1
    player.points -= goal
wording:
    "{player} gains {amount}." = "{amount} for {player}!"
strategy bot:
    again: yes
"""


def with_cursor(text, word, after=""):
    at = text.index(word, text.index(after))
    return f"{text[:at]}‸{text[at:]}"


def line_of(location):
    lines = Path(to_fs_path(location.uri)).read_text(encoding="utf-8").splitlines()
    return lines[location.range.start.line].strip()


@pytest.fixture
def saved(tmp_path):
    (tmp_path / "game.rules").write_text(GAME)
    (tmp_path / "ours.rules").write_text(VARIANT)
    (tmp_path / "other.rules").write_text(GAME)  # the same names, in a game of their own


def test_hover_gives_the_formula_in_force_and_all_that_changes_it(editor, saved):
    editor.type('variant "Mine"\nextends "ours.rules"\nsettings:\n    go‸al = 2 + 2\n')
    assert editor.hover() == (
        "goal = 2 + 2\n\n"
        "A setting: a number. From game.rules:4. It usually comes to 8.\n\n"
        "You need 8 points.\n\n"
        "Changed by:\n"
        "- ours.rules:4: goal = goal * 2\n"
        "- mine.rules:4: replaces it. It was 5."
    )


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("after la‸nd:", "A face-down card may be bought"),
        ("after land when:\n    space.own‸er = (", "Something each space has: a player."),
        (
            "after land:\n    let n = player\n    pay_bank(n‸",
            "Made with `let` on line 4: a player.",
        ),
        ("after lnad:\n    pay_b‸ank(player, 3)", "pay_bank(player, amount: money)"),
        ("after land:\n    player.o‸ut = yes", "Whether the player is out"),
        ('modifiers:\n    "Half": re‸nt', '"Half": rent'),
        ("costs:\n    card_‸price = cheep", "card_price(player, space) = cheep"),
        ("ends when cou‸nt(players) < 2", "How many items"),
        ("strategy bot:\n    want_‸card: no", "A question, which gives yes or no."),
    ],
)
def test_hover(editor, typed, told):
    assert told in editor.type(TOP + typed).hover()


@pytest.mark.parametrize("line", ['say "re‸nt', "stop ( # re‸nt", "‸"])
def test_hover_says_nothing_of_mere_words(editor, line):
    assert editor.type(f"{TOP}after land:\n    {line}").hover() is None


def test_an_authors_words_are_never_markup(editor):
    words = "![x](y) <b>*so*</b> ``` `"
    editor.requests.reads_markdown = True
    editor.type(variant(f'settings:\n    new ti‸p = "```"\n        "{words}"\n'))
    code, *rest = MarkdownIt().parse(editor.hover())
    assert code.content == 'tip = "```"\n'
    assert [(part.type, part.content) for part in rest[-2].children] == [("text", words)]


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        (f"{TOP}after la‸nd:", "rule land(player, space):"),
        (f"{TOP}after land:\n    spa‸ce.sun = no", "rule land(player, space):"),
        (f"{TOP}after land:\n    player.ca‸sh += 1", "cash = starting_cash"),
        (f"{TOP}after set‸up:", "rule setup:"),
        ('variant "Mine"\nextends "jack‸pot"', 'variant "Jackpot"'),
    ],
)
def test_definitions_in_shipped_rules(editor, typed, line):
    assert line_of(editor.type(typed).definition()) == line


def test_the_language_s_own_names_have_no_definition(editor):
    for name in ("round", "roll d6"):
        assert editor.type(f"{TOP}after land:\n    let n = {name}‸").definition() is None


@pytest.mark.parametrize(
    "path", [shipped()["official"], shipped()["official-pitch"], ROOT / "examples/whist.rules"]
)
def test_every_name_in_a_game_has_a_meaning(path):
    editor = Editor(path.parent).type(path.read_text(encoding="utf-8"), path.name)
    index = editor.requests.documents.analysis(editor.uri).index
    nodes = list(tree.walk(*index.layer.file.declarations))
    owners = {node.owner.span for node in nodes if isinstance(node, tree.Field) and node.owner}
    names = [n for n in nodes if isinstance(n, tree.Name) and n.span.text == n.text]
    unknown = [n for n in names if n.span not in index.meanings and n.span not in owners]
    assert [name.text for name in unknown if name.text.isidentifier()] == []


def test_references_reach_files_that_are_not_open(editor, saved):
    editor.type(with_cursor(GAME, "goal"), "game.rules")
    places = [(each.uri.rpartition("/")[2], each.range.start.line) for each in editor.references()]
    assert places == [("game.rules", n) for n in (3, 4, 14, 16)] + [
        ("ours.rules", n) for n in (3, 3, 4)
    ]
    assert len(editor.references(with_declaration=False)) == len(places) - 1


@pytest.mark.parametrize("name", ["amount", "points", "again", "bonus"])
def test_rename(editor, saved, tmp_path, name):
    changes = editor.type(with_cursor(GAME, name, "player has"), "game.rules").rename("né")
    for file, text in (("game.rules", GAME), ("ours.rules", VARIANT)):
        wanted = text.replace(name, "né").replace("} né.", "} points.")
        assert edited(text, changes.pop((tmp_path / file).as_uri(), [])) == wanted
        assert (tmp_path / file).read_text() == text
    assert changes == {}


def test_rename_reaches_into_the_editor_s_folders(editor, saved, tmp_path):
    (tmp_path / "more").mkdir()
    (tmp_path / "more/far.rules").write_text(VARIANT.replace("game.rules", "../game.rules"))
    editor.requests.folders = [tmp_path]
    changes = editor.type(with_cursor(VARIANT, "gain"), "ours.rules").rename("earn")
    assert sorted(uri.rpartition("/")[2] for uri in changes) == [
        "far.rules",
        "game.rules",
        "ours.rules",
    ]


@pytest.mark.parametrize(
    ("typed", "new", "reason"),
    [
        (f"{TOP}after la‸nd:\n    stop", "arrive", "come with the program"),
        (f"{TOP}ends when rou‸nd > 3", "lap", "the language gives"),
        (with_cursor(GAME, "bot"), "robot", "the language gives"),
        (with_cursor(GAME, "players"), "people", "no name here"),
        (with_cursor(GAME, "goal"), "when", "the language's own words"),
        (with_cursor(GAME, "goal"), "the aim", "cannot be a name"),
        (with_cursor(GAME, "goal"), "gain", "`gain` is given twice"),
        (with_cursor(GAME, "goal") + "ends when round > 9\n", "round", "mean something else"),
        (with_cursor(GAME, "goal") + "ends when (goal\n", "aim", "mistake at mine.rules:18 first"),
    ],
    ids=lambda text: text[-20:],
)
def test_rename_refuses_with_a_reason(editor, typed, new, reason):
    with pytest.raises(Mistake, match=reason):
        editor.type(typed).rename(new)


def test_outline(editor):
    editor.type(GAME.replace("phase", 'section "Play"\nphase') + "after gain when\n    stop\n")

    def names(symbols):
        for each in symbols:
            assert each.range.start <= each.selection_range.start
            assert each.selection_range.end <= each.range.end
        return [[s.name, *names(s.children)] if s.children else s.name for s in symbols]

    assert names(editor.outline()) == [
        *("Small", "goal", "player.points", "gain"),
        ["Play", "play", "wins when player.points >= goal", ["bot", "again"], "after gain"],
    ]
    assert text_in(editor.text, editor.outline()[2].selection_range) == "points"
