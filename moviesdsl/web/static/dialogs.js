// What opens over the table: a receipt, a space, the rulebook.

import { act, reasonFor, send } from "./connection.js";
import { button, byId, draw, tag } from "./dom.js";
import { state, word } from "./state.js";

/** @typedef {import("./dom.js").Content} Content */

/** @type {{game: string, redraw: () => void} | null} */
let open = null;

function dialog() {
  return /** @type {HTMLDialogElement} */ (byId("dialog"));
}

// It may hold one seat's secrets, so it does not outlast that seat's looking.
function occasion() {
  const { view } = state;
  return JSON.stringify([Boolean(view.table), view.table?.viewer]);
}

export function closeDialog() {
  dialog().close();
}

/** @param {string} title @param {() => Content} build @param {() => unknown} data it is built again when this changes */
export function showDialog(title, build, data = () => null) {
  const body = tag("div.body");
  const close = button("small", word("close"), closeDialog);
  dialog().replaceChildren(tag("header", tag("h2", { id: "dialog-title" }, title), close), body);
  dialog().onclick = (event) => event.target === dialog() && closeDialog();
  open = { game: occasion(), redraw: () => draw(body, data(), build) };
  open.redraw();
  if (dialog().open) close.focus();
  else dialog().showModal();
}

export function refreshDialog() {
  if (open?.game !== occasion()) {
    closeDialog();
    dialog().replaceChildren();
  } else if (dialog().open) open.redraw();
}

/** @param {string[]} lines @param {boolean} open whether its working shows at once */
function receipt([outcome, ...working], open) {
  const column = (/** @type {string} */ text) => tag("span", text);
  const line = (/** @type {string} */ text) =>
    tag("p", { "--depth": text.search(/\S/) }, text.trim().split(/ {2,}/).map(column));
  if (!working.length) return tag("p.receipt", outcome);
  return tag("details.receipt", { open }, tag("summary", outcome), working.map(line));
}

/** @param {string} formula @param {string} thing */
function receipts(formula, thing) {
  const region = tag("div", { role: "status" }, word("working"));
  send("why", { formula, thing }).then(
    ({ receipts: all }) => region.replaceChildren(...all.map((it) => receipt(it, all.length < 2))),
    (problem) => region.replaceChildren(reasonFor(problem)),
  );
  return region;
}

/** @param {string} title @param {string} formula @param {string} thing */
export function showWhy(title, formula, thing) {
  showDialog(title, () => receipts(formula, thing));
}

/** @param {Row} row */
export function showSpace(row) {
  const facts = row.cells.map((it) => tag("div.fact", tag("dt", it.label), tag("dd", it.text)));
  const formulas = row.cells.filter((cell) => cell.formula).map((cell) => cell.formula ?? "");
  showDialog(row.name, () => [
    tag("dl.facts", facts),
    [...formulas, ""].map((formula) => receipts(formula, row.name)),
  ]);
}

/** @param {Book} book */
export function chapters(book) {
  const item = (/** @type {BookItem} */ it) =>
    tag(
      "li",
      it.text,
      it.marks.includes("ruling") && tag("span.tag", word("ruling")),
      it.was && tag("s.was", it.was),
    );
  return book.chapters.map((chapter) =>
    tag(
      "section.chapter",
      tag("h3", chapter.title),
      chapter.about && tag("p", chapter.about),
      tag("ul", chapter.items.map(item)),
    ),
  );
}

export async function showRules() {
  const reply = await act("rules");
  if (!reply) return;
  const { book, changes } = reply;
  const hasChanges = changes.chapters.some((chapter) => chapter.items.length);
  showDialog(book.title, () => [
    tag("p", book.about),
    hasChanges &&
      tag("details.changes", { open: true }, tag("summary", word("houseRules")), chapters(changes)),
    chapters(book),
  ]);
}
