"""The network, its inputs and what it is taught, each beside a working of its own."""

from threading import Event

import numpy as np
import pytest
from helpers import rules_from, shared_rules

from moviesdsl.engine.core.network import Part
from moviesdsl.engine.machine.thinking import Mind, Played
from moviesdsl.players.network.encoding import Encoding, Sights
from moviesdsl.players.network.experience import experience
from moviesdsl.players.network.model import Model

DICE = """
game "Dice"
players 1 to 3
table has:
    dice: list of number = []
player has:
    points = 0
phase throwing while round <= 3:
    dice = [roll d6 for each in 1 to 3]
    let kept = ask player keep several of dice "Which of {dice} do you keep?"
    player.points += 100 * sum(kept + [roll d6 for each in 1 to 3 - count(kept)]) - 1000
scoring:
    points: player.points
"""


def played(thinker, model, explores):
    mind = Mind(thinker.packed(model.weights()), 1, explores)
    return thinker.self_play(mind, (5, 300, 10**9, 100), Event())


def model_for(thinker, seats, unit, sights=None):
    random = np.random.default_rng(0)
    encoding = Encoding.fitted(sights, len(thinker.names)) if sights else Encoding([], [])
    model = Model(encoding, seats, unit, random)
    model.flat += random.normal(0, 0.05, len(model.flat)).astype(np.float32)
    model.means[:] = random.random(encoding.width)
    return model


@pytest.mark.parametrize(("seats", "unit"), [(1, 50_000.0), (3, None)])
def test_the_native_engine_gives_what_numpy_does(seats, unit):
    thinker = rules_from(DICE).program().thinker(tuple("ABC"[:seats]))
    first = experience([played(thinker, model_for(thinker, seats, unit), 1)], 1)
    model = model_for(thinker, seats, unit, first.sights)
    games = played(thinker, model, 0)
    rows = games.rows[games.rows[:, Part.SIGHT] > 0]
    table = experience([games], 0).sights.table(model.encoding.places, len(thinker.names))
    native = [np.roll(row[Part.VALUES :], 1 - row[Part.SEAT]) - row[Part.SCORE] for row in rows]
    assert len(rows) > 500 and model.encoding.width > 40
    assert np.array(native) / (unit or 10**6) == pytest.approx(
        np.broadcast_to(model.outputs(table), (len(rows), seats)), abs=1e-3
    )


def test_a_network_carries_over_to_other_knots():
    knots = [np.array(it, np.float32) for it in ([1, 3, 9], [1, 2, 3, 6, 9], [0, 1])]
    random = np.random.default_rng(0)
    old, new = (
        Model(Encoding([4], knots[:1]), 2, None, random),
        Model(Encoding([4, 7], knots[1:]), 2, None, random),
    )
    old.layers[2][:], new.means[:] = random.normal(size=old.layers[2].shape), 0.3
    new.take_over(old.weights(), [4])
    table = np.array([[n, n % 2] for n in range(12)], np.float32)
    assert new.outputs(table) == pytest.approx(old.outputs(table[:, :1]), abs=1e-5)


def test_numbers_that_tell_nothing_are_no_inputs():
    """Place 0 varies, 1 copies it, 2 never changes, and 3 is met only once."""
    entries = [(n, place, n % 4 + 1 if place < 2 else 5) for n in range(20) for place in range(3)]
    encoding = Encoding.fitted(Sights(20, *np.array([*entries, (0, 3, 1)]).T), 5)
    assert encoding.places == [0]
    assert encoding.columns(np.array([[2.5]], np.float32)).tolist() == [[1, 0.5, 0]]


def test_a_return_is_cut_where_a_seat_explored():
    def row(game, seat, is_greedy, value):
        return [game, seat, is_greedy, 2 * bool(seat), 0, 0, value, 100 - value]

    rows = [
        row(1, 1, 1, 0),
        row(1, 2, 1, 10),
        row(1, 1, 0, 20),
        row(1, 2, 1, 40),
        row(1, 0, 0, 100),
    ]
    rows.append(row(2, 1, 1, 50))  # of a game that a failing rule cut short
    met = experience([Played(2, 1, 1, 0, np.array(rows), np.array([0, 1] * 5))], 0.5)
    assert met.targets.tolist() == [[15, 85], [80, 20], [70, 30], [0, 100]]
    assert met.results.tolist() == [[100, 0]]


def test_a_seat_s_inputs_have_no_secret_that_it_has_not_seen():
    thinker = shared_rules("kuhn-poker").program().thinker(("A", "B"))
    sights = experience([played(thinker, model_for(thinker, 2, None), 0.5)], 0).sights
    met = {thinker.names[place].partition("=")[0] for place in sights.places}
    assert "me.card" in met and "next1.card" not in met
