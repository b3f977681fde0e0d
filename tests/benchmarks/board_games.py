"""Board games written in the plain way, against OpenSpiel's C++, side by side on one core.

    pip install open_spiel
    python tests/benchmarks/board_games.py [GAME=RULES ...]

Each argument pairs another rule file with one of OpenSpiel's games. Ours is all that `simulate`
does for a batch, with seeding and tallies. Theirs is a loop of rollouts that never leaves C++.
"""

import sys
from pathlib import Path

import pyspiel
from speed import ROOT, compare, ours, racer

HERE = Path(__file__).parent
GAMES = [
    ("connect_four", HERE / "connect-four.rules"),
    ("mancala", HERE / "kalah.rules"),
    ("tic_tac_toe", ROOT / "examples/tic-tac-toe.rules"),
]
AT_ONCE = 2_000


def rollouts(name):
    """A search of one simulation does nothing but have the first position evaluated."""
    game, evaluator = pyspiel.load_game(name), pyspiel.RandomRolloutEvaluator(AT_ONCE, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 2, 1, 100, False, 1, False)
    return racer(lambda _: bot.mcts_search(game.new_initial_state()), AT_ONCE)


if __name__ == "__main__":
    for name, path in [*GAMES, *(each.split("=") for each in sys.argv[1:])]:
        mine = ours(str(path), "random,random", at_once=AT_ONCE)
        compare(Path(path).name, mine, {f"OpenSpiel's {name}": rollouts(name)})
