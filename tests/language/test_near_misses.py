"""An answer is never taken for another that looks like it."""

import unicodedata
from functools import cache
from random import Random

import pytest
from helpers import rules_from
from snippets import files_of, game_of

from moviesdsl.common.kinds import TEXT
from moviesdsl.engine.answers.format_answer import spell
from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.engine.answers.parse_answer import read_answer, read_outcome, read_typed
from moviesdsl.engine.machine.asking import Asked
from moviesdsl.engine.machine.game import Chance

RULES = """
    stop
question single(player, names: list of text):
    prompt "?"
    answer one of names
optional question play(player, names: list of text):
    prompt "?"
    answer one of names
question many(player, names: list of text):
    prompt "?"
    answer several of names
question words(player, names: list of text):
    prompt "?"
    answer text
question by_number(player, names: list of text):
    prompt "?"
    answer number from 0 to 3 for each [1, 2]
form titled(player, names: list of text):
    prompt "?"
    title: text
    size: number from 0 to 9 typed "size _"
"""


@cache
def table():
    game = game_of(rules_from(*files_of(RULES)))
    game.set_up()
    return game.table


def asking(name, options):
    question = next(q for q in table().game.program.questions if q.name == name)
    return Asked(table(), question, (table().current, options), 0.5, False)


def taken(name, options, typed):
    """None if it is refused."""
    try:
        if name == "drawn":
            return options[read_outcome(Chance(table(), "deck", options, TEXT, "", 0), typed)]
        return read_typed(asking(name, options), typed)
    except Illegal:
        return None


@pytest.mark.parametrize("name", ["single", "drawn"])
@pytest.mark.parametrize(
    ("options", "typed", "meant"),
    [
        (["7♣", "9♦"], "7♦", None),
        (["J♣", "J♦"], "j♦", "J♦"),
        (["J♣", "J♦"], "j ♦\ufe0f", "J♦"),
        (["J♣", "Joker"], "j", None),
        (["Bow", "Bow+"], "bow", "Bow"),
        (["Bow", "Bow+"], "BOW+", "Bow+"),
        (["Bow", "Axe"], "bow+", None),
        (["rose", "rosé"], "rose\u0301", "rosé"),
        (["rose", "rose\u0301"], "ROSÉ", "rose\u0301"),
        (["Maße", "Masse"], "maße", "Maße"),
        (["कि", "को"], "का", None),
        (["+1 life", "-2 life"], "-1 life", None),
        (["+1 life", "-2 life"], "2 life", None),
        (["1.5 miles", "far"], "15 miles", None),
        (["12 pence", "a map"], "1", None),
        (["=5", "5"], "=5", "=5"),
        (["5", "6"], "=5", None),
        (["Ocean's Two", "Up"], "oceans two", "Ocean's Two"),
        (["Ocean's Two", "Up"], "ocean’s", "Ocean's Two"),
        (["$1,000 bond", "🐉 Wyrm"], "1000 b", "$1,000 bond"),
        (["$1,000 bond", "🐉 Wyrm"], "wyrm", "🐉 Wyrm"),
    ],
)
def test_one_name(name, options, typed, meant):
    assert taken(name, options, typed) == meant


BEASTS = ["Sea", "Horse", "Sea Horse", "Fly", "Horse Fly"]


@pytest.mark.parametrize(
    ("name", "options", "typed", "meant"),
    [
        ("many", BEASTS, "Sea, Horse", ["Sea", "Horse"]),
        ("many", BEASTS, "sea ,horse", ["Sea", "Horse"]),
        ("many", BEASTS, "sea horse", ["Sea Horse"]),
        ("many", BEASTS, "Sea Horse and Fly", ["Sea Horse", "Fly"]),
        ("many", BEASTS, "Sea, Horse Fly", ["Sea", "Horse Fly"]),
        ("many", BEASTS, "Sea Horse Fly", None),
        ("many", BEASTS, "Fly Sea Horse", None),
        ("many", BEASTS, "Sea=Fly", None),
        ("many", ["Sea", "Horse", "Sea-Horse"], "Sea Horse", ["Sea", "Horse"]),
        ("many", ["Run, Lola", "Up"], "up, run, lola", ["Up", "Run, Lola"]),
        ("many", ["And Then", "Then"], "and then", ["And Then"]),
        ("play", ["play dead", "dead"], "play dead", "play dead"),
        ("play", ["dead", "alive"], "play dead", "dead"),
        ("play", ["Pass", "Shoot"], "Pass", "Pass"),
        ("words", [], "=mc2", "=mc2"),
        ("by_number", [], "2=3", {1: 0, 2: 3}),
    ],
)
def test_separators_and_words_of_ours(name, options, typed, meant):
    assert taken(name, options, typed) == meant


def test_text_before_another_part_keeps_its_signs():
    asked = asking("titled", [])
    assert spell(asked, read_typed(asked, "Go, Go: a=b size 2")) == '"Go, Go: a=b" size 2'


def test_a_recorded_name_does_not_gain_a_symbol():
    with pytest.raises(Illegal):
        read_answer(asking("single", ["Bow+", "Axe"]), "Bow", exactly=True)


SIGNS = '♣♦+-#!.,:=/"'
BITS = [*SIGNS, *"aAbé12", "e", "e\u0301", " ", " ", "ab", "and", "play"]


def some_options(random):
    names = ("".join(random.choices(BITS, k=random.randint(1, 4))) for _ in range(6))
    return list(dict.fromkeys(filter(None, (" ".join(name.split()) for name in names))))


def plainly(text):
    return unicodedata.normalize("NFC", text.casefold()).replace(" ", "")


def is_in_order(part, whole):
    rest = iter(whole)
    return all(character in rest for character in part)


def near_misses(option, random):
    for _ in range(6):
        at = random.randrange(len(option) + 1)
        sign = random.choice([*SIGNS.replace('"', ""), "\u0301", "1", ""])
        yield option[:at] + sign + option[at + random.randint(0, 1) :]


@pytest.mark.parametrize("name", ["single", "play", "many", "drawn"])
def test_every_option_is_taken_as_shown_and_no_near_miss_gives_another(name):
    random = Random(name)
    for _ in range(150):
        options = some_options(random)
        for option in options:
            answer = [option] if name == "many" else option
            assert taken(name, options, option) == answer, options
            if name != "drawn":
                asked = asking(name, options)
                assert read_answer(asked, spell(asked, answer), exactly=True) == answer, options
            for typed in near_misses(option, random):
                got = taken(name, options, typed)
                names = got if isinstance(got, list) else [got] if isinstance(got, str) else []
                if not names or any(word in typed for word in ('"', "and", "play")):
                    continue  # refused, or it has quotes or a word that is no part of a name
                # All that was typed is in what was taken, bar the commas of a list.
                parts = typed.split(",") if name == "many" else [typed]
                kept = "".join(map(plainly, names))
                assert is_in_order("".join(map(plainly, parts)), kept), (options, typed, got)
