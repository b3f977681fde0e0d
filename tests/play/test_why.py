"""Receipts, through `movies replay --why`."""

import json
from pathlib import Path

import pytest
from helpers import python_of, shared_rules

TOLLS = """\
game "Tolls"
players 2 to 2
seats "Ann", "Bo"
grid board: 2 by 2
player has:
    secret hand = 7
costs:
    rent(player, space) = $101
    fee(player) = $5
values:
    strength(player) = player.hand + 1
modifiers:
    "Peak hours": rent *= 1.5 when space == B2
    "Late": rent += $1,000 when turn > 2
    "Voucher": fee -= $8
phase play:
    say "{current} is quoted {rent(current, B2)}."
ends when turn >= 4
scoring:
    seat: player.seat
    strength: strength(player)
"""
SURCHARGE = """\
variant "Surcharge"
extends "tolls.rules"
modifiers:
    "Booking": rent += $10
"""


@pytest.fixture
def replay(cli):
    Path("tolls.rules").write_text(TOLLS)
    Path("surcharge.rules").write_text(SURCHARGE)
    cli("play surcharge.rules --players bot,bot --seed 1 --log game.json -q")
    return lambda *more, **options: cli("replay game.json", *more, **options)


@pytest.fixture
def why(replay):
    def lines(query, *more, until=1):
        return json.loads(replay("--json", "--until", until, "--why", query, *more).out)["why"]

    return lines


def test_the_formula_then_each_modifier_then_the_rounding(why):
    assert why("rent B2 Ann") == [
        "rent(Ann, B2) is $161",
        "  $101  $101  (tolls.rules:8)",
        '  $151.50  "Peak hours": rent *= 1.5 when space == B2  (tolls.rules:13)',
        '  $161.50  "Booking": rent += $10  (surcharge.rules:4)',
        "  $161  rounded down",
    ]


def test_a_modifier_that_did_not_apply_is_left_out(why):
    receipt = "\n".join(why("rent A1"))
    assert "is $111" in receipt
    assert "Peak hours" not in receipt
    assert "rounded" not in receipt


def test_it_is_worked_out_as_of_the_turn_given(why):
    assert why("rent A1 Ann", until=3)[0] == "rent(Ann, A1) is $1,111"


def test_a_cost_stops_at_zero(why):
    assert why("fee Bo")[-1] == "  $0  a cost never goes below zero"


def test_a_name_alone_explains_its_last_use(why):
    assert why("rent")[0] == "rent(Ann, B2) is $161"


def test_it_is_printed_after_the_table(replay):
    assert replay("--until", 1, "--why", "rent B2").out.endswith("  $161  rounded down\n")


def test_a_secret_is_explained_only_to_its_owner(why, replay):
    assert why("strength Ann", "--as", "Ann")[0] == "strength(Ann) is 8"
    done = replay("--until", 1, "--why", "strength Ann", "--as", "Bo", status=1)
    assert "something you have not seen" in done.err
    assert "strength" not in done.out


def test_a_score_leaves_out_secret_lines(why):
    assert why("score Ann", "--as", "Ann")[0] == "Ann's score is 9"
    lines = why("score Ann", "--as", "Bo")
    assert lines[0] == "Ann's score is 1, leaving out secrets"
    assert lines[-1] == "  strength(Ann) is still a secret"


def test_a_team_is_added_up_unless_a_part_is_secret(cli):
    Path("pairs.rules").write_text(TOLLS.replace("2 to 2", "4\nteams 2"))
    cli("play pairs.rules --players bot,bot,Cy=bot,Di=bot --seed 1 --log game.json -q")
    asking = "replay game.json -q --as Ann --until 1 --why"
    assert "As a team" not in cli(asking, "score Ann").out
    Path("pairs.rules").write_text(Path("pairs.rules").read_text().replace("secret ", ""))
    cli("play pairs.rules --players bot,bot,Cy=bot,Di=bot --seed 1 --log game.json -q")
    assert cli(asking, "score Ann").out.endswith("As a team, Ann and Cy have 20\n")


def test_an_amount_can_have_spaces_in_it(cli):
    kroner = 'money shown as "1 000 kr"\nvalues:\n    half(amount: money) = amount / 2\n'
    Path("kroner.rules").write_text(TOLLS + kroner)
    cli("play kroner.rules --players bot,bot --seed 1 --log game.json -q")
    assert "half(3 000 kr) is 1 500 kr" in cli("replay game.json -q --why", "half 3 000 kr").out


def test_a_face_down_card_is_not_given_away(cli):
    cli("play official --players bot,bot --seed 1 --log game.json -q")
    done = cli("replay game.json --until 0 --as Red --why", "worth B2", status=1)
    assert "something you have not seen" in done.err


@pytest.mark.parametrize(
    ("query", "advice"),
    [("rnt B2", "Did you mean `rent`?"), ("rent Ann", "for `space`"), ("fee B2", "cannot place")],
)
def test_an_unclear_question_gets_advice(replay, query, advice):
    assert advice in replay("--why", query, status=1).err


@pytest.mark.parametrize("name", ["mortgages", "quadratic-votes"])
def test_only_a_program_for_receipts_has_receipt_code(name):
    rules = shared_rules(name)
    for call in ("open_receipt", "note_step", "close_receipt"):
        assert call in python_of(rules.program(has_receipts=True))
        assert call not in python_of(rules.program())
