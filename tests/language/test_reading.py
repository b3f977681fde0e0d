"""Typed answers are read as meant, and whatever is spelt is read back."""

from functools import cache
from random import Random

import pytest
from helpers import rules_from
from snippets import files_of, game_of

from moviesdsl.engine.answers.format_answer import spell
from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.engine.answers.parse_answer import read_answer
from moviesdsl.engine.machine.asking import PASS, Asked

RULES = r"""
    stop
grid board: 2 by 2
choice area: actors, action, props, pg13 "PG-13"
values:
    awkward = ["pass", "no", "and", "nothing", "a b", "a", "A", "give", "1", "\"q\"", "x,", "..."]
question sure(player):
    prompt "?"
question where(player):
    prompt "?"
    answer one of board
question which(player):
    prompt "?"
    answer one of area
question some(player):
    prompt "?"
    answer several of area
question bid(player):
    prompt "?"
    answer money from -1000 to 5000 in steps of 500
    require answer != 500 else "Not that."
question spread(player):
    prompt "?"
    answer number from -2 to 9 for each area
question by_number(player):
    prompt "?"
    answer number from 0 to 3 for each [1, 2]
optional question odd_one(player):
    prompt "?"
    answer one of awkward
optional question odd_ones(player):
    prompt "?"
    answer several of awkward
optional question odd_words(player):
    prompt "?"
    answer text like awkward
optional form offer(player):
    prompt "?"
    other: one of others(player)
    given: several of board typed "give _"
    cash: money from 0 to 3 typed "give _"
    cut: money from 0 to 3 typed "give _ off"
    asked: several of awkward typed "for _"
    urgent: yes or no typed "urgent _"
form pitch(player):
    prompt "?"
    part: one of area
    line: text like awkward
form two_texts(player):
    prompt "?"
    title: text like awkward
    size: number from 0 to 2
    plot: text like awkward
form two_lists(player):
    prompt "?"
    mine: several of board typed "keep _"
    low: number from 0 to 2
    high: number from 0 to 2
"""


@cache
def rules():
    return rules_from(*files_of(RULES))


def asking(name):
    game = game_of(rules())
    game.set_up()
    question = next(q for q in game.program.questions if q.name == name)
    return Asked(game.table, question, (game.table.current,), 0.5, False)


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        ("sure", "Y", "yes"),
        ("sure", " no ", "no"),
        ("where", "b2", "B2"),
        ("where", "2b", "B2"),
        ("which", "PR", "props"),
        ("which", "pg 13", "PG-13"),
        ("some", "props, actors", "props actors"),
        ("some", "nothing", "nothing"),
        ("bid", "2k", "$2,000"),
        ("bid", "-$500", "-$500"),
        ("spread", "1 2 -2 0", "actors 1 action 2 props -2"),
        ("spread", "props: 3, actors: 1", "1 0 3 0"),
        ("offer", "b give $2 a1", "Bo give A1 $2"),
        ("offer", "cy give 1 off", "Cy give $0 $1 off"),
        ("offer", "no", "pass"),
        ("pitch", "pro A red phone", 'props "A red phone"'),
    ],
)
def test_understood(name, typed, meant):
    asked = asking(name)
    assert read_answer(asked, typed) == read_answer(asked, meant, exactly=True)


@pytest.mark.parametrize(
    ("name", "typed", "phrase"),
    [
        ("sure", "", "yes or no"),
        ("sure", "pass", "yes or no"),
        ("where", "C1", "A1, A2, B1 or B2"),
        ("which", "act", "actors, action"),
        ("some", "props props", "any of"),
        ("some", "props cats", "`cats`"),
        ("bid", "250", "steps of"),
        ("bid", "5500", "5,000"),
        ("bid", "500", "Not that"),
        ("bid", "1000 2000", "`2000`"),
        ("spread", "1 2", "for each"),
        ("spread", "props 1 props 2", "for each"),
        ("offer", "Ann give A1", "Bo or Cy"),
        ("offer", "Bo give 1 2", "`2`"),
        ("pitch", "a red phone", "The part"),
    ],
)
def test_refused(name, typed, phrase):
    with pytest.raises(Illegal, match=phrase):
        read_answer(asking(name), typed)


def test_a_record_may_not_be_abbreviated():
    with pytest.raises(Illegal, match="props"):
        read_answer(asking("which"), "pro", exactly=True)


NAMES = [line.split()[-1].partition("(")[0] for line in RULES.splitlines() if "(player):" in line]


@pytest.mark.parametrize("name", NAMES)
def test_what_is_spelt_is_read_back(name):
    asked, random = asking(name), Random(1).random
    answers = [asked.random_answer(random) for _ in range(80)]
    for answer in answers + [PASS] * asked.question.is_optional:
        line = spell(asked, answer)
        assert read_answer(asked, line, exactly=True) == answer, line


@pytest.mark.parametrize("faces", ["-1, 0, 2", "10, 20"])
def test_a_typed_number_is_not_taken_for_another_face(faces):
    rules = rules_from(*files_of(f'    let got = ask current n one of f.faces "?"\ndie f: {faces}'))
    with pytest.raises(Illegal):
        game_of(rules, ["Ann: 1"]).play()
