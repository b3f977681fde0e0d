"""Writes the loop that plays turn after turn, leaving out whatever this ruleset never needs."""

from __future__ import annotations

from moviesdsl import limits
from moviesdsl.checker import builtins
from moviesdsl.checker import typed as t
from moviesdsl.compiler.functions import Functions
from moviesdsl.compiler.statements import Statements, Verbatim
from moviesdsl.kinds import NOTHING, PLAYER, YES_NO, list_of

_PLAYERS, _CURRENT = builtins.STATE["table", "players"], builtins.STATE["table", "current"]
# Unwatched, cheap turns share one allowance of steps, so that counting them all costs nothing.
_WORTH_REFILLING = limits.STEPS_PER_TURN * 95 // 100


def write_turns(functions: Functions, ruleset: t.Ruleset) -> str:
    """Gives the name of a function that plays to the end, or until `last_turn` is played."""
    name, span = functions.module.fresh("turns"), ruleset.lifecycle["pass_turn"].span
    last_turn = t.Variable("last_turn", NOTHING)
    writer = functions.open(name, [last_turn], span, is_guarded=False)
    _Turns(writer, ruleset).write(writer.variable(last_turn))
    writer.block.finish()
    return name


class _Turns:
    def __init__(self, writer: Statements, ruleset: t.Ruleset) -> None:
        self.writer, self.ruleset, self.block = writer, ruleset, writer.block
        self.span = writer.block.span
        self.player = t.Local(self.span, PLAYER, t.Variable("player", PLAYER))
        writer.is_outermost = True
        never_set = (
            {field.name for field in writer.functions.tuner.never_set}
            if writer.functions.tuner
            else set()
        )
        self.may_go_out, self.may_name_next = "out" not in never_set, "next_player" not in never_set

    def lines(self, *lines: str) -> None:
        self.block.span = self.span
        for line in lines:
            self.block.line(line)

    def run(self, target: t.Routine | t.Function, *arguments: t.Expression) -> None:
        self.writer.tuned(
            [t.Do(target.span, t.Call(target.span, NOTHING, target, list(arguments)))]
        )

    def write(self, last_turn: str) -> None:
        functions, start_round = self.writer.functions, self.ruleset.lifecycle["start_round"]
        self.lines("game = g.game; seats = len(g.seats); opener = g.opener")
        self.block.open("while True:")
        spans: dict[object, object] = {each.word: each.turn.span for each in self.ruleset.phases}
        first = next(iter(spans.values()), self.span)
        take_stock = f"take_stock(g, {functions.module.constant({None: first, **spans})})"
        if functions.is_watched:
            self.lines(take_stock, f"game.questions_left = {limits.QUESTIONS_PER_TURN}")
        else:
            self.lines(f"if g.steps < {_WORTH_REFILLING}: {take_stock}")
        if self.may_name_next:  # where no turn was passed: in set-up, or in a once-phase
            self.lines(
                "if g.next_player is not None: g.current = g.next_player; g.next_player = None"
            )
        if functions.is_hosted:
            self.lines("game.turn_begins()")
        self.choose_phase()
        self.lines(f"if g.turn > {last_turn}: game.is_at_turn_limit = True; return")
        if start_round.hooks or (start_round.body and start_round.body.body):
            self.block.open("if g.round_started < g.round:")
            self.lines("g.round_started = g.round")
            self.run(start_round)
            self.choose_phase()
            self.block.close()
        else:
            self.lines("g.round_started = g.round")
        player = self.writer.code(self.player)
        self.whose_turn(player)
        for phase in (phase for phase in self.ruleset.phases if phase.once):
            word = functions.module.constant(phase.word)
            self.block.open(f"if phase is {word}:")
            self.run(phase.turn, self.player)
            self.lines(f"g.phases_played += ({word},); g.turn += 1", "continue")
            self.block.close()
        self.play_and_pass(player)

    def whose_turn(self, name: str) -> None:
        self.lines(f"{name} = g.current")
        if self.may_go_out:
            self.lines(f"if {name}.out: {name} = g.current = {name}.left")

    def choose_phase(self) -> None:
        """Or else end the game."""
        constant, span = self.writer.module.constant, self.span
        players = t.Read(span, _PLAYERS.kind, None, _PLAYERS)
        for ending in sorted(self.ruleset.endings, key=lambda ending: not ending.wins):
            holds = ending.condition.formula
            assert holds
            winners = t.Local(span, list_of(PLAYER), t.Variable("winners", list_of(PLAYER)))
            steps: list[t.Statement] = []
            if ending.wins:
                each = ending.condition.parameters[0]
                found = t.Loop(
                    holds.span,
                    winners.kind,
                    "list",
                    [t.Clause(each, players, holds)],
                    t.Local(span, PLAYER, each),
                )
                steps, holds = [t.Assign(holds.span, winners, found)], winners
            end = (
                f"return game.end({constant(ending.name)}, "
                f"{self.writer.code(winners) if ending.wins else '[]'})"
            )
            self.writer.tuned(
                [*steps, t.If(holds.span, [t.Branch(holds, [Verbatim(span, end)])], [])]
            )
        if self.may_go_out:
            self.lines(f"if not g.players: return game.end({constant('no player left')}, [])")
        branches = []
        for phase in self.ruleset.phases:
            applies = (phase.condition and phase.condition.formula) or t.Const(span, YES_NO, True)
            if phase.once:
                unplayed = t.Op(span, YES_NO, "unplayed", [t.Const(span, NOTHING, phase.word)])
                applies = t.Op(applies.span, YES_NO, "and", [unplayed, applies])
            branches.append(
                t.Branch(applies, [Verbatim(span, f"g.phase = phase = {constant(phase.word)}")])
            )
        over = Verbatim(span, f"return game.end({constant('no phase left')}, [])")
        self.writer.tuned([t.If(span, branches, [over])] if branches else [over])

    def play_and_pass(self, player: str) -> None:
        phases = [phase for phase in self.ruleset.phases if not phase.once]
        self.lines(f"if opener is None: opener = g.opener = {player}")
        for phase in phases:
            if len(phases) > 1:
                self.block.open(f"if phase is {self.writer.module.constant(phase.word)}:")
            self.run(phase.turn, self.player)
            if len(phases) > 1:
                self.block.close()
        self.run(self.ruleset.lifecycle["pass_turn"], t.Read(self.span, PLAYER, None, _CURRENT))
        self.whose_turn("after")
        is_past = (
            f"0 < (opener.seat - {player}.seat) % seats < (after.seat - {player}.seat) % seats"
        )
        self.lines(
            # The round rises when the turn moves onto or past the opener's seat.
            f"if after is {player}: g.round += len(g.players) == 1",
            "elif after is opener: g.round += 1",
            f"elif after.seat != {player}.seat % seats + 1 and {is_past}: g.round += 1",
            "g.turn += 1",
        )
