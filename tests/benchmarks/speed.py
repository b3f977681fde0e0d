"""How fast games run, as ratios measured side by side on one core, with each game's set-up.

    pip install open_spiel    # optional
    python tests/benchmarks/speed.py [--games-only]

The last release is taken out of the Git history, and run in processes of its own.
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
RELEASE = "cde2a48"
ROUNDS, SECONDS = 7, 0.3
PIG = str(ROOT / "examples/pig.rules")
# For each line that it reads, it plays for a while and gives its games a second.
RELEASED_RACER = f"""
import itertools, sys, time
from moviesdsl.experiments.runner import Runner
from moviesdsl.engine.loader import load
from moviesdsl.players.seats import read_seats
rules, seeds = load(sys.argv[1]), itertools.count()
runner = Runner(rules, read_seats(sys.argv[2], rules.ruleset))
for _ in sys.stdin:
    start, games = time.process_time(), 0
    while time.process_time() - start < {SECONDS}:
        games += len([runner.play(next(seeds)) for _ in range(5)])
    print(games / (time.process_time() - start), flush=True)
"""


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


def released(folder, rules, players):
    process = subprocess.Popen(
        [sys.executable, "-c", RELEASED_RACER, rules, players],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(folder)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )

    def race():
        print(file=process.stdin, flush=True)
        return float(process.stdout.readline())

    return race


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


def compare(work, mine, rivals):
    """Each one's best, over rounds taken in turn."""
    rounds = [[race() for race in (mine, *rivals.values())] for _ in range(ROUNDS)]
    rate, *theirs = map(max, zip(*rounds, strict=True))
    print(f"{work}: {rate:,.0f} games a second")
    for name, their_rate in zip(rivals, theirs, strict=True):
        print(f"    {rate / their_rate:6.1f}x {name} ({their_rate:,.0f})", flush=True)


def games(release):
    for work, rules in (("Movies & Money", "official"), ("The Pitch", "official-pitch")):
        rivals = {
            RELEASE: released(release, rules, "4"),
            "--engine python": ours(rules, "4", at_once=2, engine="python"),
        }
        compare(f"{work}, four bots", ours(rules, "4"), rivals)
    rivals = {
        RELEASE: released(release, PIG, "random,random"),
        "a hand-written loop": one_by_one(by_hand.pig),
    }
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


def commands(release):
    for folder in (ROOT, release):  # as installing does
        compileall.compile_dir(folder / "moviesdsl", quiet=1)
    os.environ["MOVIES_DATA"] = str(release)  # or `movies resume` would remember these games
    logs = {
        "a game of Movies & Money": ["official"],
        "a game of The Pitch": ["official-pitch"],
        "3,000 turns": ["official", "--max-turns=3000", "--set=starting_cash=9000m"],
    }
    works = {"check official": ["check", "official"]}
    for number, (name, game) in enumerate(logs.items()):
        log = release / f"{number}.json"
        seconds([release, "play", *game, "--players=4", "--seed=1", f"--log={log}"], rounds=1)
        works[f"replay of {name}"] = ["replay", log, "--quiet"]
    for name, command in works.items():
        now, then = seconds([ROOT, *command], [release, *command])
        print(f"{name}: {now / then:.2f}x the time of {RELEASE} ({now:.3f} and {then:.3f} s)")
    (whole,) = seconds([ROOT, "compare", "official", "jackpot"])
    print(f"compare official jackpot, start to finish, on every core: {whole:.2f} s")
    run = [ROOT, "simulate", "official", "--games=30000", "--seed=1", "--jobs"]
    one, two = seconds([*run, 1], [*run, 2], rounds=1)
    print(f"A second core: {one / two:.2f}x ({one:.1f} and {two:.1f} s for 30,000 games)")


def main():
    with tempfile.TemporaryDirectory() as folder:
        packed = subprocess.run(
            ["git", "archive", RELEASE], cwd=ROOT, check=True, capture_output=True
        )
        subprocess.run(["tar", "-x"], cwd=folder, input=packed.stdout, check=True)
        games(Path(folder))
        if "--games-only" not in sys.argv:
            commands(Path(folder))


if __name__ == "__main__":
    main()
