"""Any ruleset as an OpenSpiel game."""

import os
import pickle
from copy import deepcopy
from random import Random

import pytest
from helpers import ROOT, assert_example_prints

if not os.environ.get("MOVIES_NEEDS_TOOLS"):  # it is too big to install for every run of the tests
    pytest.importorskip("pyspiel", reason='This needs OpenSpiel: pip install ".[openspiel]"')

import pyspiel
from open_spiel.python.algorithms import (
    cfr,
    expected_game_score,
    exploitability,
    get_all_states,
    minimax,
)

from moviesdsl.openspiel import load

EXAMPLES = sorted((ROOT / "examples").glob("*.rules"))
KUHN = ROOT / "examples/kuhn-poker.rules"
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def at_random(state, random, steps):
    while not state.is_terminal() and (state.is_chance_node() or (steps := steps - 1) >= 0):
        state.apply_action(random.choice(state.legal_actions()))
    return state


@pytest.mark.parametrize(
    "rules",
    [it if it == KUHN else pytest.param(it, marks=pytest.mark.slow) for it in EXAMPLES],
    ids=lambda it: it.stem,
)
def test_its_own_test_passes(rules):
    pyspiel.random_sim_test(load(rules, max_turns=30), num_sims=2, serialize=True, verbose=False)


def test_cfr_finds_the_value_of_kuhn_poker():
    game = load(KUHN, returns="score")
    solver = cfr.CFRPlusSolver(game)
    for _ in range(100):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    value = expected_game_score.policy_value(game.new_initial_state(), [policy] * 2)[0]
    assert value == pytest.approx(-1 / 18, abs=1e-3)
    assert exploitability.exploitability(game, policy) < 2e-3


def test_kuhn_poker_has_as_many_information_states_as_openspiels_own():
    def count(game):
        states = get_all_states.get_all_states(game, -1, False, False).values()
        return len({state.information_state_string() for state in states})

    assert count(load(KUHN)) == count(pyspiel.load_game("kuhn_poker")) == 12


def test_equal_faces_are_one_outcome(tmp_path):
    (path := tmp_path / "odd, (name)=1.rules").write_text(
        'game "Odd"\nplayers 1\ntable has:\n    n = 0\n'
        "phase throwing once:\n    n = random([1, 1, 1, 2])\nscoring:\n    n: n\n"
    )
    game = pyspiel.load_game(str(load(path, returns="score")))
    state = game.new_initial_state()
    assert state.chance_outcomes() == [(0, 0.75), (3, 0.25)]
    assert [state.child(action).returns() for action in (0, 3)] == [[1], [2]]


def test_partners_share_their_returns():
    state = at_random(load(ROOT / "examples/whist.rules").new_initial_state(), Random(1), 99)
    assert sorted([state.returns()[::2], state.returns()[1::2]]) == [[-0.5] * 2, [0.5] * 2]


def test_an_illegal_action_is_refused_and_changes_nothing():
    state = at_random(load(KUHN).new_initial_state(), Random(1), 0)
    before = str(state), state.history()
    with pytest.raises(ValueError, match="is not among the legal actions"):
        state.apply_action(0)
    assert (str(state), state.history()) == before


@pytest.mark.parametrize("name", ["whist", "last-card", "five-tricks"])
def test_a_resampled_state_is_another_with_the_same_information(name):
    random = Random(2)
    state = at_random(load(ROOT / f"examples/{name}.rules").new_initial_state(), random, 3)
    player = state.current_player()
    others = [state.resample_from_infostate(player, random.random) for _ in range(6)]
    assert {it.information_state_string(player) for it in others} == {
        state.information_state_string()
    }
    assert all(it.legal_actions() == state.legal_actions() for it in others)
    assert len({*map(str, others)}) > 3
    assert others[0].history() == []


def test_a_state_can_be_pickled():
    state = at_random(load(ROOT / "examples/whist.rules").new_initial_state(), Random(1), 5)
    twin = pickle.loads(pickle.dumps(state))
    assert (str(twin), twin.information_state_string()) == (
        str(state),
        state.information_state_string(),
    )


@pytest.mark.parametrize("twin_of", [deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_game_can_be_copied(twin_of):
    assert len(twin_of(load(KUHN)).new_initial_state().chance_outcomes()) == 3


def test_a_game_with_no_chance_says_so_and_can_be_solved():
    game = load(ROOT / "examples/tic-tac-toe.rules")
    state = at_random(game.new_initial_state(), Random(0), 0)
    for name in ("A1", "B1", "A2", "B2"):
        state.apply_action(next(n for n, it in enumerate(game.action_names) if it.endswith(name)))
    value, action = minimax.alpha_beta_search(game, state)
    assert (value, game.action_names[action][-2:]) == (0.5, "A3")


def test_an_observer_that_is_not_to_have_secrets_is_refused():
    public = pyspiel.IIGObservationType(True, False, pyspiel.PrivateInfoType.NONE)
    with pytest.raises(ValueError, match="with one player's secrets"):
        load(KUHN).make_py_observer(public)


def test_the_example_in_the_manual(capsys, monkeypatch):
    assert_example_prints("OpenSpiel", capsys, monkeypatch)


def test_every_state_of_kuhn_poker_can_be_resampled_and_the_sample_pickled():
    for state in get_all_states.get_all_states(load(KUHN), -1, False, False).values():
        sample = state.resample_from_infostate(state.current_player(), Random(1).random)
        twin = pickle.loads(pickle.dumps(sample))
        assert state.information_state_string() == twin.information_state_string()
        assert (str(twin), twin.legal_actions()) == (str(sample), state.legal_actions())
