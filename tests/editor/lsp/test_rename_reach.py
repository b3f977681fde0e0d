"""A rename takes wordings along, and is refused where it would break one or a scenario."""

import pytest
from editing import edited

from moviesdsl.common.diagnostics import Mistake

GAME = """\
game "Mine"
players 2
choice ore: raw_gold, tin
die pick_axe: 1, lucky_strike
house seat old_miner
player has:
    gold = 1
phase deep_dig while turn <= 2:
    let swing = roll pick_axe
    if ask player go_down "Down?": player.gold += swing
scoring:
    gold_won: player.gold
    tin: 0
"""


def rename(editor, tmp_path, name, new):
    (tmp_path / "game.rules").write_text(GAME)
    return editor.type(GAME.replace(name, f"‸{name}", 1), "game.rules").rename(new)


def variant(tmp_path, lines):
    text = f'variant "Nl"\nextends "game.rules"\nwording:\n    {lines}\n'
    (tmp_path / "nl.rules").write_text(text)
    return text


@pytest.mark.parametrize(
    ("name", "shown", "renamed"),
    [
        ("gold_won", "gold won", "new name"),
        ("raw_gold", "raw gold", "new name"),
        ("pick_axe", "pick axe", "new name"),
        ("lucky_strike", "lucky strike", "new name"),
        ("deep_dig", "deep dig", "new name"),
        ("go_down", "go down", "new name"),
        ("old_miner", "Old Miner", "New Name"),
    ],
)
def test_a_wording_follows(editor, tmp_path, name, shown, renamed):
    text = variant(tmp_path, f'"{shown}" = "iets"')
    changes = rename(editor, tmp_path, name, "new_name")
    assert edited(text, changes[(tmp_path / "nl.rules").as_uri()]) == text.replace(shown, renamed)


@pytest.mark.parametrize(
    ("line", "name", "new"),
    [('"tin" = "blik"', "tin", "lead"), ('"help" = "hulp"', "gold_won", "help")],
)
def test_a_wording_that_is_shared_would_be_lost_or_gained(editor, tmp_path, line, name, new):
    variant(tmp_path, line)
    with pytest.raises(Mistake, match=r"wording at nl.rules:4 is for something else too"):
        rename(editor, tmp_path, name, new)


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("gold =", "expect: current.gold == 1"),
        ("pick_axe", "dice: {pick_axe: 1}"),
        ("go_down", "answers: {Ann: {go_down: yes}}"),
        ("deep_dig", "phase: deep_dig"),
    ],
)
def test_a_scenario_that_has_the_name(editor, tmp_path, name, line):
    variant(tmp_path, '"help" = "hulp"')
    (tmp_path / "dig.yaml").write_text(f"rules: nl.rules\n{line}\n")
    with pytest.raises(Mistake, match=r"dig.yaml:2 has it too"):
        rename(editor, tmp_path, name, "other")


def test_other_scenarios_and_locals_do_not_stand_in_the_way(editor, tmp_path):
    (tmp_path / "else.yaml").write_text("rules: official\nexpect: gold_won\n")
    (tmp_path / "notes.yaml").write_text("gold_won: 1\n")
    (tmp_path / "dig.yaml").write_text("rules: game.rules\ngiven: let swing = 1  # gold_won\n")
    for name in ("gold_won", "swing"):
        assert list(rename(editor, tmp_path, name, "other")) == [(tmp_path / "game.rules").as_uri()]
