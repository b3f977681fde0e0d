"""Moves to try: the plain ones first, and then changes to those that have done well."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest
from random import Random

from moviesdsl.common.kinds import YES_NO
from moviesdsl.players.learning.blank_mutations import MOST_PLAIN, mutations_for
from moviesdsl.players.learning.policy import PASS, USUAL, Move, Part
from moviesdsl.players.learning.profile import Profile

# Drawn from at random: a few blanks at once, since more would seldom all be right.
_BLANKS_MADE_UP, _BLANKS_CHANGED = (2, 3, 3, 4), (1, 1, 2)


class Mutations:
    def __init__(self, profile: Profile, random: Random) -> None:
        self.topic, self.random = profile.topic, random
        self.pieces = [mutations_for(profile, n, random) for n in range(len(self.topic.pieces))]
        self.open = [place for place, piece in enumerate(self.pieces) if piece.openness]
        self.is_yes_or_no = self.topic.question.answer.kind == YES_NO
        self.least = Move(tuple(piece.least() for piece in self.pieces))
        self.usual = Move((USUAL,) * len(self.pieces))
        self._start = self.usual if self.topic.has_usual and self.topic.is_form else self.least

    def plain(self) -> list[Move]:
        """Gives the moves that are always worth weighing against one another."""
        moves = [PASS] if self.topic.question.can_pass else []
        if self.is_yes_or_no:
            return [Move((Part(1),)), *(moves or [Move((Part(0),))])]
        if len(self.open) == 1 and len(parts := self.pieces[self.open[0]].plain()) <= MOST_PLAIN:
            moves += [self._start.with_part(self.open[0], part) for part in parts]
        return moves

    def simple(self) -> Iterator[Move]:
        """Gives the moves that have one piece, which goes by at most one feature."""
        yield from self.plain()
        if not self.is_yes_or_no:
            for parts in zip_longest(*(self.pieces[place].simple for place in self.open)):
                for place, part in zip(self.open, parts, strict=True):
                    if part:
                        yield self._start.with_part(place, part)

    def _some_piece(self) -> int:
        weights = [self.pieces[place].openness for place in self.open]
        return self.random.choices(self.open, weights)[0]

    def made_up(self) -> Move:
        """Fills several blanks by chance. They often count only together, as goods and price do."""
        move = self.least
        for _ in range(min(len(self.open), self.random.choice(_BLANKS_MADE_UP))):
            place = self._some_piece()
            move = move.with_part(place, self.pieces[place].any())
        return move

    def changed(self, move: Move) -> Move:
        if not (move.parts and self.open):
            return self.made_up()
        for _ in range(self.random.choice(_BLANKS_CHANGED)):
            place = self._some_piece()
            move = move.with_part(place, self.pieces[place].changed(move.parts[place]))
        return move
