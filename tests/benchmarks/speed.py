"""How fast games run, as ratios measured side by side on one core, with each game's set-up.

    pip install open_spiel    # optional
    python tests/benchmarks/speed.py [CHECKOUT]

Then it times whole commands. If another checkout is named, some are timed there too.
"""

import compileall
import os
import subprocess
import sys
import tempfile
from itertools import count
from pathlib import Path
from random import Random
from time import perf_counter, process_time

import by_hand

from moviesdsl.engine.loader import Setting, load
from moviesdsl.experiments.batch import BatchPlayer
from moviesdsl.experiments.rules_spec import RulesSpec
from moviesdsl.experiments.study import Study, Trial
from moviesdsl.players.seats import read_seats

ROOT = Path(__file__).parent.parent.parent
ROUNDS, SECONDS = 7, 0.3
OFFICIAL = ("official", "official-pitch")
PIG = str(ROOT / "examples/pig.rules")


def racer(play, at_once):
    """`play` takes a range of seeds. Gives what runs a round, and tells its games a second."""
    starts = count(0, at_once)

    def race():
        start, games = process_time(), 0
        while process_time() - start < SECONDS:
            play(range(first := next(starts), first + at_once))
            games += at_once
        return games / (process_time() - start)

    return race


def one_by_one(play):
    return racer(lambda seeds: [play(seed) for seed in seeds], 5)


def ours(rules, players, *settings, at_once=200, engine="native"):
    """All that `simulate` does for a batch, tallies included."""
    loaded = load(rules, settings=settings)
    trial = Trial.of(RulesSpec(rules), loaded, read_seats(players, loaded.ruleset))
    return racer(BatchPlayer(Study((trial,), 1, seed=1, engine=engine)).play, at_once)


def open_spiel_pig():
    import pyspiel

    game = pyspiel.load_game("pig", {"winscore": 100, "horizon": 100_000})

    def play(seed):
        random, state = Random(seed).random, game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(int(random() * 6))
            else:
                actions = state.legal_actions()
                state.apply_action(actions[int(random() * len(actions))])

    return one_by_one(play)


def compare(work, mine, rivals, unit="games"):
    """Each one's best, over rounds taken in turn."""
    rounds = [[race() for race in (mine, *rivals.values())] for _ in range(ROUNDS)]
    rate, *theirs = map(max, zip(*rounds, strict=True))
    print(f"{work}: {rate:,.0f} {unit} a second")
    for name, their_rate in zip(rivals, theirs, strict=True):
        print(f"    {rate / their_rate:6.1f}x {name} ({their_rate:,.0f})", flush=True)


def games():
    for work, rules in (("Movies & Money", "official"), ("The Pitch", "official-pitch")):
        rivals = {"--engine python": ours(rules, "4", at_once=2, engine="python")}
        compare(f"{work}, four bots", ours(rules, "4"), rivals)
    rivals = {"a hand-written loop": one_by_one(by_hand.pig)}
    try:
        rivals["OpenSpiel"] = open_spiel_pig()
    except ImportError:
        print("OpenSpiel is not installed.")
    compare("Pig, random", ours(PIG, "random,random", at_once=2000), rivals)
    for players in (2, 4):
        money = ours("official", ",".join(["random"] * players), Setting.of("negotiation", "no"))
        loop = one_by_one(lambda seed, n=players: by_hand.movies_and_money(seed, n))
        compare(f"Movies & Money for {players}, random", money, {"a hand-written loop": loop})


def seconds(*runs, rounds=ROUNDS):
    """The best whole-process time of each. A run is a checkout, and then a command."""
    best = [float("inf")] * len(runs)
    for _ in range(rounds):
        for place, (folder, *command) in enumerate(runs):
            start = perf_counter()
            subprocess.run(
                [sys.executable, "-m", "moviesdsl", *map(str, command)],
                cwd=folder,
                env=os.environ | {"PYTHONPATH": str(folder)},
                check=True,
                capture_output=True,
            )
            best[place] = min(best[place], perf_counter() - start)
    return best


def commands(scratch, others):
    for folder in (ROOT, *others):  # as installing does
        compileall.compile_dir(folder / "moviesdsl", quiet=1)
    os.environ["MOVIES_DATA"] = os.environ["MOVIES_CACHE"] = str(scratch)
    log = scratch / "game.json"
    seconds([ROOT, "play", "official", "--seed=2", f"--log={log}"], rounds=1)
    quick = [["check", "official"], ["replay", log, "-q"], ["compare", "official", "jackpot"]]
    long = [["simulate", it, "--games=6000", "--seed=1", "--jobs=1"] for it in OFFICIAL]
    for command in quick + (long if others else []):
        runs = ([folder, *command] for folder in (ROOT, *others))
        ours, *theirs = seconds(*runs, rounds=15 if command in quick else 3)
        ratios = "".join(f", {ours / each:.2f}x the other's {each:.3f} s" for each in theirs)
        print(f"{command[0]} {Path(command[1]).name}: {ours:.3f} s{ratios}", flush=True)
    slow = [
        ["tune", "official", "--vary=card_price=10k:150k", "--aim=turns=100", "--seed=1"],
        ["review", log],
        ["audit", "jackpot", "--seed=1"],
    ]
    for command in slow:
        print(f"{command[0]}: {seconds([ROOT, *command], rounds=1)[0]:.1f} s", flush=True)
    run = [ROOT, "simulate", "official", "--games=30000", "--seed=1", "--jobs"]
    one, two = seconds([*run, 1], [*run, 2], rounds=1)
    print(f"A second core: {one / two:.2f}x ({one:.1f} and {two:.1f} s for 30,000 games)")


def main():
    games()
    with tempfile.TemporaryDirectory() as folder:
        commands(Path(folder), [Path(each).absolute() for each in sys.argv[1:]])


if __name__ == "__main__":
    main()
