"""Spoilt input gets a message or works, and rules that pass `check` play the same both ways."""

from random import Random

import pytest
from fuzzing.inventing import invented
from fuzzing.specimens import is_correct, mutated, specimens
from fuzzing.trials import trial
from hypothesis import given, settings
from hypothesis import strategies as st

# Loading rules raises the recursion limit on purpose.
pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings("ignore:The recursion limit will not be reset"),
]
SEEDS = st.integers(0, 2**32)


def spoilt(sort, random):
    text = random.choice(specimens(sort))
    for _ in range(random.choice([1, 1, 1, 2])):
        text = mutated(text, specimens(sort), random)
    return text


@pytest.mark.parametrize(
    ("sort", "count"), [("shipped", 15), ("scenario", 15), ("log", 20), ("case", 80)]
)
def test_a_mutation_works_or_is_refused_with_a_message(sort, count, tmp_path):
    outcomes = set()

    @settings(max_examples=count)
    @given(SEEDS.map(lambda seed: spoilt(sort, Random(seed))))
    def attempt(text):
        outcomes.add(trial(sort, text, tmp_path))

    attempt()
    assert "refused" in outcomes


@settings(max_examples=30)
@given(seed=SEEDS)
def test_what_passes_check_plays_the_same_played_and_simulated(seed, tmp_path):
    random = Random(seed)
    while not is_correct(text := spoilt("case", random)):
        pass
    assert trial("case", text, tmp_path) == "worked"


@pytest.mark.parametrize("seed", range(3))
def test_invented_rules_play_the_same_played_and_simulated(seed, tmp_path):
    assert trial("invented", invented(Random(seed)), tmp_path) == "worked"


@given(text=st.text() | SEEDS.map(lambda seed: spoilt("answers", Random(seed))))
def test_anything_typed_is_an_answer_or_is_refused_with_a_reason(text, tmp_path):
    assert trial("answers", text, tmp_path) == "worked"


@pytest.mark.parametrize("sort", ["shipped", "log", "case"])
def test_unspoilt_input_is_accepted(sort, tmp_path):
    """Or else the tests above could pass by refusing everything."""
    assert trial(sort, specimens(sort)[0], tmp_path) == "worked"
