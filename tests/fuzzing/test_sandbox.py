"""Nothing that an author writes becomes Python, or reads anything but rule files."""

import ast
import builtins
import json
import keyword
import os
import re

import pytest
from helpers import RULESETS, play, python_of, rules_from, shared_rules, simulated

from moviesdsl import api
from moviesdsl.common.diagnostics import Mistake
from moviesdsl.engine.loader import load
from moviesdsl.play.logs.scenario import run_scenario

pytestmark = pytest.mark.slow
# Each capital word is a position in which an author chooses a name.
EVERY_NAME = """\
game "Names"
players 2
settings:
    SETTING = 2
values:
    VALUE(PARAMETER: number) = PARAMETER + SETTING
choice CHOICE: MEMBER, second
die DIE: 1, 2, FACE
grid board: 1 by 2
record RECORD:
    PART = 3
deck DECK of CARD:
    | COLUMN |
    | 4      |
table has:
    SHARED = 0
    picked: CHOICE = MEMBER
player has:
    secret OWN = 5
space has:
    LOCAL = 6
form FORM(player):
    prompt "?"
    BLANK: number from 1 to 2
question QUESTION(player):
    prompt "?"
    answer number from 1 to 9
rule RULE:
    let LET = RECORD(PART: 7)
    let drawn = draw DECK
    let filled = ask current FORM
    let face = roll DIE
    for EACH in 1 to 2:
        SHARED += EACH + LET.PART + sum(ITEM for ITEM in [A1.LOCAL, current.OWN])
    SHARED += VALUE(drawn.COLUMN) + min(filled.BLANK, 1) + (ask current QUESTION)
phase PHASE once:
    RULE
scoring:
    LINE: SHARED
strategy STRATEGY:
    QUESTION: 8
strategy bot:
    QUESTION: 8
"""
POSITIONS = sorted(set(re.findall(r"\b[A-Z]{3,}\b", EVERY_NAME)))
POINTS = 54
PYTHON_WORDS = ["class", "__import__", "None", "lambda", "self", "g", "slots"]
# Each would end the text, or be filled in, if it were pasted into Python.
HOSTILE = "zq' + str(1/0) + ''' %s \\\\ zq"


def named(**chosen):
    return re.sub(r"\b[A-Z]{3,}\b", lambda it: chosen.get(it[0], f"my_{it[0].lower()}"), EVERY_NAME)


def points(rules, watched):
    return set(play(rules)[0].scores.values() if watched else simulated(rules)[0].scores)


def programs(rules):
    return [rules.program(), rules.program(has_receipts=True, has_counters=True)]


@pytest.mark.parametrize("position", POSITIONS)
def test_pythons_words_are_ordinary_names_or_plain_errors(position):
    accepted = []
    for word in PYTHON_WORDS:
        try:
            rules = rules_from(named(**{position: word}))
        except Mistake as slip:
            assert slip.diagnostics[0].span, word
        else:
            assert points(rules, watched=len(accepted) % 4 > 0) == {POINTS}, word
            accepted.append(word)
    assert {"class", "lambda", "g"} <= set(accepted)


def test_the_names_that_generated_code_uses_are_free_for_authors():
    source = "".join(python_of(program) for program in programs(rules_from(named())))
    # One of each pattern is enough, among the names that end in a number.
    used = {re.sub(r"(_\w*)?\d+$", "0", w): w for w in re.findall(r"[A-Za-z_]\w*", source)}
    accepted = 0
    for place, word in enumerate(sorted({*used.values(), *keyword.kwlist})):
        try:
            rules = rules_from(named(**{POSITIONS[place % len(POSITIONS)]: word}))
        except Mistake:
            continue
        assert points(rules, watched=place % 8 > 0) == {POINTS}, word
        accepted += 1
    assert accepted > len(used) / 2


def test_names_that_differ_only_beyond_ascii_stay_apart():
    rules = rules_from(named(**{each: f"x{chr(0x4E00 + n)}" for n, each in enumerate(POSITIONS)}))
    assert points(rules, True) == points(rules, False) == {POINTS}
    assert all(python_of(program).isascii() for program in programs(rules))


EVERY_TEXT = """\
game "@"
    "@"
players 2
seats "Azq'", "Bzq'"
section "@"
settings:
    motto = "@"
    price = 1
modifiers:
    "@": price += 1
choice mood: glad "@"
deck pile:
    | title |
    | "@"   |
    shown as "@{title}"
form wish(player):
    prompt "@"
    wording: text like ["@"] typed "zq' _"
    require wording != "" else "@"
phase main once:
    let top = draw pile
    let wished = ask current wish
    say "@"
    say "{motto}"
    say "{glad} {top} {price}"
ends "@" when turn > 1
show "@":
    "@": "@"
"""


@pytest.mark.parametrize("settings", [{}, {"motto": 'zq"); 1/0 #'}])
def test_text_is_said_as_written_and_is_never_in_the_code(settings):
    rules = rules_from(EVERY_TEXT.replace("@", HOSTILE), **settings)
    written = HOSTILE.replace("\\\\", "\\")
    assert play(rules)[1][:2] == [written, settings.get("motto", written)]
    assert not any("zq" in python_of(program) for program in programs(rules))


@pytest.mark.parametrize("value", ["__import__('os')", "1 if 1 else 2", "0x10", "1e3", "2**8"])
def test_a_setting_is_never_worked_out_as_python(value):
    with pytest.raises(Mistake, match="--set"):
        rules_from(named(), my_setting=value)


@pytest.mark.parametrize(
    "path", [p for p in RULESETS if p.parent.name != "house"], ids=lambda p: p.stem
)
def test_generated_code_has_no_builtins_imports_or_ways_to_get_them(path):
    harmless = {"format", "len", "list", "set"}
    for program in programs(shared_rules(path)):
        assert program.runnable.namespace["__builtins__"] == {}
        lent = {
            name
            for name, value in vars(builtins).items()
            if callable(value) and id(value) in map(id, program.runnable.namespace.values())
        }
        assert lent <= harmless
        nodes = list(ast.walk(ast.parse(python_of(program))))
        assert not any(isinstance(node, ast.Import | ast.ImportFrom) for node in nodes)
        assert not any(getattr(node, "attr", "").startswith("_") for node in nodes)


@pytest.mark.parametrize(
    "line",
    [
        "expect: ['__import__(\"os\") == 1']",
        "expect: [current.__class__ == none]",
        "given: current.name.__class__ = 1",
        "set: {my_setting: \"__import__('os')\"}",
        "seed: !!python/object/apply:os.getpid []",
    ],
)
def test_a_scenario_cannot_run_python(line, tmp_path):
    (tmp_path / "game.rules").write_text(named())
    scenario, start = tmp_path / "test.yaml", "rules: game.rules\nplayers: [Ann=bot, Bo=bot]\n"
    scenario.write_text(f"{start}expect: [my_shared == {POINTS}]")
    assert run_scenario(scenario).ok
    scenario.write_text(start + line)
    assert [
        failure.span.place.rpartition(":")[2] for failure in run_scenario(scenario).failures
    ] == ["3"]


@pytest.fixture
def log(tmp_path, monkeypatch):
    """Of a variant, as data, beside the files that it was played from."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.rules").write_text(named())
    (tmp_path / "twist.rules").write_text('variant "Twist"\nextends "game.rules"\n')
    api.load("twist.rules").new_game(["Ann", "Bo"]).save("log.json")
    return json.loads((tmp_path / "log.json").read_text())


def replayed(log, folder):
    (folder / "log.json").write_text(json.dumps(log))
    return api.replay("log.json")


def test_a_log_uses_its_own_copy_of_what_it_extends(log, tmp_path):
    (tmp_path / "game.rules").write_text("spoilt")
    assert replayed(log, tmp_path).question.name == "my_form"


def test_extends_in_a_log_reads_no_file(log, tmp_path):
    log["rules"]["files"] = [log["rules"]["files"][1] | {"extends": []}]
    with pytest.raises(Mistake):
        replayed(log, tmp_path)


def test_a_seat_in_a_log_starts_no_program(log, tmp_path, monkeypatch):
    monkeypatch.delattr("subprocess.Popen")
    log["players"][0]["kind"] = "exec:some-program"
    assert replayed(log, tmp_path).question.seat == "Ann"


@pytest.mark.parametrize("name", ["private.txt", "private", "folder.rules", "pipe.rules"])
def test_extends_reads_only_regular_rule_files(name, tmp_path):
    for private in ("private.txt", "private"):
        (tmp_path / private).write_text("top secret words\n")
    (tmp_path / "folder.rules").mkdir()
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe.rules")
    (tmp_path / "twist.rules").write_text(f'variant "Twist"\nextends "{name}"\n')
    with pytest.raises(Mistake) as caught:
        load(str(tmp_path / "twist.rules"))
    assert [each.span.text for each in caught.value.diagnostics] == [f'"{name}"']
    assert "secret" not in str(caught.value)
