// A hint, with its reason. It stays until it is dismissed, or its question is answered.

import { prefill } from "./asking.js";
import { act, look } from "./connection.js";
import { closeDialog, showDialog } from "./dialogs.js";
import { button, tag } from "./dom.js";
import { recall, remember } from "./memory.js";
import { press } from "./speaking.js";
import { state, word } from "./state.js";

/** @typedef {import("./asking.js").Asking} Asking */
/** @typedef {Replies["hint"] & {seat: string, heading: string, asked: string, ticket: string, looking: string}} Hint */

/** @type {string} the seat whose hint is being worked out */
let awaited = "";

/** @param {Asking | null} asking @returns {Hint | null} */
function current(asking) {
  /** @type {Hint | undefined} */
  const hint = recall("hint");
  if (!hint || hint.seat !== asking?.own.seat || hint.looking !== state.looking) return null;
  const { name, heading, isWanted } = asking.question;
  const isSame =
    hint.asked === name && hint.heading === heading && hint.ticket === asking.own.ticket;
  return isSame || (hint.question === name && hint.asked !== name && isWanted) ? hint : null;
}

export function dismissHint() {
  remember("hint", undefined);
}

/** What the hint would have each part be. @param {Asking} asking */
export function hinted(asking) {
  const hint = current(asking);
  return hint?.question === asking.question.name ? hint.draft : null;
}

/** A hint may tell of secrets, so on a shared device the others look away first. @param {Asking} asking */
export async function askForHint(asking) {
  const { looking } = state;
  const { seat, ticket } = asking.own;
  awaited = seat;
  state.redraw();
  const reply = await act("hint", { seat, ticket });
  awaited = "";
  if (reply?.isCovered) {
    const uncover = () => {
      closeDialog();
      look(seat);
      askForHint(asking);
    };
    const menu = () => tag("div.menu", button("", word("look", { player: seat }), uncover));
    showDialog(word("lookAway", { player: seat }), menu);
  } else if (reply) {
    const { name: asked, heading } = asking.question;
    if (reply.draft && reply.question !== asked) prefill(seat, reply.question, reply.draft);
    remember("hint", { ...reply, seat, ticket, asked, heading, looking });
  }
  state.redraw();
}

/** @param {Asking | null} asking */
export function drawHint(asking) {
  const hint = current(asking);
  if (awaited) return tag("div.hint", tag("p", word("working")));
  if (!hint || !asking) return null;
  const [first, ...parts] = hint.advice;
  const dismiss = () => {
    dismissHint();
    state.redraw();
  };
  const { draft } = hint;
  const canFill = draft && !asking.isOneTap && hint.question === asking.question.name;
  const other =
    hint.question !== asking.question.name &&
    asking.own.maySay.find((it) => it.name === hint.question);
  return tag(
    "div.hint",
    tag(
      "div",
      tag(
        "p",
        tag("strong", word("hinted", { answer: first.replace(/^./, (it) => it.toUpperCase()) })),
      ),
      parts.length > 0 && tag("p", parts.join(" · ")),
      tag("p", hint.reason),
      other && button("small", other.label, () => press(asking.own, other)),
      canFill && button("small", word("fillIn"), () => asking.fill(draft)),
    ),
    button("small", "✕", dismiss, { "aria-label": word("close") }),
  );
}
