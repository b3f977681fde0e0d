"""`search` and `hint` know what their seat was shown, by whatever way it came, and nothing else."""

from textwrap import dedent, indent

import pytest
from helpers import rules_from

from moviesdsl.engine.answers.format_answer import spell
from moviesdsl.engine.answers.views import about
from moviesdsl.engine.machine.game import Game, Host, Stopped
from moviesdsl.engine.machine.privacy import shows_secrets
from moviesdsl.players import best, search

pytestmark = pytest.mark.slow
HEADING = """\
game "Name it"
players 3
deck pack of card for rank in 1 to 6
deck stack of card in order
record box:
    n = 0
table has:
    shown = 0
player has:
    secret hand: list of card = []
    secret code = 0
rule give(player, card):
    put card on player.hand
rule deal:
    result = draw pack
rule throw:
    result = roll d6
secret question pick(player):
    prompt "Which?"
    answer one of 1 to 6
secret question howl(player):
    prompt "Howl?"
question guess(player):
    prompt "Name it."
    answer one of 1 to 6
phase naming once:
    let ann = seats[1]
    let bo = seats[2]
    let n = 0
"""
ENDING = "    if (ask ann guess) == n: ann wins\n    bo wins\n"
IN_HAND = "\nn = first(bo.hand).rank"
KEPT = {
    "a local": "let card = draw pack\nput card on bo.hand" + IN_HAND,
    "a parameter": "give(bo, draw pack)" + IN_HAND,
    "a result": "put deal() on bo.hand" + IN_HAND,
    "a list": "let cards = [draw pack]\nfor card in cards: bo.hand += card" + IN_HAND,
    "a pile": "shuffle pack into stack\nlet card = draw stack\ngive(bo, card)" + IN_HAND,
    "only a local": "let card = draw pack\nn = card.rank",
    "a die": "n = roll d6\nbo.code = n",
    "a die in no secret": "n = roll d6",
    "a total": "bo.code = roll 1 d6\nn = bo.code",
    "a record": "let it = box(roll d6)\nbo.code = it.n\nn = it.n",
    "a pick": "n = random(1 to 6)\nbo.code = n",
    "a shuffle": "n = first(shuffled(1 to 6))",
    "a rule that also throws in the open": "n = throw()\nbo.code = n",
    "told to another": 'n = roll d6\nsay "It is {n}." to bo',
    "a secret answer": "n = ask bo pick",
    "a secret question": "bo.code = roll d6\nn = bo.code\nif n > 3 and ask bo howl: n += 0",
    "whether a die was thrown": "bo.code = roll d6\nn = bo.code\nif n > 3: seats[3].code = roll d6",
}
SHOWN = {
    "said": 'n = roll d6\nsay "It is {n}."',
    "told": 'n = throw()\nbo.code = n\nsay "Bo has {n}." to ann',
    "a card that is said": 'let card = deal()\nsay "Bo takes {card}."\ngive(bo, card)' + IN_HAND,
    "her own card": "give(ann, deal())\nn = first(ann.hand).rank",
    "her own die": "ann.code = roll d6\nn = ann.code",
    "on the table": "n = roll d6\nshown = n * 10",
    "part of a card": "let card = draw pack\nn = card.rank\nshown = n * 10",
    "in another's question": 'n = roll d6\nif ask bo keep "Keep the {n}?": shown = 1',
    "a secret answer that is told": 'n = ask bo pick\nsay "Bo picked {n}."',
    "a sealed round that is over": "let bids = ask all [bo] guess\nn = bids[bo]",
}


class World(Host):
    """Every outcome and every answer of Bo's is the one at this place. It stops at Ann."""

    looks_back = True

    def __init__(self, place):
        self.place = place

    def chance(self, chance):
        return self.place % len(chance.options)

    def answer(self, asked):
        if asked.player.seat > 1:
            return asked.options[self.place % len(asked.options)]
        self.asked = asked
        raise Stopped


def asked_in_each_world(turn, heading=HEADING):
    program = rules_from(heading + indent(dedent(turn), "    ") + "\n" + ENDING).program()
    for place in range(6):
        Game(program, ["Ann", "Bo", "Cy"], 1, world := World(place)).run()
        yield world.asked


def hints(turn):
    return [int(spell(asked, best.hint(asked))) for asked in asked_in_each_world(turn)]


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    monkeypatch.setattr(search, "BUDGET", 100)


@pytest.mark.parametrize("way", KEPT)
def test_what_was_not_shown_changes_no_hint(way):
    assert len(set(hints(KEPT[way]))) == 1


@pytest.mark.parametrize("way", SHOWN)
def test_what_was_shown_is_known(way):
    assert hints(SHOWN[way]) == [1, 2, 3, 4, 5, 6]


def test_a_player_who_was_picked_and_named_is_known():
    turn = 'let it = random(players)\nn = it.seat\nbo.code = n\nsay "It is {it}."'
    assert hints(turn) == [1, 2, 3] * 2


def test_what_was_partly_shown_is_known_so_far_and_no_further():
    found = hints('n = roll d6\nsay "{"High" if n > 3 else "Low"}."')
    assert len(set(found[:3])) == len(set(found[3:])) == 1 and found[0] <= 3 < found[3]


def test_a_sum_of_two_secrets_does_not_give_away_its_parts():
    turn = (
        'n = roll d6\nbo.code = n\nlet m = 7 - (roll d6)\nseats[3].code = m\nsay "{n + m} in all."'
    )
    assert len(set(hints(turn))) == 1


def test_that_another_seat_had_no_choice_changes_no_hint():
    turn = """\
        bo.code = roll d6
        n = bo.code
        shown = ask bo step one of 1 to (1 if n > 3 else 2) "How far?"
    """

    class Low(World):
        def answer(self, asked):
            return 1 if asked.player.seat > 1 else super().answer(asked)

    program = rules_from(HEADING + indent(dedent(turn), "    ") + ENDING).program()
    found = set()
    for place in range(6):
        Game(program, ["Ann", "Bo", "Cy"], 1, world := Low(place)).run()
        found.add(best.hint(world.asked))
    assert len(found) == 1


@pytest.mark.parametrize(
    ("turn", "is_hers"),
    [
        ("put card on bo.hand", False),
        ("give(bo, card)", False),
        ("put card on ann.hand", True),
        ('say "{card}"\nput card on bo.hand', True),
    ],
)
def test_a_card_on_its_way_to_a_secret_is_kept_from_a_program(turn, is_hers):
    heading = HEADING.replace("phase", 'question buy(player, card):\n    prompt "Buy?"\nphase')
    turn = f"let card = draw pack\n{turn}\nif ask ann buy(card): shown = 1"
    asked = next(asked_in_each_world(turn, heading))
    assert about(asked) == {"card": {"rank": 1} if is_hers else {"hidden": True}}


def test_a_prompt_that_names_such_a_card_is_private():
    turn = 'let card = draw pack\nif ask ann keep "Keep {card}?": give(ann, card)'
    assert shows_secrets(next(asked_in_each_world(turn)))
