"""How strong the opponents are: python tests/benchmarks/opponents.py [ROW ...]

It takes about twenty minutes on two cores. So that it takes no longer, most rows give `search` only
a share of its usual budget.
"""

import sys
from functools import cache, partial
from multiprocessing import Pool
from pathlib import Path
from time import process_time
from unittest.mock import patch

from moviesdsl.common.shipped import shipped
from moviesdsl.engine.loader import Setting, load
from moviesdsl.engine.machine.game import Game
from moviesdsl.players import search
from moviesdsl.players.seats import Seated, bot_mind

EXAMPLES = Path(__file__).parent.parent.parent / "examples"
MATCHES = [
    # rules, settings, the player, its rivals, games, share of the budget
    ("official", {}, "bot", ["random"] * 3, 1000, 1),
    ("official-pitch", {}, "bot", ["random"] * 3, 1000, 1),
    ("official", {}, "search", ["random"], 20, 0.02),
    ("official-pitch", {"tokens_in_pile": "15"}, "search", ["random"] * 3, 20, 0.02),
    ("pig", {}, "search", ["random"], 100, 0.02),
    ("five-tricks", {}, "search", ["random"], 200, 0.02),
    ("tic-tac-toe", {}, "search", ["random"], 200, 1),
    ("official", {"card_price": "400k"}, "search", ["bot"], 50, 0.1),
    ("official", {}, "search", ["bot"], 120, 1),
]


@cache
def programs_of(row):
    name, settings, *_ = MATCHES[row]
    path = name if name in shipped() else f"{EXAMPLES}/{name}.rules"
    return load(path, settings=[Setting.of(*pair) for pair in settings.items()]).programs


def play(row, seed):
    """The winners, and the processor time of the player's slowest answer."""
    _, _, kind, rivals, _, share = MATCHES[row]
    mind, times = bot_mind(kind), [0.0]

    def timed(asked):
        start, answer = process_time(), mind(asked)
        times.append(process_time() - start)
        return answer

    seats = [(f"Rival {n}", bot_mind(rival)) for n, rival in enumerate(rivals)]
    seats.insert(seed % (len(rivals) + 1), ("Hero", timed))
    host, programs = Seated([mind for _, mind in seats]), programs_of(row)
    host.looks_back = kind == "search"
    if host.looks_back:
        programs.position([name for name, _ in seats])  # compiled once, before the first answer
    with patch.object(search, "BUDGET", int(search.BUDGET * share)):
        result = Game(programs.python(False, False), [name for name, _ in seats], seed, host).play()
    return result.winners, max(times)


def main():
    for row in map(int, sys.argv[1:] or range(len(MATCHES))):
        name, settings, kind, rivals, games, share = MATCHES[row]
        with Pool() as pool:
            winners, times = zip(*pool.map(partial(play, row), range(games), 1), strict=True)
        won, lost = winners.count(["Hero"]), sum("Hero" not in each for each in winners)
        print(
            f"{row}. {name} {settings or ''}: {kind} against {len(rivals)} {rivals[0]}, "
            f"budget {share:.0%}: won {won}, shared {games - won - lost}, lost {lost}; "
            f"slowest answer {max(times):.2f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
