"""A learned line is explained to its seat in plain English, whatever it goes by."""

from functools import cache

import pytest
from helpers import rules_from

from moviesdsl.players.learning import policy
from moviesdsl.players.learning.topics import Topic
from moviesdsl.players.learning.wording import written

RULES = """
game "Lots"
players 4
teams 2
grid lots: 2 by 2
space has:
    owner: player = none
    lit = no
        "Whether the lamp is lit."
player has:
    coins = 0
    jailed = no
values:
    worth_of(player) = player.coins * 2
question buy(player, space):
    prompt "Buy {space}?"
phase play:
    if ask player buy(random(lots)): player.coins += 1
ends when round > 2
scoring:
    coins: worth_of(player)
"""


@cache
def topic():
    found = Topic(rules_from(RULES), 0)
    found.find_features()
    return found


@pytest.mark.parametrize(
    ("text", "ends", "words"),
    [
        ("player.coins", (2, 4), "your coins are at least 2 but less than 5"),
        ("player.jailed", (0, 0), "you are not jailed"),
        ("worth_of(player)", (3, 3), "your worth is 3"),
        ("space.lit", (1, 1), "the lamp is lit"),
        ("space.owner == none", (1, 1), "the space's owner is no one"),
        (
            "count(each for each in lots if each.owner == player)",
            (1, 1),
            "the number of spaces whose owner is you is 1",
        ),
        (
            "sum(other.coins for other in seats if other.team == player.team)",
            (2, 2),
            "your team's coins are 2",
        ),
        (
            "player.coins - max(other.coins for other in (others(player) - partners(player)))",
            (1, policy.NO_LIMIT),
            "your coins are more than the top rival's coins",
        ),
    ],
)
def test_a_condition(text, ends, words):
    feature = [each.text for each in topic().features].index(text)
    (line,) = written(topic(), (policy.PolicyLine(policy.PASS, (policy.Test(feature, *ends),)),))
    assert line.sentence == f"When {words}, say no."
