"""How `expert` plays. `tests/benchmarks/experts.py` has the full figures."""

import pytest
from helpers import ROOT, play, rules_from, simulated

from moviesdsl.engine.loader import load

FIRE_SALE = """
variant "Fire sale"
ends when round > 9
strategy hawker:
    offer:
        let buyer = best(other for other in others(player) by other.cash)
        let price = min(gain(buyer, player, [], cards_of(player)) - $1, buyer.cash - cushion)
        if round == 9 and price > can_raise(player) - player.cash:
            result = deal(other: buyer, cards_given: cards_of(player), cash_asked: price)
"""
# Red owns A1 and Green owns B1 and B2, and Red opens with one offer.
ONE_OFFER = """
variant "One offer"
after setup:
    current = first(seats)
    transfer_card(A1, current)
    for space in [B1, B2]: transfer_card(space, left_of(current))
ends when current.seat == 2
strategy opener:
    offer: deal(other: left_of(player), cards_asked: [B1], cash_given: $10,000)
    accept: yes
"""


def share(rules, players, games, seat=0):
    outcomes = simulated(rules, players, range(games))
    assert all(game.ending for game in outcomes)
    return sum(1 / len(game.winners) for game in outcomes if seat in game.winners) / games


@pytest.mark.parametrize(
    ("name", "settings", "players", "least"),
    [
        ("official", {}, "expert,bot,bot,bot", 0.65),
        ("official", {"card_price": "400k"}, "expert,bot", 0.9),
        ("official-pitch", {}, "expert,bot,bot,bot", 0.4),
    ],
)
def test_it_beats_bot(name, settings, players, least):
    assert share(rules_from(on=name, **settings), players, 150) > least


def test_it_sees_a_fire_sale_coming():
    rules = rules_from(FIRE_SALE, on="official")
    assert share(rules, "hawker,bot,bot,bot", 200) > 0.45
    assert share(rules, "hawker,expert,expert,expert", 200) < 0.3


def test_it_answers_a_poor_offer_with_its_own_price():
    _, said = play(rules_from(ONE_OFFER, on="official"), "opener,expert")
    offer, refusal, counter, acceptance = said[2:6]
    assert offer.startswith("Red offers Green $10,000 for B1")
    assert (refusal, acceptance) == ("Green refuses.", "Red accepts.")
    assert counter.startswith("Green offers Red B1") and "for A1" in counter
    assert int(counter.rpartition("$")[2].strip(".").replace(",", "")) > 200_000


@pytest.mark.parametrize("name", ["official", "official-pitch"])
def test_a_variant_with_its_own_expert_keeps_it(name):
    line = "want_card: yes" if name == "official" else "change: yes"
    rules = rules_from(f'variant "Mine"\nstrategy expert:\n    {line}', on=name)
    assert play(rules, "expert,bot", max_turns=20) == play(rules, "bot,bot", max_turns=20)


@pytest.mark.parametrize("name", ["money-rivals", "pitch-rivals"])
def test_the_rivals_of_the_benchmark_still_check(name):
    assert load(f"{ROOT}/tests/rulesets/experts/{name}.rules").warnings == []
