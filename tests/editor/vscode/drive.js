// Runs an unpacked extension on one file, follows some steps, and prints what each gave.
const childProcess = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const Module = require("node:module");
const { happenings, providers, vscode } = require("./fake_vscode");

const load = Module._load;
Module._load = (name, ...rest) => (name === "vscode" ? vscode : load(name, ...rest));
const { spawn } = childProcess;
const servers = [];
childProcess.spawn = (...given) => servers[servers.push(spawn(...given)) - 1];

async function main() {
  let { script, uri, text, steps } = JSON.parse(fs.readFileSync(0, "utf8"));
  const document = { uri, languageId: "movies", version: 1, getText: () => text };
  vscode.workspace.textDocuments.push(document);
  const next = async (name) => (await once(happenings, name))[0];
  const actions = {
    type(typed) {
      text = typed;
      document.version++;
      happenings.emit("change", { document, contentChanges: [{}] });
      return next("messages");
    },
    explain(label) {
      const { items } = results.findLast((result) => result.items);
      return providers.resolveCompletionItem(items.find((item) => item.label === label));
    },
    crash() {
      servers.at(-1).kill();
      return next("messages");
    },
  };

  const extension = require(script);
  const first = Promise.race([next("messages"), next("complaint")]);
  await extension.activate({ subscriptions: [] });
  const results = [await first];
  for (const [name, ...given] of steps) {
    const done = actions[name]?.(...given) ?? providers[name](document, ...given);
    results.push(await done.catch((problem) => ({ refused: problem.message })));
  }
  await extension.deactivate();
  console.log(JSON.stringify({ results, lastStatus: servers.at(-1).exitCode }));
}

main();
