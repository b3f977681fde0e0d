"""What the manual allows is accepted, and a win that cannot be missed is pointed out."""

import pytest
from helpers import play, rules_from
from snippets import cases, check


@cases(r"""
== a way out after any list of texts
    let a = ask current first one of ["red", "blue"] or "fold" "Which?"  #< Ann: fold
    let b = ask current second one of colours - "red" or "fold" "Which?"  #< Ann: blue
    let c = ask current third  #< Ann: f
    say "{a} {a == none} {a == "red"} {a in colours} {c != none}"  #> none yes no no no
    say "{b} {b == none} {b == "blue"} {b in colours} {b + "!"}"  #> blue no yes yes blue!
    kept = b
    say "{words(kept)} {({"blue": 1})[b]}"  #> blue 1
values:
    colours = ["red", "blue", "green"]
table has:
    kept: text or none = none
question third:
    prompt "Which?"
    answer one of [c for c in colours] or "fold"
== bots take it too
    let answers = ask all players pick one of ["red", "blue"] or "fold" "Which?"
    say "{answers}"  #> Ann none, Bo blue, Cy blue
    say "{none in [answers[p] for p in players]}"  #> yes
strategy bot:
    pick: none when player.seat == 1
    pick: "blue"
== an empty text is not the way out
    let a = ask current pick one of ["", "blue"] or "fold" "Which?"  #< Ann: (blank)
    say "{a == none}"  #> no
== none is no text to work with
    let a = ask current pick one of ["red"] - "red" or "fold" "Which?"
    say "{words(a)}"  #!! `a` is none here
== a kind that has no none
    let a = ask current pick one of [5%, 6%] or "fold" "Which?"  #! cannot stand in for a percentage
== no dice
    say "Go."  #> Go.
    let total = roll 0 d6 + roll 0 wheel
    say "{total}"  #> 0
die wheel: 1, 2, blank
== half a die
    let total = roll 1.5 d6  #! must be whole
""")
def test_what_the_manual_allows(case):
    check(case)


ENDLESS = "phase play:\n    total = roll d6\n"
SHORT = "phase play while round == 1:\n    total = roll d6\n"
WINS = "wins when total == 7\n"


def warnings_for(text):
    rules = rules_from(f'game "Alone"\ntable has:\n    total = 0\n{text}')
    return [warning.message for warning in rules.warnings]


@pytest.mark.parametrize(
    ("text", "who"),
    [
        (f"players 1\n{SHORT}{WINS}", "A player who plays alone"),
        (f"players 1 to 4\n{ENDLESS}{WINS}ends when round > 3\n", "A player who plays alone"),
        (f"players 1\n{ENDLESS}    player.out = total == 1\n{WINS}", "A player who plays alone"),
        (f"players 1\n{SHORT}    if total == 6: player wins\n", "A player who plays alone"),
        (f"players 3\nteams 1\n{SHORT}{WINS}", "The only team"),
    ],
)
def test_a_side_with_no_rival_is_warned_of(text, who):
    assert warnings_for(text) == [f"{who} wins whenever the game ends, even if no `wins` holds."]


@pytest.mark.parametrize(
    "text",
    [f"players 1\n{ENDLESS}{WINS}", f"players 1\n{SHORT}", f"players 2\n{SHORT}{WINS}"],
)
def test_no_warning_where_wins_means_what_it_says(text):
    assert warnings_for(text) == []


def test_the_cure_lets_a_lone_player_lose():
    cure = "house seat rival\nwins when player == rival and round > 1\n"
    text = f"players 1\n{SHORT}{WINS}{cure}"
    assert warnings_for(text) == []
    _, said = play(rules_from(f'game "Alone"\ntable has:\n    total = 0\n{text}'), "bot")
    assert said == ["Rival wins."]
