"""Rules from a few lines, and their functions as text."""

from helpers import functions_of, rules_from

from moviesdsl.engine.core.printer import printed
from moviesdsl.engine.core.verifier import verify
from moviesdsl.engine.passes.dropping import COUNTERS, RECEIPTS, Drop

SHARED = """
game "Test"
players 2
grid board: 2 by 2
table has:
    pot = 0
    secret code = 0
player has:
    cash = 0
"""


def program_of(source, turn="stop"):
    return rules_from(f"{SHARED}{source}\nphase main once: {turn}\n").program()


def without_noise():
    return Drop(RECEIPTS | COUNTERS, sources_too=True)


def named(program, name):
    """The functions of that name, whether or not the game gets as far as calling them."""
    formulas = [function for _, function in program.formulas.values()]
    found = dict.fromkeys([*functions_of(program), *formulas])
    return [function for function in found if function.name == name]


def listing(functions):
    assert functions
    for function in functions:
        verify(function)
    return "\n".join(map(printed, functions))
