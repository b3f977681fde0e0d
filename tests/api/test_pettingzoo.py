"""Any ruleset as a PettingZoo environment."""

import pickle
import subprocess
import sys
from copy import deepcopy
from random import Random
from textwrap import dedent

import pytest
from helpers import ROOT, assert_example_prints, play
from pettingzoo.test import api_test, seed_test

import moviesdsl
from moviesdsl.engine.loader import load
from moviesdsl.pettingzoo import env

EXAMPLES = sorted((ROOT / "examples").glob("*.rules"))
TIC_TAC_TOE = ROOT / "examples/tic-tac-toe.rules"
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture
def made(tmp_path):
    def make(text, **options):
        (path := tmp_path / "game.rules").write_text(dedent(text), encoding="utf-8")
        return env(path, **options)

    return make


def seen(game, agent=None):
    vector = game.observe(agent or game.agent_selection)["observation"]
    return {name: n for name, n in zip(game.observation_names, vector.tolist(), strict=True) if n}


def take(game, *names):
    for name in names:
        game.step(game.action_names.index(name))


def legal(game):
    mask = game.last()[0]["action_mask"]
    return [name for name, is_legal in zip(game.action_names, mask, strict=True) if is_legal]


@pytest.mark.parametrize(
    "rules",
    [
        TIC_TAC_TOE,
        *(pytest.param(it, marks=pytest.mark.slow) for it in EXAMPLES if it != TIC_TAC_TOE),
        *(pytest.param(it, marks=pytest.mark.slow) for it in ("official", "official-pitch")),
    ],
    ids=lambda it: getattr(it, "stem", it),
)
def test_its_own_tests_pass(rules):
    api_test(first := env(rules), num_cycles=100)
    twins = iter([first, env(rules)])
    seed_test(lambda: next(twins), num_cycles=100)


def test_a_win_is_worth_the_share_of_it_less_a_fair_one():
    game = env(TIC_TAC_TOE)
    for square in ("A1", "B1", "A2", "B2", "A3"):
        take(game, next(name for name in legal(game) if name.endswith(square)))
    ends = {}
    for agent in game.agent_iter():
        ends[agent] = game.last()[1:4]
        game.step(None)
    assert ends == {"player_0": (0.5, True, False), "player_1": (-0.5, True, False)}


def test_a_game_that_runs_out_of_turns_is_truncated():
    game = env(TIC_TAC_TOE, max_turns=2)
    for _ in range(2):
        take(game, legal(game)[0])
    assert game.last()[1:4] == (0, False, True)


def test_a_seed_gives_the_dice_of_play_and_scores_can_be_the_rewards():
    ladders = ROOT / "examples/ladders.rules"
    game = env(ladders, players=2, returns="score")
    game.reset(seed=7)
    while not any(game.terminations.values()):
        take(game, legal(game)[0])
    assert [*game.rewards.values()] == [*play(load(str(ladders)), "2", 7)[0].scores.values()]


@pytest.mark.parametrize("action", [0, 99, -1, None, "A1"])
def test_an_illegal_action_is_refused_and_changes_nothing(action):
    game = env(TIC_TAC_TOE)
    before = seen(game), legal(game), game.agent_selection
    with pytest.raises(ValueError, match="is not among the legal actions"):
        game.step(action)
    assert (seen(game), legal(game), game.agent_selection) == before


def test_a_rule_that_fails_gives_its_usual_message(made):
    text = """
        game "Slip"
        players 2
        phase playing while turn < 3:
            let place = ask player place one of 1 to 2 "Which?"
            say "{[1][place]}"
    """
    game = made(text)
    with pytest.raises(moviesdsl.Mistake, match=r"game\.rules:6"):
        take(game, "place: 2")
    take(game, "place: 1")
    assert game.agent_selection == "player_1"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"players": 3}, "is for 2 players, not 3"),
        ({"players": "two"}, "how many there are"),
        ({"players": 0}, "how many there are"),
        ({"returns": "points"}, '"win" or "score"'),
        ({"max_turns": 0}, "from 1 up"),
        ({"render_mode": "rgb_array"}, '"ansi", "human" or None'),
    ],
)
def test_a_wrong_option_is_named(options, words):
    with pytest.raises(ValueError, match=words):
        env(TIC_TAC_TOE, **options)


def test_it_says_what_bounds_it_has_chosen(made):
    text = """
        game "Bids"
        players 2
        player has:
            cash = $900
            words = ["a"]
        phase bidding while turn < 3:
            player.cash -= ask player bid money from $0 to player.cash "How much?"
            player.words += ask player word text "Say something."
            player.words += ask player again one of player.words + ["b"] "Which?"
    """
    with pytest.warns(UserWarning, match="Agents may not have all of Bids"):
        notes = made(text).notes
    assert notes == [
        "`bid` goes in 32 even steps, whenever its range is any wider.",
        "`word` is free text, which `bot` supplies.",
        "`again` has no fixed options, so its first 64 go by place.",
    ]


@pytest.mark.parametrize(("module", "extra"), [("pettingzoo",) * 2, ("pyspiel", "openspiel")])
def test_a_missing_extra_is_named_with_the_cure(module, extra):
    code = f"import sys, moviesdsl; sys.modules['{module}'] = None; moviesdsl.{extra}"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stderr.strip().endswith(f'pip install ".[{extra}]"')


def test_the_example_in_the_manual(capsys, monkeypatch):
    assert_example_prints("PettingZoo", capsys, monkeypatch)


@pytest.mark.parametrize("twin_of", [deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_plays_on_by_itself_with_the_same_dice(twin_of):
    game = env(ROOT / "examples/five-tricks.rules")
    take(game, legal(game)[0])
    twin, before = twin_of(game), seen(game)
    take(twin, legal(twin)[0])
    assert seen(game) == before
    take(game, legal(game)[0])
    assert (seen(twin), twin.history("player_0")) == (seen(game), game.history("player_0"))


# ---- Observations


def test_each_seat_sees_the_board_from_its_own_side():
    game = env(TIC_TAC_TOE)
    take(game, next(name for name in legal(game) if name.endswith("B2")))
    assert "B2.owner=me" in seen(game, "player_0")
    assert "B2.owner=next1" in seen(game, "player_1")


def test_dice_that_are_only_in_a_local_are_seen_and_so_is_half_an_answer(made):
    game = made("""
        game "Keep"
        players 1
        player has:
            points = 0
        phase playing while turn < 3:
            let dice = [roll 1 d6 for each in 1 to 3]
            let kept = ask player keep several of dice "Keep which?"
            player.points += sum(kept) + first(dice)
        scoring:
            points: player.points
    """)
    game.reset(seed=1)
    dice = [seen(game)[f"playing.dice[{n}]"] for n in (1, 2, 3)]
    assert {*legal(game)} == {"done", *(f"keep: {die:.0f}" for die in dice)}
    take(game, choice := f"keep: {dice[0]:.0f}")
    assert seen(game)[f"chose {choice}"] == 1


HIDING = """
    game "Hiding"
    players 2
    deck pack of card for rank in 1 to 6
    record box:
        n = 0
    table has:
        market: list of card = []
    player has:
        secret hand: list of card = []
        secret code = 0
        points = 0
    secret question pick(player):
        prompt "Which?"
        answer one of 1 to 6
    question guess(player):
        prompt "Name it."
        answer one of 1 to 6
    phase naming while turn < 3:
        let ann = seats[1]
        let bo = seats[2]
        let n = 0
        {}
        if (ask ann guess) == n: ann.points += 1
    scoring:
        points: player.points
"""


def first_sights(made, turn, answers=0):
    """All that Ann may see at one of her questions, whatever the dice and Bo do."""
    game, found = made(HIDING.format("\n        ".join(turn.split("; ")))), set()
    for seed in range(40):
        game.reset(seed=seed)
        left = answers
        while game.agent_selection != "player_0" or (left := left - 1) >= 0:
            take(
                game,
                Random(seed).choice(legal(game))
                if game.agent_selection != "player_0"
                else "guess: 1",
            )
        found.add(tuple(item for item in seen(game).items() if "points" not in item[0]))
    return found


@pytest.mark.parametrize(
    "turn",
    [
        "let card = draw pack; put card on bo.hand; n = card.rank",
        "n = (draw pack).rank",
        "n = roll d6; bo.code = n",
        "n = ask bo pick",
        "let it = box(0); bo.code = roll d6; it.n = bo.code; n = it.n",
        "bo.code = roll d6; if bo.code > 3: n = 4",
        "bo.code = roll d6; n = 1; if bo.code > 3: ann.points += ask ann guess; n = 2",
        "let bids = ask all [bo, ann] guess; n = bids[bo]",
        "bo.code = roll d6; while n < bo.code: n += 1",
    ],
)
def test_nothing_unseen_shapes_an_observation(made, turn):
    assert len(first_sights(made, turn)) == 1


@pytest.mark.parametrize(
    "turn",
    [
        "put draw pack on ann.hand",
        "n = ask bo guess",
        'let card = draw pack; if ask ann keep "Keep {card}?": n = 1',
    ],
)
def test_what_was_shown_is_in_it(made, turn):
    assert len(first_sights(made, turn)) == 6


@pytest.mark.parametrize("answers", [0, 1], ids=["that turn", "the next"])
def test_a_card_that_was_seen_going_into_a_hand_is_in_it(made, answers):
    lines = ["let card = draw pack", 'say "Bo takes {card}."', "put card on bo.hand"]
    turn = ";     ".join(["if turn == 1:", *lines])
    sights = first_sights(made, turn, answers)
    known = {name for sight in sights for name, _ in sight if name.startswith("next1.hand.has")}
    assert len(sights) == len(known) == 6


def test_a_seat_sees_its_own_secret_answer_and_has_what_was_said_in_its_history(made):
    lines = 'n = ask ann pick\n        bo.code = roll d6\n        say "{bo.code}" to ann'
    game, histories = made(HIDING.format(lines)), set()
    assert "nothing that is only said" in game.notes[-1]
    for seed in range(40):
        game.reset(seed=seed)
        take(game, "pick: 4")
        assert "last chose pick: 4" in seen(game)
        assert not any("pick" in name for name in seen(game, "player_1"))
        histories.add(game.history("player_0"))
    assert len(histories) == 6


def test_which_secret_question_another_is_asked_shapes_no_observation(made):
    lines = [
        "put draw pack on market",
        "put market on ann.hand",
        "bo.hand += draw pack",
        "if first(bo.hand).rank == 6: n = ask bo pick",
        "else: n = ask bo other",
    ]
    other = 'secret question other(player):; prompt "?"; answer one of 1 to 6\n    phase'
    other = other.replace("; ", "\n        ")
    game, sights = made(HIDING.replace("phase", other).format("\n        ".join(lines))), set()
    for seed in range(60):
        game.reset(seed=seed)
        sights.add(tuple(seen(game, "player_0")))
    assert len(sights) == 6  # one for each card that she may hold


def test_two_seeds_that_throw_the_same_have_one_history():
    game, histories = env(ROOT / "examples/pig.rules", players=2), {}
    for seed in range(40):
        game.reset(seed=seed)
        histories.setdefault(tuple(seen(game).items()), []).append(game.history("player_0"))
    assert any(len(set(each)) < len(each) for each in histories.values())
