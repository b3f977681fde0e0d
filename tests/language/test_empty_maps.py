"""`{}` may stand wherever `[]` may, and `--set` takes lists, maps and records."""

from textwrap import dedent

import pytest
from helpers import play, rules_from
from snippets import cases, check

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.experiments.learned_file import _replacements


@cases(r"""
== in state, a record, a setting and a list
    owed["bank"] = $5
    current.kept[current] = 2
    say "{owed}; {current.kept}; {bag().counts}; {extra}"  #> bank $5; Ann 2; nothing; nothing
    owed = {}
    say "{count(owed)} {owed == {}} {{} == owed} {count(maps[1])} {maps[2]}"  #> 0 yes yes 0 a 1
table has:
    owed: map from text to money = {}
    maps = [{}, {"a": 1}]
player has:
    kept: map from player to number = {}
record bag:
    counts: map from number to number = {}
settings:
    extra: map from text to number = {}
== in a local, whose kind is given or found later
    let given: map from text to list of number = {}
    given["a"] = [1]
    let found = {}
    for p in players: found[p] = p.seat * $2
    let replaced = {}
    replaced = {"b": {}} if no else {"c": {1: 2}}
    say "{given}; {found}; {replaced}"  #> a 1; Ann $2, Bo $4, Cy $6; c 1 2
== as an argument, a result and one side of an if
    let either = {} if round == 1 else {"a": 1}
    say "{size({})} {size(empty)} {size(either)} {size(filled)}"  #> 0 0 0 1
values:
    size(entries: map from text to number) = count(entries)
    empty gives map from text to number:
        result = {}
    filled:
        result = {}
        result["a"] = 1
== state must say what it will hold
    stop
table has:
    owed = {}  #! `owed: map from text to number = {}`
== and so must a local that is read first
    let owed = {}
    say "{owed}"  #! `let owed: map from text to number = {}`
== it is no list
    let items: list of number = {}  #! is an empty map
""")
def test_an_empty_map(case):
    check(case)


SETTINGS = """
    game "Settings"
    players 2
    choice suit: hearts, spades
    record prize:
        title = "Cup"
        worth = $0
    settings:
        fines = {"late": $1}
        odds = {hearts: [1]}
        steps = [1, 2]
        shares = [5%]
        handicaps: map from player to number = {}
        top = prize()
    phase only once:
        say "{SHOWN}"
"""


@pytest.mark.parametrize(
    ("name", "typed", "shown"),
    [
        ("fines", '{"late": $2,000, "very late": 5k}', "late $2,000, very late $5,000"),
        ("fines", "{late: 3}", "late $3"),  # as a shell leaves it
        ("fines", "{}", "nothing"),
        ("odds", "{spades: [2, -3], hearts: []}", "spades 2 and -3, hearts nothing"),
        ("steps", " [3,4]", "3 and 4"),
        ("steps", "1 to 3", "1, 2 and 3"),
        ("steps", "[]", "nothing"),
        ("shares", "[2.5%, 10%]", "2.5% and 10%"),
        ("handicaps", '{Bo: 2, "Ann": 1}', "Bo 2, Ann 1"),
        ("top", 'prize("Shield", worth: $5)', "Shield"),
    ],
)
def test_set_takes_what_a_rule_file_can_write(name, typed, shown):
    rules = rules_from(SETTINGS.replace("SHOWN", name), **{name: typed})
    assert play(rules, "Ann=bot,Bo=bot")[1][0] == shown
    saved = "\n".join(['variant "Learned"', *_replacements(rules)])  # as `learn --out` keeps it
    assert play(rules_from(SETTINGS.replace("SHOWN", name), saved), "Ann=bot,Bo=bot")[1][0] == shown


@pytest.mark.parametrize(
    ("name", "typed", "reason"),
    [
        ("fines", "[1]", 'Write it like `{"words": 500}`'),
        ("fines", '{"late": 1', "I cannot read"),
        ("fines", '{"late": soon}', "an amount of money, and `soon` is not"),
        ("fines", '{"{round}": 1}', "Nothing can be worked out"),
        ("steps", "1, 2", "Write it like `[1]`"),
        ("steps", "", "Write it like `[1]`"),
        ("steps", "[1,00]", "cannot be sure what `,00` means"),
        ("steps", "[round]", "`round` is not"),
        ("steps", "[roll d6]", "`roll d6` is not"),
        ("odds", "{clubs: []}", "clubs"),
    ],
)
def test_set_says_what_is_wrong(name, typed, reason):
    with pytest.raises(Mistake) as caught:
        rules_from(SETTINGS.replace("SHOWN", name), **{name: typed})
    assert reason in str(caught.value)


@pytest.mark.parametrize(
    "value",
    [
        '{late: 3, "very late": 4}',
        "\n    late: 3\n    very late: 4",
        "'{late: 3, \"very late\": 4}'",
    ],
)
def test_a_scenario_sets_a_map(cli, tmp_path, value):
    (tmp_path / "game.rules").write_text(dedent(SETTINGS).replace("SHOWN", "fines"))
    (tmp_path / "map.yaml").write_text(
        f"rules: game.rules\nset:\n  fines: {value}\n  odds: {{}}\n  steps: [7, 8]\n"
        'expect:\n  - fines["very late"] == 4 and count(odds) == 0 and sum(steps) == 15\n'
    )
    assert "1 passed" in cli("test map.yaml").out


def test_vary_keeps_a_list_or_map_whole(cli, tmp_path):
    (tmp_path / "game.rules").write_text(dedent(SETTINGS).replace("SHOWN", "fines"))
    done = cli("sweep game.rules --games 2 --engine python --vary", "fines={a: 1, b: 2},{}")
    assert "{a: 1, b: 2}" in done.out
