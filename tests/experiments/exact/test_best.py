"""The seat `best`, and hints and reviews in a game that has been solved."""

from pathlib import Path

import pytest
from helpers import ROOT, movies_here

NOUGHTS = str(ROOT / "examples/tic-tac-toe.rules")
NIM = """game "Nim"
players 2
table has:
    left = 9
phase taking:
    left -= ask player take number from 1 to min(3, left) "{left} left. How many?"
    say "{player} leaves {left}."
    if left == 0: player wins
"""


@pytest.fixture
def nim(run):
    Path("nim.rules").write_text(NIM)
    return "nim.rules"


def win_rates(found):
    return [seat["win_rate"] for seat in found["seats"]]


def test_it_wins_every_game_that_can_be_won_with_no_solving_first(figures, nim):
    assert win_rates(figures(f"simulate {nim} --players best,random --games 40")) == [1, 0]


def test_it_varies_its_play_among_the_best_moves(run):
    games = {run(f"play {NOUGHTS} --players best,best --seed {n}").stdout for n in range(4)}
    assert len({game.split("\n", 3)[-1] for game in games}) > 1


def test_a_strategy_of_that_name_comes_first(run, nim):
    Path(nim).write_text(NIM + "strategy best:\n    take: 2\n")
    assert "A leaves 7." in run(f"play {nim} --players A=best,B=best").stdout


def test_it_plays_as_search_where_a_game_cannot_be_solved(run, nim):
    Path(nim).write_text(NIM.replace("players 2", "players 3"))
    best, search = (
        run(f"play {nim} --players A={kind},B=random,C=random --seed 2").stdout.split("leaves")[1:]
        for kind in ("best", "search")
    )
    assert best == search


@pytest.mark.slow
def test_it_mixes_its_answers_in_a_game_with_secrets(figures):
    """No one can beat it by more than the deal does, which gives the second seat 1/18."""
    kuhn = ROOT / "examples/kuhn-poker.rules"
    figures(f"solve {kuhn} --for score")
    found = figures(f"odds {kuhn} --to-end --players best,best --samples 1500", "seats[2].chips")
    assert found["interval"][0] < 1 / 18 < found["interval"][1]


def test_a_hint_is_perfect_once_the_game_is_solved(run, nim, tmp_path):
    run(f"solve {nim}")
    said = movies_here("play", nim, "--players", "human,best", typed="hint\n", cwd=tmp_path).stderr
    assert "Hint: 1" in said and "perfect play" in said


def test_a_hint_says_how_often_to_give_a_mixed_answer(run, tmp_path):
    Path("pennies.rules").write_text("""game "Pennies"
players 2
phase showing once:
    let shown = ask all players heads "Heads?"
    if shown[seats[1]] == shown[seats[2]]: seats[1] wins
    seats[2] wins
""")
    said = movies_here(
        "play", "pennies.rules", "--players", "human,best", typed="hint\n", cwd=tmp_path
    )
    assert "It does this 50% of the time." in said.stderr


def test_a_review_gives_the_exact_cost_of_a_slip(run, figures, nim, tmp_path):
    arguments = "play", nim, "--players", "Ann=human,Bo=best", "--log", "game.json"
    movies_here(*arguments, typed="2\n1\n1\n", cwd=tmp_path)
    run(f"solve {nim}")
    (slip,) = figures("review game.json")["players"][0]["mistakes"]
    assert (slip["turn"], slip["better"], slip["cost"]["mean"]) == (1, "1", 1)
    assert "each chance is exact" in run("review game.json").stdout
