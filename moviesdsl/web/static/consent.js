// Asking the others whether an answer may be taken back.

import { act, toast } from "./connection.js";
import { button, headline, tag } from "./dom.js";
import { listing, word } from "./state.js";

// How the story stood when the asking began. If it stands so afterwards, nothing was undone.
let storyThen = "";

/** The lines of the story that going back would take away. @param {string[]} said */
export function drawUndone(said) {
  const lines = said.map((text) => tag("p", text));
  return lines.length > 0 && tag("div.undone", tag("h3", word("undoes")), lines);
}

/** @param {Table} table */
function consent(table) {
  const { undo } = table;
  if (!undo) return null;
  const reply = (/** @type {boolean} */ agrees) => () =>
    act("consent", { asker: undo.seat, agrees });
  const isAsked = table.own.some((own) => undo.undecided.includes(own.seat));
  const isAsker = table.own.some((own) => own.seat === undo.seat);
  return tag(
    "div.consent",
    { role: "alert" },
    headline(undo.headline),
    tag("p", undo.howFar),
    drawUndone(undo.said),
    !isAsked && tag("p.status", word("waitingFor", { players: listing(undo.undecided) })),
    tag(
      "div.actions",
      isAsked && [
        button("primary", word("allow"), reply(true)),
        button("", word("refuse"), reply(false)),
      ],
      isAsker && button("", word("neverMind"), reply(false)),
    ),
  );
}

/** @param {Table} table */
export function drawConsent(table) {
  const story = JSON.stringify([table.viewer, table.story.at(-1)]);
  if (!table.undo && story === storyThen) toast(word("stands"), true);
  storyThen = table.undo ? story : "";
  return consent(table);
}
