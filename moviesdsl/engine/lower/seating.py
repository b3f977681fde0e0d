"""Who sits where, who is still in, who plays with whom, and who has seen a secret."""

from __future__ import annotations

from moviesdsl.engine.core import layout
from moviesdsl.engine.core.form import FALSE, Const, Value, apply, get, select
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import BOOL, INT, NONE, PLAYER, SEATS, WORD, list_of
from moviesdsl.engine.lower.builder import Builder, helper


@helper(NONE)
def seat_players(b: Builder) -> None:
    seats = b.let(get(layout.ALL_SEATS), "seats")
    players = b.new_list(PLAYER, seats.length, "players")
    with b.each(seats) as player, b.when(~get(layout.OUT, player)):
        b.push(players, player)
    b.set(layout.PLAYERS, players)
    following = b.let(select(players.length > 0, players.item(0), None), "following")
    with b.counting(seats.length) as place:
        player = b.let(seats.item(seats.length - 1 - place), "player")
        b.set(layout.LEFT, player, select(following.same(None), player, following))
        b.assign(following, select(get(layout.OUT, player), following, player))


@helper(NONE)
def set_out(b: Builder, player: Value, out: Value) -> None:
    with b.when(~get(layout.OUT, b.present(player)).same(out)):
        b.set(layout.OUT, player, out)
        b.set(layout.OUT_SINCE, player, get(layout.TURN))
        seat_players(b)


@helper(list_of(PLAYER))
def round_the_table(b: Builder, player: Value, with_this_one: bool) -> Value:
    found = b.new_list(PLAYER, get(layout.PLAYERS).length)
    is_in = b.let(~get(layout.OUT, b.present(player)), "is_in")
    if with_this_one:
        with b.when(is_in):
            b.push(found, player)
    seated = b.let(player, "seated", PLAYER)
    with b.counting(get(layout.PLAYERS).length - select(is_in, 1, 0)):
        b.assign(seated, get(layout.LEFT, seated))
        b.push(found, seated)
    return found


@helper(PLAYER)
def right_of(b: Builder, player: Value) -> Value:
    """Gives the next player anticlockwise. One who is alone is their own neighbour."""
    seat, found = b.let(get(layout.SEAT, b.present(player)), "seat"), b.let(player, "found", PLAYER)
    players = b.let(get(layout.PLAYERS), "players")
    b.assign(found, select(players.length > 0, players.item(players.length - 1), found))
    with b.each(players) as other, b.when(get(layout.SEAT, other) < seat):
        b.assign(found, other)
    return found


def is_anticlockwise(b: Builder, direction: Value | None = None) -> Value:
    if not (both := b.library.ruleset.directions):
        return FALSE
    return (direction or get(layout.DIRECTION)).same(Const(both[1], WORD))


def other_way(b: Builder, direction: Value) -> Value:
    clockwise, anticlockwise = (Const(word, WORD) for word in b.library.ruleset.directions)
    return select(is_anticlockwise(b, direction), clockwise, anticlockwise)


def next_after(b: Builder, player: Value) -> Value:
    if not b.library.ruleset.directions:
        return get(layout.LEFT, player)
    player = b.keep(player)
    return select(is_anticlockwise(b), right_of(b, player), get(layout.LEFT, player))


@helper(list_of(PLAYER))
def in_seat_order(b: Builder, players: Value) -> Value:
    seats, found = seats_of(b, players), b.new_list(PLAYER, players.length)
    with (
        b.each(get(layout.ALL_SEATS)) as seat,
        b.when(apply(Op.OVERLAP, seats, get(layout.BIT, seat))),
    ):
        b.push(found, seat)
    return found


def house_seat(b: Builder, back: Value) -> Value:
    """Gives a house seat, counted from the last seat."""
    return get(layout.ALL_SEATS).item(get(layout.ALL_SEATS).length - back)


def team_of(b: Builder, player: Value) -> Value:
    """Gives a player's team, as `Seating.team_of` has it."""
    seating, seat = b.library.ruleset.seating, b.keep(get(layout.SEAT, player))
    if not seating.teams:
        return seat
    past = seat - get(layout.ALL_SEATS).length + len(seating.house)
    return b.let(select(past > 0, past + seating.teams, (seat - 1) % seating.teams + 1), "team")


@helper(list_of(PLAYER))
def on_team_of(b: Builder, player: Value, among: Value) -> Value:
    team, found = team_of(b, player), b.new_list(PLAYER, among.length)
    with b.each(among) as other, b.when(team_of(b, other).same(team)):
        b.push(found, other)
    return found


@helper(INT)
def _teams_among(b: Builder, players: Value) -> Value:
    count = b.let(0, "count")
    with b.each(players) as player:
        b.assign(count, count + select(on_team_of(b, player, players).item(0).same(player), 1, 0))
    return count


def sides_among(b: Builder, players: Value) -> Value:
    """How many ways a win of theirs is shared."""
    return _teams_among(b, players) if b.library.ruleset.seating.teams else players.length


def partners(b: Builder, player: Value) -> Value:
    player = b.keep(player)
    return on_team_of(b, player, round_the_table(b, player, False))


@helper(SEATS)
def seats_of(b: Builder, players: Value) -> Value:
    seats = b.let(Const(0, SEATS), "seats")
    with b.each(players) as player:
        b.assign(seats, apply(Op.UNITE, seats, get(layout.BIT, b.present(player))))
    return seats


@helper(BOOL)
def is_seen_by_all(b: Builder, seen_by: Value) -> bool:
    with b.each(get(layout.ALL_SEATS)) as player:
        b.give_if(~apply(Op.OVERLAP, seen_by, get(layout.BIT, player)), False)
    return True
