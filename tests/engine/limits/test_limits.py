"""Each limit from both sides: what just fits works, and a little more is refused by name."""

from types import SimpleNamespace

import helpers
import pytest
from helpers import new_game, play, rules_from

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import Mistake
from moviesdsl.common.files import read_source
from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.engine.answers.parse_answer import read_answer
from moviesdsl.engine.loader import load
from moviesdsl.play.logs.log import read_log
from moviesdsl.play.logs.scenario import run_scenario

pytestmark = pytest.mark.slow
HEADING = 'game "Test"\nplayers 2\ntable has:\n    n = 0\n'
ASK = 'if ask player go "Go?": n += 0'
NODE = "record node:\n    left: node = none\n    right: node = none\n"
PILE = "table has:\n    pile: list of list of number = []\n"


def game(*lines, declared="", phase="once"):
    return f"{HEADING}{declared}phase main {phase}:\n" + "".join(f"    {line}\n" for line in lines)


def nested(opener, depth):
    return [*(" " * level + opener.format(level) for level in range(depth)), " " * depth + "n = 1"]


def chain(length):
    rules = "".join(f"rule r{n}:\n    r{n + 1}\n" for n in range(1, length))
    return game("r1", declared=f"{rules}rule r{length}:\n    n = 1\n")


def watched(text):
    return play(rules_from(text), "2")[0]


def simulated(text):
    (game,) = helpers.simulated(rules_from(text), "2")
    return SimpleNamespace(status="finished" if game.ending else "unfinished", turns=game.turns)


# The limit, the largest size that fits, and rules of any size.
SIZES = {
    "brackets": (50, 50, lambda n: game(f"n = {'(' * n}1{')' * n}")),
    "blocks": (50, 49, lambda n: game(*nested("if n == 0:", n))),
    "loops": (15, 15, lambda n: game(*nested("for i{} in [1]:", n))),
    "a chain of rules": (200, 200, chain),
    "recursion": (
        200,
        200,
        lambda n: game("go", declared=f"rule go:\n    n += 1\nafter go when n < {n}:\n    go\n"),
    ),
    "steps": (1_000_000, 1_000_000, lambda n: game(f"while n < {n}: n += 1")),
    "questions": (10_000, 10_000, lambda n: game(f"for i in 1 to {n}:", f"    {ASK}")),
    "a range": (100_000, 100_000, lambda n: game(f"n = count(1 to {n})")),
    "lists added": (100_000, 100_000, lambda n: game(f"n = count((2 to {n}) + [1])")),
    "text": (100_000, 100_000, lambda n: game(f'let a = "{"x" * (n - 1)}"', 'a = a + "y"')),
    "a written number": (2**53 - 1, 2**53 - 1, lambda n: game(f"n = {n}")),
    "a sum": (2**53 - 1, 2**53 - 1, lambda n: game("n = 1", f"n += {n - 1}")),
    "a negative sum": (2**53 - 1, 2**53 - 1, lambda n: game("n = -1", f"n -= {n - 1}")),
    "dice": (100_000, 100_000, lambda n: game(f"n = roll {n} d6")),
    "faces": (1_000, 1_000, lambda n: game(f"n = roll d{n}")),
    "declared faces": (1_000, 1_000, lambda n: game("n = 1", declared=f"die big: 1 to {n}\n")),
    "rows": (26, 26, lambda n: game("n = 1", declared=f"grid board: {n} by 2\n")),
    "columns": (99, 99, lambda n: game("n = 1", declared=f"grid board: 2 by {n}\n")),
    "players": (100, 100, lambda n: game("n = 1").replace("players 2", f"players 2 to {n}")),
    "cards": (
        100_000,
        100_000,
        lambda n: game("n = 1", declared=f"deck d of c:\n    | a | copies |\n    | 1 | {n} |\n"),
    ),
}


@pytest.mark.parametrize("run", [watched, simulated])
@pytest.mark.parametrize(("limit", "fits", "of_size"), SIZES.values(), ids=SIZES)
def test_at_the_limit_and_one_past_it(run, limit, fits, of_size):
    assert run(of_size(fits)).status == "finished"
    with pytest.raises(Mistake, match=f"limit of {limit:,}") as caught:
        run(of_size(fits + 1))
    assert caught.value.diagnostics[0].span.source.name == "test.rules"


def test_operations_in_a_row():
    assert watched(game("n = n" + " + n" * 500)).status == "finished"
    for line in ("n = n" + " + n" * 800, "n = " + "1 if n == 1 else " * 800 + "0"):
        with pytest.raises(Mistake, match="limit of 500"):
            rules_from(game(line))


def test_an_else_if_chain_has_no_limit():
    branches = [f'else if turn + 400 == {n}: say "{n}"' for n in range(402)]
    assert play(rules_from(game("if n == 1: stop", *branches)), "2")[1][0] == "401"


BUSY = "for i in 1 to 5: n = count(reversed(1 to 90000))"  # 900,000 steps, quickly


@pytest.mark.parametrize("run", [watched, simulated])
def test_steps_without_a_question(run):
    assert run(game(BUSY, phase="while turn <= 5")).turns == 5
    assert (
        run(game(BUSY, f"if turn mod 5 == 0:\n        {ASK}", phase="while turn <= 12")).turns == 12
    )
    with pytest.raises(Mistake, match=r"test.rules:5:.*5,000,000 steps without asking"):
        run(game(BUSY, phase="while turn <= 8"))


@pytest.mark.parametrize("run", [watched, simulated])
def test_a_long_game_that_asks_is_never_idle(run):
    assert run(game("n = count(1 to 900)", ASK, phase="")).turns == limits.TURNS


@pytest.mark.parametrize("run", [watched, simulated])
def test_a_cheap_game_that_never_ends_is_only_unfinished(run):
    result = run(game("n += 1", phase=""))
    assert (result.status, result.turns) == ("unfinished", limits.TURNS)


@pytest.mark.parametrize("run", [watched, simulated])
def test_items_held_in_one_turn(run):
    def holding(lists):
        return game("let a = 1 to 99999", f"let b = [a + i for i in 1 to {lists}]")

    assert run(holding(49)).status == "finished"
    with pytest.raises(Mistake, match="limit of 5,000,000 items"):
        run(holding(60))


@pytest.mark.parametrize("run", [watched, simulated])
def test_items_piled_up_over_many_turns(run):
    def piling(turns):
        lines = ASK, "let a = 1 to 99999", "pile += [a + i for i in 1 to 10]"
        return game(*lines, declared=PILE, phase=f"while turn <= {turns}")

    assert run(piling(4)).status == "finished"
    with pytest.raises(Mistake, match="limit of 5,000,000 items"):
        run(piling(9))


def test_copies_that_are_let_go_and_lists_that_are_shared_are_not_counted():
    lines = "let a = 1 to 50000", "for i in 1 to 150: a[1] = i", "pile = [a for i in 1 to 999]"
    assert watched(game(*lines, declared=PILE, phase="while turn <= 20")).turns == 20


def multiplied(name):
    """A list that takes 400 steps to make, and has a hundred million numbers in it."""
    return [
        f"let {name}0 = 1 to 100",
        *(f"let {name}{n + 1} = [{name}{n} for i in 1 to 100]" for n in range(3)),
    ]


LISTS = [*multiplied("a"), *multiplied("b")]
RECORDS = ["let a3 = node()", "let b3 = node()", "for i in 1 to 60:"]
RECORDS += ["    a3 = node(a3, a3)", "    b3 = node(b3, b3)"]
CIRCLES = ["let a3 = node()", "let b3 = node()", "a3.left = a3", "b3.left = b3"]


@pytest.mark.parametrize("lines", [LISTS, RECORDS, CIRCLES], ids=["lists", "records", "circles"])
def test_what_multiplies_is_compared_at_its_real_size(lines):
    tests = "a3 == b3", "a3 != b3", "a3 in [b3]", "position(a3, [b3])", "count([a3] - [b3])"
    say = " ".join(f"{{{test}}}" for test in (*tests, "count(distinct([a3, b3]))"))
    said = play(rules_from(game(*lines, f'say "{say}"', declared=NODE)), "2")[1]
    assert said[0] == "yes no yes 1 0 1"


RUNAWAYS = {
    "a text that doubles": (['let a = "ab"', "while yes: a = a + a"], "100,000 characters"),
    "a list that doubles": (["let a = [1]", "while yes: a = a + a"], "100,000 items"),
    "a number that squares": (["n = 2", "while yes: n = n * n"], "9,007,199,254,740,991"),
    "lists shown": ([*LISTS, 'say "{a3}"'], "100,000 characters"),
    "records shown": ([*RECORDS, 'say "{a3}"'], "100,000 characters"),
    "long lists compared": (
        ["let a = 1 to 99999", "let b = 1 to 99999", "while a == b: n += 1"],
        "1,000,000 steps",
    ),
    "many texts": (
        ['let a = "x"', "for i in 1 to 16: a = a + a", 'let b = [a + "{i}" for i in 1 to 999]'],
        "5,000,000 items",
    ),
}


@pytest.mark.parametrize(("lines", "limit"), RUNAWAYS.values(), ids=RUNAWAYS)
def test_runaways(lines, limit):
    with pytest.raises(Mistake, match=f"limit of {limit}"):
        watched(game(*lines, declared=NODE))


def test_a_typed_answer():
    playing, heard = new_game(rules_from(game('let a = ask player name text "Name?"')), "2"), []

    def answer(asked):
        with pytest.raises(Illegal, match="limit of 1,000"):
            read_answer(asked, "x" * 1_001)
        heard.append(read_answer(asked, "x" * 1_000))
        return heard[0]

    playing.host.answer = answer
    playing.play()
    assert heard == ["x" * 1_000]


def test_the_size_of_a_file(tmp_path):
    path = tmp_path / "big.rules"
    path.write_bytes(game("n = 1").encode().ljust(limits.FILE_BYTES, b"#"))
    assert load(str(path)).ruleset.title == "Test"
    path.write_bytes(path.read_bytes() + b"#")
    with pytest.raises(Mistake, match="limit of 1 MB"):
        load(str(path))
    assert "limit of 1 MB" in str(run_scenario(path))
    assert len(read_source(path, limits.LOG_BYTES).text) == limits.FILE_BYTES + 1


def test_the_size_of_a_log(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "LOG_BYTES", 2_000_000)
    for size, words in ((2_000_000, "not a log"), (2_000_001, "limit of 2 MB")):
        (tmp_path / "big.json").write_bytes(b"x" * size)
        with pytest.raises(Mistake, match=words):
            read_log(tmp_path / "big.json")


def test_files_in_a_stack(tmp_path):
    (tmp_path / "1.rules").write_text(game("n = 1"))
    for n in range(2, 66):
        (tmp_path / f"{n}.rules").write_text(f'variant "V{n}"\nextends "{n - 1}.rules"\n')
    assert len(load(str(tmp_path / "64.rules")).files) == 64
    with pytest.raises(Mistake, match="limit of 64"):
        load(str(tmp_path / "65.rules"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("rules: &a [x, x]\nexpect: [*a, *a]", "aliases"),
        ("rules: " + "[" * 49 + "]" * 49, "single piece of text"),
        ("rules: " + "[" * 50 + "]" * 50, "limit of 50"),
    ],
)
def test_yaml(tmp_path, text, words):
    (tmp_path / "x.yaml").write_text(text)
    assert words in str(run_scenario(tmp_path / "x.yaml"))
