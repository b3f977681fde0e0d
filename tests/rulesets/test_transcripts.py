import pytest
from helpers import movies

GAMES = {
    "money": ["official", "--players", "3", "--seed", "4"],
    "pitch": ["official-pitch", "--players", "3", "--seed", "4", "--set", "tokens_in_pile=12"],
    "pig": [
        "examples/pig.rules",
        "--players",
        "cautious,random",
        "--seed",
        "4",
        "--set",
        "target=30",
    ],
    "tic-tac-toe": ["examples/tic-tac-toe.rules", "--players", "bot,random", "--seed", "4"],
    "five-tricks": ["examples/five-tricks.rules", "--players", "2", "--seed", "4"],
}


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_transcript_is_the_same_under_any_hash_seed(game, text_snapshot):
    one, other = (movies("play", *GAMES[game], PYTHONHASHSEED=seed).stdout for seed in ("1", "2"))
    assert one == other == text_snapshot
