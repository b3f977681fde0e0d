"""How fast games run, as ratios measured side by side on one core, with each game's set-up.

pip install open_spiel    # optional
python tests/benchmarks/speed.py
"""

import compileall
import subprocess
import sys
from itertools import count
from pathlib import Path
from random import Random
from time import perf_counter, process_time

import by_hand

from moviesdsl.lab.runner import Runner
from moviesdsl.loader import Setting, load
from moviesdsl.players.seats import read_seats

ROOT = Path(__file__).parent.parent.parent
ROUNDS, SECONDS = 7, 0.25


def ours(rules, players, *settings):
    loaded = load(rules, settings=settings)
    runner = Runner(loaded, read_seats(players, loaded.ruleset))
    return lambda seed: runner.play(seed).table.turn - 1


def open_spiel_pig():
    import pyspiel

    game = pyspiel.load_game("pig", {"winscore": 100, "horizon": 100_000})

    def play(seed):
        random, state, turns = Random(seed).random, game.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                action = int(random() * 6)
                turns += action == 0
            else:
                actions = state.legal_actions()
                action = actions[int(random() * len(actions))]
                turns += action == 1
            state.apply_action(action)
        return turns

    return play


def race(*players):
    """For each, its best games a second over rounds taken in turn, and its mean length."""
    best, lengths, seeds = [0.0] * len(players), [[] for _ in players], count()
    for _ in range(ROUNDS):
        for place, play in enumerate(players):
            start, games = process_time(), 0
            while process_time() - start < SECONDS:
                lengths[place] += [play(next(seeds)) for _ in range(5)]
                games += 5
            best[place] = max(best[place], games / (process_time() - start))
    return [(rate, sum(turns) / len(turns)) for rate, turns in zip(best, lengths, strict=True)]


def compare(work, against, mine, theirs):
    (rate, turns), (their_rate, their_turns) = race(mine, theirs)
    print(
        f"{work}: {rate / their_rate:.2f}x {against} "
        f"({rate:,.0f} and {their_rate:,.0f} games a second; "
        f"{turns:.1f} and {their_turns:.1f} turns)"
    )


def seconds(*commands, rounds=ROUNDS):
    """The best whole-process time of each."""
    best = [float("inf")] * len(commands)
    for _ in range(rounds):
        for place, command in enumerate(commands):
            start = perf_counter()
            subprocess.run([sys.executable, *command], check=True, capture_output=True)
            best[place] = min(best[place], perf_counter() - start)
    return best


def main():
    pig = ours(f"{ROOT}/examples/pig.rules", "random,random")
    try:
        compare("Pig", "OpenSpiel", pig, open_spiel_pig())
    except ImportError:
        print("Pig: OpenSpiel is not installed.")
    compare("Pig", "a hand-written loop", pig, by_hand.pig)
    for players in (2, 4):
        money = ours("official", ",".join(["random"] * players), Setting.of("negotiation", "no"))
        compare(
            f"Movies & Money for {players}",
            "a hand-written loop",
            money,
            lambda seed, n=players: by_hand.movies_and_money(seed, n),
        )
    if "--games-only" in sys.argv:
        return
    compileall.compile_dir(
        ROOT / "moviesdsl", quiet=1
    )  # as installing does, and as the libraries are
    check, imports = seconds(
        ["-m", "moviesdsl", "check", "official"], ["-c", "import lark, typer, yaml, rich.console"]
    )
    print(
        "movies check official: "
        f"{check / imports:.2f}x the time of the imports ({check:.3f} and {imports:.3f} s)"
    )
    for rules in ("official", "official-pitch"):
        print(f"{rules}, four bots: {race(ours(rules, '4'))[0][0]:,.0f} games a second")
    run = [
        "-m",
        "moviesdsl",
        "simulate",
        "official",
        "--games",
        "1000",
        "--seed",
        "1",
        "--json",
        "--jobs",
    ]
    one, two = seconds([*run, "1"], [*run, "2"], rounds=1)
    print(f"A second core: {one / two:.2f}x ({one:.1f} and {two:.1f} s for 1,000 games)")


if __name__ == "__main__":
    main()
