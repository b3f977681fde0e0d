"""What it costs to stop, copy and search a game: python tests/benchmarks/positions.py

It needs pygame, and both extras for agents. Each pair runs side by side on one core.
"""

import time
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import pyspiel
from pettingzoo.classic.connect_four import connect_four
from speed import compare, racer

import moviesdsl
from moviesdsl.engine.answers.format_answer import spell
from moviesdsl.engine.loader import Setting, load
from moviesdsl.pettingzoo import env
from moviesdsl.play.session.session import Session, new_log
from moviesdsl.players import search
from moviesdsl.players.seats import Seat

CONNECT_FOUR = Path(__file__).parent / "connect-four.rules"
LONG_TURN = """\
game "One long turn"
players 2
player has:
    points = 0
phase playing once:
    for each in 1 to 700:
        player.points += ask player pick one of 1 to 3 "Which?"
        player.points += roll d6
"""


def our_search(rollouts):
    """All that an answer costs, from the empty board."""
    game = moviesdsl.load(CONNECT_FOUR).new_game(["A", "B"])
    played, try_answers = [], search.try_answers
    search.try_answers = lambda *given: played.append(it := try_answers(*given)) or it
    game.suggest(f"search:{rollouts}")
    search.try_answers = try_answers
    return racer(lambda _: game.suggest(f"search:{rollouts}"), played[0].rollouts)


def their_search(rollouts):
    game, evaluator = pyspiel.load_game("connect_four"), pyspiel.RandomRolloutEvaluator(1, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 2, rollouts, 100, True, 1, False)
    return racer(lambda _: bot.mcts_search(game.new_initial_state()), rollouts)


def steps(game, many=500):
    random = Random(0)

    def play(_):
        for _ in range(many):
            seen, _, is_over, *_ = game.last()
            if is_over:
                game.reset()
            else:
                game.step(random.choice(seen["action_mask"].nonzero()[0]))

    game.reset(seed=0)
    return racer(play, many)


def timed(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def going_back(turns):
    """Yields the seconds for an undo, and for a `why`, in each turn from that one on."""
    rules = load("official", settings=[Setting.of("starting_cash", "$9,000,000,000")])
    log = new_log(rules, [Seat(name, "human") for name in "AB"], 1)
    session = Session(rules, log, is_driven=True)
    session.advance()
    for turn in range(turns, turns + 25):
        while session.game.table.turn < turn:
            asked = session.question
            session.answer(asked.player.name, spell(asked, asked.seat_answer("bot")))
        why = timed(lambda: session.why("A", "score"))
        yield timed(session.undo), why


def answers_of_one_turn():
    with TemporaryDirectory() as folder:
        (path := Path(folder, "long.rules")).write_text(LONG_TURN, encoding="utf-8")
        game = moviesdsl.load(path).new_game(["A", "B"])
    times = [timed(lambda: game.answer("1")) for _ in range(610)]
    return median(times[2:11]), median(times[595:604])


def answers_a_second():
    game, seconds = moviesdsl.load("official").new_game(["A", "B"], seed=1), 0.0
    for answers in count():
        if not game.question:
            return answers / seconds
        typed = game.suggest()
        seconds += timed(lambda typed=typed: game.answer(typed))
    raise AssertionError


if __name__ == "__main__":
    for rollouts in (1_000, 10_000):
        compare(
            f"search:{rollouts}",
            our_search(rollouts),
            {"MCTSBot": their_search(rollouts)},
            "rollouts",
        )
    compare(
        "PettingZoo",
        steps(env(CONNECT_FOUR)),
        {"connect_four_v3": steps(connect_four.env())},
        "steps",
    )
    turns = [*zip(going_back(20), going_back(2_000), strict=True)]
    for place, name in enumerate(("undo", "why")):
        early, late = (median(pair[game][place] for pair in turns) for game in (0, 1))
        print(f"{name}: {early * 1e3:.1f} ms in turn 20, and {late / early:.2f}x in turn 2,000")
    sixth, later = answers_of_one_turn()
    print(f"the 6th answer of a turn: {sixth * 1e3:.2f} ms, and the 600th {later / sixth:.2f}x")
    print(f"the API, in `official`: {answers_a_second():,.0f} answers a second")
