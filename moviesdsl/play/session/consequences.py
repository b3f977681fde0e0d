"""What an answer will do, in a few words, before it is given."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from moviesdsl.common.kinds import PLAYER
from moviesdsl.engine.answers.views import UNSEEN, Row, is_seen, sheets, space_title
from moviesdsl.engine.machine.asking import Asked
from moviesdsl.engine.machine.copying import Twins
from moviesdsl.engine.machine.foresight import Foresight
from moviesdsl.engine.machine.state import Player, Space

_LONGEST_VALUE = 24  # characters; more would not fit on a button


@dataclass
class Consequences:
    headlines: list[str] = field(default_factory=list)  # money, spaces, and who is out or wins
    details: list[str] = field(default_factory=list)  # other changes to the panels
    otherwise: str = ""  # for when nothing on the table changes
    is_next_step: bool = False  # that is the seat's own next button, and no line of the story
    warning: str = ""  # why it is worth asking again


class _Change(NamedTuple):
    before: Row
    after: Row
    style: str

    def cells(self) -> Iterator[tuple[str, str, str]]:
        """Yields each label with its old and new text."""
        for label, now in self.after.cells.items():
            if now not in (was := self.before.cells.get(label, ""), "", UNSEEN):
                yield label, "" if was == UNSEEN else was, now


def consequences(asked: Asked, future: Foresight) -> Consequences:
    return _Comparison(asked, future).whole()


class _Comparison:
    def __init__(self, asked: Asked, future: Foresight) -> None:
        self.asked, self.future, self.words = asked, future, asked.table.program.wording
        self.before, self.after, self.viewer = asked.table, future.table, asked.player
        self._paid: set[tuple[int, int, int]] = set()  # each seat, with its money before and after

    def whole(self) -> Consequences:
        words, changes = self.words, self._changes()
        found = Consequences([*self._money(), *self._spaces(changes), *self._fates()])
        found.details = [*self._details(changes, has_headlines=bool(found.headlines))]
        if step := self.future.next_step:
            found.otherwise, found.is_next_step = words("Next: {step}", step=step), True
        elif self.future.said and not self.future.has_passed_a_pause:
            found.otherwise = self.future.said[0]
        if self.future.viewer.out and not self.viewer.out:
            found.warning = words("This puts you out of the game.")
        elif self._spends_the_last(changes):
            found.warning = words("After this, you cannot do it again in this game.")
        return found

    def _changes(self) -> list[_Change]:
        pairs = zip(self.before.board, self.after.board, strict=True)
        changed = {it for pair in pairs if self._differ(*pair) for it in pair}
        before = {
            (sheet.title, sheet.style, row.name): row
            for sheet in sheets(self.before, self.viewer, changed)
            for row in sheet.rows
        }
        # The game moves on whatever is answered, so what follows from that alone is left out.
        clock, now = (self.after.turn, self.after.round), (self.before.turn, self.before.round)
        self.after.turn, self.after.round = now
        after = sheets(self.after, self.future.viewer, changed)
        self.after.turn, self.after.round = clock
        return [
            _Change(
                before.get((sheet.title, sheet.style, row.name), Row("", 0, {})), row, sheet.style
            )
            for sheet in after
            for row in sheet.rows
            if not sheet.look
            # One that has only just come into view tells of the moment, not of the answer.
            if sheet.style != "facts" or (sheet.title, sheet.style, "") in before
        ]

    def _differ(self, before: Space, after: Space) -> bool:
        return any(
            Twins(self.after).filled(getattr(before, slot.attribute))
            != getattr(after, slot.attribute)
            for slot in before.slots
            if is_seen(before, slot, self.viewer)
        )

    def _gains(self) -> dict[Player, int]:
        """Gives each change of money that the viewer may see, its own first."""
        purse, gains = self.before.program.purse, {}
        for player in sorted(self.before.seats, key=lambda each: each is not self.viewer):
            twin = self.after.seats[player.seat - 1]
            if purse and not twin.out and (player is self.viewer or not purse.seen_by):
                was, now = getattr(player, purse.attribute), getattr(twin, purse.attribute)
                self._paid.add((player.seat, was, now))
                gains[player] = now - was
        return {player: gain for player, gain in gains.items() if gain}

    def _money(self) -> Iterator[str]:
        words, gains, show = self.words, self._gains(), self.before.program.currency.show
        if len(gains) == 2 and self.viewer in gains and not sum(gains.values()):
            _, (other, gain) = gains.items()
            if gain > 0:
                yield words("You pay {player} {amount}", player=other.name, amount=show(gain))
            else:
                yield words("{player} pays you {amount}", player=other.name, amount=show(-gain))
            return
        is_tax = self.viewer in gains and max(gains.values()) < 0
        # What others go on to pay the bank is no doing of this answer.
        for player, gain in [(self.viewer, gains[self.viewer])] if is_tax else gains.items():
            if player is self.viewer and gain > 0:
                yield words("You get {thing}", thing=show(gain))
            elif player is self.viewer and max(gains.values()) > -gain:  # some has come back
                yield words("You pay {amount} in all", amount=show(-gain))
            elif player is self.viewer:
                yield words("You pay {amount}", amount=show(-gain))
            elif gain > 0:
                yield words("{player} gets {thing}", player=player.name, thing=show(gain))
            else:
                yield words("{player} pays {amount}", player=player.name, amount=show(-gain))

    def _spaces(self, changes: list[_Change]) -> Iterator[str]:
        words, gained = self.words, dict[int, list[str]]()
        by_name = {space.name: space for space in self.before.board}
        for before, after, style in changes:
            was, now = _owner(before), _owner(after)
            is_lost = was == self.viewer.seat and not self.future.viewer.out
            if style == "grid" and was != now and (now or is_lost):
                title = space_title(self.before, self.viewer, by_name[after.name])
                gained.setdefault(now, []).append(title)
        for seat, titles in gained.items():
            thing = words.listing(titles, most=4)
            if seat == self.viewer.seat:
                yield words("You get {thing}", thing=thing)
            elif seat:
                yield words(
                    "{player} gets {thing}", player=self.before.seats[seat - 1].name, thing=thing
                )
            else:
                yield words("You lose {thing}", thing=thing)

    def _fates(self) -> Iterator[str]:
        words, own = self.words, self.future.viewer
        for player, twin in zip(self.before.seats, self.after.seats, strict=True):
            if twin is own and twin.out and not player.out:
                yield words("You are out of the game")
            elif twin.out and not player.out:
                yield words("{player} is out of the game", player=player.name)
        if self.after.ending and not self.future.has_passed_a_pause:
            winners = self.after.winners
            yield words("You win" if winners == [own] else "The game ends")

    def _details(self, changes: list[_Change], has_headlines: bool) -> Iterator[str]:
        words = self.words
        for change in sorted(changes, key=lambda it: it.after.name != self.viewer.name):
            before, after, style = change
            player = self.after.player_called(after.name) if style == "players" else None
            if (style == "grid" and _owner(before) != _owner(after)) or (player and player.out):
                continue
            for label, was, now in change.cells():
                old, new = before.values.get(label), after.values.get(label)
                is_purse = (
                    old
                    and new
                    and type(new.value) is int
                    and (after.seat, old.value, new.value) in self._paid
                )
                follows = new and new.figure and has_headlines
                if (
                    is_purse
                    or follows
                    or len(now) > _LONGEST_VALUE
                    or (new and isinstance(new.value, list))
                ):
                    continue
                name = label
                if after.name and not (player and player.seat == self.viewer.seat):
                    name = f"{after.name}, {label}"
                now = now.removeprefix(f"{label.lower()} ")
                if was and new and new.kind.is_number:
                    was = was.removeprefix(f"{label.lower()} ")
                    yield words(
                        "{name}: from {before} to {after}", name=name, before=was, after=now
                    )
                else:
                    yield f"{name}: {now}"

    def _spends_the_last(self, changes: list[_Change]) -> bool:
        """Whether it uses up something that the question needs, and that is never given back."""
        own = [it for it in changes if it.style == "players" and it.after.name == self.viewer.name]
        counts = [
            (was, now)
            for it in own
            for _, was, now in it.cells()
            if was.isdigit() and now.isdigit()
        ]
        falling = [int(now) for was, now in counts if int(now) == int(was) - 1]
        for state in self.asked.question.spent():
            was, now = (getattr(it, state.attribute) for it in (self.viewer, self.future.viewer))
            if was == now:
                continue
            if (
                isinstance(now, bool)
                or now == 0
                or (0 in falling if falling else (was, now) == (0, 1))
            ):
                return True
        return False


def _owner(row: Row) -> int:
    """Gives the seat whose colour a space has, or that one of its lines names; else 0."""
    named = (it.value for it in row.values.values() if it.kind == PLAYER)
    return row.seat or next((it.seat for it in named if isinstance(it, Player)), 0)
