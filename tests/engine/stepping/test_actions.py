"""Actions reach every legal answer and no other, for each shape of question."""

from itertools import permutations, product

import pytest
from helpers import rules_from
from stepping import after, every_position, start

from moviesdsl.engine.core.stepping import DONE, OVER, PASS, WHIM


@pytest.fixture(params=[True, False], ids=["native", "python"])
def asked(request):
    def asking(lines, points="it", sort="question"):
        """The game, at a question whose answer is `it`. The first seat scores `points`."""
        sort = sort if "answer" in lines else sort.replace("question", "form")
        body = "".join(f"    {line}\n" for line in ['prompt "Well?"', *lines.split("; ")])
        rules = rules_from(f"""\
game "Test"
players 3
choice suit: clubs, hearts, spades
table has:
    hand = [4, 1, 4, 2]
    most = 70
player has:
    points = 0
scoring:
    points: player.points
costs:
    refund = -3
values:
    width = 7
    tens = [1, 10, 100, 1000]
    digits(all: list of number) = sum(all[n] * tens[n] for n in 1 to count(all))
{sort} pick(player):
{body}phase main once:
    let it = ask player pick
    player.points = {points}
""")
        position = start(rules, is_native=request.param)
        position.action_count = len(rules.programs.module.stepping().action_names)
        return position

    return asking


def reached(first):
    """The scores at which it can end, and whether anything was left out on the way."""
    positions = every_position(first).values()
    for each in positions:
        assert len(set(each.actions)) == len(each.actions) and (each.actions or each.mover == OVER)
        assert each.mover <= OVER or max(each.actions) < first.action_count
    ends = [each for each in positions if each.mover == OVER]
    return {each.scores[0] for each in ends}, any(each.is_rough for each in positions)


def digits(numbers):
    return sum(number * 10**place for place, number in enumerate(numbers))


def lists_from(hand, holds=lambda _: True):
    every = (each for size in range(len(hand) + 1) for each in permutations(hand, size))
    return {digits(each) for each in every if holds(each)}


HAND = [4, 1, 4, 2]
SPREAD = "digits([it[p] for p in players])"
FORM = "who: one of others(player); amount: number from 0 to 2 * who.seat"


@pytest.mark.parametrize(
    ("lines", "points", "expected"),
    [
        ("answer yes or no", "1 if it else 2", {1, 2}),
        ("answer one of hand", "it", {1, 2, 4}),
        ("answer one of [n * most for n in hand]", "it", {70, 140, 280}),
        ('answer one of 1 to 9; require answer mod 3 == 0 else "No."', "it", {3, 6, 9}),
        ("answer one of players", "it.seat", {1, 2, 3}),
        ("answer one of [hearts, spades]", "1 if it == hearts else 2", {1, 2}),
        ('answer one of ["a", "b{most}"]', '1 if it == "a" else 2', {1, 2}),
        ("answer one of [hand, [7]]", "digits(it)", {2414, 7}),
        ("answer number from 10 to 30 in steps of 5", "it", {10, 15, 20, 25, 30}),
        ('answer number from 1 to 20; require answer > 17 else "No."', "it", {18, 19, 20}),
        ("answer number from 0 to 4 + refund", "it", {0, 1, 2, 3, 4}),
        ("answer one of [refund, 4]", "it", {0, 4}),
        ("answer several of hand", "digits(it)", lists_from(HAND)),
        (
            'answer several of hand; require digits(answer) in [0, 1, 412] else "No."',
            "digits(it)",
            {0, 1, 412},
        ),
        (
            "cards: several of hand; top: one of take(1, cards); "
            'require count(cards) == 1 or (top == 2 and count(cards) == 2) else "No."',
            "digits(it.cards)",
            {1, 2, 4, 12, 42},
        ),
        (
            'answer several of hand; require sum(answer) == 6 else "No."',
            "digits(it)",
            lists_from(HAND, lambda each: sum(each) == 6),
        ),
        (
            "answer number from 0 to 3 for each players; "
            'require sum(answer[p] for p in players) == 3 else "No."',
            SPREAD,
            {digits(each) for each in product(range(4), repeat=3) if sum(each) == 3},
        ),
        (
            f'{FORM}; require amount > 4 else "No."',
            "10 * it.who.seat + it.amount",
            {35, 36},
        ),
        (
            "cards: several of hand; best: one of cards",
            "10 * digits(it.cards) + it.best",
            {10 * n + int(d) for n in lists_from(HAND) - {0} for d in str(n)},
        ),
    ],
)
def test_every_legal_answer_is_reached_and_no_other(asked, lines, points, expected):
    assert reached(asked(lines, points)) == (expected, False)


@pytest.mark.parametrize(
    ("lines", "size"),
    [
        ("answer yes or no", 2),
        ("answer one of [n for n in 1 to width if n != most]", 7),
        ("answer one of [2 * n for n in 1 to width - 1]", 11),
        ("answer number from 0 to width", 8),
        ("answer one of players", 4),
    ],
)
def test_there_are_few_actions_where_the_rules_state_the_bounds(asked, lines, size):
    assert asked(lines, "0").action_count <= size + len([PASS, DONE])


def test_a_number_keeps_its_action_whatever_else_is_on_offer(asked):
    every, some = (
        asked(f"answer one of [n for n in 1 to 7 if n {test}]") for test in ("> 0", "> 4")
    )
    assert some.actions == every.actions[4:]


def test_a_wide_range_goes_in_levels_that_include_its_ends(asked):
    amounts, is_rough = reached(asked("answer number from 100 to 1000000 in steps of 100"))
    assert is_rough and len(amounts) == 32 and {100, 1_000_000} < amounts
    assert all(amount % 100 == 0 for amount in amounts)


def test_a_long_hand_is_gone_through_whole_if_order_cannot_matter(asked):
    position = asked('answer several of 1 to 12; require count(answer) == 3 else "No."', "sum(it)")
    for left in (12, 11, 10):
        assert len(position.actions) == left
        position = after(position, position.actions[-1])
    assert (position.scores[0], position.is_rough) == (33, False)


def test_options_with_no_bound_are_cut_short_and_it_says_so(asked):
    amounts, is_rough = reached(asked("answer one of [100 + n for n in 1 to most]"))
    assert is_rough and amounts == set(range(101, 165))


def test_an_answer_that_falls_between_levels_is_left_to_the_bot(asked):
    position = asked('answer number from 0 to 99; require answer in [1, 2] else "No."')
    assert position.actions == [DONE] and after(position, DONE).mover == WHIM
    assert reached(position) == ({1, 2}, True)


def test_free_text_is_left_to_the_bot_and_the_rest_of_its_form_is_not(asked):
    lines = 'size: one of [1, 2]; words: text like ["a", "b"]'
    points = '10 * it.size + position(it.words, ["a", "b"])'
    assert reached(asked(lines, points)) == ({11, 12, 21, 22}, True)


@pytest.mark.parametrize(
    ("lines", "points", "expected"),
    [
        ("answer yes or no", "1 if it else 9", {1, 9}),
        ("answer one of others(player)", "9 if it == none else it.seat", {2, 3, 9}),
        (FORM, "9 if it == none else it.amount", {*range(7), 9}),
        ("answer one of players; bots pass when most > 1", "9 if it == none else 0", {9}),
    ],
)
def test_an_optional_question_can_be_passed(asked, lines, points, expected):
    position = asked(lines, points, "optional question")
    assert after(position, PASS).scores[0] == 9
    assert reached(position) == (expected, "bots pass" in lines)
    assert len(position.actions) <= 3  # so `no` is not offered beside a pass
