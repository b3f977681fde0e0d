"""What rules say about how the table looks: symbols, buttons, and which dice all may watch."""

import pytest

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.engine.answers.views import sheets
from moviesdsl.engine.loader import RuleFile, check_files
from moviesdsl.play.session.listener import Listener
from moviesdsl.play.session.session import Session, new_log
from moviesdsl.players.seats import Seat

OPENING = 'game "Looks"\nplayers 1\nends when turn > 3\n'


def started(text, listener=None):
    rules = check_files([RuleFile("looks.rules", OPENING + text, ())])
    session = Session(rules, new_log(rules, [Seat("star", "human")], 1), listener)
    session.advance()
    return session


SHOWN = """
die sky: star, star
choice suit: hearts, clubs
record card:
    suit: suit = hearts
    shown as "7 of {suit}"
phase play:
    let answer = ask current go "Go?"
show "Table":
    "Face": star
    "Cards": [card(hearts), card(clubs)]
    "Who": current
    "Said": "a star"
    "Crown": yes
    "Hat": no
symbols:
    star = "★"
    hearts = "♥"
    "Crown" = "♛"
    "Hat" = "^"
"""


def test_symbols_stand_for_faces_choices_and_lines_but_not_for_names_or_texts():
    (sheet,) = sheets(started(SHOWN).game.table, None)
    assert sheet.rows[0].cells == {
        "Face": "★",
        "Cards": "7 of ♥ and 7 of clubs",
        "Who": "star",
        "Said": "a star",
        "Crown": "♛",
        "Hat": "",
    }


def test_a_reworded_face_keeps_its_symbol():
    session = started(SHOWN + 'wording:\n    "star" = "ster"\n    "Crown" = "Kroon"\n')
    cells = sheets(session.game.table, None)[0].rows[0].cells
    assert (cells["Face"], cells["Kroon"]) == ("★", "♛")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('stars = "*"', "Did you mean `star`?"),
        ('"Crwon" = "*"', "Did you mean `Crown`?"),
        ('clubs = ""', "This is not a symbol."),
    ],
)
def test_a_symbol_for_nothing_is_a_mistake(line, message):
    with pytest.raises(Mistake) as raised:
        started(f"{SHOWN}    {line}\n")
    assert message in str(raised.value)


def test_the_last_button_that_holds_counts_and_the_words_are_still_names():
    asked = started("""
optional form order(player) gives slip:
    prompt "Type it."
    heading "Order, {player}"
    heading: number from 1 to 3
    button: number from 1 to 3
    button "Usual"
    button "Early" when turn == 1
    button "Late" when turn > 1
phase play:
    let symbols = ask current order
""").question
    assert (asked.prompt, asked.heading, asked.button) == ("Type it.", "Order, star", "Early")


class Watcher(Listener):
    def __init__(self):
        self.dice = []

    def rolled(self, die, face):
        self.dice.append(die)


@pytest.mark.parametrize(
    ("lines", "is_seen"),
    [
        (["let n = roll d6", 'say "{n + 1}"'], True),
        (["shown = roll d6"], True),
        (["hidden = roll d6"], False),
        (["let n = roll d6", "hidden = n"], False),
        (["let n = roll d6", 'say "{n}" to current'], False),
        (["let n = roll d6", 'say "{n > 3}"'], False),
        (["let n = roll d6", 'say "{n + hidden}"'], False),
    ],
)
def test_a_die_is_thrown_in_the_open_only_if_that_tells_no_secret(lines, is_seen):
    body = "".join(f"    {line}\n" for line in [*lines, 'let answer = ask current go "Go?"'])
    session = started(
        f"table has:\n    secret hidden = 0\n    shown = 0\nphase play:\n{body}", it := Watcher()
    )
    session.answer("star", "yes")
    assert it.dice == ["d6", "d6"] * is_seen  # once each, though the turn is played again
