"""`play` and `simulate` agree, on failures too; and the rules are blamed only for their own."""

import pytest
from helpers import Listener, assert_simulated_as_played, mistake_in, new_game, rules_from

from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.engine.answers.parse_answer import read_typed
from moviesdsl.engine.machine.game import Host

HEADING = """\
game "Agree"
players 2
die spinner: 1, 1, 1, 2, 2, 5
record badge:
    wearer: player = none
    shown as "{wearer.name}'s badge"
player has:
    total = 0
table has:
    champion: player = none
scoring:
    total: player.total
phase play while round <= 4:
"""


@pytest.mark.parametrize(
    "answer",
    [
        'ask player pick one of spinner.faces "Which?"',
        'ask player pick one of [3, 3, 3, 8] "Which?"',
        'ask player pick one of [n mod 3 for n in 1 to 7] "Which?"',
        'sum(ask player pick several of [1, 1, 4, 4] "Which?")',
        "random(spinner.faces)",
    ],
)
def test_repeated_options_give_the_same_games(answer):
    rules = rules_from(f"{HEADING}    player.total += {answer}\n")
    for seed in range(6):
        assert_simulated_as_played(rules, "bot,random", seed)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('say "{champion.name} is ahead."', "`champion` is none"),
        ('say "{6 / player.total} each." to player', "zero"),
        ('say "{players[3]} is next."', "item 3"),
        ('say "Here is {badge()}."', "`wearer` is none"),
        ('say "Psst." to champion', "none"),
    ],
)
def test_a_fault_in_narration_stops_both(line, message):
    text = f"{HEADING}    {line}\n"
    assert message in mistake_in(text)
    assert_simulated_as_played(rules_from(text), "bot,bot")


@pytest.mark.parametrize(
    "bug", [AttributeError, KeyError, IndexError, ZeroDivisionError, TypeError]
)
@pytest.mark.parametrize("method", ["answer", "chance", "say", "turn_begins"])
def test_a_bug_of_ours_is_not_blamed_on_the_rules(method, bug):
    def broken(*_):
        raise bug("'NoneType' object has no attribute 'name'")

    turn = '    if ask player go "Go?": say "Go."\n    player.total += roll d6\n'
    game = new_game(rules_from(HEADING + turn), host=type("Broken", (Listener,), {method: broken}))
    with pytest.raises(bug):
        game.play()


@pytest.mark.parametrize(
    ("part", "subject"),
    [
        ("what", "The answer for `what`"),
        ("from_whom", "The answer for `from whom`"),
        ("loot", "The loot"),
    ],
)
def test_a_refusal_names_a_part_of_a_form_in_good_english(part, subject):
    form = f'form grab(player):\n    prompt "Grab?"\n    {part}: one of ["gem", "rope"]\n'

    class Typing(Host):
        def __init__(self, minds):
            pass

        def answer(self, asked):
            return read_typed(asked, "anvil")

    game = new_game(rules_from(f"{HEADING}    let grab = ask player grab\n{form}"), host=Typing)
    with pytest.raises(Illegal, match=f"^{subject} must be gem or rope"):
        game.play()
