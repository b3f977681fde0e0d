"""Tiny games whose best play is known."""

import re
from functools import cache
from textwrap import dedent, indent

import pytest
from helpers import rules_from, simulated

from moviesdsl.players.learning.learner import learn
from moviesdsl.players.learning.lesson import strategy_text
from moviesdsl.players.seats import read_seats

pytestmark = pytest.mark.slow
BASE = """
game "Tiny"
players 2
player has:
    cash = roll d6 * $1
phase play:
    take_turn(current)
ends when round > 1
scoring:
    cash: player.cash
rule take_turn(player):
"""


def text_of(turn, declared):
    return BASE + indent(dedent(turn).strip(), "    ") + "\n" + dedent(declared)


@cache
def lesson_of(turn, declared, games=2500, jobs=1):
    text = text_of(turn, declared)
    rules = rules_from(text)
    lesson = learn(rules, read_seats("2", rules.ruleset), 1, games, jobs, lambda _: None)
    rules_from(text, strategy_text(lesson.lines))
    return lesson


def said(lesson):
    return [(" ".join(line.text.split()), line.sentence) for line in lesson.lines]


SHAPES = {
    "one of some texts": (
        r"""
        let said = ask player größe one of ["a", "b \"c_d\"", "é"] "Which?"
        if said == "b \"c_d\"": player.cash += 3
        """,
        "",
        (r'größe: "b \"c_d\""', "Where you can, pick 'b 'c_d''."),
    ),
    "one of a secret hand": (
        'player.cash += (ask player lay one of player.hand "Which?").worth',
        """
        deck cards of card:
            | title  | worth | copies |
            | "Ace"  | 1     | 4      |
            | "Jack" | 3     | 4      |
            | "King" | 6     | 4      |
        player has:
            secret hand = [draw cards for n in 1 to 3]
        """,
        (
            "lay: best(card for card in options by card.worth)",
            "Always pick the card whose worth is highest.",
        ),
    ),
    "several": (
        "player.cash += sum(ask player keep([roll d20 + 0 for n in 1 to 4]))",
        """
        question keep(player, dice):
            prompt "Which two?"
            answer several of dice
            require count(answer) == 2 else "Two."
        """,
        (
            "keep: take(2, sorted(option for option in options by -option))",
            "Always pick the highest 2.",
        ),
    ),
    "a number between limits that the line cannot name, asked of another": (
        """
        let least = roll d20 + 0
        let rival = left_of(player)
        left_of(player).cash -= ask rival pay money from least to least + 9 "Pay?"
        """,
        "",
        ("pay: lowest", "Always answer the least that is allowed."),
    ),
    "a number for each": (
        "player.cash += (ask player split)[actors]",
        """
        choice area: props, actors, music
        question split(player):
            prompt "Split 6."
            answer number from 0 to 6 for each area
            require sum(answer) == 6 else "Six."
        """,
        (
            "split: {props: 0, actors: 6, music: 0}",
            "Always give 0 to props, 6 to actors and 0 to music.",
        ),
    ),
    "a long form": (
        """
        let gift = ask player gift
        if gift != none: gift.friend.cash += gift.amount / 50
        """,
        """
        optional form gift(player):
            prompt "A gift from the bank?"
            giver = player
            friend: one of players
            note: text
            amount: money from $0 to $300
        """,
        (
            'gift: gift(friend: player, note: "something", amount: $300)',
            "Where you can, answer: for friend, yourself; for note, any words; for amount, $300.",
        ),
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_of_answer_is_learned(shape):
    turn, declared, line = SHAPES[shape]
    assert said(lesson_of(turn, declared)) == [line]


def test_two_blanks_of_a_short_form_can_count_only_together():
    turn = """
        let order = ask player order
        if order.food == floss and not order.large: player.cash += 3
        """
    declared = """
        choice snack: popcorn, floss
        form order(player):
            prompt "Order?"
            food: one of snack
            large: yes or no
        """
    lines = lesson_of(turn, declared).lines
    rules = rules_from(
        text_of(turn, declared), "after setup: current.cash = $0", strategy_text(lines)
    )
    games = simulated(rules, "learned,bot", range(9), engine="python")
    assert {game.scores[0] for game in games} == {3}


GRID = """
grid lots: 1 by 3
space has:
    owner: player = random(players)
"""
CHOICES = {
    "always and never": (
        """
        if ask player grant "A grant?": player.cash += $2
        if ask player fine "A fine?": player.cash -= $2
        """,
        "",
        ["grant: yes", "fine: no"],
    ),
    "by cash": (
        'if ask player file "File?": player.cash += $3 if player.cash < $4 else -$3',
        "",
        ["file: yes when player.cash < $4", "file: no"],
    ),
    "by the board": (
        "land(player, random(lots))",
        GRID
        + """rule land(player, space):
    if ask player build "Build?": player.cash += $3 if space.owner == player else -$3""",
        ["build: yes when space.owner == player", "build: no"],
    ),
    "a bid": (
        """
        let prize = roll d6 * $4
        let bids = ask all players bid(prize)
        let winner = random(ties(bids))
        winner.cash += prize - bids[left_of(winner)]
        """,
        """
        secret question bid(player, prize):
            prompt "Your bid for {prize}? The winner pays the other bid."
            answer money from $0 to $40
        """,
        ["bid: prize"],
    ),
}


@pytest.mark.parametrize("choice", CHOICES)
def test_a_new_choice_gets_plain_lines(choice):
    turn, declared, lines = CHOICES[choice]
    assert [line.text for line in lesson_of(turn, declared, 8000).lines] == lines


def test_the_lesson_is_the_same_for_any_jobs():
    turn, declared, _ = CHOICES["by cash"]
    assert lesson_of(turn, declared, 8000).lines
    assert lesson_of(turn, declared, 8000) == lesson_of(turn, declared, 8000, jobs=2)


def test_a_secret_is_not_used_though_it_would_win():
    turn = """
        coin = roll d6
        let shown = roll d6 + 0
        let call = ask player call(coin, shown)
        if call == (coin > 3): player.cash += 30
        if call == (shown > 3): player.cash += 9
        """
    declared = """
        table has:
            secret coin = 0
        values:
            peek = coin * 2
        question call(player, truth, hint):
            prompt "High?"
        """
    texts = " ".join(line.text for line in lesson_of(turn, declared, 20_000).lines)
    assert set(re.findall("coin|peek|truth|hint", texts)) == {"hint"}


def test_questions_of_one_name_share_their_lines():
    declared = """
        rule early(player, luck, gain):
            if ask player take "Take it?": player.cash += gain
            player.cash += ask player odd number from 0 to 3 "How many?"
        rule late(player, gain):
            if ask player take "And this?": player.cash += gain
            if ask player odd "One more?": player.cash += 1
        """
    turn = "early(player, roll d6, random([-3, 3]))\nlate(player, random([-3, 3]))"
    lines = lesson_of(turn, declared, 8000).lines
    assert [line.text for line in lines] == ["take: yes when gain >= 3", "take: no"]


@pytest.mark.parametrize(("prompt", "is_cautious"), [("High?", True), ("{pips}?", False)])
def test_a_line_says_when_it_goes_by_what_no_one_was_shown(prompt, is_cautious):
    turn = """
        let pips = roll d4
        if (ask player high(pips)) == (pips > 2): player.cash += 9
        """
    declared = f"""
        question high(player, pips: number):
            prompt "{prompt}"
        """
    first = lesson_of(turn, declared, 4000).lines[0]
    assert "pips" in first.text
    assert ("does not show `pips`" in first.sentence) == is_cautious


def test_a_habit_is_measured_well_enough_to_be_true():
    turn = """
        let pips = roll d4
        if (ask player echo number from 1 to 4 "{pips}?") == pips: player.cash += 9
        if (ask player high "{pips}?") == (pips > 2): player.cash += 9
        if (ask player top "{pips}?") == (pips > 0): player.cash += 9
        """
    assert lesson_of(turn, "", 10_000).habits == [
        "`echo`: they now answer otherwise than `bot` would 7 times in 10.",
        "`high`: they now answer otherwise than `bot` would 5 times in 10.",
        "`top`: they now always say yes, where `bot` did 5 times in 10.",
    ]
