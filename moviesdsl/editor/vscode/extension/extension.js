// Keeps `movies lsp` running, tells it what is typed, and shows its messages.
"use strict";

const vscode = require("vscode");
const { Connection } = require("./connection");
const convert = require("./convert");
const { CAPABILITIES, registerFeatures } = require("./features");
const { command } = require("./server.json");

const FILES = ["file", "untitled"].map((scheme) => ({ language: "movies", scheme }));
const MOST_RESTARTS = 3;

let server; // undefined once the editor is closing

function activate(context) {
  const log = vscode.window.createOutputChannel("Movies rules");
  context.subscriptions.push(log);
  return serve(log, MOST_RESTARTS);
}

async function deactivate() {
  const last = server;
  server = undefined;
  await last?.stop();
}

async function serve(log, restartsLeft) {
  const shown = vscode.languages.createDiagnosticCollection("movies");
  const handlers = {
    "textDocument/publishDiagnostics"({ uri, diagnostics }) {
      shown.set(vscode.Uri.parse(uri), diagnostics.map(convert.diagnostic));
    },
    "window/logMessage": ({ message }) => log.appendLine(message),
    "window/showMessage": ({ message }) => void vscode.window.showWarningMessage(message),
  };
  const connection = (server = new Connection(command, handlers, (text) => log.append(text)));
  const inUse = [shown];
  const started = await connection.request("initialize", {
    processId: process.pid,
    rootUri: vscode.workspace.workspaceFolders?.[0]?.uri.toString() ?? null,
    workspaceFolders: vscode.workspace.workspaceFolders?.map(folder) ?? null,
    capabilities: CAPABILITIES,
  });
  if (started) {
    connection.notify("initialized", {});
    inUse.push(...followFiles(connection));
    inUse.push(...registerFeatures(FILES, connection, started.capabilities));
  }
  connection.ended.then((reason) => {
    for (const each of inUse) each.dispose();
    if (server !== connection) return;
    log.appendLine(`${command.join(" ")}: ${reason}`);
    if (started && restartsLeft) serve(log, restartsLeft - 1);
    else vscode.window.showErrorMessage(started ? KEEPS_STOPPING : CANNOT_START);
  });
}

const CANNOT_START =
  `I cannot start movies with ${command[0]}, so rule files are coloured but not checked. ` +
  'If it has moved, run "movies editor vscode" again, and install the file that it writes.';
const KEEPS_STOPPING =
  "The checker for rule files keeps stopping. View > Output > Movies rules says why. " +
  "Reload the window to try again.";

function folder({ uri, name }) {
  return { uri: uri.toString(), name };
}

// The server watches the disk for itself.
function followFiles(connection) {
  const { workspace } = vscode;
  const tell = (method, params) => (document) => {
    if (!vscode.languages.match(FILES, document)) return;
    const known = { uri: document.uri.toString(), version: document.version };
    connection.notify(`textDocument/${method}`, params(known, document));
  };
  const opened = tell("didOpen", (known, document) => ({
    textDocument: { ...known, languageId: document.languageId, text: document.getText() },
  }));
  const changed = tell("didChange", (textDocument, document) => ({
    textDocument,
    contentChanges: [{ text: document.getText() }],
  }));
  const only = ({ uri }) => ({ textDocument: { uri } });
  workspace.textDocuments.forEach(opened);
  return [
    workspace.onDidOpenTextDocument(opened),
    workspace.onDidChangeTextDocument((it) => it.contentChanges.length && changed(it.document)),
    workspace.onDidCloseTextDocument(tell("didClose", only)),
  ];
}

module.exports = { activate, deactivate };
