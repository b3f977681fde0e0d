"""Variants on variants: what replaces, what stacks and what clashes."""

import pytest
from snippets import HEADING, cases, check, game_of

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.engine.loader import load

SHARED = """
phase main once: say "{price}"
costs:
    price = $5
"""


@cases("""
== a replacement keeps its kind
-- variant
costs:
    price = 25000  #> $25,000
== a replacement of another kind
-- variant
costs:
    price = "a"  #! needs
== new
-- variant
costs:
    new tax = $2
    price = tax * 2  #> $4
== a misspelt name
-- variant
costs:
    prise = 5  #! `price`
== a new name that is nearly an old one
-- variant
costs:
    new prices = 5  #? nearly the same
#> $5
== a file's own names win
-- variant
table has:
    price = "mine"  #? second `price`
after setup: say "{price}"  #> mine
#> $5
== own names win over the language's
values:
    first(n: number) = n + 1
rule setup: say "{first(1)}"  #> 2
#> $5
== given twice
-- variant
costs:
    price = 1
    price = 2  #! twice
== removing what is not there
-- variant
without phase mian  #! `main`
== a base cannot see its variant
rule setup: say "{tax}"  #! tax
-- variant
costs:
    new tax = 1
== without scoring
#> $5
scoring:
    seat: -player.seat
    bonus: 9 * player.seat
-- variant
without scoring bonus  #= Ann 1, Bo 2, Cy 3
""")
def test_layers(case):
    check(case, SHARED)


@pytest.fixture
def stack(tmp_path):
    """What is said when these variants of one base are stacked under a variant `top`."""

    def write(name, bases, text):
        extends = ", ".join(f'"{base}.rules"' for base in bases)
        (tmp_path / f"{name}.rules").write_text(f'variant "{name}"\nextends {extends}\n{text}\n')

    def play(top="", **variants):
        base = f'{HEADING}{SHARED}modifiers:\n    "Tax": price += 1\n'
        (tmp_path / "base.rules").write_text(base)
        for name, text in variants.items():
            write(name, ["base"], text)
        write("top", variants, top)
        game = game_of(load(str(tmp_path / "top.rules")))
        game.play()
        return game.host.said

    return play


def price(amount):
    return f"costs:\n    price = {amount}"


def test_a_diamond_counts_its_base_once(stack):
    assert stack(a="modifiers:\n    price *= 2", b="modifiers:\n    price += 3") == ["$15"]


def test_two_that_agree(stack):
    assert stack(a=price(7), b=price(7)) == ["$8"]


def test_a_clash_shows_both_places(stack):
    with pytest.raises(Mistake, match=r"(?s)b\.rules:4.*disagree about `price`.*a\.rules:4"):
        stack(a=price(7), b=price(8))


def test_a_layer_above_settles_a_clash(stack):
    assert stack(price(9), a=price(7), b=price(8)) == ["$10"]


def test_one_removes_what_another_replaces(stack):
    with pytest.raises(Mistake, match="disagree about `Tax`"):
        stack(a='without modifier "Tax"', b='modifiers:\n    "Tax": price += 2')


def test_one_uses_what_another_removes(stack):
    with pytest.raises(Mistake, match=r"(?s)b\.rules:3.*removes.*a\.rules:3"):
        stack(a="without phase main", b="phase more once after main: stop")


def test_each_keeps_its_own_state(stack):
    text = 'table has:\n    pot = {}\nafter setup: say "{{pot}}"'
    assert stack(a=text.format(1), b=text.format("yes")) == ["1", "yes", "$6"]


def test_a_name_that_two_bases_have_is_ambiguous(stack):
    text = "table has:\n    pot = 1"
    with pytest.raises(Mistake, match=r"top\.rules:3.*either of two"):
        stack("after setup: pot = 2", a=text, b=text)


def test_a_circle(stack):
    with pytest.raises(Mistake, match=r"a\.rules:3.*circle"):
        stack(a='extends "top.rules"')
