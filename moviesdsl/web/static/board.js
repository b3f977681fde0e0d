// A grid, a track or a ring, with its cards and pieces.

import { showSpace } from "./dialogs.js";
import { button, tag } from "./dom.js";
import { colour, pawn } from "./pieces.js";

/** @typedef {{isChosen: boolean, note: string, pick: () => void}} Target */

const UNSEEN = "?";

/** @param {number[]} from @param {number[] | undefined} to */
function arrow(from, to) {
  if (!to) return "";
  return to[1] === from[1] ? (to[0] > from[0] ? "→" : "←") : to[1] > from[1] ? "↓" : "↑";
}

/** @param {Cell} cell */
function onFace(cell) {
  if (cell.isBadge) return tag("span.badge", cell.text);
  if (cell.seat) return tag(`span.owner.${colour(cell.seat)}`, cell.text);
  if (cell.number !== undefined) return tag("span.value", cell.text);
  const longest = Math.max(1, ...cell.text.split(/[\s-]/).map((it) => it.length));
  return tag("span.legend", { "--letters": longest }, cell.text);
}

/** @param {Row} row */
export function cardOn(row) {
  return row.cells.filter((cell) => cell.text !== UNSEEN && !cell.seat);
}

/** The space of a grid that was last spoken of this turn. @param {Table} table @param {string} asked */
export function inTheNews(table, asked) {
  const grid = table.panels.find((panel) => panel.style === "grid");
  const names = new Set(table.board.layout === "grid" ? grid?.rows.map((row) => row.name) : []);
  const opening = table.story.map((line) => line.opensTurn).lastIndexOf(true);
  const said = [...table.story.slice(Math.max(0, opening)).map((line) => line.text), asked];
  return (
    said
      .flatMap((text) => text.split(/[^\p{L}\d]+/u))
      .filter((it) => names.has(it))
      .pop() ?? ""
  );
}

/** @param {Panel} panel @param {Table["board"]} board @param {Map<number, Target>} targets @param {string} lit */
export function drawBoard(panel, board, targets, lit) {
  const { places } = board;
  const after = board.layout === "ring" ? [...places.slice(1), places[0]] : places.slice(1);
  const spaces = panel.rows.map((row, index) => {
    const seen = row.cells.filter((cell) => cell.text !== UNSEEN);
    const isFaceDown = row.cells.length > 0 && seen.length === 0;
    const target = targets.get(index);
    if (row.isGap && !target) return "";
    const told = [row.name, row.mark, ...seen.map((it) => `${it.label}: ${it.text}`), target?.note];
    const leadsOn = board.layout !== "grid" && !panel.rows[(index + 1) % places.length].isGap;
    const way = leadsOn ? arrow(places[index], after[index]) : "";
    const marked = row.pieces.length ? row.pieces.map(pawn) : row.mark;
    const classes = [
      "space",
      colour(row.seat),
      row.name === lit && !targets.size ? "lit" : "",
      isFaceDown ? "face-down" : row.seat || seen.length ? "face-up" : "bare",
      target ? "target" : targets.size ? "out-of-reach" : "",
    ];
    return button(
      classes.join("."),
      [
        tag("span.name", row.name, way && tag("span.way", way)),
        seen.map(onFace),
        row.mark && tag("span.mark", marked),
      ],
      target?.pick ?? (() => showSpace(row)),
      {
        "data-key": `space ${row.name}`,
        "aria-label": told.filter(Boolean).join(", "),
        "aria-pressed": target?.isChosen,
        "--column": places[index][0],
        "--row": places[index][1],
      },
    );
  });
  const [columns, rows] = [0, 1].map((axis) => Math.max(...places.map((it) => it[axis])));
  const attributes = {
    role: "group",
    "aria-label": panel.title,
    "--columns": columns,
    "--rows": rows,
  };
  return tag(`div.board.${board.layout}`, attributes, spaces);
}
