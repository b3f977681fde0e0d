"""Money as a game writes it, and as its players type it."""

import pytest
from helpers import rules_from
from hypothesis import given
from hypothesis import strategies as st
from snippets import HEADING, cases, check, shown

from moviesdsl.common.amounts import Currency
from moviesdsl.engine.answers.format_answer import spell
from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.engine.answers.parse_answer import read_typed
from moviesdsl.play.session.session import Session, new_log
from moviesdsl.players.seats import Seat

EXAMPLES = ["€1.000", "1 000 kr", "1,000 credits", "CHF 1'000", "1000 m", "$1.000", "1.000 €"]


@pytest.mark.parametrize("example", EXAMPLES)
def test_the_rules_show_it_as_the_reports_do(example):
    amounts = [0, -7, 999, 1000, 20_005, -1_000_050, 10**15]
    said = shown(f"[$0 + n for n in {amounts}]", f'money shown as "{example}"')
    *first, last = map(Currency.like(example).show, amounts)
    assert said == f"{', '.join(first)} and {last}"
    assert first[3] == example


@given(st.sampled_from(EXAMPLES), st.integers(-(10**15), 10**15))
def test_what_is_shown_can_be_typed(example, amount):
    currency = Currency.like(example)
    assert currency.read(currency.show(amount)) == currency.read(str(amount)) == amount


@pytest.mark.parametrize(
    ("example", "typed", "amount"),
    [
        ("€1.000", "25.000", 25_000),
        ("€1.000", "25.000 €", 25_000),
        ("€1.000", "1,5k", 1500),
        ("€1.000", "$25,000", 25_000),
        ("€1.000", "€1.500,-", 1500),
        ("€1.000", "1.500,00 €", 1500),
        ("€1.000", "1.500,50", None),
        ("€1.000", "25,000", None),
        ("€1.000", "2.50", None),
        ("€1.000", "1,500k", None),
        ("€1.000", "£25", None),
        ("1 000 kr", "5kr", 5),
        ("1 000 kr", "5k KR", 5000),
        ("1,000 credits", "1 credit", 1),
        ("1000 m", "5m", 5),
    ],
)
def test_reading(example, typed, amount):
    assert Currency.like(example).read(typed) == amount


@cases("""
== any of the four signs
    say "{€1,500 + £2k + ¥3 + $4}"  #> $3,507
== a rule file keeps its own digits
    say "{€1.500}"  #! `€1,500`
== an example that does not tell
    stop
money shown as "€1,00"  #! Write a thousand
== typed with spaces
    let bid = ask current bid money from 0 to 9000 "Bid?"  #< Ann: 1 500
    let gift = ask current gift  #< Ann: 3 with 20 000 kr
    let split = ask current split money from 0 to 9000 for each players "Split?"
    #< Ann: 1 100 2 000
    let other = ask current gift  #< Ann: 3 with 12 500
    let last = ask current gift  #< Ann: 3 with 1 500,00 kr
    say "{other.cash}; {last.cash}"  #> 12 500 kr; 1 500 kr
    say "{bid}; {gift}; {split}"  #> 1 500 kr; 3 20 000 kr; Ann 1 kr, Bo 100 kr, Cy 2 000 kr
money shown as "1 000 kr"
form gift:
    prompt "Gift?"
    times: number from 1 to 5
    cash: money from 0 to 50k typed "with _"
""")
def test_case(case):
    check(case)


@pytest.mark.parametrize(
    ("example", "text", "short"),
    [
        ("$1,000", "buy $10,000, $1,000,000 or $10,500", "buy $10k, $1,000,000 or $10,500"),
        ("€1.000", "buy €10.000 or €1.000.000.", "buy €10k or €1.000.000."),
        ("1 000 kr", "10 000 kr or 1 010 000 kr, 5 000", "10k kr or 1 010 000 kr, 5 000"),
    ],
)
def test_thousands_are_shortened_on_a_board(example, text, short):
    assert Currency.like(example).shortened(text) == short


def test_it_is_set_in_its_own_way():
    text = f'{HEADING}money shown as "€1.000"\nsettings:\n fee = €1\nphase a: stop'
    assert rules_from(text, fee="25.000").settings_shown() == {"fee": "€25.000"}


def test_digits_that_could_be_one_amount_or_two_are_not_guessed_at():
    rules = rules_from(
        f'{HEADING}money shown as "1 000 kr"\nphase a: let it = ask current gift\n'
        'form gift:\n prompt "Gift?"\n now: money from 0 to 50k\n later: money from 0 to 50k'
    )
    session = Session(rules, new_log(rules, [Seat(name, "human") for name in "ABC"], 0))
    session.advance()
    asked = session.question
    assert spell(asked, read_typed(asked, "12 500")) == "12 500"  # as a program writes two
    asked.is_for_a_person = True
    with pytest.raises(Illegal, match="For one amount, type `12500`"):
        read_typed(asked, "12 500")
    assert spell(asked, read_typed(asked, "12, 500")) == "12 500"
    assert spell(asked, read_typed(asked, "12 500 kr")) == "12500 0"
