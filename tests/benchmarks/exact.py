"""Times `solve` and `odds` as whole commands, each with an empty cache."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from commands import movies

HERE = Path(__file__).parent
EXAMPLES, GAMES = HERE.parents[1] / "examples", HERE.parent / "players/solving/games"


def timed(title, *words):
    with tempfile.TemporaryDirectory() as os.environ["MOVIES_CACHE"]:
        began = time.perf_counter()
        try:
            found = movies(*words)
        except subprocess.CalledProcessError:
            found = {}
        seconds = time.perf_counter() - began
    answer = found.get("bounds") or [found.get("mean", "refused")]
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024
    how = {key: found[key] for key in ("positions", "exploitability", "interval") if found.get(key)}
    print(f"{title}: {answer[0]} in {seconds:.1f} s; most memory so far {peak} MB; {how}")


def main():
    timed("Tic-tac-toe", "solve", EXAMPLES / "tic-tac-toe.rules")
    timed("Kuhn poker", "solve", EXAMPLES / "kuhn-poker.rules", "--for=score")
    timed("Leduc poker", "solve", GAMES / "leduc.rules", "--for=score")
    timed("Ladders", "odds", EXAMPLES / "ladders.rules", "turn - 1", "--to-end")
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "game.json")
        movies("play", "official", "--seed=2", "--log", log)
        ahead = "odds", log, "Red.cash", "--as=Red", "--until=60", "--turns=1"
        timed("A turn of the official game", *ahead)
        timed("The same, sampled", *ahead, "--positions=1", "--samples=1000000")
    for pits in (3, 4, 6):
        timed(
            f"Kalah, {pits} pits",
            "solve",
            GAMES / "kalah.rules",
            "--for=score",
            f"--set=pits={pits}",
        )
    timed("Connect Four", "solve", HERE / "connect-four.rules")
    timed("Pig", "solve", EXAMPLES / "pig.rules")
    if "--yacht" in sys.argv:
        timed("Yacht", "solve", GAMES / "yacht.rules", "--players=1", "--positions=12000000")


if __name__ == "__main__":
    main()
