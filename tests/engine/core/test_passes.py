"""What each pass does. Each snapshot has the source, and a function before and after."""

from helpers import rules_from
from lowering import SHARED, listing, named, program_of, without_noise

from moviesdsl.engine import programs
from moviesdsl.engine.core.effects import reachable
from moviesdsl.engine.core.form import Function
from moviesdsl.engine.core.module import BOT, RANDOM
from moviesdsl.engine.core.stepping import Use
from moviesdsl.engine.passes.dropping import COUNTERS, NARRATION, RECEIPTS, Drop
from moviesdsl.engine.passes.facts import Facts
from moviesdsl.engine.passes.folding import fold
from moviesdsl.engine.passes.inlining import Inline
from moviesdsl.engine.passes.memoize import Remember
from moviesdsl.engine.passes.secrets import Secrets
from moviesdsl.engine.passes.self_play import SeatBots

SECRETIVE = """\
values:
    it = inner
    inner = code
"""
PLAYFUL = """\
rule it:
    let face = roll d2
    let goes = ask current go "Go?"
"""


def compared(source, before, *afters):
    parts = [listing(before), *(f"---- {title}\n\n{listing(after)}" for title, after in afters)]
    return "\n".join([source, "---- before\n", *parts])


def quiet(program, *names):
    drop = without_noise()
    return [drop(function) for name in names for function in named(program, name)]


def facts_of(program):
    table = program.runnable.new_table(["Ann", "Bo"])
    return Facts(table.seats, table.board, can_be_out=True)


def test_dropping(text_snapshot):
    source = """\
values:
    bonus = 2
modifiers:
    bonus = 3 when pot > 0
rule it: say "{1 / bonus}"
"""
    program = program_of(source, "it")
    before = named(program, "bonus") + named(program, "it")
    drop = Drop(RECEIPTS | COUNTERS | NARRATION, sources_too=True)
    assert compared(source, before, ("after", [*map(drop, before)])) == text_snapshot


def test_secrets(text_snapshot):
    before = quiet(program_of(SECRETIVE), "it", "inner")
    afters = [
        ("for the rules", [*map(Secrets(False), before)]),
        ("for the rules, noting sources", [*map(Secrets(True), before)]),
        ("for a seat", [*map(Secrets(False).guarded, before)]),
    ]
    assert compared(SECRETIVE, before, *afters) == text_snapshot


def test_secrets_in_a_strategy(text_snapshot):
    source = PLAYFUL + "strategy bot:\n    go: code > 0\n    go: pot > 0\n"
    before = quiet(program_of(source, "it"), "go: strategy")
    assert compared(source, before, ("after", [*map(Secrets(False), before)])) == text_snapshot


def test_self_play(text_snapshot):
    program = program_of(PLAYFUL, "it")
    before = quiet(program, "it", "go: ask")
    after = "with bots in the seats", [*map(SeatBots({RANDOM, BOT}), before)]
    assert compared(PLAYFUL, before, after) == text_snapshot


def test_folding(text_snapshot):
    source = """\
rule it(player):
    let price = 2
    let unread = pot > 0
    if price > 1: player.cash = price * 3
    else: pot = 0
    pot = player.cash
"""
    (before,) = quiet(program := program_of(source, "it(current)"), "it")
    body = fold(before.parameters, before.body, facts_of(program), is_idle=lambda _: False).body
    after = Function(before.name, before.parameters, before.gives, lambda: body)
    assert compared(source, [before], ("after", [after])) == text_snapshot


def test_inlining(text_snapshot):
    source = """\
settings:
    price = 2
rule it:
    pay(price)
    pot = 0
rule pay(amount: number):
    if pot > 0: stop
    current.cash = amount
"""
    before = quiet(program := program_of(source, "it"), "it", "pay", "price")
    assert (
        compared(source, before, ("after", [Inline(before[:1], facts_of(program))(before[0])]))
        == text_snapshot
    )


def test_remembering():
    source = """\
values:
    is_anyone_rich = any(p.cash > 9 for p in seats)
    is_pot_empty = pot == 0
rule it:
    if is_anyone_rich or is_pot_empty: current.cash = 0
    pot = 1
"""
    before = quiet(program_of(source, "it"), "it", "is_anyone_rich", "is_pot_empty")
    after = [*map(Remember(before[:1]), before)]
    assert [function.name for function in after if function.recalled] == ["is_anyone_rich"]
    assert [field.name for field in after[1].recalled.fields] == ["cash"]


def test_a_board_game_made_fast(text_snapshot):
    source = """\
space has:
    stones = 0
values:
    home(player) = [space for space in board if space.column == player.seat]
rule it(player):
    pot = sum(space.stones for p in players for space in home(p))
    if A1 in home(player):
        pot = count([space for space in home(player) if space.stones > 0])
"""
    before = quiet(program := program_of(source, "it(current)"), "it", "home")
    after = programs._for_speed(program.runnable.classes, before[:1], seats=2)
    assert compared(source, before, ("after", after)) == text_snapshot


def test_stopping(text_snapshot):
    source = """\
rule it:
    for n in 1 to 3:
        let before = pot
        pot += n * roll d2
        say "{before}"
"""
    program = rules_from(f"{SHARED}{source}phase main once: it\n").programs
    after = [
        each
        for each in reachable(program.stepped(Use.AGENTS).entries(2).values())
        if each.name == "it"
    ]
    assert (
        compared(source, quiet(program.python(False, False), "it"), ("after", after))
        == text_snapshot
    )
