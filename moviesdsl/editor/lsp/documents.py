"""The files that are open in the editor, each with its latest analysis."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from pygls.uris import from_fs_path, to_fs_path

from moviesdsl.common.diagnostics import Source
from moviesdsl.common.files import real_path, with_plain_newlines
from moviesdsl.editor.lsp.analysis import Analysis


@dataclass
class Document:
    uri: str
    path: Path
    source: Source
    line_end: str
    version: int | None
    analysis: Analysis | None = None


class Documents:
    def __init__(self) -> None:
        self.open: dict[str, Document] = {}
        self._texts: dict[Path, str] = {}  # shared with every analysis
        self.unreported: dict[str, None] = {}  # whose messages may have changed, most urgent first

    def put(self, uri: str, text: str, version: int | None = None) -> None:
        path = path_of(uri)
        source = Source(str(path), with_plain_newlines(text))
        self.open[uri] = Document(uri, path, source, "\r\n" if "\r\n" in text else "\n", version)
        self._texts[real_path(path)] = source.text
        self.unreported = {uri: None} | self.unreported
        self._changed(path)

    def close(self, uri: str) -> None:
        self.unreported.pop(uri, None)
        if document := self.open.pop(uri, None):
            self._texts.pop(real_path(document.path), None)
            self._changed(document.path)

    def look_at_disk(self) -> None:
        for document in self.open.values():
            if document.analysis and document.analysis.is_out_of_date():
                self._forget(document)

    def analysis(self, uri: str) -> Analysis:
        document = self.open[uri]
        if document.analysis is None:
            document.analysis = Analysis(document.path, self._texts)
        return document.analysis

    def uri_of(self, real: Path) -> str:
        """Gives a file's URI, as the editor spells it if it is open."""
        spelt = (uri for uri, each in self.open.items() if real_path(each.path) == real)
        return next(spelt, None) or from_fs_path(str(real)) or real.as_uri()

    def _changed(self, path: Path) -> None:
        real = real_path(path)
        for document in self.open.values():
            if document.analysis and document.analysis.depends_on(real):
                self._forget(document)

    def _forget(self, document: Document) -> None:
        document.analysis = None
        self.unreported[document.uri] = None


def path_of(uri: str) -> Path:
    """Gives a URI's path. A text that was never saved is taken to be in the current folder."""
    if uri.startswith("file:") and (path := to_fs_path(uri)):
        return Path(path)
    return Path(re.sub(r"\W+", "-", uri)[-80:] + ".rules").absolute()
