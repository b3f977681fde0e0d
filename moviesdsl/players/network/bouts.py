"""Sets one way of playing against another, on the same seeds with the seats changed round."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import count, takewhile
from typing import Any

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.common.statistics import Sums
from moviesdsl.engine.core.stepping import WHOLE_REWARD
from moviesdsl.engine.machine.asking import Asked
from moviesdsl.engine.machine.game import Game, Host, Stopped
from moviesdsl.engine.machine.program import Program

Player = Callable[[Asked], Any]
_FEWEST, _PLAIN = 12, 3.5  # seeds, and standard errors, that settle it early
_LAST_TURN, _MOST_SEEDS = 1_000, 500


class _Table(Host):
    looks_back = True

    def __init__(self, players: Sequence[Player], is_over: Callable[[], bool]) -> None:
        self._players, self._is_over = players, is_over

    def answer(self, asked: Asked) -> Any:
        if self._is_over():
            raise Stopped
        return self._players[asked.player.seat - 1](asked)


def _shares(
    program: Program, names: list[str], is_over: Callable[[], bool]
) -> Callable[[int, int, Player, Player], int | None]:
    """Gives what plays one game, from a seed, a side, its player and everyone else's."""
    sides = program.seating.sides(len(names))

    def worth(seed: int, side: int, player: Player, others: Player) -> int | None:
        players = [player if it == side else others for it in sides.of_seats[: len(names)]]
        game = Game(program, names, seed, _Table(players, is_over))
        try:
            game.run(_LAST_TURN)
            result = game.result()
        except Mistake:  # a rule that fails is for the run itself to report
            return None
        if sides.count == 1:
            return sum(result.scores.values())
        if not result.ending:
            return WHOLE_REWARD // sides.count
        winning = {sides.of_seats[it.seat - 1] for it in game.table.winners}
        return WHOLE_REWARD // len(winning) if side in winning else 0

    return worth


def _guests_sides(program: Program, names: list[str]) -> list[int]:
    return [*dict.fromkeys(program.seating.sides(len(names)).of_seats[: len(names)])]


def wins(
    program: Program, names: list[str], new: Player, old: Player, is_over: Callable[[int], bool]
) -> Sums:
    """Gives the share of each game that `new` wins against `old`, from each side in turn."""
    worth, found = _shares(program, names, lambda: False), Sums(unit=WHOLE_REWARD)
    for seed in takewhile(lambda _: not is_over(found.count), range(_MOST_SEEDS)):
        for side in _guests_sides(program, names):
            if (share := worth(seed, side, new, old)) is not None:
                found.add(share, 1)
    return found


def gains(
    program: Program, names: list[str], new: Player, old: Player, is_over: Callable[[int], bool]
) -> Sums:
    """Gives, for each seed, what the sides gain as each in turn plays `new` against `old`.

    That is in shares of the win, or in a lone side's score. `is_over` takes the games so far.
    """
    sides, found, games = program.seating.sides(len(names)), Sums(), 0
    worth, each_side = (
        _shares(program, names, lambda: is_over(games)),
        _guests_sides(program, names),
    )
    # With no house, all the sides together win every game, so that need not be played.
    is_fair = sides.count > 1 and not sides.house
    for seed in count():
        won = [worth(seed, side, new, old) for side in each_side]
        usual = [WHOLE_REWARD] if is_fair else [worth(seed, it, old, old) for it in each_side]
        games += len(won) * (1 if is_fair else 2)
        if is_over(games) or (found.count >= _FEWEST and _is_plain(found)):
            break
        if None not in (*won, *usual):
            found.add(sum(filter(None, won)) - sum(filter(None, usual)), 1)
    return found


def _is_plain(found: Sums) -> bool:
    return Sums(found.count, abs(found.total), found.squares).is_above_zero(_PLAIN)
