"""The rules of The Pitch that a scenario cannot reach."""

import pytest
from helpers import Listener, new_game, rules_from, state

from moviesdsl.common.kinds import FACE
from moviesdsl.engine.answers.parse_answer import read_outcome
from moviesdsl.players.seats import WrongSeats


class Watcher(Listener):
    """Rolls the faces that it is given, and notes each question and roll in order."""

    def __init__(self, minds):
        super().__init__(minds)
        self.faces, self.events, self.asked = [], [], []

    def chance(self, chance):
        self.events.append(chance.name)
        if chance.kind != FACE or not self.faces:
            return chance.fated
        return read_outcome(chance, self.faces.pop(0))

    def answer(self, asked):
        self.events.append(asked.question.name)
        self.asked.append(asked)
        return super().answer(asked)


@pytest.fixture(scope="module")
def official():
    return rules_from(on="official-pitch")


@pytest.fixture(scope="module")
def finished(official):
    game = new_game(official, "4", host=Watcher)
    assert game.play().status == "finished"
    return game


@pytest.mark.parametrize(
    ("rolls", "pitcher"),
    [("7 20 19", 2), ("15 3 15  4 9", 3), ("8 8 8  11 11 2  6 5", 1)],
    ids=["highest", "only the tied roll again", "tied twice"],
)
def test_the_highest_opening_roll_pitches_first(official, rolls, pitcher):
    game = new_game(official, "3", host=Watcher)
    game.host.faces = rolls.split()
    game.set_up()
    assert game.table.current.seat == pitcher
    assert game.host.events == ["d20"] * len(rolls.split())


@pytest.mark.parametrize("count", [2, 8])
def test_two_to_eight_can_play(official, count):
    result = new_game(official, str(count)).play()
    assert (result.status, len(result.scores)) == ("finished", count)


@pytest.mark.parametrize("count", [1, 9])
def test_no_fewer_or_more_can_play(official, count):
    with pytest.raises(WrongSeats, match="2 to 8 players"):
        new_game(official, str(count))


@pytest.mark.parametrize("question", ["budget", "quirk", "payoff", "wager", "ballot"])
def test_these_answers_are_given_in_secret(finished, question):
    asked = [each for each in finished.host.asked if each.question.name == question]
    assert {each.is_sealed for each in asked} == {True}


def test_budgets_are_public_once_chosen(finished):
    for player in finished.table.seats:
        assert any(line.startswith(f"{player.name}'s budget") for line in finished.host.said)
    assert not any(slot.is_secret for slot in player.slots if slot.name in ("budget", "pool"))


def test_payoffs_are_all_committed_before_anyone_rolls(finished):
    events = finished.host.events
    start = events.index("challenge")
    assert events[start : start + 9] == ["challenge"] * 3 + ["payoff"] * 3 + ["d20"] * 3


def test_bots_have_at_least_25_ideas_in_each_area(finished):
    quirks = [each for each in finished.host.asked if each.question.name == "quirk"]
    ideas = [set(each.limits(each.question.blanks[0])) for each in quirks[:4]]
    assert min(map(len, ideas)) >= 25
    assert len(set().union(*ideas)) == sum(map(len, ideas))


def test_the_score_is_told_as_tokens_quirks_and_rating(finished):
    assert [line.name for line in finished.program.scoring] == ["tokens", "quirks", "rating"]


def test_the_film_is_printed_at_the_end(finished):
    table = finished.table
    _, heading, credits = "\n".join(finished.host.said).partition("NOW SHOWING: ")
    story = list(state(table, "story").values())
    elements = [state(element, "text") for element in state(table, "film")]
    assert heading and elements and all(story)
    assert [words for words in story + elements if words not in credits] == []
    rating = credits.splitlines()[0].rpartition("(")[2].rstrip(")")
    assert f"The film is rated {rating}." in finished.host.said
