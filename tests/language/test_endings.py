"""Endings, scores and places."""

from snippets import cases, check

SHARED = """
phase play: stop
"""


@cases("""
== equal scores share a place
ends when turn > 1
scoring:
    odd: player.seat mod 2  #= Ann 1, Bo 3, Cy 1
== scoring lines add up
ends when yes
scoring:
    seat: player.seat
    bonus: 5 if player.seat == 1 else 0  #= Ann 1, Bo 3, Cy 2
== a variant replaces a scoring line
ends when yes
scoring:
    seat: player.seat
-- variant
scoring:
    seat: -player.seat  #= Ann 1, Bo 2, Cy 3
== those who are out rank by how long they lasted
before pass_turn: player.out = yes
ends when count(players) == 1
scoring:
    seat: -player.seat  #= Ann 3, Bo 2, Cy 1
== everyone out
before pass_turn: player.out = yes  #= Ann 3, Bo 2, Cy 1
== wins beats the score
wins when player.seat < 3
scoring:
    seat: player.seat  #= Ann 1, Bo 1, Cy 3
== wins beats ends
ends when yes
wins when player.seat == 2  #= Ann 2, Bo 1, Cy 2
== no one wins while out
rule setup: current.out = yes
wins when player.seat == 1
ends when turn > 2  #= Ann 3, Bo 1, Cy 1
== checked before the first turn
ends when yes
rule start_round: say "never"
rule end_game: say "turn {turn}"  #> turn 1
== end_game comes before the scores
player has:
    points = 0
ends when yes
rule end_game: seats[3].points = 1
scoring:
    points: player.points  #= Ann 2, Bo 2, Cy 1
== a named ending is removed
ends "Early" when turn > 1
ends when turn > 3
rule end_game: say "{turn}"  #> 4
-- variant
without ending "Early"
""")
def test_endings(case):
    check(case, SHARED)
