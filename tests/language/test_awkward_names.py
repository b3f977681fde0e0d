"""Options are shown and typed by their labels and symbols, even those named like our own words."""

from itertools import permutations

import pytest
from helpers import movies_here
from snippets import asked_in, cases, check

from moviesdsl.engine.answers.format_answer import legal_answers, say, spell
from moviesdsl.engine.answers.parse_answer import read_answer, read_typed
from moviesdsl.engine.machine.asking import PASS

AWKWARD = ["None", "No", "Yes", "Pass", "And", "All", "Nothing", "Help", "Or", "Nothing much"]
AWKWARD += [name.lower() for name in AWKWARD]


def assert_read_back(asked, answer):
    """From a log, from a program, and from a person."""
    spelt = spell(asked, answer)
    assert spell(asked, read_answer(asked, spelt, exactly=True)) == spelt
    assert spell(asked, read_typed(asked, spelt)) == spelt
    asked.is_for_a_person = True
    assert spell(asked, read_typed(asked, say(asked, answer))) == spelt
    asked.is_for_a_person = False
    return spelt


@pytest.mark.parametrize("name", AWKWARD)
def test_every_answer_has_its_own_spelling(name):
    among = f'["Gold", "{name}"]'
    lists = [list(each) for size in range(3) for each in permutations(["Gold", name], size)]
    for manner, shape, answers in [
        ("", f"one of {among}", ["Gold", name]),
        ("optional ", f"one of {among}", ["Gold", name, PASS]),
        ("", f'one of {among} or "pass"', ["Gold", name, PASS]),
        ("", f"several of {among}", lists),
        ("", f"number from 0 to 2 for each {among}", [{"Gold": 1, name: 2}]),
    ]:
        asked = asked_in(f'{manner}question pick:\n    prompt "?"\n    answer {shape}\n')
        spelt = [assert_read_back(asked, answer) for answer in answers]
        assert [read_typed(asked, each) for each in spelt] == answers
        assert not asked.is_listed or sorted(legal_answers(asked)) == sorted(spelt)


@pytest.mark.parametrize("name", ["No", "Pass", "And", "and", "Nothing", "nothing"])
def test_and_so_does_every_form(name):
    among = f'["Gold", "{name}"]'
    asked = asked_in(
        f'form pick:\n    prompt "?"\n    first: several of {among}\n'
        f"    second: several of {among}\n"
        f'    third: one of {among} typed "to _"\n'
    )
    spelt, lists = set(), [[], [name], ["Gold"], ["Gold", name], [name, "Gold"]]
    for parts in ((one, other, name) for one in lists for other in lists):
        form = asked.new_form()
        for blank, part in zip(asked.question.blanks, parts, strict=True):
            setattr(form, blank.attribute, part)
        spelt.add(assert_read_back(asked, form))
    assert len(spelt) == len(lists) ** 2


@pytest.mark.parametrize(
    ("name", "typed", "chosen"),
    [
        ("Nothing", "Gold, Nothing", ["Gold", "Nothing"]),
        ("Nothing", "gold nothing", ["Gold", "Nothing"]),
        ("Nothing", "nothing and gold", ["Nothing", "Gold"]),
        ("Nothing", "NOTHING", ["Nothing"]),
        ("Nothing", "nothing", []),
        ("Nothing much", "Gold, nothing", ["Gold", "Nothing much"]),
        ("And", "Gold, And", ["Gold", "And"]),
        ("And", "and gold", ["And", "Gold"]),
        ("And", "gold, and, tin", ["Gold", "And", "Tin"]),
        ("And", "gold and tin", ["Gold", "Tin"]),
        ("Andy", "Gold, and", ["Gold", "Andy"]),
        ("Andy", "Gold AND Tin", ["Gold", "Tin"]),
        ("None", "none, gold", ["None", "Gold"]),
    ],
)
def test_no_name_in_a_list_is_dropped(name, typed, chosen):
    asked = asked_in(
        f'question pick:\n    prompt "?"\n    answer several of ["Gold", "Tin", "{name}"]'
    )
    assert read_typed(asked, typed) == chosen


@cases(r"""
== a symbol can be typed for its member, alone or in a card
    let a = ask current one one of suit "?"  #< Ann: ♠
    let b = ask current some several of pack "?"  #< Ann: 10♥, 9 ♠
    let c = ask current each number from 0 to 5 for each suit "?"  #< Ann: ♠ 2
    say "{a}; {b}; {c}"  #> Black spades; 10 hearts and 9 Black spades; hearts 0, Black spades 2
choice suit: hearts, spades "Black spades"
deck pack of card for rank in 9 to 10, suit in suit:
    shown as "{rank} {suit}"
symbols:
    hearts = "♥"
    spades = "♠"
""")
def test_symbols(case):
    check(case)


def played(tmp_path, text, typed, *more):
    (tmp_path / "game.rules").write_text(f'game "Test"\nplayers 1\n{text}', encoding="utf-8")
    done = movies_here("play", "game.rules", "--players", "Ann", *more, typed=typed, cwd=tmp_path)
    return done.stdout + done.stderr


@pytest.mark.parametrize(
    ("faces", "symbols", "typed", "face"),
    [
        ("wild", 'wild = "*"', "*", "wild"),
        ("wild", 'wild = "⭐"', "*", "wild"),
        ("skull", 'skull = "☠"', "☠", "skull"),
        ("star, wild", 'wild = "*"', "*", "wild"),
        ("star, wild", 'wild = "★"', "*", "star"),
        ("star", 'star = "S"', "*", "star"),
        ("star", "", "*", "star"),
    ],
)
def test_a_real_die_is_typed_by_its_symbol(tmp_path, faces, symbols, typed, face):
    text = f"die wheel: 1, {faces}\nphase only once:\n    let it = roll wheel\n"
    text += '    say "It is {it}."\n'
    text += f"symbols:\n    {symbols}\n" if symbols else ""
    assert f"It is {face}." in played(tmp_path, text, f"{typed}\n", "--dice", "ask")


BOXES = """
choice box: two_pairs "Two pairs", long_run "Five in a row", small_run
question fill:
    prompt "Which?"
    answer SHAPE
    describe "free"
phase only once:
    let it = ask player fill
strategy bot:
    fill: BEST
"""


@pytest.mark.parametrize(
    ("shape", "best", "shown"),
    [
        ("one of box", "long_run", "Two pairs (free), Five in a row (free), small run (free)"),
        ("one of box", "long_run", "Hint: Five in a row"),
        ("several of box", "[long_run]", 'Hint: "Five in a row"'),
        ("number from 0 to 1 for each box", "{b: 1 for b in box}", 'Hint: "Two pairs" 1'),
        ("one of [long_run]", "long_run", "only one choice: Five in a row."),
    ],
)
def test_a_person_sees_labels(tmp_path, shape, best, shown):
    assert shown in played(tmp_path, BOXES.replace("SHAPE", shape).replace("BEST", best), "hint\n")


def test_a_program_is_still_offered_names():
    text = 'choice box: two_pairs "Two pairs", one "One"\nquestion pick:\n    prompt "?"\n'
    assert legal_answers(asked_in(f"{text}    answer one of box")) == ["two_pairs", "One"]


@pytest.mark.parametrize(
    ("shape", "typed", "got"),
    [
        ('one of ["Skip", "Draw"]', "Skip", "Skip"),
        ('one of ["Quit", "Stay"]', "Quit", "Quit"),
        ('one of ["Why not", "No"]', "why not", "Why not"),
        ('several of ["Undo", "Redo"]', "Undo", "Undo"),
        ('one of ["rules", "chaos"]', "1", "rules"),
        ('number from 0 to 3 for each ["pace", "power"]', "pace 3", "pace 3, power 0"),
    ],
)
def test_an_option_named_like_a_command(tmp_path, shape, typed, got):
    text = f'phase only once:\n    let it = ask player pick {shape} "?"\n    say "Got {{it}}."\n'
    assert f"Got {got}." in played(tmp_path, text, f"{typed}\n")


def test_the_command_itself_says_how_to_give_the_option(tmp_path):
    text = 'phase only once:\n    let it = ask player pick one of ["skip", "go"] "?"\n'
    text += '    say "Got {it}."\nstrategy bot:\n    pick: "skip"\n'
    shown = played(tmp_path, text, 'skip\nhint\n"skip"\n')
    assert 'put it in quotes: "skip".' in shown
    assert 'Hint: "skip"' in shown
    assert "Got skip." in shown


def test_a_part_of_a_form_named_like_a_command(tmp_path):
    text = (
        'form pick:\n    prompt "?"\n    a: one of ["Cancel", "Go"]\n    b: one of ["Help", "Go"]\n'
    )
    text += 'phase only once:\n    let it = ask player pick\n    say "Got {it.a} {it.b}."\n'
    assert "Got Cancel Help." in played(tmp_path, text, "steps\nCancel\nHelp\n")
