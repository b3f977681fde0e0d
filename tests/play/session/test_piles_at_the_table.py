"""Piles with real cards, in logs and scenarios, and in a game's own words."""

import pytest
from helpers import rules_from

from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.play.logs.replay import Onlooker, replay
from moviesdsl.play.logs.scenario import run_scenario
from moviesdsl.play.logs.what_if import what_if
from moviesdsl.play.session.session import Session, new_log
from moviesdsl.players.seats import read_seats
from moviesdsl.reports.rulebook.book import rulebook

GAME = """game "G"
players 2
deck pack of card for rank in 8 to 11 in order
deck used of card in order
table has:
    secret aside: card = none
player has:
    secret hand: list of card = []
rule setup:
    shuffle pack
phase a once:
"""


def game(*lines):
    return GAME + "".join(f"    {line}\n" for line in lines)


def begun(rules, real_dice=True):
    seats = read_seats("Ann,Bo", rules.ruleset)
    session = Session(rules, new_log(rules, seats, 1, real_dice))
    session.advance()
    return session


def test_a_real_card_is_asked_for_once_and_the_order_is_never_listed():
    lines = [
        "reveal pack.top",
        "put draw pack on used",
        "reveal used.top",
        "put draw pack on player.hand",
    ]
    session = begun(rules_from(game(*lines, "let card = draw used", 'say "{card} {player.hand}"')))
    with pytest.raises(Illegal, match=r"It can be 8, 9, 10 or 11\."):
        session.enter("12")
    asked = []
    for typed in ("10", "8"):
        asked.append((session.throw.prompt, session.throw.options, session.throw.is_secret))
        session.enter(typed)
    assert asked == [
        ("Look at the top of the pack. Which is it?", ["8", "9", "10", "11"], False),
        ("Draw from the pack. Which is it?", ["8", "9", "11"], True),
    ]
    assert session.said()[0] == "10 8" and session.game.ending


@pytest.mark.parametrize("order", [" in order", ""])
def test_any_card_can_be_drawn_while_a_stand_in_lies_face_down(order):
    lines = ["aside = draw pack", 'wait "Ready?"', "let card = draw pack", "reveal aside"]
    rules = rules_from(game(*lines, 'say "{card} {aside}"').replace("11 in order", f"11{order}"))
    for drawn, aside in [("8", "9"), ("9", "10"), ("10", "11"), ("11", "8")]:
        session = begun(rules)
        session.go_on()
        session.enter(drawn)
        session.enter(aside)
        assert session.said()[0] == f"{drawn} {aside}"
        assert replay(session.close()).result.status == "finished"


def test_a_what_if_follows_the_draws_and_says_nothing_of_the_next_card():
    text = game("let card = draw pack", 'say "{card}"', "direction = clockwise")
    log = begun(rules_from(text), real_dice=False).close()
    for again in range(1, 4):
        reshuffled = text.replace("    shuffle pack\n", "    shuffle pack\n" * (1 + again))
        assert what_if(log, rules_from(reshuffled), Onlooker()).difference is None
    turned = what_if(log, rules_from(text.replace("= clock", "= anticlock")), Onlooker())
    assert "direction is anticlockwise, not clockwise." in turned.difference.what


def test_a_scenario_names_each_card_once(tmp_path):
    lines = ["reveal pack.top", "put draw pack on used", "reveal used.top", "aside = draw pack"]
    (tmp_path / "g.rules").write_text(game(*lines))
    (tmp_path / "g.yaml").write_text(
        "rules: g.rules\nplayers: [Ann, Bo]\ndraws: [11, 9]\n"
        "expect:\n  - used.top.rank == 11\n  - aside.rank == 9\n"
    )
    assert run_scenario(tmp_path / "g.yaml").failures == []


def test_the_top_of_a_pile_can_be_reworded():
    words = 'variant "W"\nwording:\n "pack" = "stapel"\n "top of {deck}" = "bovenop de {deck}"'
    session = begun(rules_from(game("reveal pack.top to player"), words))
    session.enter("9")
    assert session.secrets("Ann") == ["bovenop de stapel: 9"]


def test_the_rulebook_reads_the_new_forms_aloud():
    lines = [
        "put skip(1, pack) on used",
        "direction = reversed(direction)",
        "let n = roll round d6",
    ]
    rules = rules_from(game(*lines).replace("8 to 11", "8 to 11, copies in [2]"))
    book = " ".join(item.text for chapter in rulebook(rules).chapters for item in chapter.items)
    assert "There is a card for each rank (8 to 11). Copies of each: 2." in book
    assert (
        "put all but the first of the pack on the used; the direction becomes the reverse of the "
        "direction; the n is the total of the round rolls of the d6."
    ) in book
