"""Commas in amounts: lakhs are read and shown, and what no one would write is refused."""

import json

import pytest
from helpers import rules_from
from snippets import HEADING, asked_in, cases, check, said

from moviesdsl.common.amounts import DOLLARS, Currency
from moviesdsl.common.diagnostics import Mistake
from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.engine.answers.parse_answer import read_typed
from moviesdsl.experiments.tune.aim import read_number

LAKHS = 'money shown as "₹1,00,000"\n'
NONSENSE = ["0,500", "00,500", "$0,500", "0.500", "1,00", "1,0000", "0,00,500", "1,00,00"]
AMOUNT = "money from $0 to $99,000,000"
SHOWN = {
    999: "₹999",
    1_000: "₹1,000",
    99_999: "₹99,999",
    100_000: "₹1,00,000",
    -1_234_567: "-₹12,34,567",
    1_005_006_007: "₹1,00,50,06,007",
}


def question(shape, money=""):
    return asked_in(f'{money}question pick:\n    prompt "?"\n    answer {shape}\n')


def test_both_engines_and_reports_show_lakhs_and_crores():
    lines = "".join(f'    say "{{$1 * {amount}}}"\n' for amount in SHOWN)
    assert said(lines, LAKHS) == [*SHOWN.values()]
    rupees = Currency.like("₹1,00,000")
    assert [*map(rupees.show, SHOWN)] == [*SHOWN.values()]
    assert [*map(rupees.read, SHOWN.values())] == [*SHOWN]
    assert rupees.show(1234567.891, 3) == "₹12,34,567.891"


@pytest.mark.parametrize("money", ["", LAKHS, 'money shown as "₹1,000"\n'])
def test_lakhs_can_be_typed_wherever_commas_mark_thousands(money):
    asked = question(AMOUNT, money)
    typed = ["1,00,000", "12,34,567", "$1,23,45,678", "1,234,567"]
    assert [read_typed(asked, each) for each in typed] == [
        100_000,
        1_234_567,
        12_345_678,
        1_234_567,
    ]
    asked = question(f"{AMOUNT} for each [1, 2]", money)
    assert read_typed(asked, "1,00,000, 12,34,567") == {1: 100_000, 2: 1_234_567}


@pytest.mark.parametrize(("money", "sign"), [("", "$"), (LAKHS, "₹"), (LAKHS, "")])
def test_cents_can_be_typed_only_if_they_are_zero(money, sign):
    asked = question(AMOUNT, money)
    assert read_typed(asked, f"{sign}1,500.00") == 1500
    assert read_typed(asked, f"{sign}1,50,000.00") == 150_000
    with pytest.raises(Illegal, match=r"^`1,500\.50` is not a whole number"):
        read_typed(asked, f"{sign}1,500.50")


def test_cents_after_a_comma_are_refused_for_the_same_reason():
    with pytest.raises(Illegal, match=r"^`1\.500,50` is not a whole number"):
        read_typed(question(AMOUNT, 'money shown as "€1.000"\n'), "€1.500,50")


def test_what_was_two_amounts_still_is():
    assert read_typed(question(f"{AMOUNT} for each [1, 2]"), "1,20,300") == {1: 1, 2: 20_300}


@pytest.mark.parametrize("money", ["", LAKHS])
@pytest.mark.parametrize("shape", [AMOUNT, f"{AMOUNT} for each [1, 2]", "one of [1, 100, 500]"])
def test_nonsense_is_refused_in_an_answer(shape, money):
    asked = question(shape, money)
    for typed in NONSENSE:
        with pytest.raises(Illegal):
            read_typed(asked, typed)


@pytest.mark.parametrize("typed", NONSENSE)
def test_and_in_a_setting_or_an_aim(typed):
    with pytest.raises(Mistake, match="needs an amount of money"):
        rules_from(f"{HEADING}settings:\n    fee = $1\nphase main once: stop", fee=typed)
    assert typed == "0.500" or read_number(typed, DOLLARS) is None


@pytest.mark.parametrize("typed", ["00,500", "1,00", "1,0000", "1,00,000"])
def test_and_among_values_to_vary(cli, typed):
    assert "Commas separate" in cli(f"sweep official --vary card_price={typed}", status=2).err


@cases(r"""
== lakhs in a rule file
    say "{$1,00,000} {[$12,34,567, $5]}"  #> $100,000 $1,234,567 and $5
== but not in a plain number
    let n = 1,00,000  #! Write `$1,00,000` or `100000`
== the cure for a rupee sign
    let n = ₹1,00,000  #! money shown as "₹1,00,000"
== a leading zero
    let both = [$0,500]  #? `$0,500` is read as $500
    say "{both}"  #> $500
== decimals after a comma
    let both = [1,00]  #? a number of its own
    let more = [1,0000]  #? a number of its own
    say "{both}; {[1,0,10]}"  #> 1 and 0; 1, 0 and 10
""")
def test_in_a_rule_file(case):
    check(case)


def test_a_report_has_lakhs(cli, tmp_path):
    text = (
        f"{HEADING}{LAKHS}settings:\n    fee = $1\nphase main once: stop\nscoring:\n    all: fee\n"
    )
    (tmp_path / "game.rules").write_text(text, encoding="utf-8")
    command = "simulate game.rules --games 2 --engine python --set fee=₹12,34,567"
    assert cli(command).out.count("₹12,34,567") > 1
    assert json.loads(cli(f"{command} --json").out)["currency"]["group"] == 2
    assert "Money is written like ₹1,00,000." in cli("rules game.rules").out
