"""Rules that have no sentence are read aloud in good English, whatever their names."""

import pytest
from helpers import rules_from

from moviesdsl.common.kinds import Kind
from moviesdsl.reports.rulebook.book import rulebook


def read_aloud(text):
    rules = rules_from(f'game "Aloud"\nplayers 2\nphase main once: stop\n{text}')
    return rulebook(rules).chapters[-1].items[-1].text


@pytest.mark.parametrize(
    ("state", "holds", "fails"),
    [
        ("alive", "is alive", "is not alive"),
        ("jailed", "is jailed", "is not jailed"),
        ("in_jail", "is in jail", "is not in jail"),
        ("is_king", "is king", "is not king"),
        ("can_fly", "can fly", "cannot fly"),
        ("has_moved", "has moved", "has not moved"),
        ("umbrella", 'is marked "umbrella"', 'is not marked "umbrella"'),
        ("wings", 'is marked "wings"', 'is not marked "wings"'),
        ("speed", 'is marked "speed"', 'is not marked "speed"'),
    ],
)
def test_yes_or_no_state(state, holds, fails):
    text = f"player has:\n    {state} = no\nwins when player.{state} and not current.{state}\n"
    assert (
        read_aloud(text) == f"A player wins when the player {holds} and the current player {fails}."
    )


def test_the_rules_own_words_show_a_noun_and_its_article():
    text = "player has:\n    umbrella = no\n    hungry = no\nafter setup:\n"
    text += '    say "A hungry player buys an umbrella."\n'
    text += "wins when player.umbrella and not current.umbrella and player.hungry\n"
    assert read_aloud(text) == (
        "A player wins when the player has an umbrella and the current player has no umbrella "
        'and the player is marked "hungry".'
    )


@pytest.mark.parametrize("board", ["grid field: 2 by 2", "track field: 1 to 4"])
def test_a_board_by_any_name(board):
    text = f"{board}\nspace has:\n    full = 0\nends when all(s.full > 0 for s in field)\n"
    assert (
        read_aloud(text) == "The game ends when for every space, that space's full is more than 0."
    )


@pytest.mark.parametrize(
    ("name", "is_many"),
    [("coins", True), ("cards_in_hand", True), ("bonus", False), ("price_of_eggs", False)],
)
def test_a_verb_agrees_with_its_state(name, is_many):
    text = f"player has:\n    {name} = 0\nafter pass_turn when player.{name} < 3:\n"
    words, verbs = name.replace("_", " "), ("are", "go") if is_many else ("is", "goes")
    assert read_aloud(f"{text}    player.{name} += 1\n").endswith(
        f"{words} {verbs[0]} less than 3: the player's {words} {verbs[1]} up by 1."
    )


def test_a_list_called_board_is_no_grid():
    text = "table has:\n    board = [1]\nends when any(n > 1 for n in board)\n"
    assert "for some one of the board" in read_aloud(text)


def test_labels_single_dice_and_maps():
    text = 'choice box: run_5 "Long run"\ntable has:\n    sums = {run_5: 0}\n'
    text += "after setup:\n    sums = {run_5: roll 1 d6}\n"
    assert read_aloud(text) == "After set-up: the sums become a roll of the d6 for Long run."


@pytest.mark.parametrize(
    ("name", "one", "several"),
    [
        ("unit", "a unit", "units"),
        ("hour", "an hour", "hours"),
        ("army", "an army", "armies"),
        ("box", "a box", "boxes"),
    ],
)
def test_a_kind_in_words(name, one, several):
    assert (str(Kind("record", name=name)), Kind("record", name=name).several) == (one, several)
