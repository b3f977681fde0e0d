// The lobby's boxes of text. What is typed in one is kept until the table has taken it.

import { field, input } from "./dom.js";
import { recall, remember } from "./memory.js";
import { state } from "./state.js";

const PAUSE = 900;

/** @type {Set<Promise<unknown>>} */
const underWay = new Set();
/** For each box on the page, what hands in any text that it still holds. @type {Map<string, () => void>} */
const boxes = new Map();

/**
 * @param {string} key @param {string} value as the table has it
 * @param {(text: string) => Promise<unknown>} take @param {import("./dom.js").Attributes} more
 * @param {boolean} isEager whether a pause in the typing hands it in
 */
export function textField(key, value, take, more, isEager = false) {
  const name = `typed ${key}`;
  const handIn = () => {
    const text = recall(name);
    if (text === undefined) return;
    const taking = take(text).then(async () => {
      await state.settled();
      const isInHand = document.activeElement?.getAttribute("data-key") === key;
      if (recall(name) === text && !isInHand) remember(name, undefined);
      underWay.delete(taking);
      state.redraw();
    });
    underWay.add(taking);
  };
  boxes.set(key, handIn);
  return input("", {
    ...more,
    type: "text",
    autocomplete: "off",
    "data-key": key,
    value: recall(name) ?? value,
    oninput: (event) => {
      const text = field(event).value;
      remember(name, text);
      if (isEager && text.trim()) setTimeout(() => recall(name) === text && handIn(), PAUSE);
    },
    // After a reload nothing has changed as far as the browser knows, so `change` would not come.
    onblur: handIn,
    onfocus: (event) => field(event).select(),
    onkeydown: (event) => /** @type {KeyboardEvent} */ (event).key === "Enter" && handIn(),
  });
}

/** Hands in whatever is still typed, and waits until the table has it all. */
export async function handInAll() {
  for (const [key, handIn] of boxes)
    if (document.querySelector(`[data-key="${CSS.escape(key)}"]`)) handIn();
  await Promise.all(underWay);
}
