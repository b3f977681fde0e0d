"""Speaks to the editor: passes on its requests, and sends messages when they may have changed."""

from __future__ import annotations

import asyncio
import gc
import logging
import sys
from collections.abc import Callable
from typing import Any

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.editor.lsp.documents import path_of
from moviesdsl.editor.lsp.positions import PositionCodec
from moviesdsl.editor.lsp.requests import Requests

# Long enough for whatever came with a keystroke to be read first: a completion, or more keystrokes.
_SECONDS_BEFORE_CHECKING = 0.003
# Not every editor will watch files for us, and none watches outside its own folders.
_SECONDS_BETWEEN_LOOKS = 0.5


def serve(version: str) -> None:
    logging.basicConfig(stream=sys.stderr, level=logging.ERROR)
    logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_a_failure)
    server = _Server(version)
    gc.freeze()  # looking through all that is loaded for garbage would hold up a keystroke
    # pygls closes what it is given, and the command line still has to flush ours.
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:
        server.start_io(stdout=output)


def _is_a_failure(record: logging.LogRecord) -> bool:
    """Whether it needs a traceback. A refusal does not: the editor has been given it in words."""
    return not (record.exc_info and isinstance(record.exc_info[1], JsonRpcException))


class _Server(LanguageServer):
    def __init__(self, version: str) -> None:
        super().__init__("movies", version, lsp.TextDocumentSyncKind.Full)
        requests = self.requests = Requests()
        self.documents = requests.documents
        self._waiting: asyncio.TimerHandle | None = None
        for method, handler in {
            lsp.INITIALIZE: self._start,
            lsp.TEXT_DOCUMENT_DID_OPEN: self._opened,
            lsp.TEXT_DOCUMENT_DID_CHANGE: self._changed,
            lsp.TEXT_DOCUMENT_DID_CLOSE: self._closed,
            lsp.TEXT_DOCUMENT_CODE_ACTION: requests.code_actions,
            lsp.TEXT_DOCUMENT_COMPLETION: requests.completion,
            lsp.COMPLETION_ITEM_RESOLVE: requests.explain_completion,
            lsp.TEXT_DOCUMENT_HOVER: requests.hover,
            lsp.TEXT_DOCUMENT_SIGNATURE_HELP: requests.signature,
            lsp.TEXT_DOCUMENT_DEFINITION: requests.definition,
            lsp.TEXT_DOCUMENT_REFERENCES: requests.references,
            lsp.TEXT_DOCUMENT_PREPARE_RENAME: requests.prepare_rename,
            lsp.TEXT_DOCUMENT_RENAME: requests.rename,
            lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL: requests.outline,
            lsp.TEXT_DOCUMENT_FORMATTING: requests.formatting,
        }.items():
            self.feature(method, _OPTIONS.get(method))(self._guarded(method, handler))

    def _guarded(self, method: str, handler: Any) -> Callable[[Any], Any]:
        def handle(params: Any) -> Any:
            uri = getattr(getattr(params, "text_document", None), "uri", None)
            if uri and uri not in self.documents.open and method != lsp.TEXT_DOCUMENT_DID_OPEN:
                return None
            self.requests.folders = [*map(path_of, self._folders())]
            try:
                return handler(params)
            except Mistake as refusal:
                words = " ".join(each.message for each in refusal.diagnostics)
                raise JsonRpcException(words, lsp.LSPErrorCodes.RequestFailed.value) from None

        return handle

    def _folders(self) -> list[str]:
        uris = [*self.workspace.folders] or [self.workspace.root_uri or ""]
        return [uri for uri in uris if uri.startswith("file:")]

    def _start(self, params: lsp.InitializeParams) -> None:
        requests, can = self.requests, params.capabilities.text_document
        formats = can and can.hover and can.hover.content_format
        outlines = can and can.document_symbol
        requests.positions = PositionCodec(self.workspace.position_encoding or "utf-16")
        requests.reads_markdown = lsp.MarkupKind.Markdown in (formats or [])
        requests.nests_outlines = bool(outlines and outlines.hierarchical_document_symbol_support)
        self._look_at_disk()

    def _opened(self, params: lsp.DidOpenTextDocumentParams) -> None:
        document = params.text_document
        self.documents.put(document.uri, document.text, document.version)
        self._report_soon()

    def _changed(self, params: lsp.DidChangeTextDocumentParams) -> None:
        uri = params.text_document.uri
        text = self.workspace.get_text_document(uri).source
        self.documents.put(uri, text, params.text_document.version)
        self._report_soon()

    def _closed(self, params: lsp.DidCloseTextDocumentParams) -> None:
        uri = params.text_document.uri
        self.documents.close(uri)
        self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, []))
        self._report_soon()

    def _look_at_disk(self) -> None:
        asyncio.get_running_loop().call_later(_SECONDS_BETWEEN_LOOKS, self._look_at_disk)
        self.documents.look_at_disk()
        self._report_soon()

    def _report_soon(self) -> None:
        if self._waiting:
            self._waiting.cancel()
        if self.documents.unreported:
            loop = asyncio.get_running_loop()
            self._waiting = loop.call_later(_SECONDS_BEFORE_CHECKING, self._report_one)

    def _report_one(self) -> None:
        """Reports on just one file, so that no request waits for all. asyncio logs any failure."""
        if not (uri := next(iter(self.documents.unreported), None)):
            return
        del self.documents.unreported[uri]
        try:
            found, version = self.requests.diagnostics(uri), self.documents.open[uri].version
            self.text_document_publish_diagnostics(
                lsp.PublishDiagnosticsParams(uri, found, version)
            )
        finally:
            self._report_soon()


_OPTIONS = {
    lsp.TEXT_DOCUMENT_CODE_ACTION: lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]),
    lsp.TEXT_DOCUMENT_COMPLETION: lsp.CompletionOptions([".", '"', "{"], resolve_provider=True),
    lsp.TEXT_DOCUMENT_SIGNATURE_HELP: lsp.SignatureHelpOptions(["(", ","]),
}
