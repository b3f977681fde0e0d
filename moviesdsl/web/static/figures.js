// The cells of the rules' panels. A number shows how it has just changed, and can be tapped.

import { showWhy } from "./dialogs.js";
import { button, tag } from "./dom.js";
import { card, pawn } from "./pieces.js";
import { figure } from "./state.js";

const SHOWN_FOR = 4000;
/** @type {Map<string, {number: number, by: number, at: number}>} */
const lastSeen = new Map();

export function forgetChanges() {
  lastSeen.clear();
}

/** @param {Cell} cell @param {string} thing */
function recentChange({ label, number }, thing) {
  if (number === undefined) return null;
  const key = `${thing}: ${label}`;
  let seen = lastSeen.get(key) ?? { number, by: 0, at: 0 };
  if (seen.number !== number) seen = { number, by: number - seen.number, at: Date.now() };
  lastSeen.set(key, seen);
  const age = Date.now() - seen.at;
  return age > SHOWN_FOR ? null : { by: seen.by, way: seen.by > 0 ? "gain" : "loss", age };
}

/** By how much the first of these that has just changed did so. @param {Cell[]} cells @param {string} thing */
export function changeIn(cells, thing) {
  for (const cell of cells) {
    const change = recentChange(cell, thing);
    if (!change) continue;
    const text = `${change.by > 0 ? "+" : "−"}${figure(Math.abs(change.by), cell.isMoney)}`;
    const attributes = { "aria-hidden": true, "--age": `-${change.age}ms` };
    const chip = tag(`span.change.${change.way}`, attributes, text);
    chip.onanimationend = () => chip.remove();
    return chip;
  }
  return null;
}

/** @param {Cell} cell @param {string} thing @param {boolean} isPlayer */
function value(cell, thing, isPlayer) {
  if (cell.cards) return tag("div.hand", cell.cards.map(card));
  if (cell.pairs) {
    const note = (/** @type {string[]} */ [name, text]) =>
      tag("span.note-card", tag("small", name), text);
    return tag("div.hand", cell.pairs.map(note));
  }
  if (cell.seat) return [pawn(cell.seat), " ", cell.text];
  if (cell.number === undefined) return cell.text;
  const key = `${thing}: ${cell.label}`;
  const explain = () => showWhy(key.replace(/^: /, ""), cell.formula ?? "", thing);
  const isExplained = cell.formula || isPlayer;
  return [
    isExplained ? button("figure", cell.text, explain, { "data-key": key }) : cell.text,
    !isPlayer && changeIn([cell], thing), // a player's is beside the name, where there is room
  ];
}

/** @param {Cell[]} cells @param {string} thing whose they are @param {boolean} isPlayer */
export function facts(cells, thing = "", isPlayer = false) {
  const each = cells.map((cell) => {
    const isNumber = cell.number !== undefined || /^-?\d+$/.test(cell.text);
    const isWide = cell.cards || cell.pairs || cell.text.length > 18;
    const change = isPlayer ? recentChange(cell, thing) : null;
    const classes = [
      "div.fact",
      isWide ? "wide" : "",
      isNumber ? "number" : "",
      cell.isDetail ? "detail" : "",
    ];
    return tag(
      classes.join("."),
      tag("dt", cell.label),
      tag(
        `dd.${change?.way ?? ""}`,
        { "--age": change ? `-${change.age}ms` : undefined },
        value(cell, thing, isPlayer),
      ),
    );
  });
  return tag("dl.facts", each);
}
