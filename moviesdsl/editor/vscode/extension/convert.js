// What our own server sends, as VS Code's objects. It counts kinds from 1, and VS Code from 0.
"use strict";

const vscode = require("vscode");

function range({ start, end }) {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

function location(it) {
  return new vscode.Location(vscode.Uri.parse(it.uri), range(it.range));
}

function textEdit(it) {
  return new vscode.TextEdit(range(it.range), it.newText);
}

function prose(it) {
  return it?.kind === "markdown" ? new vscode.MarkdownString(it.value) : it?.value;
}

function diagnostic(it) {
  const made = new vscode.Diagnostic(range(it.range), it.message, it.severity - 1);
  made.source = it.source;
  made.relatedInformation = it.relatedInformation?.map(
    (note) => new vscode.DiagnosticRelatedInformation(location(note.location), note.message),
  );
  return made;
}

function completion(it) {
  const made = new vscode.CompletionItem(it.label, it.kind - 1);
  return Object.assign(made, {
    insertText: it.textEdit.newText,
    range: range(it.textEdit.range),
    detail: it.detail,
    sortText: it.sortText,
    asSent: it,
  });
}

function completions(it) {
  return new vscode.CompletionList(it.map(completion));
}

function hover(it) {
  return new vscode.Hover(prose(it.contents), range(it.range));
}

function signatureHelp(it) {
  const signatures = it.signatures.map((each) =>
    Object.assign(new vscode.SignatureInformation(each.label, prose(each.documentation)), {
      parameters: each.parameters.map(({ label }) => new vscode.ParameterInformation(label)),
    }),
  );
  return Object.assign(new vscode.SignatureHelp(), {
    signatures,
    activeSignature: it.activeSignature,
    activeParameter: it.activeParameter,
  });
}

function workspaceEdit(it) {
  const made = new vscode.WorkspaceEdit();
  for (const [uri, edits] of Object.entries(it.changes)) {
    made.set(vscode.Uri.parse(uri), edits.map(textEdit));
  }
  return made;
}

function quickFix(it) {
  return Object.assign(new vscode.CodeAction(it.title, vscode.CodeActionKind.QuickFix), {
    edit: workspaceEdit(it.edit),
    diagnostics: it.diagnostics.map(diagnostic),
  });
}

function symbol(it) {
  const places = [range(it.range), range(it.selectionRange)];
  const made = new vscode.DocumentSymbol(it.name, it.detail, it.kind - 1, ...places);
  made.children = it.children.map(symbol);
  return made;
}

module.exports = {
  completions,
  diagnostic,
  hover,
  location,
  prose,
  quickFix,
  range,
  signatureHelp,
  symbol,
  textEdit,
  workspaceEdit,
};
