"""Checks who plays: how many, their names, their teams, and the seats that the rules play."""

from __future__ import annotations

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import Label, Span, did_you_mean, mistake, quoted, tidy
from moviesdsl.common.fixes import write
from moviesdsl.common.kinds import PLAYER, TEXT, YES_NO
from moviesdsl.language.checker.builtins import STATE
from moviesdsl.language.checker.declarations import whole_number
from moviesdsl.language.checker.scope import Checking
from moviesdsl.language.checker.typed import Clause, Const, Expression, Loop, Op, Variable
from moviesdsl.language.syntax import tree as t


def check_seats(checker: Checking) -> None:
    ruleset, game = checker.ruleset, checker.linked.layers[1]
    for symbol in checker.linked.of_sort("players", "seats"):
        node = symbol.in_force.node
        if isinstance(node, t.PlayerCount):
            ruleset.fewest = whole_number(node.fewest, "The number of players", limits.PLAYERS)
            ruleset.most = whole_number(node.most, "The number of players", limits.PLAYERS)
            if ruleset.fewest > ruleset.most:
                cure = write(f"players {ruleset.most} to {ruleset.fewest}")
                raise mistake(node.span, "The smaller number comes first.", cure)
        elif isinstance(node, t.SeatNames):
            ruleset.seat_names = [name.text.strip() for name in node.names]
            if len({name.casefold() for name in ruleset.seat_names if name}) < len(node.names):
                raise mistake(
                    node.span, "Two seats cannot have one name, or none.", "Name each differently."
                )
    _check_teams(checker)
    needs = {
        "players": "`players 2 to 4`",
        "phase": "`phase play:`, with what happens in a turn under it",
    }
    for sort, example in needs.items():
        if not checker.linked.of_sort(sort) and not game.doubts(sort) and game.file.heading:
            message = f"This game has no `{sort}` line."
            checker.report.error(game.file.heading.span, message, f"Add one, such as {example}.")


def _check_teams(checker: Checking) -> None:
    ruleset, counts = checker.ruleset, checker.linked.of_sort("players")
    for symbol in checker.linked.of_sort("teams"):
        node = symbol.in_force.node
        assert isinstance(node, t.Teams)
        teams = whole_number(node.count, "The number of teams", limits.PLAYERS)
        ruleset.seating.teams = teams
        if counts and ruleset.most // teams * teams < ruleset.fewest:
            raise mistake(
                node.span,
                f"No number of players that this game allows makes {teams} equal teams.",
                f"Change the number of teams, or add a line such as `players {2 * teams}`.",
                Label(counts[0].in_force.span, "The number of players is set here."),
            )


def check_house(checker: Checking) -> None:
    """Checks the house seats, once the strategies are known."""
    ruleset = checker.ruleset
    known = list(dict.fromkeys(["bot", "random", *ruleset.strategies]))
    for symbol in checker.linked.of_sort("house seat"):
        layer, node = symbol.in_force
        assert isinstance(node, t.HouseSeat)
        name, plays = ruleset.wording.label(node.label), node.strategy
        taken = [other.casefold() for other in ruleset.seating.house]
        if name != tidy(name) or not 0 < len(name) <= limits.NAME or name.casefold() in taken:
            cure = f"Give it a name of its own, of up to {limits.NAME} ordinary characters."
            checker.report.error(node.span, "This cannot be the name of a seat.", cure)
        if plays and plays.text not in known and not layer.doubts(plays.text):
            cure = did_you_mean(plays.text, known, f"It can play {quoted(known, 'or')}.")
            checker.report.error(plays.span, f"There is no strategy called `{plays.text}`.", cure)
        ruleset.seating.house.append(name)
        ruleset.seating.strategies.append(plays.text if plays else "bot")


def seat_called(checker: Checking, name: str, span: Span) -> Expression:
    """Gives the seat of this name. Who sits where is known, and checked, only later."""
    checker.ruleset.seating.mentioned.append(name)
    each, seats = Variable("seat", PLAYER), STATE["table", "seats"]
    player = each.read(span)
    names = [STATE["player", "name"].read(span, player), Const(span, TEXT, name)]
    clause = Clause(each, seats.read(span), Op(span, YES_NO, "==", names))
    return Loop(span, PLAYER, "first", [clause], player)
