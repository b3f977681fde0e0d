"""Whatever the checker lets through, lowering has a way to write."""

import pytest
from lowering import listing, named, program_of

from moviesdsl.language.checker.functions import FUNCTIONS

# Each function's own example is the call, with these for the names that it uses.
PARAMETERS = """a: number, b: number, number: number, item: number, row: number, column: number,
    player, space, spaces: list of space, texts: list of text, text: text, list: list of number"""


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_built_in_function_is_lowered(name):
    call = FUNCTIONS[name].example.replace("secret", "code")
    source = f'rule it({PARAMETERS}):\n    let found = {call}\n    say "{{found}}"'
    program = program_of(source, 'it(1, 1, 1, 1, 1, 1, current, A1, board, ["a"], "a", [1])')
    assert "say(" in listing(named(program, "it"))
