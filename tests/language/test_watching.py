"""A game comes out the same whether or not anyone is told what happens."""

import pytest
from helpers import RULESETS, play

from moviesdsl.loader import load


@pytest.mark.parametrize("path", RULESETS, ids=lambda path: path.stem)
def test_shipped_rules(path):
    rules = load(str(path))
    watched, said = play(rules, seed=3, max_turns=30)
    unwatched, unsaid = play(rules, seed=3, max_turns=30, watched=False)
    assert watched == unwatched
    assert said
    assert not unsaid
