// A grid, a track or a ring, with its cards and pieces.

import { button, tag } from "./dom.js";
import { colour, pawn } from "./pieces.js";
import { state } from "./state.js";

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
  if (cell.seat) return tag("span.owner", pawn(cell.seat));
  if (cell.isNamed) return tag("span.ribbon", cell.isMoney ? cell.label : cell.text);
  if (cell.number !== undefined) return tag("span.value", cell.text);
  return tag("span.legend", cell.text);
}

/** @param {number} index of a space */
export function rowOf(index) {
  return state.view.table?.panels.find((panel) => panel.style === "grid")?.rows[index];
}

/** All that can be seen on a space, but for its owner. @param {number | undefined} index */
export function cardOn(index) {
  const cells = index === undefined ? [] : (rowOf(index)?.cells ?? []);
  const seen = cells.filter((cell) => cell.text !== UNSEEN && !cell.seat);
  return seen.map((cell) => (cell.isBadge ? `${cell.text} ${cell.label}` : cell.text));
}

/** @param {Table["board"]} board */
function frame({ places }) {
  const [columns, rows] = [0, 1].map((axis) => Math.max(...places.map((it) => it[axis])));
  return { "--columns": columns, "--rows": rows };
}

/** A small copy, to show where these spaces lie. @param {Table} table @param {number[]} lit */
export function drawMap({ board }, lit) {
  const spaces = board.places.map(([column, row], index) => {
    const { name, seat, isGap } = rowOf(index) ?? { name: "", seat: 0, isGap: true };
    const classes = `span.plot-space.${colour(seat)}.${lit.includes(index) ? "lit" : ""}`;
    return (
      !isGap && tag(classes, { "--column": column, "--row": row }, lit.includes(index) && name)
    );
  });
  return rowOf(0) && tag("div.map", { "aria-hidden": true, ...frame(board) }, spaces);
}

/**
 * @param {Panel} panel @param {Table["board"]} board @param {Map<number, Target>} targets
 * @param {number[]} lit @param {(index: number) => void} look
 */
export function drawBoard(panel, board, targets, lit, look) {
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
      lit.includes(index) && !targets.size ? "lit" : "",
      isFaceDown ? "face-down" : row.seat || seen.length ? "face-up" : "bare",
      target ? "target" : targets.size ? "out-of-reach" : "",
    ];
    const face = [
      tag("span.name", row.name, way && tag("span.way", way)),
      ...seen.map(onFace),
      ...(row.mark ? [tag("span.mark", marked)] : []),
    ];
    for (const each of face) each.setAttribute("aria-hidden", "true");
    return button(
      classes.join("."),
      [face, tag("span.unseen", told.filter(Boolean).join(", "))],
      target?.pick ?? (() => look(index)),
      {
        "data-key": `space ${row.name}`,
        "aria-pressed": target?.isChosen,
        "--column": places[index][0],
        "--row": places[index][1],
      },
    );
  });
  const attributes = { role: "group", "aria-label": panel.title, ...frame(board) };
  return tag(`div.board.${board.layout}`, attributes, spaces);
}
