"""Keeps a game on disk as it is played, at a cost that does not grow with its length."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from moviesdsl.common.diagnostics import Diagnostic, Mistake
from moviesdsl.common.files import real_path
from moviesdsl.play.logs import saving
from moviesdsl.play.logs.log import Log, entry_text
from moviesdsl.play.logs.log_file import LogFile, fingerprint
from moviesdsl.play.session.timeline import Timeline

# Up to this many bytes, the log itself is brought up to date whenever a person is asked something.
_SMALL = 200_000


class Autosave:
    """Each step goes in the journal at once, and the whole log is written only now and then."""

    def __init__(
        self, file: LogFile | None, log: Log, title: str, warn: Callable[[Diagnostic], None]
    ) -> None:
        """With no file, or one that cannot be written, the game goes to the data folder."""
        self.file = file
        # Any other game can be had again from its seed, and is kept only if it fails.
        self.is_wanted = bool(file or log.dice) or any(s.kind == "human" for s in log.seats)
        self.has_failed = self.is_saved = False
        self._title, self._warn = title, warn
        self._lines: list[str] = []  # each entry as JSON, so that saving again is quick
        self._agreed = 0  # how many of them no going back has put in doubt
        self._is_in_step = False  # whether the log and its journal together hold those lines
        self._behind = 0  # the entries added since the last whole save, or the last try at one
        self._has_tried = False
        self._left: list[bytes] = []  # the fingerprints of logs that this game has left behind

    @property
    def is_failing(self) -> bool:
        """Whether the last try at saving failed, so that the latest moves are on no disk."""
        return self.has_failed and not self.is_saved

    @property
    def saved_at(self) -> Path | None:
        return self.file.path if self.file and self.is_saved else None

    def carry_on_from(self, path: Path) -> None:
        """Has that log say where the game went on, if it is saved elsewhere."""
        if not (self.file and real_path(self.file.path) == real_path(path)):
            self._left.append(fingerprint(path))

    def go_back(self, place: int) -> None:
        self._agreed = min(self._agreed, place)

    def keep_up(self, timeline: Timeline, can_stop_here: bool, is_awaited: bool) -> None:
        """Saves what is new. A whole log ends only where a replay stops: at a question or throw."""
        if not self.is_wanted or timeline.recorder.is_catching_up:
            return
        if not self._agreed == timeline.length == len(self._lines):
            self._add_to_journal(timeline)
        if can_stop_here and self._is_due(is_awaited):
            self.save(timeline.log(), is_in_lines=True)
        elif is_awaited and self.file:
            self.file.sync()

    def _add_to_journal(self, timeline: Timeline) -> None:
        place, self._agreed = self._agreed, timeline.length
        lines = self._lines[place:] = [entry_text(entry) for entry in timeline.entries(place)]
        self._behind += max(1, len(lines))
        if self.file and self._is_in_step:
            try:
                self.file.append(place, lines, timeline.game.table.turn - 1)
            except OSError:
                self._is_in_step = self._has_tried = False

    def _is_due(self, is_awaited: bool) -> bool:
        """Whether to save it whole. Doubling the gap keeps the cost in step with the length."""
        if not self._has_tried or 2 * self._behind > max(len(self._lines), 200):
            return True
        is_small = self.file is None or self.file.size < _SMALL
        return is_awaited and (is_small or self.is_failing) and self._behind > 0

    def save(self, log: Log, is_in_lines: bool = False, is_last_chance: bool = False) -> None:
        """Saves the whole log. `is_in_lines` says that its entries are just those added so far."""
        text = log.text(self._lines if is_in_lines else None)
        self._behind, self._has_tried, self._is_in_step = 0, True, False
        was_saved, self.is_saved, before = self.is_saved, False, self.file
        try:
            if self.file:
                self.file.write(text)
            else:
                self.file = saving.keep_in(saving.data_folder(), self._title, text)
        except Mistake as failure:
            if not self._fall_back(failure.diagnostics[0], text, is_last_chance):
                return
        self.is_saved, self._is_in_step = True, is_in_lines
        if self.file and log.stopped and not (was_saved and self.file is before):
            saving.remember(self.file.path)
        while self.file and self._left:
            saving.sequels().note(self._left.pop(), self.file.path)

    def save_again(self, log: Log) -> None:
        """Tries again after a failure, when there is no move to prompt it."""
        self.save(log)
        self._has_tried = self.is_failing  # a journal can go on only from the next whole save

    def _fall_back(self, problem: Diagnostic, text: str, is_last_chance: bool) -> bool:
        kept, folders = None, [saving.data_folder()] if self.file else []
        for folder in folders + (saving.last_resorts() if is_last_chance else []):
            with contextlib.suppress(Mistake):
                kept = kept or saving.keep_in(folder, self._title, text)
        if kept:
            self.close()
            if self.file and not self.file.is_changed_by_another:
                self._left.append(self.file.fingerprint)
            self.file, problem = kept, saving.with_refuge(problem, kept.path)
        if kept or not self.has_failed:
            self._warn(replace(problem, severity="warning"))
        self.has_failed = True
        return kept is not None

    def close(self) -> None:
        if self.file:
            self.file.close()


def save_once(log: Log, title: str, path: Path, known: dict[Path, bytes]) -> None:
    """Saves, or raises Mistake. It keeps in `known` each log as this game last read or wrote it."""
    saving.check_may_overwrite(path)
    text, place = log.text(), real_path(path)
    try:
        with contextlib.closing(LogFile(path, known.get(place))) as file:
            file.write(text)
            known[place] = file.fingerprint
    except Mistake as failure:
        try:
            kept = saving.keep_in(saving.data_folder(), title, text)
        except Mistake:
            raise failure from None
        kept.close()
        raise Mistake(saving.with_refuge(failure.diagnostics[0], kept.path)) from None
