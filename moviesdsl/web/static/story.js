// The narration. Lines are only added, so that a screen reader says each once.

import { tag } from "./dom.js";
import { colour } from "./pieces.js";
import { literally, seatNamed, state } from "./state.js";

const MOST_KEPT = 200;
/** @type {WeakMap<Element, Line[]>} */
const shownIn = new WeakMap();

/** @param {Line} line */
export function drawLine(line) {
  const names = state.view.seats.map((seat) => seat.name).sort((a, b) => b.length - a.length);
  const escaped = names.map(literally);
  const parts = line.text.split(
    new RegExp(`(^|[^\\p{L}\\d])(${escaped.join("|")})(?![\\p{L}\\d])`, "u"),
  );
  return tag(
    `p.line.${line.isPrivate ? "private" : ""}.${line.opensTurn ? "opens-turn" : ""}`,
    parts.map((part, at) => (at % 3 === 2 ? tag(`b.${colour(seatNamed(part))}`, part) : part)),
  );
}

/** @param {HTMLElement} region @param {Line[]} lines */
export function drawStory(region, lines) {
  const old = shownIn.get(region) ?? [];
  const last = old[old.length - 1];
  const fresh = lines.filter((line) => !last || line.number > last.number);
  const overlap = lines.slice(0, lines.length - fresh.length);
  const goesOn =
    overlap.length > 0 && JSON.stringify(overlap) === JSON.stringify(old.slice(-overlap.length));
  const wasAtEnd = region.scrollHeight - region.scrollTop - region.clientHeight < 60;
  if (goesOn) region.append(...fresh.map(drawLine));
  else region.replaceChildren(...lines.map(drawLine));
  while (region.childElementCount > MOST_KEPT) region.firstElementChild?.remove();
  shownIn.set(region, lines);
  if (wasAtEnd || !goesOn) region.scrollTop = region.scrollHeight;
}
