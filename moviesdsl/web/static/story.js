// The narration. Lines are only added, so that a screen reader says each once.

import { byId, tag } from "./dom.js";
import { colour } from "./pieces.js";
import { literally, seatNamed, state } from "./state.js";

const MOST_KEPT = 120;
const NEAR_THE_END = 60; // pixels

/** @type {Line[]} */
let kept = [];

/** @param {Line} line */
export function drawLine(line) {
  const names = state.view.seats.map((seat) => seat.name).sort((a, b) => b.length - a.length);
  const escaped = names.map(literally);
  const parts = line.text.split(
    new RegExp(`(^|[^\\p{L}\\d])(${escaped.join("|")})(?![\\p{L}\\d])`, "u"),
  );
  return tag(
    `p.line.${line.isPrivate ? "private" : ""}.${line.opensTurn ? "opens-turn" : ""}`,
    { "data-key": `${line.number} ${line.text}` },
    parts.map((part, at) => (at % 3 === 2 ? tag(`b.${colour(seatNamed(part))}`, part) : part)),
  );
}

/** The table sends only the latest, so those before them are kept here. @param {Line[]} latest */
export function drawStory(latest) {
  const at = kept.findIndex((it) => JSON.stringify(it) === JSON.stringify(latest[0]));
  kept = [...kept.slice(0, Math.max(0, at)), ...latest].slice(-MOST_KEPT);
  return kept.map(drawLine);
}

/** Gives what to call after an update, to stay at the end unless someone has scrolled back. */
export function followStory() {
  const before = byId("story");
  const wasAtEnd =
    !before || before.scrollHeight - before.scrollTop - before.clientHeight < NEAR_THE_END;
  return () => {
    const story = byId("story");
    if (wasAtEnd) story.scrollTop = story.scrollHeight;
  };
}
