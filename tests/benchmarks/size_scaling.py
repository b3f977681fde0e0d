"""Shows whether checking and compiling grow linearly: `python tests/benchmarks/size_scaling.py`.

The rules are a game and a variant of it, together about as long as an official game, and then ten
times that. Each figure is for one line, so a ratio near 1 is linear.
"""

import gc
import itertools
import time
import tracemalloc

from moviesdsl.engine.loader import RuleFile, check_files
from moviesdsl.experiments.runner import Runner
from moviesdsl.players.seats import read_seats

PARTS = (15, 150)
GAME = """
settings:
    price_N = $3
choice colour_N: red_N, blue_N
record ticket_N:
    rides = 1
    shown as "{rides} rides"
player has:
    cash_N = $20
costs:
    fee_N(player) = price_N + player.seat
question pick_N(player):
    prompt "Which?"
    answer one of colour_N
rule visit_N(player):
    "A visit costs {price_N}."
    let ticket = ticket_N(rides: 2)
    if ask player pick_N == red_N and ask player sure_N "You have {player.cash_N}. Sure?":
        player.cash_N -= fee_N
        say "{player} buys {ticket}."
phase fair_N while turn == N:
    visit_N(current)
scoring:
    cash_N: player.cash_N
strategy bot:
    pick_N: red_N
show "Cash N" for player in seats:
    "Cash": player.cash_N
"""
VARIANT = """
settings:
    price_N = $4
    new bonus_N = $1
table has:
    jackpot_N = $0
modifiers:
    fee_N += bonus_N when round > 1
after visit_N:
    jackpot_N += bonus_N
"""
_runs = itertools.count()


def files(parts):
    def repeated(text):
        return "".join(text.replace("N", str(number)) for number in range(1, parts + 1))

    run = next(_runs)  # a file of the same name and text would not be parsed again
    return [
        RuleFile(f"game{run}.rules", 'game "Big"\nplayers 2\n' + repeated(GAME), ()),
        RuleFile(f"variant{run}.rules", 'variant "Bigger"\n' + repeated(VARIANT), (0,)),
    ]


def measure(prepare, work):
    """The best of three times, and the peak memory."""
    times = []
    for _ in range(3):
        given = prepare()
        gc.collect()
        start = time.process_time()
        work(given)
        times.append(time.process_time() - start)
    given = prepare()
    tracemalloc.start()
    work(given)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times), peak


def for_play(rules):
    """Functions are compiled as they are first called, so this plays a turn of each phase."""
    seats = read_seats("bot,bot", rules.ruleset)
    Runner(rules, seats, len(rules.ruleset.phases), engine="python").play(0)


def for_simulate(rules):
    assert Runner(rules, read_seats("bot,bot", rules.ruleset)).engine == "native"


def main():
    stages = {
        "check": (files, check_files),
        "python": (lambda parts: check_files(files(parts)), for_play),
        "native": (lambda parts: check_files(files(parts)), for_simulate),
    }
    print(f"{'':10}{'lines':>7}{'us/line':>9}{'ratio':>7}{'bytes/line':>12}{'ratio':>7}")
    for name, (prepare, work) in stages.items():
        first = None
        for parts in PARTS:
            lines = sum(file.text.count("\n") for file in files(parts))
            seconds, peak = (
                each / lines for each in measure(lambda p=prepare, n=parts: p(n), work)
            )
            first = first or (seconds, peak)
            print(
                f"{name:10}{lines:7,}{seconds * 1e6:9.0f}{seconds / first[0]:7.2f}"
                f"{peak:12,.0f}{peak / first[1]:7.2f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
