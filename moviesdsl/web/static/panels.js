// The rules' other panels. With no board, they are what lies in the middle of the table.

import { draw, tag } from "./dom.js";
import { facts } from "./figures.js";
import { colour, thrownDice } from "./pieces.js";
import { drawLine } from "./story.js";

/** A text that lists things between semicolons gets a note for each. @param {Row} row */
function pile(row) {
  const [only] = row.cells;
  const isList = row.cells.length === 1 && only.number === undefined && !only.cards && !only.seat;
  const note = (/** @type {string} */ text) => tag("li.note-card", text);
  return tag(
    `div.tile.${colour(row.seat)}`,
    tag("h3", row.name, isList && tag("small", only.label)),
    isList ? tag("ul.notes", only.text.split("; ").map(note)) : facts(row.cells, row.name),
  );
}

/** @param {Panel} panel */
function drawPanel({ title, style, rows }) {
  const body =
    style === "facts" ? rows.map((row) => facts(row.cells)) : tag("div.tiles", rows.map(pile));
  return tag(`section.panel.${style}-panel`, title && tag("h2", title), body);
}

/** The story and the dock tell a screen reader the same. @param {Table} table */
function latest(table) {
  return tag(
    "div.latest",
    { "aria-hidden": true },
    tag("div.thrown", thrownDice(table)),
    table.story.slice(-1).map(drawLine),
  );
}

/** @param {HTMLElement} region @param {Table} table @param {boolean} hasBoard */
export function drawPanels(region, table, hasBoard) {
  const isSeen = (/** @type {Row} */ row) => row.cells.some((cell) => cell.text !== "?");
  const panels = table.panels
    .filter((panel) => panel.style === "facts" || panel.style === "rows")
    .map((panel) => ({ ...panel, rows: panel.rows.filter(isSeen) }))
    .filter((panel) => panel.rows.length > 0);
  if (panels.length || hasBoard || table.end) draw(region, panels, () => panels.map(drawPanel));
  else draw(region, [table.dice, table.throws, table.story.slice(-1)], () => latest(table));
}
