"""Shows whether replay grows linearly: `python tests/benchmarks/replay_scaling.py`.

Each figure is for one turn, so a ratio near 1 is linear. Reading the log is counted; compiling
its rules is not. `--what-if` measures a what-if as well.
"""

import gc
import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

from moviesdsl.play.logs.log import read_log
from moviesdsl.play.logs.replay import Onlooker, replay
from moviesdsl.play.logs.what_if import what_if

TURNS = (1_000, 3_000, 10_000)
# With this much cash no one goes bankrupt, so the game does not end.
ENDLESS = ["official", "--players=4", "--seed=1", "--set=starting_cash=$9,000,000,000"]


def record(folder, turns):
    path = Path(folder, f"{turns}.json")
    command = [sys.executable, "-m", "moviesdsl", "play", *ENDLESS, f"--max-turns={turns}"]
    subprocess.run([*command, "--quiet", f"--log={path}"], check=True, capture_output=True)
    return path


def measure(work, path, turns, rules):
    """The best of three times, and the peak memory."""

    def run():
        log = read_log(path)
        log.rules = lambda: rules  # the same at every length, and it would hide the rest
        assert work(log).result.turns == turns, "the game ended too soon"

    times = []
    for _ in range(3):
        gc.collect()
        start = time.process_time()
        run()
        times.append(time.process_time() - start)
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times), peak


def main():
    works = {"replay": replay}
    if "--what-if" in sys.argv:
        works["what-if"] = lambda log: what_if(log, log.rules(), Onlooker())
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MOVIES_DATA"] = folder  # or `movies resume` would remember these games
        paths = {turns: record(folder, turns) for turns in TURNS}
        rules = read_log(paths[TURNS[0]]).rules()
        rules.program()
        print(f"{'':8}{'turns':>7}{'us/turn':>9}{'ratio':>7}{'bytes/turn':>12}{'ratio':>7}")
        for name, work in works.items():
            first = None
            for turns, path in paths.items():
                seconds, peak = (each / turns for each in measure(work, path, turns, rules))
                first = first or (seconds, peak)
                print(
                    f"{name:8}{turns:7,}{seconds * 1e6:9.0f}{seconds / first[0]:7.2f}"
                    f"{peak:12,.0f}{peak / first[1]:7.2f}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
