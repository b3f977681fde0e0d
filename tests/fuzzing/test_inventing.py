"""Invented games are worth playing: they use all of the language, and their scores show it."""

from contextlib import suppress
from random import Random

from fuzzing.inventing import TURNS, invented
from helpers import play, rules_from

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.language.checker.functions import FUNCTIONS


def test_they_use_every_function_and_shape_of_question():
    text = "".join(invented(Random(seed)) for seed in range(60))
    shapes = ["yes or no", "one of", "several of", "number from", "money from", "text like"]
    wanted = [f"{name}(" for name in FUNCTIONS] + [f"answer {shape}" for shape in shapes]
    assert [each for each in wanted if each not in text] == []


def test_most_play_to_the_end_and_score_what_happened():
    results = []
    for number in range(8):
        rules = rules_from(invented(Random(number)))
        with suppress(Mistake):
            results.append([play(rules, "bot,rival,random", seed, TURNS)[0] for seed in (0, 2)])
    assert len(results) >= 6
    for one, other in results:
        assert one.status == other.status == "finished"
        assert one.scores != other.scores
