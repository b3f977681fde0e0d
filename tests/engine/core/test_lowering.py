"""What each construct becomes. Each snapshot has the source, and then the core form."""

import re

import pytest
from lowering import listing, named, program_of, without_noise

# After each name come the call that reaches it, and any functions to show beside `it`.
CONSTRUCTS = """
== arithmetic: it(1)
rule it(n: number):
    pot = n * 2 + 1
    pot = n mod pot
== known fractions: it(1)
rule it(n: number):
    pot = n / 2 + n / 3
    if 10% of n > 1.5: pot = 0
== unknown fractions: it(1)
rule it(n: number):
    pot = 1 / n + 1 / 2
== conditions: it(current)
rule it(player):
    if pot > 0 and pot < 9: pot = 1
    else if pot == 0 or player.out: pot = 2
    else: pot = 3 if current.out else 4
== order of evaluation: it
rule it:
    pot = max(pot, bump)
rule bump gives number: pot = 1
== loops: it
rule it:
    for player in players: player.cash = 0
    while pot > 0: pot = 0
== comprehensions: it
rule it:
    let rich = [p.cash for p in players if p.cash > 0]
    let most = max(p.cash for p in players)
    let is_over = any(p.out for p in seats)
== ranking: it
rule it:
    let leader = best(p for p in players by p.cash)
    let order = sorted(p for p in players by p.cash)
== lists and maps: it([1], {"a": 1})
rule it(items: list of number, prices: map from text to number):
    items += items[1]
    prices["b"] = prices["a"]
== text: it("a")
rule it(word: text):
    say "{current} has {pot}."
    say "Psst, {word}." to current
== equal records: it(coin(), coin()); compare_parts
record coin:
    worth = 1
rule it(one: coin, other: coin):
    if one == other: one.worth = 2
== chance: it
deck pile:
    | worth |
    | 1     |
    | 2     |
rule it:
    pot = roll d2
    let card = draw pile
    shuffle pile
== secrets: it
rule it:
    pot = code
    reveal code to players
    hide code
== modifiers: pot = it
costs:
    it = 10
modifiers:
    it *= 0.5 when pot > 0
    it -= pot
== hooks: it(1); instead of it; after it
rule it(n: number): pot = n
instead of it when n > 5: usual(n: 5)
after it: pot = 0
== recursion: it(1); nested it
rule it(n: number):
    if n > 0: it(0)
== asking: it; pick: ask; pick: options; pick: forced
question pick(player):
    prompt "Which?"
    answer one of board
    require answer != A1 else "Not that one."
rule it:
    let chosen = ask current pick
== strategies: it; go: strategy; bot go
rule it:
    let goes = ask current go "Go?"
strategy bot:
    go: player.cash > 0 when pot > 0
== turns: it; play turns; choose_phase
rule it: pot = 1
ends when pot > 0
"""
_, *PARTS = re.split(r"^== (.*?): (.*)\n", CONSTRUCTS, flags=re.MULTILINE)
NAMES = [name.replace(" ", "-") for name in PARTS[::3]]


CASES = list(zip(PARTS[1::3], PARTS[2::3], strict=True))


@pytest.mark.parametrize(("wanted", "source"), CASES, ids=NAMES)
def test_construct(wanted, source, text_snapshot):
    turn, *others = wanted.split("; ")
    program, drop = program_of(source, turn), without_noise()
    listings = [listing([*map(drop, named(program, name))]) for name in ["it", *others]]
    assert "\n".join([source, "---- becomes\n", *listings]) == text_snapshot
