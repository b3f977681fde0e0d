"""The checker's messages as the editor shows them, and their cures as quick fixes."""

from __future__ import annotations

from lsprotocol import types as lsp

from moviesdsl.common.diagnostics import Diagnostic, Label, Span, printable
from moviesdsl.editor.lsp.documents import Documents
from moviesdsl.editor.lsp.hover import place_of
from moviesdsl.editor.lsp.positions import PositionCodec

_SEVERITIES = {
    "error": lsp.DiagnosticSeverity.Error,
    "warning": lsp.DiagnosticSeverity.Warning,
    "note": lsp.DiagnosticSeverity.Information,
}


class Messages:
    """Those of one open file."""

    def __init__(self, documents: Documents, positions: PositionCodec, uri: str) -> None:
        self._documents, self._positions = documents, positions
        self._document, self._analysis = documents.open[uri], documents.analysis(uri)

    def all(self) -> list[lsp.Diagnostic]:
        return [*map(self._shown, self._analysis.diagnostics)]

    def fixes(self, start: int, end: int) -> list[lsp.CodeAction]:
        """Lists the fixes for the messages on these lines, with those under the cursor first."""
        source, found = self._document.source, list[lsp.CodeAction]()
        first, last = Span(source, start, start).line, Span(source, end, end).line
        for diagnostic in self._analysis.diagnostics:
            span = self._marked(diagnostic)
            if span.line > last or span._replace(start=span.end).line < first:
                continue
            actions = [
                self._action(diagnostic, title, replaced, text)
                for title, replaced, text in diagnostic.fixes
                if self._analysis.is_here(replaced)
            ]
            found = actions + found if span.start <= start <= span.end else found + actions
        return found

    def _action(self, diagnostic: Diagnostic, title: str, span: Span, text: str) -> lsp.CodeAction:
        document = self._document
        edit = lsp.TextEdit(self._positions.range(span), text.replace("\n", document.line_end))
        return lsp.CodeAction(
            printable(title),
            kind=lsp.CodeActionKind.QuickFix,
            diagnostics=[self._shown(diagnostic)],
            edit=lsp.WorkspaceEdit(changes={document.uri: [edit]}),
        )

    def _shown(self, diagnostic: Diagnostic) -> lsp.Diagnostic:
        span, related = diagnostic.span, list(diagnostic.labels)
        text = f"{diagnostic.message}\n{diagnostic.cure}".strip()
        if span and not self._analysis.is_here(span):
            text = f"{place_of(span)}: {text}"
            related.insert(0, Label(span, "It is here."))
        return lsp.Diagnostic(
            self._positions.range(self._marked(diagnostic)),
            printable(text),
            severity=_SEVERITIES[diagnostic.severity],
            source="movies",
            related_information=[
                lsp.DiagnosticRelatedInformation(
                    lsp.Location(self._documents.uri_of(path), self._positions.range(place)), words
                )
                for place, words in related
                if (path := self._analysis.paths.get(place.source.name))
            ]
            or None,
        )

    def _marked(self, diagnostic: Diagnostic) -> Span:
        """Gives what to mark. For a mistake in another file, that is where this one touches it."""
        analysis = self._analysis
        for span in [diagnostic.span, *(label.span for label in diagnostic.labels)]:
            if span and analysis.is_here(span):
                return span
        elsewhere = diagnostic.span and analysis.paths.get(diagnostic.span.source.name)
        named = [(span, path) for span, path in analysis.mentions.items() if analysis.is_here(span)]
        named.sort(key=lambda pair: pair[1] != elsewhere)
        return named[0][0] if named else Span(self._document.source, 0, 0)
