"""What `movies learn` finds with its usual budget, as measured afterwards by `movies simulate`.

    python tests/benchmarks/learning.py [NAME...]

It prints each lesson's time, win rate and lines. All of them take about fifteen minutes.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

from commands import movies

from moviesdsl.common.statistics import Sums

TESTS = Path(__file__).parent.parent
PIG = TESTS.parent / "examples" / "pig.rules"
# The rules, the number of seats, the opponent, and the games to play in each seat.
LESSONS = {
    "pig": ([PIG], 2, "cautious", 200_000),
    "official": (["official"], 2, "bot", 5000),
    "dear-cards": (["official", "--set", "card_price=400k"], 2, "bot", 5000),
    "official-pitch": (["official-pitch"], 4, "bot", 2500),
    **{
        path.stem: ([path], 2, "bot", 5000)
        for path in sorted((TESTS / "players/learning" / "choices").glob("*.rules"))
    },
}


def in_each_seat(file, players, opponent, games):
    won = 0
    for seat in range(players):
        kinds = ",".join("learned" if place == seat else opponent for place in range(players))
        seed = 10**9 + seat * games
        run = movies("simulate", file, "--players", kinds, "--games", games, "--seed", seed)
        won += run["seats"][seat]["win_rate"] * games
    low, high = Sums(games * players, round(won)).wilson()
    return f"{won / games / players:.1%} ({low:.1%} to {high:.1%})"


def main():
    for name in sys.argv[1:] or LESSONS:
        rules, players, opponent, games = LESSONS[name]
        with tempfile.TemporaryDirectory() as folder:
            file, began, before = Path(folder, "learned.rules"), time.monotonic(), os.times()
            lesson = movies("learn", *rules, "--players", players, "--seed", 1, "--out", file)
            took, busy = time.monotonic() - began, os.times().children_user - before.children_user
            rate = in_each_seat(file, players, opponent, games)
        print(f"{name}: {lesson['games']:,} games in {took:.0f} s ({busy:.0f} s of CPU)")
        print(f"  wins {rate} against {opponent}")
        for line in lesson["lines"]:
            print(f"  {line['text']}\n      {line['sentence']}", flush=True)


if __name__ == "__main__":
    main()
