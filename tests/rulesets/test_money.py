"""The rules of Movies & Money that a scenario cannot reach."""

import pytest
from helpers import Listener, new_game, play, rules_from, state

from moviesdsl.common.kinds import FACE
from moviesdsl.engine.answers.parse_answer import read_outcome
from moviesdsl.players.seats import WrongSeats

PUSHY_BOTS = """
    variant "Pushy bots"

    strategy pushy:
        offer: deal(other: left_of(player), cash_given: $1)
        accept: {accepts}
"""


class Loaded(Listener):
    """Throws the faces that it is given, and notes which dice were thrown."""

    def __init__(self, minds):
        super().__init__(minds)
        self.faces, self.thrown = [], []

    def chance(self, chance):
        if chance.kind != FACE or not self.faces:
            return chance.fated
        self.thrown.append(chance.name)
        return read_outcome(chance, self.faces.pop(0))


@pytest.fixture(scope="module")
def official():
    return rules_from(on="official")


@pytest.mark.parametrize(
    ("throws", "opener"),
    [
        ("2 4 3", "Green"),
        ("5 5 star", "Yellow"),
        ("4 1 4  2 3", "Yellow"),
        ("star star star  3 3 1  5 2", "Red"),
    ],
    ids=["highest", "star beats five", "only the tied throw again", "tied twice"],
)
def test_the_highest_opening_throw_starts(official, throws, opener):
    game = new_game(official, "3", host=Loaded)
    game.host.faces = [*throws.split(), "spare"]
    game.set_up()
    assert game.table.current.name == opener
    assert game.host.thrown == ["number_die"] * len(throws.split())


@pytest.mark.parametrize("count", [2, 3, 4])
def test_the_seats_are_red_green_yellow_and_blue(official, count):
    names = [player.name for player in new_game(official, str(count)).table.seats]
    assert names == ["Red", "Green", "Yellow", "Blue"][:count]


@pytest.mark.parametrize("count", [1, 5])
def test_it_is_for_two_to_four_players(official, count):
    with pytest.raises(WrongSeats, match="2 to 4 players"):
        new_game(official, str(count))


def test_the_cards_are_shuffled(official):
    def layout(seed):
        game = new_game(official, "2", seed)
        game.set_up()
        return [state(state(space, "card"), "title") for space in game.table.board]

    assert layout(1) != layout(2)
    assert sorted(layout(1)) == sorted(layout(2))


def test_cash_is_public(official):
    slots = new_game(official).table.current.slots
    assert [slot.is_secret for slot in slots if slot.name == "cash"] == [False]


@pytest.mark.parametrize("accepts", ["yes", "no"])
@pytest.mark.parametrize("limit", [1, 3])
def test_a_bot_gets_a_fixed_number_of_offers_in_each_pause(accepts, limit):
    # With nothing for sale there are no debts, so each turn has exactly one pause.
    rules = rules_from(
        PUSHY_BOTS.format(accepts=accepts), on="official", bot_offers=limit, may_buy_card="no"
    )
    _, said = play(rules, "pushy,pushy", max_turns=2)
    for name in ("Red", "Green"):
        assert sum(line.startswith(f"{name} offers") for line in said) == 2 * limit


def test_the_winner_is_crowned_and_the_others_rank_by_how_long_they_lasted():
    result, said = play(rules_from(on="official", starting_cash=100_000, negotiation="no"), "4")
    fallen = [line.split()[0] for line in said if line.endswith("is bankrupt!")]
    assert [result.places[name] for name in fallen] == [4, 3, 2]
    [winner] = result.winners
    assert winner not in fallen
    assert f"{winner} is the King of Hollywood!" in said
