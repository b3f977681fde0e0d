"""What a seat's search makes of a pile: all of what it has seen, and none of the rest."""

from collections import Counter

import pytest
from helpers import Listener, new_game, rules_from, state

from moviesdsl.engine.core.stepping import GAIN_UNIT
from moviesdsl.engine.machine.asking import PASS
from moviesdsl.engine.machine.game import Stopped
from moviesdsl.players import best, search

GUESSING = """
game "Guess"
players 2
deck pack of card for rank in 1 to 5 in order
deck burnt of card in order
player has:
    points = 0
    secret hand: list of card = []
rule setup:
    shuffle pack
phase guessing while turn <= 1:
    let other = left_of(player)
    {before}
    let guess = ask player guess {shape} "Which?"
    if guess == ({target}).rank: player.points += 3
    if guess == none: player.points += {way_out}
    other.points += 1
scoring:
    points: player.points
"""
ORDERS = [[1, 2, 3, 4, 5], [4, 5, 2, 1, 3]]


@pytest.fixture
def searched(monkeypatch, trials):
    """The answer, and how each candidate did."""
    monkeypatch.setattr(search, "BUDGET", 200)

    def run(rules, order, mind=search.search_answer):
        class Once(Listener):
            def __init__(self, minds):
                super().__init__(minds)
                self.looks_back = True

            def answer(self, asked):
                self.found = mind(asked)
                raise Stopped

        game = new_game(rules, "2", host=Once)
        game.set_up()
        pack, cards = game.table.slots, {state(c, "rank"): c for c in state(game.table, "pack")}
        for slot in (slot for slot in pack if slot.name.endswith("pack")):
            setattr(
                game.table,
                slot.attribute,
                cards[order[0]] if slot.is_top else [*map(cards.get, order)],
            )
        game.play()
        return game.host.found, trials[-1]

    return run


def is_steady(trial):
    """Whether it gained the same on every sample."""
    return trial.squares == trial.samples * (trial.gains // trial.samples // GAIN_UNIT) ** 2


def guessing(before, target="pack.top", shape='one of 1 to 5 or "fold"', way_out=0):
    return rules_from(GUESSING.format(before=before, target=target, shape=shape, way_out=way_out))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("before", "target"),
    [
        ("reveal pack.top to other", "pack.top"),
        ("put draw pack on other.hand", "first(other.hand)"),
        ("put draw pack on burnt", "burnt.top"),
        ("put draw pack under pack", "last(pack)"),
    ],
)
def test_an_unseen_order_changes_no_search_and_no_hint(searched, before, target):
    rules = guessing(before, target)
    for mind in (search.search_answer, best.hint):
        one, other = (searched(rules, order, mind) for order in ORDERS)
        assert one[1][1].squares, "no two guesses ever did differently"
        assert one == other


@pytest.mark.parametrize(
    ("before", "target"),
    [
        ("reveal pack.top to player", "pack.top"),
        ("put draw pack on player.hand", "first(player.hand)"),
    ],
)
def test_a_card_that_the_seat_has_seen_is_used(searched, before, target):
    rules = guessing(before, target)
    for mind in (search.search_answer, best.hint):
        assert [searched(rules, order, mind)[0] for order in ORDERS] == [1, 4]


@pytest.mark.parametrize("shape", ["one of 1 to 5", "number from 1 to 500"])
def test_the_way_out_is_tried(searched, shape):
    rules = guessing("", shape=f'{shape} or "fold"', way_out=2)
    assert searched(rules, ORDERS[0])[0] is PASS


COPIES = GUESSING.replace("1 to 5 in order", "1 to 5, copies in [2] in order").replace(
    "    points = 0\n", "    points = 0\n    secret held: card = none\n"
)
MINE, THEIRS = "put draw pack on player.hand", "put draw pack on other.hand"


def with_copies(*before, target):
    shape = 'one of 1 to 5 or "fold"'
    return rules_from(
        COPIES.format(before="\n    ".join(before), target=target, shape=shape, way_out=0)
    )


def starting_with(*ranks):
    return [*ranks, *(Counter([1, 2, 3, 4, 5] * 2) - Counter(ranks)).elements()]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("before", "target", "tops"),
    [
        ([MINE, THEIRS], "first(other.hand)", [(1, 1), (1, 2)]),
        ([THEIRS, MINE], "first(other.hand)", [(1, 1), (2, 1)]),
        ([MINE, "other.hand = [draw pack, draw pack]"], "first(other.hand)", [(1, 1), (1, 2)]),
        (["player.held = draw pack", "other.held = draw pack"], "other.held", [(1, 1), (1, 2)]),
        ([MINE, "reveal pack.top to other"], "pack.top", [(1, 1), (1, 2)]),
    ],
)
def test_holding_a_copy_of_a_hidden_card_tells_nothing(searched, before, target, tops):
    rules = with_copies(*before, target=target)
    one, other = (searched(rules, starting_with(*top)) for top in tops)
    assert any(len(set(won)) > 1 for won in one[1]), "no guess was both won and lost"
    assert one == other


@pytest.mark.parametrize(
    ("before", "target", "top"),
    [
        ([THEIRS, MINE], "first(player.hand)", (4, 4)),
        (["player.hand = [draw pack, draw pack]"], "first(player.hand)", (4, 4)),
        (["player.held = draw pack"] * 2, "player.held", (4, 4)),
        ([THEIRS, "reveal other.hand to player"], "first(other.hand)", (4,)),
        (
            [THEIRS, "put draw pack on burnt", "put other.hand on player.hand"],
            "first(player.hand)",
            (4,),
        ),
        ([THEIRS, "reveal pack.top to player"], "pack.top", (4, 4)),
    ],
)
def test_a_copy_that_the_seat_has_seen_is_used(searched, before, target, top):
    answer, rewards = searched(with_copies(*before, target=target), starting_with(*top))
    assert answer == 4
    assert all(map(is_steady, rewards)), "it was not sure"
