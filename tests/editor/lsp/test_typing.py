"""Half-typed text breaks nothing. `tests/fuzzing/typing_rules.py` types every house rule."""

import random

import pytest
from editing import type_out

from moviesdsl.common.shipped import shipped

pytestmark = pytest.mark.slow
HOUSE_RULES = [name for name, path in shipped().items() if path.parent.name == "house"]
HOUSE_RULES.remove("dutch")  # it is long, and all wording
KEYSTROKES = 7


@pytest.mark.parametrize("name", random.Random(1).sample(HOUSE_RULES, 4))
def test_typing_a_house_rule(editor, name):
    text = shipped()[name].read_text(encoding="utf-8")
    start = random.Random(name).randrange(text.index("extends"), len(text) - KEYSTROKES)
    type_out(editor, text, range(start, start + KEYSTROKES))
    assert editor.type(text).diagnostics() == []


def test_typing_a_whole_game(editor):
    text = """\
game "Pig"
players 2
player has:
    pot = 0
phase play:
    if ask player go "Roll {player.pot}?":
        player.pot += max(roll d6, 2)
wins when any(p.pot > 9 for p in players)
"""
    assert type_out(editor, text, range(len(text))) > len(text) / 2
