"""One file as it stands in the editor, checked together with all that it extends."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import Diagnostic, Mistake, Report, Source, Span, Unheard
from moviesdsl.common.files import real_path, too_large
from moviesdsl.editor.lsp.index import Index
from moviesdsl.editor.lsp.lenient import Lenient
from moviesdsl.engine.loader import Gatherer, Parser, Rules, examine, parse, stack_files
from moviesdsl.language.linker.link import Linked, link
from moviesdsl.language.linker.stack import PRELUDE, PRELUDE_FILE, stack_layers
from moviesdsl.language.sheet_files import sheets_named
from moviesdsl.language.syntax import tree as t
from moviesdsl.language.syntax.unfinished import parse_unfinished

Texts = Mapping[Path, str]  # what the editor holds, by real path and with plain line ends
Stamp = tuple[int, int] | None


class Analysis:
    def __init__(self, path: Path, texts: Texts) -> None:
        self.path, self.texts = path, texts
        self.paths: dict[str, Path] = {PRELUDE: PRELUDE_FILE}  # by the names that spans give
        self.mentions: dict[Span, Path] = {}  # each base and spreadsheet, by where it is named
        self._stamps: dict[Path, Stamp] = {}
        self._folder_stamps: dict[Path, Stamp] = {}
        self._sound: Rules | None = None  # once `diagnostics` has found no mistake

    def read(self) -> Analysis:
        """Fills in `paths` and `mentions`."""
        _ = self.index
        return self

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        """Those of `movies check`."""
        if real_path(self.path) == real_path(PRELUDE_FILE):  # opened to see a definition
            return []
        report = Report()
        try:
            gatherer = _Unsaved(self)
            gatherer.stack([(str(self.path), None)], Path())
            rules = examine(gatherer.files, report)
        except Mistake as slip:
            return list(slip.diagnostics)
        if not report.errors:
            self._sound = rules
        return report.diagnostics

    @cached_property
    def index(self) -> Index | None:
        """Of as much as can be made out. None if even that is beyond a limit."""
        if self._sound:
            return Index(self._sound)
        with suppress(Mistake, RecursionError):
            checker = Lenient(self.linked(parse_anyhow))
            return Index(Rules([], [], checker.linked, checker.check(), [], checker))
        return None

    def linked(self, parser: Parser) -> Linked:
        """Links the files, without any base that is missing, whether or not they make one game."""
        gatherer, report = _Forgiving(self, parser), Unheard()
        gatherer.stack([(str(self.path), None)], Path())
        if not gatherer.files:
            raise Mistake()
        stack = stack_files(gatherer.files, report, parser)
        return link(stack_layers(stack, t.File(Source("", ""), [])), report)

    def is_here(self, span: Span) -> bool:
        return self.paths.get(span.source.name) == real_path(self.path)

    def file_at(self, offset: int) -> tuple[Span, Path] | None:
        """Finds the base or spreadsheet that is named here."""
        self.read()
        for span, path in self.mentions.items():
            if self.is_here(span) and span.start <= offset <= span.end:
                return span, path
        return None

    def depends_on(self, path: Path) -> bool:
        return path in self._stamps

    def is_out_of_date(self) -> bool:
        """Whether something that it read, or looked for, has changed on disk."""
        # A missing base may be looked for under more than one name, so folders count too.
        stamps = self._stamps if self._sound else self._stamps | self._folder_stamps
        return any(_stamp(path) != stamp for path, stamp in stamps.items())

    def note_reading(self, path: Path, name: str, asked_at: Span | None) -> Path:
        real = self.paths[name] = real_path(path)
        if asked_at:
            self.mentions[asked_at] = real
        self._stamps.setdefault(real, _stamp(real))
        self._folder_stamps.setdefault(real.parent, _stamp(real.parent))
        return real


def _stamp(path: Path) -> Stamp:
    try:
        facts = path.stat()
    except (OSError, ValueError):
        return None
    return facts.st_mtime_ns, facts.st_size


@lru_cache(maxsize=limits.FILES_IN_STACK)
def parse_anyhow(name: str, text: str) -> tuple[t.File, list[Diagnostic]]:
    with suppress(Mistake):
        file, slips = parse(name, text)
        if not slips:
            return file, []
    return parse_unfinished(Source(name, text))[0], []


class _Unsaved(Gatherer):
    """Takes the editor's text for any file that is open."""

    def __init__(self, analysis: Analysis) -> None:
        super().__init__()
        self.analysis = analysis

    def read(self, path: Path, name: str, asked_at: Span | None) -> Source:
        real = self.analysis.note_reading(path, name, asked_at)
        if (text := self.analysis.texts.get(real)) is None:
            return super().read(path, name, asked_at)
        if len(text.encode("utf-8", "replace")) > limits.FILE_BYTES:
            raise too_large(name, limits.FILE_BYTES, asked_at)
        return Source(name, text)

    def sheets(self, file: t.File, folder: Path) -> dict[str, Source]:
        for name, written in sheets_named(file).items():
            self.analysis.note_reading(folder / name.replace("\\", "/"), name, written.span)
        return super().sheets(file, folder)


class _Forgiving(_Unsaved):
    def __init__(self, analysis: Analysis, parser: Parser) -> None:
        super().__init__(analysis)
        self.parser = parser

    def stack(
        self, rules: Sequence[tuple[str, Span | None]], folder: Path, places: tuple[int, ...] = ()
    ) -> tuple[int, ...]:
        for each in rules:
            with suppress(Mistake):
                places = super().stack([each], folder, places)
        return places

    def parse(self, source: Source) -> tuple[t.File, list[Diagnostic]]:
        return self.parser(source.name, source.text)

    def sheets(self, file: t.File, folder: Path) -> dict[str, Source]:
        with suppress(Mistake):
            return super().sheets(file, folder)
        return {}
