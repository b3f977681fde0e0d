"""Which parameters of a question its seat is sure to have been shown."""

from textwrap import dedent, indent

import pytest
from helpers import rules_from

from moviesdsl.players.learning.unshown import unshown

GAME = """
game "Guess"
players 2
deck pack of card for rank in 1 to 4:
    shown as "{rank}"
record note:
    size = 0
table has:
    pot = 0
question guess(player, x: number):
    prompt "Guess?"
    answer number from 1 to 4
rule pass_on(player, n: number):
    pot = ask player guess(n)
rule throw:
    result = roll d4
ends when round > 1
phase play:
    let foe = left_of(player)
"""
ASK = "pot = ask player guess(x)"


def shows_x(turn, prompt="Guess?"):
    rules = rules_from(GAME.replace("Guess?", prompt) + indent(dedent(turn), "    ") + "\n")
    return not unshown(rules.ruleset, rules.ruleset.questions[0])


@pytest.mark.parametrize(
    "turn",
    [
        f"let x = roll d4\n{ASK}",
        f"let x = random([1, 2]) + 1\n{ASK}",
        f"let x = (draw pack).rank\n{ASK}",
        f"let x = throw()\n{ASK}",
        "pass_on(player, roll d4)",
        f"let x = 1\nif roll d4 > 2: x = 2\n{ASK}",
        "if roll d4 > 2: pass_on(player, 1)\nelse: pass_on(player, 2)",
        f"let kept = note(size: 0)\nkept.size = roll d4\nlet x = kept.size\n{ASK}",
        f'let x = roll d4\n{ASK}\nsay "It was {{x}}."',
        f'let x = roll d4\nsay "It is {{x}}." to foe\n{ASK}',
        f'let x = roll d4\nsay "High: {{x > 2}}."\n{ASK}',
        f'let x = roll d4\nif pot > 1: say "It is {{x}}."\n{ASK}',
        f'let x = roll d4\nsay "It is {{x}}."\nfor n in 1 to 2:\n    {ASK}\n    x = roll d4',
    ],
)
def test_what_may_not_have_been_shown(turn):
    assert not shows_x(turn)


@pytest.mark.parametrize(
    "turn",
    [
        f"let x = pot + round\n{ASK}",
        f'let x = roll d4\nsay "It is {{x}}."\n{ASK}',
        'let x = roll d4\nsay "It is {x}." to player\npass_on(player, x)',
        f'let y = roll d4\nsay "It is {{y}}."\nlet x = y + 1\n{ASK}',
        f"for x in 1 to 3: {ASK}",
    ],
)
def test_what_was_shown(turn):
    assert shows_x(turn)


@pytest.mark.parametrize(
    ("prompt", "is_shown"), [("{x}?", True), ('{plural(x, "pip")}?', True), ("{x > 2}?", False)]
)
def test_a_prompt_shows_only_what_it_prints(prompt, is_shown):
    assert shows_x(f"let x = roll d4\n{ASK}", prompt) == is_shown
