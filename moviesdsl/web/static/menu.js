// The buttons at the top of the table, and the menu behind the last of them.

import { act, look, toast } from "./connection.js";
import { closeDialog, showDialog, showRules, showWhy } from "./dialogs.js";
import { seatInHand } from "./dock.js";
import { button, tag } from "./dom.js";
import { seatsAndPhones } from "./seats.js";
import { state, word } from "./state.js";
import { drawLine } from "./story.js";

const PACES = { slow: 1400, usual: 700, fast: 200 };

/** @param {string} label @param {() => unknown} act */
function item(label, act) {
  return button("", label, () => {
    closeDialog();
    act();
  });
}

async function showStory() {
  const reply = await act("story");
  if (reply) showDialog(word("story"), () => reply.lines.map(drawLine));
}

/** @param {Host} host */
function forHost(host) {
  const paces = Object.entries(PACES).map(([name, milliseconds]) =>
    button("small", word(name), () => act("pace", { milliseconds }), {
      "aria-pressed": host.pace === milliseconds,
    }),
  );
  return [
    tag(
      "div.seat-row",
      { role: "group", "aria-label": word("pace") },
      tag("span.who", word("pace")),
      paces,
    ),
    item(word("stop"), () => act("stop", { games: state.view.games })),
  ];
}

/** @param {Own} own */
function undo({ seat, ticket, mayUndoTell }) {
  const ask = () => act("undo", { seat, ticket });
  if (!mayUndoTell) return ask();
  showDialog(word("undo"), () => [tag("p", word("undoTells")), item(word("undo"), ask)]);
}

function menu() {
  const seating = () => [state.view.seats, state.view.host?.address];
  const { host, table, isShared } = state.view;
  const own = table?.own ?? [];
  return tag(
    "div.menu",
    own.map((it) => item(isShared ? `${word("undo")}: ${it.seat}` : word("undo"), () => undo(it))),
    isShared && own.map(({ seat }) => item(word("look", { player: seat }), () => look(seat))),
    item(word("rules"), showRules),
    item(word("why"), () => showWhy(word("why"), "", "")),
    item(word("story"), showStory),
    item(word("seats"), () => showDialog(word("seats"), seatsAndPhones, seating)),
    host && !table?.end && forHost(host),
  );
}

/** A hint may tell of secrets, so on a shared device the others look away first. @param {Own} own */
async function hint(own) {
  const { looking } = state;
  const { seat: player, ticket } = own;
  const reply = await act("hint", { seat: player, ticket });
  const isStill = state.view.table?.own.some((it) => it.seat === player && it.ticket === ticket);
  if (!reply || !isStill || looking !== state.looking) return;
  if (!reply.isCovered) return toast(reply.notice);
  const uncover = item(word("look", { player }), () => {
    look(player);
    hint(own);
  });
  showDialog(word("lookAway", { player }), () => tag("div.menu", uncover));
}

/** @param {Table} table */
export function toolbar(table) {
  const own = seatInHand(table);
  const data = () => [
    state.view.host?.pace,
    state.view.table?.own.map((each) => [each.ticket, each.mayUndoTell]),
  ];
  return [
    state.view.isShared &&
      table.viewer &&
      button("small.primary.cover", word("cover"), () => look("")),
    own?.question && !own.question.isCovered && button("small", word("hint"), () => hint(own)),
    button("small", word("menu"), () => showDialog(word("menu"), menu, data)),
  ];
}
