// Each player's card. On a phone, cards that have the same figures are the lines of a scoreboard.

import { draw, tag } from "./dom.js";
import { changeIn, facts } from "./figures.js";
import { colour, pawn } from "./pieces.js";
import { state, word } from "./state.js";

const LONGEST_IN_A_COLUMN = 13;
const MOST_LEVEL_HEADINGS = 3;

/** One's own hand is among the secrets, and another's is not known. @param {Table} table @param {Panel[]} panels @param {Seat} seat */
function cellsOf(table, panels, { name, seat }) {
  const secrets = name === table.viewer ? table.secrets : [];
  const isSecret = (/** @type {Cell} */ cell) =>
    cell.number === undefined &&
    secrets.some(
      (it) => it.text === cell.text || it.pairs?.every(([, text]) => cell.text.includes(text)),
    );
  return panels
    .flatMap((panel) => panel.rows[seat - 1].cells)
    .filter((cell) => cell.text !== "?" && !isSecret(cell));
}

/** @param {Table} table @param {Seat} seat @param {Cell[]} cells */
function playerCard(table, { name, seat, kind, isMine }, cells) {
  const isOut = table.out.includes(name);
  const isCurrent = table.current === name;
  const isYou = isMine && !state.view.isShared;
  const remark = isOut ? word("out") : kind !== "human" ? word("bot") : isYou && word("you");
  return tag(
    `section.player.${colour(seat)}.${isOut ? "out" : ""}.${isCurrent ? "current" : ""}`,
    { "aria-label": isCurrent ? word("turnOf", { player: name }) : name },
    tag(
      "h2",
      pawn(seat),
      tag("span.player-name", name),
      remark && tag("span.tag", remark),
      table.awaited.includes(name) && tag("span.thinking", { "aria-hidden": true }, "•••"),
      changeIn(cells, name),
    ),
    facts(cells, name, true),
  );
}

/** @param {Cell[]} cells */
function columnHeadings(cells) {
  return tag(
    `div.columns.${cells.length > MOST_LEVEL_HEADINGS ? "slanted" : ""}`,
    { "aria-hidden": true },
    cells.map((cell) => tag("div", tag("span", cell.label))),
  );
}

/** @param {HTMLElement} region @param {Table} table */
export function drawPlayers(region, table) {
  const { seats } = state.view;
  const panels = table.panels.filter((panel) => panel.style === "players");
  const shown = seats.map((seat) => cellsOf(table, panels, seat));
  const labels = new Set(shown.map((cells) => cells.map((it) => it.label).join()));
  const isAlike =
    labels.size === 1 &&
    shown[0].length > 0 &&
    shown.flat().every((it) => !it.cards && it.text.length <= LONGEST_IN_A_COLUMN);
  region.className = isAlike ? "alike" : "";
  region.style.setProperty("--figures", String(shown[0].length));
  draw(region, [shown, table.out, table.current, table.awaited, seats], () => [
    isAlike && columnHeadings(shown[0]),
    seats.map((seat, place) => playerCard(table, seat, shown[place])),
  ]);
}
