"""What must hold for every ruleset. A file joins by being in `rulesets/` or `examples/`."""

from collections import Counter

import pytest
from helpers import (
    RULESETS,
    Listener,
    assert_simulated_as_played,
    functions_of,
    new_game,
    shared_rules,
    state,
)

from moviesdsl.engine.answers.format_answer import how_to_answer, spell
from moviesdsl.engine.answers.parse_answer import read_answer
from moviesdsl.engine.core.verifier import verify
from moviesdsl.engine.machine.asking import PASS

pytestmark = [
    pytest.mark.slow,
    pytest.mark.parametrize("path", RULESETS, ids=lambda path: path.stem),
]


def seatings(rules):
    fewest, most = rules.ruleset.fewest, rules.ruleset.most
    mixed = (["random", "bot"] * most)[:most]
    return [
        ",".join(kinds) for kinds in (["random"] * fewest, mixed, ["bot"] * fewest, ["bot"] * most)
    ]


def money_books(table):
    cards = [state(space, "card") for space in table.board]
    deck = next(field.cards for field in table.program.state if field.name == "movie_cards")
    assert Counter(card.place for card in cards) == Counter(card.place for card in deck)
    assert len(cards) == (36 if "Big Board" in table.program.variants else 25)
    suns = [space for space in table.board if state(space, "sun")]
    assert len(suns) <= 6
    assert all(state(space, "owner") for space in suns)
    assert all(state(player, "cash") >= 0 for player in table.seats)
    assert not any(state(space, "owner") and state(space, "owner").out for space in table.board)


def pitch_books(table):
    held = [state(player, "tokens") for player in table.seats]
    assert sum(held) + state(table, "pile") == 50
    assert min(*held, state(table, "pile"), *(state(p, "pool") for p in table.seats)) >= 0


BOOKS = {"Movies & Money": money_books, "The Pitch": pitch_books}


class Auditor(Listener):
    def turn_begins(self, game):
        BOOKS.get(game.program.title, bool)(game.table)

    def answer(self, asked):
        answer = super().answer(asked)
        if answer is not PASS:
            assert asked.prompt and how_to_answer(asked)
            assert read_answer(asked, spell(asked, answer), exactly=True) == answer
        return answer


def test_has_no_warnings(path):
    assert shared_rules(path).warnings == []


def test_games_finish_with_legal_answers_and_balanced_books(path):
    rules = shared_rules(path)
    for seed, players in enumerate(seatings(rules)):
        result = new_game(rules, players, seed, host=Auditor).play()
        assert result.status == "finished"
        assert result.winners == [name for name, place in result.places.items() if place == 1] != []


def test_simulating_changes_nothing(path):
    rules = shared_rules(path)
    assert_simulated_as_played(rules, seatings(rules)[1], 1, 60)
    if not rules.ruleset.variants:
        assert_simulated_as_played(rules, seatings(rules)[0], 0, 60)


def test_simulating_changes_nothing_at_any_seating(path):
    rules = shared_rules(path)
    for seed, players in enumerate(seatings(rules)):
        assert_simulated_as_played(rules, players, seed, 60)


def test_its_core_form_is_well_formed(path):
    for function in functions_of(shared_rules(path).program()):
        verify(function)
