"""Decks made from lists, piles that keep their order, and moving cards."""

from collections import Counter
from random import Random

import pytest
from both_engines import compare_engines
from helpers import Listener, new_game, rules_from, state
from snippets import cases, check, said

from moviesdsl.engine.answers.views import view
from moviesdsl.play.session.secrets import secrets_of

SHARED = """
deck chest of card in order:
    | title | copies |
    | "A"   | 1      |
    | "B"   | 2      |
    | "C"   | 1      |
table has:
    discards: list of card = []
player has:
    hand: list of card = []
    held: card = none
"""


@cases("""
== it starts as written, and is drawn from the top
    let card = draw chest
    say "{card}; {chest}; {chest.top} {first(chest)}"  #> A; B, B and C; B B
== on and under
    put draw chest under chest
    put draw chest on discards
    put draw chest under discards
    put draw chest on discards
    say "{chest}; {discards}; {chest.cards}"  #> A; C, B and B; A, B, B and C
    put discards on chest
    say "{chest}; {discards}; {chest.top}"  #> C, B, B and A; nothing; C
== a card is taken from where it lies
    current.held = draw chest
    put "C" on current.hand
    put current.held under chest
    put first(current.hand) on discards
    say "{chest}; {current.hand}; {current.held}; {discards}"  #> B, B and A; nothing; none; C
== of two copies, the one that was meant
    let second = left_of(current)
    put "B" on current.hand
    put "B" on second.hand
    let card = first(second.hand)
    put card on discards
    say "{current.hand} {second.hand}"  #> B nothing
    current.hand -= card
    put card on discards
    say "{discards}; {chest}"  #> B and B; A and C
== one that is there already
    put "A" under chest  #!! is in `chest` already
== an empty pile
    for n in 1 to 5:
        current.hand += draw chest  #!! nothing left in `chest`
== no card
    put first(discards) on chest  #!! puts none in a pile
== only cards, and only in piles
    let mine = current.hand
    put draw chest on mine  #! only a copy
    put 3 on chest  #! needs a card
    shuffle players into chest  #! needs a pile of cards
    chest.top = none  #! put card on chest
    reveal chest  #! `chest.top`
== two decks of one kind, and one that starts empty
    put draw chance on used
    put draw chest on used
    say "{used} {used.top == "A"} {"D" in used}"  #> A and D yes yes
    shuffle used into chance
    say "{count(used)} {count(chance)} {chance.cards}"  #> 0 2 D
deck chance of card:
    | title |
    | "D"   |
deck used of card in order
== a deck with no order has no top
    say "{plain.top}"  #! `in order`
deck plain of card
== a shuffle that would copy cards
    current.hand += draw chest
    shuffle chest  #? still in `player.hand`
== but not once they are back, or before they are dealt
    current.hand += draw chest
    for p in players: p.hand = []
    shuffle chest
    say "{count(chest)}"  #> 4
rule setup:
    shuffle chest
    put draw chest on current.hand
== rows from lists
    say "{pack}"  #> red 2, red 3, Deep blue 2, Deep blue 3 and red 0
    say "{tiles}; {coins}"  #> 0 0, 0 1 and 1 1; heads and heads
choice suits: red, blue "Deep blue"
settings:
    top = 2
deck pack of playing_card for suit in suits, rank in 2 to top
deck tiles of tile for low in 0 to 1, high in low to 1 in order
deck coins of coin for side in ["heads"], copies in [2]
-- variant
settings:
    top = 3
extend deck pack:
    | suit | rank |
    | red  | 0    |
== lists that cannot make a deck
    stop
settings:
    size = 3
modifiers:
    size += 1  #! a modifier is too late
deck one for a in 1 to 1000, b in 1 to 1000  #! more cards than the limit
deck two for a in 1 to round  #! known before the game starts
deck three for a in 2 to 1  #! nothing to print
deck four for a in 1 to size
== a variant's own table still makes its own kind
    stop
-- variant
deck mine of card:  #? makes a second `card`
    | points |
    | 1      |
after setup:
    say "{first(mine).points}"  #> 1
""")
def test_case(case):
    check(case, SHARED)


def test_a_shuffle_is_even_and_then_the_order_holds():
    turn = """    for each in 1 to 600:
        shuffle three
        let order = three
        let drawn = [draw three for n in 1 to 3]
        say "{order} {order == drawn}"
"""
    orders = Counter(said(turn, "deck three for n in 1 to 3 in order"))
    assert len(orders) == 6 and all(order.endswith("yes") for order in orders)
    assert all(65 < times < 135 for times in orders.values())


PEEKING = f"""game "G"
players 2
{SHARED.replace("    hand:", "    secret hand:")}
record note:
    number = 1
table has:
    secret kept = note()
phase a once:
"""


@pytest.mark.parametrize(
    ("turn", "known"),
    [
        ("reveal other.hand to player until changed", ["Player2's hand: A"]),
        ("reveal other.hand to player until changed\nother.hand += draw chest", []),
        ("reveal other.hand until changed\nput other.hand on discards\nput 'C' on other.hand", []),
        ("reveal other.hand to player\nreveal other.hand until changed\nput 'C' on other.hand",
         ["Player2's hand: C and A"]),
        ("reveal kept to player until changed\nlet same = kept\nsame.number = 2", []),
        ("reveal chest.top to player", ["top of chest: B"]),
        ("reveal first(chest) to player\nput other.hand under chest", ["top of chest: B"]),
        ("reveal chest[1] to player\nput draw chest on discards", []),
        ("reveal chest.top to other", []),
    ],
)  # fmt: skip
def test_a_peek_shows_no_later_card(turn, known):
    lines = ["let other = left_of(player)", "other.hand += draw chest", *turn.split("\n")]
    rules = rules_from(PEEKING + "".join(f"    {line}\n" for line in lines).replace("'", '"'))
    game = new_game(rules)
    game.play()
    first = game.table.seats[0]
    assert secrets_of(game.table, first) == known
    assert view(game.table, first)["table"]["chest"].keys() == {"hidden", "count"}


PLACES = ["chest", "chance", "used", "discards", "current.hand", "left_of(current).hand"]


def any_move(random):
    source, pile = random.sample(PLACES, 2)
    side, number = random.choice(["on", "under"]), random.randint(1, 3)
    return random.choice(
        [
            f"if count({source}) > 0: put draw {source} {side} {pile}",
            f"if count({source}) > 0: put random({source}) {side} {pile}",
            f"if count({source}) > 0: put first({source}) {side} {pile}",
            f"put take({number}, {source}) {side} {pile}",
            f"put {source} {side} {pile}",
            f"shuffle {source} into {random.choice([source, pile])}",
            f"if count({source}) > 0 and current.held == none: current.held = draw {source}",
            f"if current.held != none: put current.held {side} {pile}",
        ]
    )


@pytest.mark.parametrize("seed", range(4))
def test_every_card_is_in_exactly_one_place(seed):
    random = Random(seed)
    moves = [f"    if roll d6 > 2:\n        {any_move(random)}\n" for _ in range(25)]
    decks = 'deck used of card in order\ndeck chance of card:\n | title | copies |\n | "D" | 3 |\n'
    rules = rules_from(
        f'game "G"\nplayers 3\n{SHARED}{decks}phase a while turn <= 40:\n{"".join(moves)}'
    )

    class Counting(Listener):
        def turn_begins(self, game):
            table = game.table
            cards = [card for name in PLACES[:4] for card in state(table, name)]
            cards += [c for p in table.seats for c in [*state(p, "hand"), state(p, "held")] if c]
            assert sorted(state(card, "title") for card in cards) == [*"ABBCDDD"]
            assert [state(table, "top of chest")] == (state(table, "chest")[:1] or [None])

    assert new_game(rules, seed=seed, host=Counting).play().turns == 40
    assert compare_engines(rules, "3", [seed]) == ["native"]
