"""An editor for tests: it calls the language server's requests directly. `‸` marks the cursor."""

import re
from pathlib import Path
from textwrap import dedent

from lsprotocol import types as lsp

from moviesdsl.editor.lsp.requests import Requests

TOP = 'variant "Mine"\nextends "official"\n'


def variant(body):
    return TOP + dedent(body).lstrip("\n")


def end_of(text):
    """Worked out here, in UTF-16, and not by the code under test."""
    *above, last = re.split(r"\r\n|\r|\n", text)
    return lsp.Position(len(above), len(last.encode("utf-16-le")) // 2)


def offset_of(text, position):
    lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]*", text)
    start = lines[position.line].encode("utf-16-le")[: 2 * position.character]
    return sum(map(len, lines[: position.line])) + len(start.decode("utf-16-le"))


def text_in(text, place):
    return text[offset_of(text, place.start) : offset_of(text, place.end)]


def edited(text, edits):
    for edit in sorted(edits, key=lambda edit: edit.range.start, reverse=True):
        start, end = offset_of(text, edit.range.start), offset_of(text, edit.range.end)
        text = text[:start] + edit.new_text + text[end:]
    return text


class Editor:
    def __init__(self, folder):
        self.folder, self.requests = Path(folder), Requests()
        self.requests.reads_markdown = False

    def type(self, text, name="mine.rules"):
        before, _, after = text.partition("‸")
        self.text, self.uri = before + after, (self.folder / name).as_uri()
        self.document, self.cursor = lsp.TextDocumentIdentifier(self.uri), end_of(before)
        self.requests.documents.put(self.uri, self.text)
        return self

    def at(self, params, **more):
        return params(text_document=self.document, position=self.cursor, **more)

    def diagnostics(self, name=None):
        return self.requests.diagnostics((self.folder / name).as_uri() if name else self.uri)

    def fixed(self):
        """By its title, the text after each quick fix in the file."""
        whole = lsp.Range(lsp.Position(0, 0), end_of(self.text))
        params = lsp.CodeActionParams(self.document, whole, lsp.CodeActionContext([]))
        return {
            action.title: edited(self.text, action.edit.changes[self.uri])
            for action in self.requests.code_actions(params)
        }

    def offers(self):
        return {
            item.label: item for item in self.requests.completion(self.at(lsp.CompletionParams))
        }

    def hover(self):
        found = self.requests.hover(self.at(lsp.HoverParams))
        return found and found.contents.value

    def signature(self):
        """With the parameter that is being typed between stars."""
        found = self.requests.signature(self.at(lsp.SignatureHelpParams))
        if not found:
            return None
        (only,) = found.signatures
        label = only.label
        for each in only.parameters[found.active_parameter :][:1]:
            start, end = each.label
            label = f"{label[:start]}*{label[start:end]}*{label[end:]}"
        return label

    def definition(self):
        return self.requests.definition(self.at(lsp.DefinitionParams))

    def references(self, with_declaration=True):
        context = lsp.ReferenceContext(with_declaration)
        return self.requests.references(self.at(lsp.ReferenceParams, context=context))

    def rename(self, name):
        return self.requests.rename(self.at(lsp.RenameParams, new_name=name)).changes

    def outline(self):
        return self.requests.outline(lsp.DocumentSymbolParams(self.document))

    def formatted(self):
        params = lsp.DocumentFormattingParams(self.document, lsp.FormattingOptions(4, True))
        return edited(self.text, self.requests.formatting(params))


def type_out(editor, text, stops):
    """Asks for everything after each of these numbers of characters. Gives how many had offers.

    Every other time, the lines below are there already, as when a line is added to a file.
    """
    offered = 0
    for turn, stop in enumerate(stops):
        below = "".join(text[stop:].partition("\n")[1:]) * (turn % 2)
        try:
            editor.type(f"{text[:stop]}‸{below}")
            if turn % 5 == 0:  # these take a check of their own
                editor.fixed()
            editor.hover(), editor.signature(), editor.definition(), editor.outline()
            offers = list(editor.offers().values())
            for item in offers[stop % max(len(offers), 1) :][:1]:
                editor.requests.explain_completion(item)
        except Exception as failure:
            failure.add_note(f"The text was:\n{text[:stop]}‸{below}")
            raise
        offered += bool(offers)
    return offered
