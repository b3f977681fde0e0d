"""Rules at the edges of what lowering has to handle, which invented games seldom reach."""

import pytest
from helpers import play, rules_from
from snippets import HEADING, NAMES, cases, check, expressions, said, shown

from moviesdsl.engine.core.module import BOT, Reply
from moviesdsl.engine.machine.game import Game, Host

SHARED = """
record link:
    size = 1
    onward: link = none
table has:
    total = 0
    kept = [1, 2]
    nobody: player = none
rule bump gives player:
    total += 1
    current = left_of(current)
    result = current
"""


@expressions("""
    last([] if yes else [1])                => 0
    last(take(1, [yes] if no else []))      => no
    [[none], [current]] == [[none]]         => no
    [total, bump.seat, total]               => 0, 2 and 1
    current == bump                         => no
""")
def test_expression(expression, expected):
    assert shown(expression, SHARED) == expected


@cases("""
== ideas for a text are not worked out until a bot wants them
    say "{total}"  #> 0
    let word = ask current optional word text like [nobody.name] "?"  #? never stopped
== there may be no ideas for a text
    let word = ask current word text like [] "?"  #< Ann: hello
    say "{word}"  #> hello
== records that are all none are one option
    let chosen = ask current which one of [link().onward, link().onward] "?"
    let sure = ask current sure "?"  #< Ann: yes
    say "{chosen}"  #> none
== equal lists that are made apart are spelt apart
    let chosen = ask current which one of [[1, 2] for n in 1 to 2] "?"  #< Ann: 1 and 2 (2)
    say "{chosen}"  #> 1 and 2
== a requirement with no reason still holds for a strategy
phase main once:
    let size = ask current size
    say "{size == 2}"  #> no
question size(player):
    prompt "?"
    answer number from 0 to 3
    require answer != 2 else ""
strategy bot:
    size: 2
== a strategy's form is tidied though the rules fill in none
phase main once:
    let given = ask current note
    say "{given.wording}"  #> a b
form note:
    prompt "?"
    friend = nobody
    wording: text
strategy bot:
    note: note(wording: " a  b")
== maps with different keys cost one step for each entry
    let one = {n: 1 for n in 1 to 1000}
    let other = {n + 1: 1 for n in 1 to 1000}
    say "{count(n for n in 1 to 600 if one == other)}"  #> 0
== a long chain of records can be shown
    let chain = link()
    for n in 1 to 2400: chain = link(1, chain)
    say "{count(words("{chain}"))}"  #> 2402
== finding a drawn list among the rest costs no steps
phase main once:
    for n in 1 to 998: total += count(1 to 990)
    for n in 1 to 100: total = (draw pairs)[1]
    say "{count(pairs)}"  #> 300
table has:
    pairs = [[n, n] for n in 1 to 400]
""")
def test_case(case):
    check(case, SHARED)


def test_a_part_that_is_met_again_is_compared_once():
    """The native engine takes no such short cut, and leaves the game to Python."""
    rules = rules_from(f"""{HEADING}
phase main once:
    let one = ["{{n}}" for n in 1 to 1000]
    let other = one + []
    say "{{[one for n in 1 to 2000] == [other for n in 1 to 2000]}}"
""")
    assert play(rules)[1][0] == "yes"


@pytest.mark.parametrize("inmost", ['say "{kept[1]}"', 'bump\nsay "{total}"'])
def test_else_if_at_every_level_of_the_deepest_nesting(inmost):
    level = ["if total > 5: stop", "else if total > 6: stop", "else:"]
    lines = [" " * depth + line for depth in range(1, 48) for line in level]
    lines += [" " * 48 + line for line in inmost.split("\n")]
    assert said("\n".join(lines), SHARED) == ["1"]


def test_a_strategy_can_give_up_showing_a_record_any_number_of_times():
    rules = rules_from(f"""{HEADING}
table has:
    secret code = 1
record clue:
    size = 1
    shown as "{{code}}"
phase main once:
    let sure = ask current sure "?"
strategy bot:
    sure: "{{clue()}}" == "1"
""")
    program = rules.program()
    game, answer = Game(program, NAMES, 0, Host()), program.questions[0].answering.by_strategy
    game.set_up()
    ann = game.table.current
    for _ in range(4500):  # as when whole games run with no host to tidy up between questions
        program.runnable.code(answer)(game.table, BOT, 0, [True, False], ann, ann)
    assert game.table.reply == Reply.SILENT
