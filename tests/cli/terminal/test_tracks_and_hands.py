"""What one screenful of 80 by 24 shows of a track, its pieces, and a long hand."""

import re

import pytest
from helpers import rules_from
from rich.console import Console

from moviesdsl.cli.draw_board import initials
from moviesdsl.cli.terminal.frames import frame
from moviesdsl.cli.terminal.plain_lines import PlainLines
from moviesdsl.play.session.session import Session, new_log
from moviesdsl.players.seats import read_seats

ASKING = 'phase a once:\n let it = ask player go "Go?"\n'
PIECES = 'show "Board" for space in board:\n mark [p for p in players if p.at == space]\n'


def screen(text, players="Ann,Bo", size=(80, 24), is_styled=False):
    rules = rules_from(f'game "G"\nplayers 1 to 8\n{text}')
    session = Session(rules, new_log(rules, read_seats(players, rules.ruleset), 1))
    session.advance()
    front, asked = PlainLines(session.people, False), session.question
    front.session, console = session, Console(width=size[0], height=size[1])
    news = [("Something happened.", True)]
    lines = frame(console, asked.table, asked.player, news, front.prompt_for(asked), [], "help")
    assert len(lines) < size[1] and all(line.cell_len <= size[0] for line in lines)
    return lines if is_styled else "\n".join(line.plain.rstrip() for line in lines)


def on_track(track, at, more="", **how):
    return screen(f"track board: {track}\nplayer has:\n at: space = {at}\n{ASKING}{more}", **how)


def test_a_small_ring_runs_clockwise():
    assert on_track("0 to 7 in a ring", "player.seat * 3", PIECES).splitlines()[1:4] == [
        "|0     >1     >2     v",
        "^7     |      |Ann   v",
        "^Bo    <5     <4     |",
    ]


def test_a_ring_of_forty_has_the_other_panels_inside():
    cash = 'show "Players" for player in seats:\n "Cash": $1,500 + player.seat\n'
    shown = on_track("0 to 39 in a ring", 5, PIECES + cash, players="Ann,Bo,Cy,Di,Ed,Flo")
    assert set(re.findall(r"[|<>^](\d+) ", shown)) == {str(n) for n in range(40) if n != 5}
    assert ">ABCDEF>" in shown and "Something happened." in shown
    assert re.search(r"^\^3\d +\| Flo +\$1,506 +\|1\d +v$", shown, re.MULTILINE)


def test_a_hundred_spaces_wind_upwards_and_what_does_not_fit_is_noted():
    jumps = ' "Jump": "to {space.number + 20}" when space.number in [2, 47, 80]\n'
    lines = on_track("1 to 100 in rows of 10", "player.seat * 2", PIECES + jumps).splitlines()
    assert lines[1].startswith("|100   <99     <") and lines[3].startswith("^80 to~<79")
    assert lines[10].startswith("|1     >Ann    >3      >Bo     >") and lines[10].endswith("^")
    assert ">47 to67>" in lines[6]
    assert lines[11] == "2: Ann (to 22)  80: to 100"


def test_no_price_is_cut_in_two_and_a_space_with_a_piece_is_told_in_full():
    streets = ' "Street": "Old Kent Road"\n "Price": $60 + space.number * 10\n'
    lines = on_track("0 to 39 in a ring", "player.seat", PIECES + streets).splitlines()
    assert lines[1].startswith("|0 $60~>Ann   >Bo    >3 $90~>4 $100>")
    assert lines[2].startswith("^39~   |")
    assert lines[12] == "1: Ann ($70 Old Kent Road)  2: Bo ($80 Old Kent Road)"


@pytest.mark.parametrize("size", [(80, 24), (40, 24), (132, 50)])
@pytest.mark.parametrize("track", ["1 to 60 in a ring", "1 to 120 in rows of 4", "1 to 900"])
def test_a_long_track_keeps_every_piece_in_sight(track, size):
    shown = on_track(track, "last(board) if player.seat == 1 else space_at(30)", PIECES, size=size)
    assert all(re.search(rf"[|<>^v]{name} *[|<>^v]", shown) for name in ("Ann", "Bo"))


def test_pieces_that_share_a_space_keep_their_colours_and_can_be_told_apart():
    how = {"players": "Alexander,Alexandra,Lu", "is_styled": True}
    lines = on_track("1 to 100", 1, PIECES, **how)
    assert [
        (lines[1].plain[s.start : s.end], s.style) for s in lines[1].spans if " " in s.style
    ] == [
        ("A", "bold red"),
        ("E", "bold green"),
        ("L", "bold yellow"),
    ]
    assert "A = Alexander  E = Alexandra" in [line.plain for line in lines]
    assert "1: Ann Bo Cy Di Ed Flo Gus Hal" in on_track(
        "1 to 100", 1, PIECES, players="Ann,Bo,Cy,Di,Ed,Flo,Gus,Hal"
    )
    assert initials(["Player1", "Player2", "P", "7", "émile"]) == ["P", "L", "A", "B", "É"]


def test_a_grid_has_marks_too():
    marks = (
        'show "B" for space in board:\n mark "x" when space == A1\n mark players when space == A3'
    )
    assert "\nx      |A2     |Ann Bo\n" in screen(f"grid board: 1 by 3\n{ASKING}{marks}")


def test_the_direction_is_shown_once_where_the_rules_use_it():
    turning = f"rule setup:\n direction = anticlockwise\n{ASKING}"
    assert "Direction: anticlockwise" in screen(turning)
    assert screen(f'{turning}show "T":\n "Way": direction').count("clockwise") == 1
    assert "clockwise" not in screen(ASKING)


CARDS = """choice suit: hearts, spades, clubs, diamonds
deck pack of card for suit in suit, rank in 1 to 13:
 shown as "{rank} of {suit}"
grid board: 9 by 2
player has:
 secret hand = [draw pack for each in 1 to 26]
show "Board" for space in board:
 "Column": space.column
"""
CARD = r"\d+ of (?:hearts|spades|clubs|diamonds)"


@pytest.mark.parametrize(
    "panel",
    ['show "P" for player in seats:\n "Hand": player.hand', 'show "T":\n "Hand": current.hand'],
)
def test_a_hand_and_the_cards_to_pick_from_are_whole(panel):
    asking = 'phase a once:\n let it = ask player lay one of player.hand "Which?"\n'
    above, below = screen(CARDS + asking + panel).split("Ann: Which?")
    hand = re.findall(CARD, above)
    assert len(set(hand)) == len(hand) == 26 and re.findall(CARD, below) == hand
    assert "do not fit here" in above and "Something happened." in above


def test_a_hand_that_fits_stays_in_its_panel():
    panel = 'show "P" for player in seats:\n "N": 2\n "Hand": player.hand'
    assert "Ann's" not in screen(f"player has:\n secret hand = [71, 72]\n{ASKING}{panel}")
