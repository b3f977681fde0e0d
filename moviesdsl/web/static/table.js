// The table during a game, drawn from the rules' own panels.

import { drawBoard, inTheNews } from "./board.js";
import { look } from "./connection.js";
import { hasPassedOn } from "./covering.js";
import { closeDialog } from "./dialogs.js";
import { boardTargets, dockFrame, drawDock } from "./dock.js";
import { byId, draw, tag } from "./dom.js";
import { drawEnd } from "./ending.js";
import { facts, forgetChanges } from "./figures.js";
import { toolbar } from "./menu.js";
import { drawPanels } from "./panels.js";
import { invitation, thrownDice } from "./pieces.js";
import { drawPlayers } from "./players.js";
import { isFree } from "./seats.js";
import { state, word } from "./state.js";
import { drawStory } from "./story.js";

export function tableFrame() {
  forgetChanges();
  const region = (/** @type {string} */ id) => tag("div", { id });
  const story = tag("div", { id: "story", role: "log", tabindex: 0, "aria-label": word("story") });
  new ResizeObserver(() => story.scrollTo(0, story.scrollHeight)).observe(story);
  return tag(
    "div",
    { id: "table" },
    tag("header.top", region("heading"), tag("nav", { id: "toolbar" })),
    tag(
      "main",
      tag("div.play", ["end", "players", "board", "panels"].map(region)),
      tag(
        "div.side",
        region("invitation"),
        tag("div.news", region("dice"), story),
        region("secrets"),
        dockFrame(),
      ),
    ),
  );
}

/** @param {Table} table */
function heading(table) {
  const { title, variants } = state.view;
  const stage = [table.round > 0 && word("round", { round: table.round }), table.phase];
  return [
    tag("h1", title, variants.length > 0 && tag("small", variants.join(" · "))),
    tag("p", stage.filter(Boolean).join(" · ")),
  ];
}

/** @param {Table} table */
export function drawTable(table) {
  const { seats, host, isShared } = state.view;
  const grids = table.panels.filter((panel) => panel.style === "grid");
  if (hasPassedOn(table)) return look("");
  byId("table").className = `${grids.length ? "has-board" : ""} ${table.end ? "is-over" : ""}`;
  draw(byId("heading"), [table.round, table.phase], () => heading(table));
  draw(byId("toolbar"), [table.own, table.viewer, isShared], () => toolbar(table));
  drawPlayers(byId("players"), table);
  drawPanels(byId("panels"), table, grids.length > 0);
  draw(byId("dice"), [table.dice, table.throws], () => thrownDice(table));
  draw(
    byId("secrets"),
    table.secrets,
    () => table.secrets.length > 0 && [tag("h2", word("secrets")), facts(table.secrets)],
  );
  const isInviting = host?.address && !table.end && seats.some(isFree);
  draw(byId("invitation"), [isInviting, host?.address], () => isInviting && invitation(host));
  const hasJustEnded = table.end && !byId("end").firstElementChild;
  draw(byId("end"), [table.end, Boolean(host)], () => table.end && drawEnd(table.end));
  drawDock(table);
  if (hasJustEnded) {
    closeDialog();
    byId("end").querySelector("h2")?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  const targets = boardTargets();
  const lit = inTheNews(table, table.overheard);
  const tickets = table.own.map((own) => own.ticket);
  draw(byId("board"), [grids, lit, [...targets], targets.size && tickets], () =>
    grids.map((it) => drawBoard(it, table.board, targets, lit)),
  );
  drawStory(byId("story"), table.story);
}
