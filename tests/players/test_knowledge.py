"""What a seat knows follows each card from turn to turn, and rests on nothing unseen."""

from collections import Counter
from random import Random
from textwrap import indent

import pytest
from helpers import ROOT, play, rules_from
from stepping import at_random, start

from moviesdsl.engine.core.stepping import FIRST_CARD, OVER
from moviesdsl.engine.loader import load
from moviesdsl.players.knowledge.beliefs import contents
from moviesdsl.players.knowledge.sampling import resample

HEADING = """\
game "Name it"
players 3
deck pack of card for rank in 1 to 8
deck stack of card in order
table has:
    market: list of card = []
    wanted = 0
player has:
    secret hand: list of card = []
    secret held: card = none
    secret code = 0
    secret cup: list of number = []
    points = 0
secret question shed(player):
    prompt "Which?"
    answer one of player.hand
question guess(player):
    prompt "Name it."
    answer one of 1 to 8
scoring:
    points: player.points
"""


def game_of(*turns, truth, now=""):
    """Each turn is lines with semicolons between. Then Ann is asked for the `truth`."""
    last = f"{now}; if (ask ann guess) == ({truth}): ann.points = 1"
    bodies = (
        "let ann = seats[1]; let bo = seats[2]; let cy = seats[3]; " + it for it in (*turns, last)
    )
    phases = (
        f"phase p{n} once:\n" + indent(it.replace("; ", "\n"), "    ")
        for n, it in enumerate(bodies)
    )
    return rules_from(HEADING + "\n".join(phases) + "\n")


def hits(rules, games=12):
    return sum(
        play(rules, "Ann=search:200,bot,bot", seed)[0].scores["Ann"] for seed in range(games)
    )


TAKEN = "put draw pack on market", "put market on bo.hand"
IN_HAND = "first(bo.hand).rank"
KNOWN = {
    "from the table": (TAKEN, IN_HAND),
    "many turns ago": ((*TAKEN, *["wanted += 1"] * 3, "put draw pack on cy.hand"), IN_HAND),
    "named": (['let card = draw pack; say "{card}"; bo.hand += card'], IN_HAND),
    "named to her alone": (['bo.hand += draw pack; say "{bo.hand}" to ann'], IN_HAND),
    "her own, passed on": (["ann.hand += draw pack", "put ann.hand on bo.hand"], IN_HAND),
    "passed on again": ((*TAKEN, "put bo.hand on cy.hand"), "first(cy.hand).rank"),
    "swapped by a local": (
        (*TAKEN, "cy.hand += draw pack; let it = bo.hand; bo.hand = cy.hand; cy.hand = it"),
        "first(cy.hand).rank",
    ),
    "beside unseen ones": ((*TAKEN, "bo.hand += draw pack; bo.hand += draw pack"), IN_HAND),
    "one of its own": (["put draw pack on market", "bo.held = draw market"], "bo.held.rank"),
    "shown, and hidden again": (["bo.hand += draw pack; reveal bo.hand", "hide bo.hand"], IN_HAND),
    "put under a pile": (
        ["put draw pack on market; shuffle pack into stack", "put market under stack"],
        "last(stack).rank",
    ),
    "the only one left": (
        ["bo.hand += draw pack", "market = [draw pack for n in 1 to 7]"],
        IN_HAND,
    ),
    "a number that was told": (['bo.code = roll d8; say "It is {bo.code}."'], "bo.code"),
    "turned up and then drawn": (
        ["shuffle pack into stack", "reveal stack.top; bo.hand += draw stack"],
        IN_HAND,
    ),
    "shown at a pause": (
        ['bo.code = roll d8; reveal bo.code; wait "Look."; hide bo.code'],
        "bo.code",
    ),
    "six dice that were read out": (
        ['let cup = [roll 1 d6 for n in 1 to 6]; say "{cup}"; bo.code = sum(cup) mod 8 + 1'],
        "bo.code",
    ),
    "hidden dice, read out later": (
        ["bo.cup = [roll 1 d6 for n in 1 to 6]", 'say "{bo.cup}"'],
        "sum(bo.cup) mod 8 + 1",
    ),
    "a number that clues settle": (
        ["bo.code = roll d8", *(f'say "{{bo.code mod {n}}}"' for n in (2, 5))],
        "bo.code",
    ),
}
UNKNOWN = {
    "dealt face down": (["bo.hand += draw pack"], IN_HAND),
    "burnt": (["for n in 1 to 7:;     let burnt = draw pack", "bo.hand += draw pack"], IN_HAND),
    "named to another": (['bo.hand += draw pack; say "{bo.hand}" to cy'], IN_HAND),
    "shuffled back": ((*TAKEN, "shuffle bo.hand into pack", "bo.hand += draw pack"), IN_HAND),
}


@pytest.mark.parametrize(
    "way",
    [it if it == "from the table" else pytest.param(it, marks=pytest.mark.slow) for it in KNOWN],
)
def test_what_was_seen_in_an_earlier_turn_is_still_known(way):
    turns, truth = KNOWN[way]
    assert hits(game_of(*turns, truth=truth), 6) == 6


@pytest.mark.slow
@pytest.mark.parametrize("way", UNKNOWN)
def test_what_was_never_seen_is_not(way):
    turns, truth = UNKNOWN[way]
    assert hits(game_of(*turns, truth=truth), 24) < 10  # by chance, 3


def at_the_guess(rules, seed):
    position, random = start(rules, is_followed=True), Random(seed)
    while position.mover != 1:
        position.apply(at_random(position, random))
    return position


def samples_of(rules, position, count=60):
    """How the secrets lie in each of Ann's samples."""
    module = rules.programs.module
    return [contents(resample(module, position, 1, seed), 1) for seed in range(count)]


@pytest.mark.parametrize(
    "change",
    [
        "let card = ask bo shed; put card on cy.hand",
        "cy.code = roll d6; if cy.code > 3:"
        ";     let it = bo.hand;     bo.hand = cy.hand;     cy.hand = it",
    ],
    ids=["a secret answer", "a secret roll"],
)
def test_a_seen_card_is_lost_sight_of_once_a_secret_may_have_moved_it(change):
    rules = game_of(
        "put draw pack on market",
        "bo.hand += draw pack; put market on bo.hand; cy.hand = [draw pack, draw pack]",
        change,
        truth=1,
    )
    by_history = {}
    for seed in range(40):
        position = at_the_guess(rules, seed)
        by_history.setdefault(position.history(1), {})[
            position.key(), str(contents(position, 1))
        ] = position
    one, other, *_ = max(by_history.values(), key=len).values()
    samples = samples_of(rules, one)
    assert samples == samples_of(rules, other)
    held = Counter(card for sample in samples for card in sample[1][1])
    assert max(held.values()) < len(samples) * 0.8


@pytest.mark.parametrize("shown", ["reveal bo.cup", 'say "{bo.cup}"'])
def test_seeing_one_secret_does_not_settle_another(shown):
    thrown = "bo.cup = [roll 1 d6 for n in 1 to 3]; cy.code = roll d8"
    rules = game_of(thrown, shown, truth=1)
    position = at_the_guess(rules, 0)
    samples = samples_of(rules, position)
    codes, cups = ({sample[spot] for sample in samples} for spot in (8, 10))
    assert (len(codes), cups) == (8, {contents(position, 1)[10]})


def test_known_cards_in_a_shuffled_hand_are_as_likely_in_any_place():
    taken = "market = [draw pack, draw pack]", "put market on bo.hand; bo.hand += draw pack"
    rules = game_of(*taken, "bo.hand = shuffled(bo.hand)", truth=1)
    position = at_the_guess(rules, 0)
    hands = [sample[1][1] for sample in samples_of(rules, position, 600)]
    (known, count), *_ = Counter(card for hand in hands for card in hand).most_common()
    assert count == 600
    assert all(170 < n < 230 for n in Counter(hand.index(known) for hand in hands).values())


def test_what_a_hand_has_shown_of_itself_this_turn_holds_in_every_sample():
    lines = "bo.hand = [draw pack, draw pack]; if not any(c.rank <= 4 for c in bo.hand): wanted = 1"
    rules = game_of(truth=1, now=lines)
    positions = (at_the_guess(rules, seed) for seed in range(40))
    high = next(it for it in positions if min(contents(it, 1)[1][1]) >= FIRST_CARD + 4)
    hands = {sample[1][1] for sample in samples_of(rules, high)}
    assert len(hands) > 3
    assert min(map(min, hands)) >= FIRST_CARD + 4


@pytest.mark.slow
def test_a_secret_number_is_found_from_higher_or_lower():
    rules = rules_from("""
        game "Higher or lower"
        players 2
        table has:
            secret number = random(1 to 100)
        phase guessing while turn <= 60:
            if player.seat == 1:
                let guess = ask player guess one of 1 to 100 "Which?"
                if guess == number: player wins
                say "{"Higher" if number > guess else "Lower"}."
            else if turn > 24: player wins
    """)
    winners = [play(rules, "Ann=search:3000,bot", seed)[0].winners for seed in range(8)]
    assert winners.count(["Ann"]) >= 7


@pytest.mark.slow
@pytest.mark.parametrize("is_native", [True, False], ids=["native", "python"])
@pytest.mark.parametrize(
    "name", ["kuhn-poker", "five-tricks", "whist", "last-card", "official", "official-pitch"]
)
def test_a_sample_has_the_seats_history_and_its_actions(name, is_native):
    rules = load(name if "official" in name else str(ROOT / f"examples/{name}.rules"))
    position, random = start(rules, is_native=is_native, is_followed=True), Random(3)
    asked, others = 0, 0
    while position.mover != OVER and asked < (40 if is_native else 6):
        if (seat := position.mover) > 0 and (asked := asked + 1) % 2:
            sample = resample(rules.programs.module, position, seat, asked)
            assert (sample.history(seat), sample.mover) == (position.history(seat), seat)
            assert sample.actions == position.actions
            others += contents(sample, seat) != contents(position, seat)
        position.apply(at_random(position, random))
    assert others or (name == "official-pitch" and not is_native)
