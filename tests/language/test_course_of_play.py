"""Winning from inside a rule, reversing play, a way out of a question, and dice by the handful."""

from collections import Counter

import pytest
from helpers import play, rules_from
from snippets import HEADING, cases, check

from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.play.logs.replay import replay
from moviesdsl.play.session.listener import Listener
from moviesdsl.play.session.session import Session, new_log
from moviesdsl.players.seats import read_seats


@cases("""
== a win ends every rule that is running
phase main:
    for n in [score(p) for p in players]: say "Never."
    say "Never."
rule score(player) gives number:
    say "{player} tries."  #> Ann tries.
    #> Bo tries.
    if player.seat == 2: player wins
after score when player.seat == 2:
    say "Never."
before pass_turn:
    say "Never."
rule end_game:
    cheer
    say "Done."
rule cheer:
    say "{winners} in turn {turn - 1}."  #> Bo in turn 1.
    #> Done.
#= Ann 2, Bo 1, Cy 2
== several, whatever the scores, and none
    [p for p in players if p.out] wins
    current.out = yes
    [last(seats), current] wins
scoring:
    points: 9 if player.seat == 2 else 0
#= Ann 1, Bo 3, Cy 1
== in set-up
    say "Never."
rule setup:
    last(seats) wins
#= Ann 2, Bo 2, Cy 1
== reversed play, which the round follows
phase main while turn <= 8:
    say "{player} {round}"
    #> Ann 1
    #> Bo 1
    #> Ann 2
    #> Cy 2
    #> Bo 2
    #> Ann 3
    #> Bo 3
    #> Ann 4
    if turn == 2: direction = anticlockwise
    if turn == 6: right_of(player).out = yes
    if turn == 7: direction = reversed(direction)
== neighbours
    say "{right_of(current)} {next_after(current)} {direction}"  #> Cy Bo clockwise
    direction = anticlockwise
    say "{left_of(current)} {next_after(current)} {clockwise(current)}"  #> Bo Cy Ann, Bo and Cy
== a way out
    let one = ask current pick one of others(current) or "liar" "Who?"  #< Ann: LIAR
    let two = ask current pick one of others(current) or "liar" "Who?"  #< Ann: li
    let bid = ask current bid  #< Ann: fold
    let more = ask current bid  #< Ann: 0
    say "{one} {two} {bid} {more} {more + 1}"  #> none none none $0 $1
    say "{bid == none} {more == none} {more == 0} {bid == 0}"  #> yes no yes no
    let bids = ask all players bid
    #< Ann: 1
    #< Bo: fold
    #< Cy: 3
    last_bid = bids[best(bids)]
    say "{bids}; {last_bid}"  #> Ann $1, Bo none, Cy $3; $3
table has:
    last_bid: money or none = none
question bid:
    prompt "Bid?"
    answer money from 0 to 3 or "fold"
== with nothing else to say it is not asked, and bots take it by none
    let one = ask current pick one of players - players or "liar" "Who?"
    let bid = ask current bid number from 0 to 3 or "fold" "Bid?"
    let zero = ask current low number from 0 to 3 or "fold" "Bid?"
    say "{one} {bid} {zero}"  #> none none 0
    say "{bid + 1}"  #!! `bid` is none here
strategy bot:
    bid: none
    low: 0
== where there can be no way out
    let a = ask current optional a one of players or "x" "?"  #! passed already
    let b = ask current b several of ["x", "y"] or "z" "?"  #! one thing or one number
== dice by the handful
    let n = count(players)
    let totals = [roll n one, roll (n - 3) one, roll count(seats) one]
    say "{totals}"  #> 3, 0 and 3
die one: 1
== fewer than none
    let total = roll (0 - round) d6  #!! number of dice
== the new words are free for a file's own use
    let mark = track(order: 2)
    put (mark.order, direction)
    wait
    wins = on
record track:
    order = 1
table has:
    direction = "up"
    wins = 0
    on = 1
rule put(a, ring):
    say "{a} {ring}"  #> 2 up
rule wait:
    say "Here."  #> Here.
""")
def test_case(case):
    check(case)


@pytest.mark.parametrize("shape", ["one of 1 to 2", "number from 1 to 2"])
def test_a_random_player_takes_the_way_out_as_often_as_any_answer(shape):
    turn = f'let it = ask player q {shape} or "out" "?"\n say "{{it}}"'
    _, said = play(rules_from(f"{HEADING}phase a while turn <= 600:\n {turn}"), "3")
    assert all(160 < Counter(said)[answer] < 240 for answer in ("1", "2", "none"))


class Noting(Listener):
    def __init__(self):
        self.moves = []

    def forced(self, asked, line):
        self.moves.append((asked.player.name, line))


def begun(turn, players="Ann,bot,bot"):
    rules, heard = rules_from(f"{HEADING}phase a while turn <= 4:\n{turn}"), Noting()
    session = Session(rules, new_log(rules, read_seats(players, rules.ruleset), 1), heard)
    session.advance()
    return session, heard


def test_a_person_is_waited_for_and_told_of_a_forced_move_once():
    session, heard = begun(
        ' let it = ask player only one of [turn] "?"\n wait "Spin." for player\n'
        ' wait "Again." for player\n say "{player} {turn}"'
    )
    stops = []
    while session.pause:
        stops.append((session.pause.text, len(session.said())))
        session.go_on()
    assert stops == [("Spin.", 0), ("Again.", 0), ("Spin.", 3), ("Again.", 3)]
    assert heard.moves == [("Ann", f"Ann has only one choice: {n}.") for n in (1, 4)]
    assert all("say" in entry for entry in session.entries())


def test_a_game_that_is_left_at_a_pause_replays():
    session, _ = begun(' wait "Spin." for player\n say "Spun."\n let face = roll d6')
    assert replay(session.close()).note == ""


def test_a_way_out_called_pass_can_be_taken_back_and_is_never_guessed():
    session, _ = begun(' let it = ask player q one of players or "pass" "?"', "Pat,bot,bot")
    for typed in ("", "no", "pa"):
        with pytest.raises(Illegal):
            session.answer("Pat", typed)
    session.answer("Pat", "pass")
    session.undo()
    assert session.game.table.turn == 1
