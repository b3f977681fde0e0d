"""Percentages that are kept, shown and set."""

import pytest
from helpers import play, rules_from
from snippets import HEADING, cases, check, expressions, shown

from moviesdsl.common.diagnostics import Mistake

SHARED = """
settings:
    rate = 7.5%
"""


@expressions("""
rate => 7.5%
0.05% => 0.05%
-rate => -7.5%
rate of $1,000 => $75
rate% of $1,000 => $75
$1,000 * rate => $75
rate * $1,000 => $75
count(players) * 1000 * rate => 225
rate * 2 => 15%
2 * rate => 15%
rate / 3 => 2.5%
rate + 1% => 8.5%
$200 * (1 + rate) => $215
$200 * (100% - rate) => $185
50% of rate => 3.75%
15% / rate => 2
(2 * count(players))% => 6%
max(rate, 10%) => 10%
rate > 7% and rate == 7.5% and rate != 0 => yes
3 / 4 > 70% => yes
[5%, rate] => 5% and 7.5%
""")
def test_value(expression, expected):
    assert shown(expression, SHARED) == expected


@cases("""
== modifiers, and state
    interest += 1%
    say "{rate} {price} {interest}"  #> 15% $15 3%
table has:
    interest = 2%
costs:
    price = $10
modifiers:
    rate *= 2
    price *= 150%
== a number is not a percentage
    say "{rate > 5}"  #! Write `5%`.
    say "{rate + 5}"  #! Write `5%`.
    say "{$10 + rate}"  #! Write `rate of $10`.
    say "{5 of 20}"  #! Write `5% of 20`.
    say "{0.125%}"  #! two decimal places
-- variant
settings:
    rate = 5  #! Write `5%`.
== nor a percentage an amount
    current.cash = rate  #! `rate of ...`
player has:
    cash = $0
""")
def test_case(case):
    check(case, SHARED)


@pytest.mark.parametrize(
    ("typed", "said"), [("12%", "12%"), ("2,5 %", "2.5%"), ("-0.25%", "-0.25%")]
)
def test_it_can_be_set(typed, said):
    rules = rules_from(f'{HEADING}phase main once: say "{{rate}}"{SHARED}', rate=typed)
    assert play(rules)[1][0] == said == rules.settings_shown()["rate"]


def test_it_is_not_set_to_a_bare_number():
    with pytest.raises(Mistake, match="with its sign"):
        rules_from(f"{HEADING}phase main once: stop{SHARED}", rate="5")
