"""Rule files, scenarios and logs mean the same however an editor has saved them."""

import codecs
import re

import pytest
from helpers import movies, play

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.engine.loader import load
from moviesdsl.play.logs.log import read_log
from moviesdsl.play.logs.replay import replay
from moviesdsl.play.logs.scenario import run_scenario

RULES = """\
game "Tolls"
players 2

player has:
  cash = $25,000
  motto = "None yet"

phase paying while round <= 2:
  # Everyone pays.
  if ask player pay "Pay?":
    player.cash += -5 - roll d6
    say "{player} has {player.cash}."

scoring:
  cash: player.cash
"""
SCENARIO = """\
# Ann pays.
rules: "tolls.rules"
players: ["Ann", 'Bo']
seed: -3
given: |
  current = Ann
  if Bo.cash > 0:
    Bo.cash = -5
    Bo.motto = "Hello"
  Ann.cash = $100
dice:
  - 2
answers:
  Ann:
    pay: "yes"
turns: 1
expect:
  - Ann.cash == $93
  - Bo.cash == -5
  - Bo.motto == "Hello"
  - '"Hello" == Bo.motto'
"""


def indented(unit):
    return lambda text: re.sub(r"(?m)^(  )+", lambda found: unit * (len(found[0]) // 2), text)


def curled(text):
    return re.sub(r"'(.*?)'", r"‘\1’", re.sub(r'"((?:[^"\\\n]|\\.)*)"', r"“\1”", text))


FORMS = {
    "as it is": str,
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big end first": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-le"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no final newline": str.rstrip,
    "comment on the last line": lambda text: text + "# the end",
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "trailing tabs": lambda text: text.replace("\n", "\t\n"),
    "trailing no-break spaces": lambda text: text.replace("\n", "\u00a0\n"),
    "tabs": indented("\t"),
    "one space": indented(" "),
    "seven spaces": indented(" " * 7),
    "indented by no-break spaces": indented("\u00a0 "),
    "no-break space after a colon": lambda text: re.sub(r'(?m)^([\w "]+): ', "\\1:\u00a0", text),
    "curly quotes": curled,
    "minus sign": lambda text: re.sub(
        r"(?<=: )-|(?<!\\n)(?<== )-(?=5\n)|(?<=5 )-(?= roll d6\n)", "−", text
    ),
    "en dashes": lambda text: text if text[0] == "{" else text.replace("-", "–"),
}
each_form = pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)


def save(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my house rules")
    save(folder / "tolls.rules", RULES)
    arguments = ["tolls.rules", "--players=2", "--seed=-3", "--log=game.json"]
    assert movies("play", *arguments, cwd=folder, MOVIES_DATA=str(folder)).returncode == 0
    return folder


def refusal(read, *arguments):
    with pytest.raises(Mistake) as caught:
        read(*arguments)
    return str(caught.value)


@each_form
def test_rules(folder, form):
    path = save(folder / "saved again.rules", form(RULES))
    expected = play(load(str(folder / "tolls.rules")), "2", 2)
    assert len(expected[1]) > 3
    assert play(load(str(path)), "2", 2) == expected


@each_form
def test_scenario(folder, form):
    verdict = run_scenario(save(folder / "saved again.yaml", form(SCENARIO)))
    assert verdict.ok, str(verdict)
    assert verdict.transcript == "Ann has $93.\n"


@each_form
def test_log(folder, form):
    text = (folder / "game.json").read_text("utf-8").replace("\n{", "\n  {")
    log, original = (
        read_log(save(folder / "again.json", form(text))),
        read_log(folder / "game.json"),
    )
    assert (log.seed, log.entries) == (-3, original.entries)
    assert replay(log).result == replay(original).result


READERS = {
    "x.rules": (RULES, lambda path: refusal(load, str(path))),
    "x.yaml": (SCENARIO, lambda path: str(run_scenario(path))),
    "x.json": ('{"format": 1, "entries": ["Ann"]}', lambda path: refusal(read_log, path)),
}


@pytest.mark.parametrize("name", READERS)
@pytest.mark.parametrize(
    ("form", "cause"),
    [
        (lambda text: (text + "# crème\n").encode("mac_roman"), "old encoding"),
        (lambda text: "{\\rtf1\\ansi " + text + "}", "rich text"),
        (lambda text: b"PK\x03\x04" + text.encode(), "word-processor"),
    ],
)
def test_what_is_not_plain_text_is_named(folder, name, form, cause):
    text, read = READERS[name]
    message = read(save(folder / name, form(text)))
    assert cause in message
    assert "plain text in UTF-8" in message


@pytest.mark.parametrize(
    ("name", "right", "written", "words"),
    [
        ("x.rules", "  motto", "\tmotto", "indented with tabs"),
        ("x.rules", "$25,000", "$25.000", "`$25,000`"),
        ("x.rules", "pays.\n  if", "pays.\u2028  if", "line separator"),
        ("x.rules", "game", "```rules\ngame", "chat window"),
        ("x.rules", "game", "Game", "Write `game`"),
        ("x.rules", "players", "PLAYERS", "Write `players`"),
        ("x.rules", "player has", "Player has", "`player`"),
        ("x.rules", "has:", "HAS:", "Write `has`"),
        ("x.rules", "phase", "Phase", "Write `phase`"),
        ("x.rules", "while", "While", "Write `while`"),
        ("x.rules", "if ask", "If ask", "Write `if`"),
        ("x.rules", "if ask", "if Ask", "Write `ask`"),
        ("x.rules", "roll", "ROLL", "Write `roll`"),
        ("x.rules", "say", "Say", "Write `say`"),
        ("x.rules", "scoring", "Scoring", "Write `scoring`"),
        ("x.rules", "<= 2", "<= 2 AND yes", "Write `and`"),
        ("x.rules", "while round", "while NOT round", "Write `not`"),
        ("x.rules", "# Everyone pays.", "Stop", "`stop`"),
        ("x.rules", "# Everyone pays.", "Let x = 1", "Write `let`"),
        ("x.rules", "# Everyone pays.", "For p in players: stop", "Write `for`"),
        ("x.rules", "# Everyone pays.", "if yes: stop\n  Else: stop", "Write `else`"),
        ("x.yaml", "  - 2", "\t- 2", "indented with tabs"),
        ("x.yaml", "$100", "$25.000", "`$25,000`"),
        ("x.yaml", "turns: 1", "set: {price: $25,000}", "split this number"),
        ("x.yaml", "# Ann pays.", "```yaml", "chat window"),
        ("x.yaml", "turns", "Turns", "`turns`"),
        ("x.yaml", "if Bo", "IF Bo", "Write `if`"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cure(folder, name, right, written, words):
    text, read = READERS[name]
    assert words in read(save(folder / name, text.replace(right, written, 1)))


def test_odd_characters_inside_a_scenarios_text_are_kept(folder):
    motto = '"a\u00a0b: “c”, – d"'
    text = SCENARIO.replace('= "Hello"', f"= {motto}", 1).partition("expect:")[0]
    text += f"expect:\n  - 'Bo.motto == {motto}'\n  - 'Bo.motto != \"a b: “c”, – d\"'\n"
    verdict = run_scenario(save(folder / "kept.yaml", text))
    assert verdict.ok, str(verdict)


@pytest.mark.parametrize("name", ["деньги", "お金", "पैसा", "مال", "เงิน", "cafe\u0301"])
def test_names_in_any_script(folder, name):
    save(folder / f"{name}.rules", RULES.replace("cash", name))
    text = SCENARIO.replace("tolls", name).replace("cash", name).replace("Ann", "Зоя")
    verdict = run_scenario(save(folder / f"{name}.yaml", text))
    assert verdict.ok, str(verdict)
    assert verdict.transcript == "Зоя has $93.\n"
