"""`released_words.txt` has what `movies words` has offered, which anyone may have translated."""

from pathlib import Path

import pytest
from helpers import rules_from

from moviesdsl.common.diagnostics import Mistake

BLOCKS = Path(__file__).with_name("released_words.txt").read_text("utf-8").split("\n\n")
RELEASED = {name: texts for name, *texts in map(str.splitlines, BLOCKS)}


def reworded(name, texts):
    lines = "".join(f"    {text} = {text}\n" for text in texts)
    return rules_from(f'variant "Ours"\nwording:\n{lines}', on=name)


@pytest.mark.parametrize("name", RELEASED)
def test_a_wording_of_a_release_still_loads(name):
    assert len(reworded(name, RELEASED[name]).checker.rewordings.in_force) >= len(RELEASED[name])


def test_a_text_that_had_gone_would_be_noticed():
    with pytest.raises(Mistake):
        reworded("official", ['"{player} is out of pocket!"'])
