"""Both engines give the same games. Every case in tests/language/ is also played on both.

`released_rows.json` has a digest of the CSV file that the last release wrote for 200 seeds of each
ruleset. MOVIES_ENGINE=python checks the slow engine against it too, in about ten minutes.
"""

import json
import os
from collections import Counter
from hashlib import sha256
from pathlib import Path
from random import Random

import pytest
from both_engines import compare_engines
from fuzzing.inventing import TURNS, invented
from fuzzing.specimens import is_correct
from helpers import ROOT, RULESETS, rules_from, shared_rules

from moviesdsl.engine.loader import load
from moviesdsl.experiments.batch import BatchPlayer
from moviesdsl.experiments.rows import as_csv, heading
from moviesdsl.experiments.rules_spec import RulesSpec
from moviesdsl.experiments.runner import Runner
from moviesdsl.experiments.study import Study, Trial
from moviesdsl.players.seats import read_seats

pytestmark = pytest.mark.slow
RELEASED = json.loads(Path(__file__).with_name("released_rows.json").read_text())
SAMPLE = int(os.environ.get("MOVIES_SAMPLE", "1"))


@pytest.mark.parametrize(("name", "kind"), [each.split() for each in RELEASED])
def test_200_seeds_give_the_released_rows(name, kind):
    (path,) = (path for path in RULESETS if path.stem == name)
    rules, engine = shared_rules(path), os.environ.get("MOVIES_ENGINE", "native")
    count = len(read_seats(None, rules.ruleset))
    seats = read_seats(",".join([kind] * count), rules.ruleset)
    trial = Trial.of(RulesSpec(path.name), rules, seats)
    player = BatchPlayer(Study((trial,), 200, seed=1, rows="csv", engine=engine))
    rows = as_csv([heading(player.study)]) + player.play(range(200)).csv
    assert sha256(rows.encode()).hexdigest()[:16] == RELEASED[f"{path.stem} {kind}"]
    assert player.runners[0].played_in_python == 200 * (engine == "python")


@pytest.mark.parametrize("name", ["official", "official-pitch"])
def test_the_official_games_say_and_count_the_same(name):
    ways = compare_engines(shared_rules(name), "bot,random,bot", range(3), listens=True)
    assert ways == ["native"] * 3


@pytest.mark.parametrize("batch", range(2 * SAMPLE))
def test_invented_rules(batch):
    ways = Counter()
    for seed in range(3 * batch, 3 * batch + 3):
        if is_correct(text := invented(Random(seed))):
            rules, listens = rules_from(text), bool(seed % 2)
            ways.update(compare_engines(rules, "bot,rival,random", range(4), TURNS + 9, listens))
    assert ways["native"] > ways["python"], ways


@pytest.mark.parametrize("first", [0, 2**30 - 4, 10**12, 2**53 - 12])
def test_seeds_of_one_word_and_of_two(first):
    """Past 2**30 a stream's key takes a second word, here in the middle of a group of eight."""
    pig = load(f"{ROOT}/examples/pig.rules")
    seats, seeds = read_seats("random,random", pig.ruleset), range(first, first + 11)
    found = []
    for engine in ("native", "python"):
        runner = Runner(pig, seats, engine=engine)
        runner.play_all(seeds, outcomes := runner.new_outcomes())
        found.append((outcomes, runner.played_in_python))
    assert found == [(found[1][0], 0), (found[1][0], 11)]
