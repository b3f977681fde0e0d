// Passes each of the editor's questions about a rule file on to the server.
"use strict";

const vscode = require("vscode");
const convert = require("./convert");

// What `convert.js` understands.
const formats = ["markdown", "plaintext"];
const CAPABILITIES = {
  general: { positionEncodings: ["utf-16"] },
  textDocument: {
    publishDiagnostics: { relatedInformation: true },
    completion: { completionItem: { documentationFormat: formats } },
    hover: { contentFormat: formats },
    signatureHelp: {
      signatureInformation: {
        documentationFormat: formats,
        parameterInformation: { labelOffsetSupport: true },
      },
    },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix"] } } },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    rename: { prepareSupport: true },
  },
};

const plain = ({ line, character }) => ({ line, character });
const at = (position) => ({ position: plain(position) });
const each = (one) => (found) => [found].flat().map(one);

// `offered` is what the server can do.
function registerFeatures(files, server, offered) {
  const { languages } = vscode;

  async function ask(method, document, params, cancellation, converted) {
    const about = { textDocument: { uri: document.uri.toString() }, ...params };
    const answer = await server.request(`textDocument/${method}`, about, cancellation);
    return answer === null ? undefined : converted(answer);
  }
  const askAt = (method, converted) => (document, position, cancellation) =>
    ask(method, document, at(position), cancellation, converted);

  return [
    languages.registerCompletionItemProvider(
      files,
      {
        provideCompletionItems: askAt("completion", convert.completions),
        async resolveCompletionItem(item, cancel) {
          const explained = await server.request("completionItem/resolve", item.asSent, cancel);
          return Object.assign(item, { documentation: convert.prose(explained?.documentation) });
        },
      },
      ...(offered.completionProvider?.triggerCharacters ?? []),
    ),
    languages.registerSignatureHelpProvider(
      files,
      { provideSignatureHelp: askAt("signatureHelp", convert.signatureHelp) },
      ...(offered.signatureHelpProvider?.triggerCharacters ?? []),
    ),
    languages.registerHoverProvider(files, { provideHover: askAt("hover", convert.hover) }),
    languages.registerDefinitionProvider(files, {
      provideDefinition: askAt("definition", each(convert.location)),
    }),
    languages.registerReferenceProvider(files, {
      provideReferences: (document, position, context, cancel) =>
        ask("references", document, { ...at(position), context }, cancel, each(convert.location)),
    }),
    languages.registerRenameProvider(files, {
      prepareRename: askAt("prepareRename", convert.range),
      provideRenameEdits: (document, position, newName, cancel) =>
        ask("rename", document, { ...at(position), newName }, cancel, convert.workspaceEdit),
    }),
    languages.registerDocumentSymbolProvider(files, {
      provideDocumentSymbols: (document, cancel) =>
        ask("documentSymbol", document, {}, cancel, each(convert.symbol)),
    }),
    languages.registerDocumentFormattingEditProvider(files, {
      provideDocumentFormattingEdits: (document, options, cancel) =>
        ask("formatting", document, { options }, cancel, each(convert.textEdit)),
    }),
    languages.registerCodeActionsProvider(
      files,
      {
        provideCodeActions(document, { start, end }, _context, cancel) {
          const range = { start: plain(start), end: plain(end) };
          const params = { range, context: { diagnostics: [] } }; // the server has its own
          return ask("codeAction", document, params, cancel, each(convert.quickFix));
        },
      },
      { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
    ),
  ];
}

module.exports = { CAPABILITIES, registerFeatures };
