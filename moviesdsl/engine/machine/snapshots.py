"""A position between two turns, kept so that play can go on from it any number of times."""

from __future__ import annotations

from moviesdsl.engine.machine.copying import copy_table
from moviesdsl.engine.machine.game import Game, Host


class Snapshot:
    def __init__(self, game: Game) -> None:
        self.program, self.seed = game.program, game.seed
        self.table, self._turn = copy_table(game.table), game.turn
        self._streams = game.table.dice.getstate(), game.table.luck.getstate()

    def resume(self, host: Host) -> Game:
        """A game that goes on exactly as the original would, dice and all."""
        game = Game(self.program, (), self.seed, host, copy_table(self.table))
        game.turn = self._turn.again()
        game.table.dice.setstate(self._streams[0])
        game.table.luck.setstate(self._streams[1])
        return game
