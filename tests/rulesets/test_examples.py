"""The example games agree with an exact calculation, or with a model written apart from them."""

from itertools import pairwise
from random import Random
from statistics import fmean, stdev

import pytest
from helpers import ROOT, simulated, without_prose

from moviesdsl.engine.loader import load

GAMES = 4000


def example(name):
    return load(str(ROOT / "examples" / f"{name}.rules"))


def assert_alike(ours, theirs):
    """`theirs` is a sample too, or an exact mean."""
    is_exact = isinstance(theirs, float)
    spread = stdev(ours) ** 2 / len(ours) + (0 if is_exact else stdev(theirs) ** 2 / len(theirs))
    assert abs(fmean(ours) - (theirs if is_exact else fmean(theirs))) < 3.5 * spread**0.5


@pytest.mark.parametrize("name", ["ladders", "last-card", "whist"])
def test_it_is_short(name):
    assert len(without_prose(ROOT / "examples" / f"{name}.rules")) <= 45


def test_ladders_agrees_with_its_markov_chain():
    jumps = {3: 16, 5: 7, 15: 25, 18: 20, 21: 32, 12: 2, 14: 11, 17: 4, 31: 19, 35: 22}
    chances, racing = {1: 1.0}, [1.0]  # the chance of not having finished after each throw
    while racing[-1] > 1e-12:
        before, chances = chances, {}
        for at, chance in before.items():
            for face in range(1, 7):
                end = jumps.get(at + face, at + face) if at + face <= 36 else at
                chances[end] = chances.get(end, 0) + chance / 6
        chances.pop(36, None)
        racing.append(sum(chances.values()))
    pairs = list(pairwise(racing))
    games = simulated(example("ladders"), "2", range(10 * GAMES))
    first_wins = sum((then - now) * then for then, now in pairs)
    assert_alike([game.winners == (0,) for game in games], first_wins)
    assert_alike([game.turns for game in games], sum(a * a + a * b for a, b in pairs))


def last_card(random, players=3):
    pack = [(suit, rank) for suit in range(4) for rank in range(1, 10)]
    random.shuffle(pack)
    hands = [[pack.pop() for _ in range(5)] for _ in range(players)]
    top, under, seat, way, turns = pack.pop(), [], 0, 1, 0
    while True:
        hand, turns = hands[seat], turns + 1
        if legal := [card for card in hand if card[0] == top[0] or card[1] == top[1]]:
            under.append(top)
            hand.remove(top := max(legal, key=lambda card: card[1]))
            if not hand:
                return seat, turns
            way *= -1 if top[1] == 9 else 1
        else:
            if not pack:
                pack, under = random.sample(under, len(under)), []
            hand += [pack.pop()] if pack else []
        seat = (seat + way) % players


def test_last_card_agrees_with_a_model():
    random = Random(1)
    winners, turns = zip(*(last_card(random) for _ in range(GAMES)), strict=True)
    games = simulated(example("last-card"), "3", range(GAMES))
    assert_alike([game.turns for game in games], turns)
    for seat in range(3):
        assert_alike([game.winners == (seat,) for game in games], [it == seat for it in winners])


def whist(random):
    pack = [(suit, rank) for suit in range(4) for rank in range(1, 8)]
    random.shuffle(pack)
    hands, tricks, leader = [pack[seat::4] for seat in range(4)], [0] * 4, 0
    for _ in range(7):
        first = max(hands[leader], key=lambda card: card[1])
        hands[leader].remove(first)

        def strength(card, led=first[0]):
            return card[1] + (20 if card[0] == 0 else 10 * (card[0] == led))

        best, winner = first, leader
        for seat in ((leader + n) % 4 for n in (1, 2, 3)):
            legal = [card for card in hands[seat] if card[0] == first[0]] or hands[seat]
            better = [card for card in legal if strength(card) > strength(best)]
            card = min(better if better and winner != (seat + 2) % 4 else legal, key=strength)
            hands[seat].remove(card)
            best, winner = (card, seat) if card in better else (best, winner)
        tricks[leader := winner] += 1
    return tricks


def test_whist_agrees_with_a_model():
    random = Random(1)
    deals, games = (
        [whist(random) for _ in range(GAMES)],
        simulated(example("whist"), "4", range(GAMES)),
    )
    assert_alike([game.winners == (0, 2) for game in games], [t[0] + t[2] > 3 for t in deals])
    for seat in range(4):
        assert_alike([game.scores[seat] for game in games], [tricks[seat] for tricks in deals])
