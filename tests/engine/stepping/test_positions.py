"""A game can be stopped anywhere, copied and carried on, on either engine."""

from fractions import Fraction
from functools import partial

import pytest
from helpers import rules_from, shared_rules
from stepping import after, assert_stepped_as_played, every_position, is_still_native, start

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.engine.core.stepping import CHANCE, OVER, WHIM
from moviesdsl.engine.machine.positions import IllegalAction

HEADING = """\
game "Test"
players 2
player has:
    points = 0
scoring:
    points: player.points
question pick(player):
    prompt "Which?"
    answer one of [1, 2, 3]
"""


@pytest.fixture(params=[True, False], ids=["native", "python"])
def begin(request):
    def begun(text, max_turns=10_000):
        rules = shared_rules(text) if "\n" not in text else rules_from(HEADING + text)
        position = start(rules, is_native=request.param, max_turns=max_turns)
        assert is_still_native(position) == request.param
        return position

    return begun


def picking(position, *numbers):
    for number in numbers:
        position = after(position, position.actions[number - 1])
    return position


def test_tic_tac_toe_has_the_known_number_of_positions(begin):
    """Of its 5,478, the 222 with one space left are no stop, since there is nothing to choose."""
    positions = every_position(begin("tic-tac-toe")).values()
    assert len(positions) == 5_478 - 222
    assert sum(each.mover == OVER for each in positions) == 958


def test_an_action_means_the_same_space_in_every_position(begin):
    first = begin("tic-tac-toe")
    a, b, c = first.actions[:3]
    assert after(first, b).actions == [each for each in first.actions if each != b]
    assert after(first, a, b, c).key() == after(first, c, b, a).key()


def test_the_turn_is_in_the_key_only_if_a_rule_reads_it(begin):
    text = 'phase main:\n    player.points = ask player pick\n    say "Turn {turn}."\n'
    assert len(every_position(begin(f"{text}ends when current.points == 9\n"))) == 1 + 3 + 2 * 9
    timed = begin(f"{text}ends when turn > 9\n")
    assert picking(timed, 1, 1).key() != picking(timed, 1, 1, 1, 1).key()


@pytest.mark.parametrize(
    ("later", "matters"),
    [
        ("player.points = first", True),
        ("if first == 1: player.points = 5", True),
        ("if first == 1: stop", True),
        ("for n in 1 to first: player.points += 1", True),
        ("player.points = doubled(first)", True),
        ("player.points = last(sorted([first, 0]))", True),
        ("player.points = sum(roll d6 for n in 1 to first)", True),
        ("player.points = seven(first)", False),
        ('say "{first}"', False),
        ('if any(n == first for n in [1, 2]): say "Low."', False),
        ("noted = first", False),
        ("first = 1\n    player.points = first", False),
    ],
)
def test_a_local_is_in_the_key_only_if_it_can_affect_the_game(begin, later, matters):
    position = begin(f"""\
table has:
    noted = 0
values:
    doubled(n: number) = 2 * n
    seven(n: number) = 7
phase main once:
    let first = ask player pick
    player.points += ask player pick
    {later}
    player.points += 1
""")
    assert (picking(position, 1).key() != picking(position, 2).key()) == matters


def test_what_only_a_strategy_reads_is_not_in_the_key(begin):
    position = begin("""\
table has:
    habit = 1
phase main while turn < 3:
    habit = ask player pick
strategy bot:
    pick: habit
""")
    assert picking(position, 1).key() == picking(position, 2).key()


def test_two_names_for_one_record_are_not_a_pair_that_is_alike(begin):
    position = begin("""\
record purse:
    coins = 0
phase main once:
    let mine = purse()
    let yours = mine if (ask player pick) == 1 else purse()
    mine.coins = ask player pick
    player.points = yours.coins
""")
    shared, apart, also_apart = (picking(position, number) for number in (1, 2, 3))
    assert shared.key() != apart.key() == also_apart.key()
    assert [picking(each, 3).scores[0] for each in (shared, apart)] == [3, 0]


@pytest.mark.parametrize(
    "options",
    ['["bid 2310", "bid 47981"]', '[""] or "no"', '["é", "e"]', "[salt, sugar]", "[d4, d6]"],
    ids=["one hash", "empty or none", "accents", "one label", "dice"],
)
def test_things_that_are_easily_confused_have_different_keys(begin, options):
    position = begin(f"""\
choice powder: salt "White", sugar "White"
phase main once:
    let one = ask player first_one one of {options} "?"
    player.points = ask player pick
    let other = ask player second_one one of {options} "?"
    player.points = 1 if one == other else 0
""")
    assert picking(position, 1).key() != picking(position, 2).key()


@pytest.mark.slow
def test_both_engines_give_the_same_keys():
    rules = shared_rules("official-pitch")
    pair = [start(rules, is_native=each) for each in (True, False)]
    for _ in range(60):
        assert pair[0].key() == pair[1].key()
        pair = [after(each, each.actions[-1]) for each in pair]


def test_a_clone_shares_no_list_that_is_being_filled(begin):
    position = begin("""\
phase main once:
    let picks = [ask player pick for n in 1 to 3]
    player.points = 100 * picks[1] + 10 * picks[2] + picks[3]
""")
    ends = [each.scores[0] for each in every_position(position).values() if each.mover == OVER]
    assert sorted(ends) == [
        100 * a + 10 * b + c for a in (1, 2, 3) for b in (1, 2, 3) for c in (1, 2, 3)
    ]


def test_a_rule_that_calls_itself_can_stop_at_every_depth(begin):
    position = begin("""\
rule digits(player, left) gives number:
    if left == 0:
        result = 0
    else:
        let own = ask player pick
        result = own + 10 * digits(player, left - 1)
phase main once:
    player.points = digits(player, 3)
""")
    assert picking(position, 1, 2, 3).scores == [321, 0]
    assert len(every_position(position)) == 1 + 3 + 9 + 27


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ("die odd: 1, 1, 2, 3, 3, 3\nphase main once: player.points = roll odd\n", [2, 1, 3]),
        ("phase main once: player.points = random([5, 6, 5])\n", [2, 1]),
        (
            "deck pack of card:\n    | worth | copies |\n    | 1 | 3 |\n    | 2 | 1 |\n"
            "phase main once: player.points = (draw pack).worth\n",
            [3, 1],
        ),
    ],
)
def test_outcomes_that_are_alike_are_one(begin, text, weights):
    position = begin(text)
    assert (position.mover, position.weights) == (CHANCE, weights)
    assert len({after(position, each).scores[0] for each in position.actions}) == len(weights)


def chance_of(holds, position):
    if position.mover == OVER:
        return Fraction(holds(position))
    ways = zip(position.actions, position.weights, strict=True)
    total = sum(weight * chance_of(holds, after(position, each)) for each, weight in ways)
    return total / sum(position.weights)


def test_the_weights_give_exact_odds(begin):
    assert chance_of(
        lambda end: end.scores[0] == 10, begin("phase main once: player.points = roll 3 d6\n")
    ) == Fraction(27, 216)
    shuffle = begin("""\
deck pack of card in order:
    | worth |
    | 1 |
    | 2 |
    | 3 |
    | 4 |
phase main once:
    shuffle pack
    for n in 1 to 4:
        if (draw pack).worth == n:
            player.points += 1
""")
    assert chance_of(lambda end: end.scores[0] == 0, shuffle) == Fraction(9, 24)  # derangements


def test_a_house_seat_answers_by_its_strategy_with_luck_from_chance(begin):
    position = begin("""\
house seat bank "The Bank" plays bot
phase main once: bank.points = ask bank pick
strategy bot:
    pick: random([1, 3])
""")
    assert position.mover == WHIM
    assert {after(position, each).scores[2] for each in position.actions} == {1, 3}


def test_an_illegal_action_is_refused_and_changes_nothing(begin):
    position = begin("phase main while turn < 3: player.points = (ask player pick) + roll d6\n")
    thrown = picking(position, 1)
    for each, wrong in [
        (position, partial(position.apply, 99)),
        (position, partial(position.apply, -1)),
        (position, partial(position.throw, 0)),
        (thrown, partial(thrown.apply, 6)),
        (thrown, partial(thrown.answer_as, 0, 0)),
        (end := picking(thrown, 1, 1, 1), partial(end.apply, 0)),
        (end, partial(end.throw, 0)),
    ]:
        before = each.key(), each.mover, each.actions
        with pytest.raises(IllegalAction):
            wrong()
        assert (each.key(), each.mover, each.actions) == before


def test_a_rule_that_fails_says_so_and_leaves_the_position_as_it_was(begin):
    position = picking(
        begin("phase main while turn < 3:\n    player.points += 6 / (3 - (ask player pick))\n"), 1
    )
    key = position.key()
    with pytest.raises(Mistake, match=r"(?s)test.rules:11.*divides by zero"):
        position.apply(position.actions[2])
    assert position.key() == key
    assert picking(position, 2).scores == [3, 6]


def test_a_game_that_outgrows_the_native_engine_goes_on_in_python(begin):
    position = picking(
        begin("""\
phase main while turn < 3:
    let big = 9000000000000 * (ask player pick)
    player.points = big * big / big if turn == 2 else big
"""),
        1,
    )
    end = picking(position, 2)
    assert end.scores == [9 * 10**12, 18 * 10**12] and not is_still_native(end)


def test_the_turn_limit_ends_it_with_no_places(begin):
    end = picking(begin("phase main: player.points += ask player pick\n", max_turns=3), 1, 2, 3)
    assert (end.mover, end.turns, end.places, end.scores) == (OVER, 3, [], [4, 2])


@pytest.mark.parametrize(
    "turn",
    [
        "while yes:\n        player.points = ask player pick",
        "for n in 1 to 9:\n        player.points = roll d6 + sum(k for k in 1 to 90000)",
        "deeper(player)\nrule deeper(player):\n    player.points = roll d6\n    deeper(player)",
    ],
    ids=["questions", "steps", "depth"],
)
def test_a_turn_s_limits_outlast_its_stops(turn):
    assert assert_stepped_as_played(rules_from(f"{HEADING}phase main once:\n    {turn}\n")) is None
