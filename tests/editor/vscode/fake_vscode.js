// As much of the `vscode` module as the extension uses. Objects keep what they are made from.
const { EventEmitter } = require("node:events");

const happenings = new EventEmitter();
const providers = {};

const record = (...fields) =>
  class {
    constructor(...values) {
      fields.forEach((field, n) => (this[field] = values[n]));
    }
  };
const event = (name) => (listener) => {
  happenings.on(name, listener);
  return { dispose: () => happenings.off(name, listener) };
};
const register = (_files, provider) => {
  Object.assign(providers, provider);
  return { dispose: () => Object.keys(provider).forEach((name) => delete providers[name]) };
};
const PROVIDERS = `CompletionItem SignatureHelp Hover Definition Reference Rename DocumentSymbol
  DocumentFormattingEdit CodeActions`;

const vscode = {
  Uri: { parse: (text) => text },
  Range: function (...numbers) {
    return numbers;
  },
  Location: record("uri", "range"),
  TextEdit: record("range", "newText"),
  MarkdownString: record("markdown"),
  Diagnostic: record("range", "message", "severity"),
  DiagnosticRelatedInformation: record("location", "message"),
  CompletionItem: record("label", "kind"),
  CompletionList: record("items", "isIncomplete"),
  Hover: record("contents", "range"),
  SignatureHelp: record(),
  SignatureInformation: record("label", "documentation"),
  ParameterInformation: record("label", "documentation"),
  DocumentSymbol: record("name", "detail", "kind", "range", "selectionRange"),
  CodeAction: record("title", "kind"),
  CodeActionKind: { QuickFix: "quickfix" },
  WorkspaceEdit: class {
    set(uri, edits) {
      this[uri] = edits;
    }
  },
  languages: {
    ...Object.fromEntries(PROVIDERS.split(/\s+/).map((it) => [`register${it}Provider`, register])),
    match: (files, document) => files.some(({ language }) => language === document.languageId),
    createDiagnosticCollection: () => ({
      set: (_uri, messages) => happenings.emit("messages", messages),
      dispose() {},
    }),
  },
  window: {
    createOutputChannel: () => ({ append: console.error, appendLine: console.error }),
    showWarningMessage: (message) => happenings.emit("complaint", message),
    showErrorMessage: (message) => happenings.emit("complaint", message),
  },
  workspace: {
    textDocuments: [],
    onDidOpenTextDocument: event("open"),
    onDidChangeTextDocument: event("change"),
    onDidCloseTextDocument: event("close"),
  },
};

module.exports = { happenings, providers, vscode };
