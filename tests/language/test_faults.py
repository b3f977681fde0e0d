"""What goes wrong in mid-game is a message about a line."""

from snippets import cases, check


@cases("""
== reading from none
    say "x"
    let n = next_player.seat  #!! `next_player` is none
== changing none
    next_player.out = yes  #!! none
== asking none
    let sure = ask next_player sure "Sure?"  #!! none
== none given to a function
    let p = left_of(next_player)  #!! none
== none in a comprehension
    let n = sum(p.seat for p in [current, none])  #!! `p` is none
== dividing by zero
    let n = 1 / (turn - 1)  #!! zero
== the remainder by zero
    let n = 1 mod (turn - 1)  #!! zero
== an item that is not there
    let p = players[0]  #!! item 0
== an entry that is not there
    let n = ({"a": 1})["b"]  #!! no entry
== picking from nothing
    let n = random(1 to 0)  #!! nothing here
== an endless loop
    let n = 0
    while n < 1:  #!! still going
        n *= 2
== an endless loop of questions
    while yes:  #!! questions
        let n = ask current pick one of [1] "Which?"
== endless recursion
    again
rule again: again  #!! calling one another
== a hook that sets itself off
    greet
rule greet: stop
-- variant
after greet: greet  #!! calling one another
== a number that grows for ever
    let n = 2
    while yes:
        n *= n  #!! grown past
== a list that grows for ever
    let items = [1]
    while yes:
        items += items  #!! grown past
== text that grows for ever
    let line = "ab"
    while yes:
        line += line  #!! grown past
== the variant is blamed for what it passes to the base
    stop
rule bump(player):
    let n = player.seat
-- variant
after setup: bump(none)  #!! is none
== in an ending
phase play: stop
ends when next_player.out  #!! is none
== in a scoring line
    stop
scoring:
    odd: 6 / (player.seat - 2)  #!! zero
""")
def test_faults(case):
    check(case)
