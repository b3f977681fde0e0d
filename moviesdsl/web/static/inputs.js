// A control for each shape of blank.

import { cardOn } from "./board.js";
import { button, field, input, tag } from "./dom.js";
import { card, colour, pawn } from "./pieces.js";
import { figure, state, word } from "./state.js";

/** @param {Choice} option @param {Picking} part */
function face(option, part) {
  if (option.isCard && option.text.length <= 24) return card(option.text);
  if (option.seat) return tag("span.who", pawn(option.seat), tag("span.player-name", option.text));
  const grid = state.view.table?.panels.find((panel) => panel.style === "grid");
  const row = option.space === undefined ? undefined : grid?.rows[option.space];
  const about = row && cardOn(row).map((cell) => tag("span.about", cell.text));
  const isWord = part.style === "yes or no";
  return [tag(`strong.${isWord ? "word" : ""}`, option.text), about];
}

/**
 * @param {Picking} part @param {string[]} chosen @param {boolean} answersAtOnce
 * @param {(option: Choice, wasChosen: boolean) => void} pick
 */
export function choices(part, chosen, answersAtOnce, pick) {
  const left = [...chosen];
  const each = part.options.map((option, place) => {
    const at = left.indexOf(option.key);
    if (at >= 0) left.splice(at, 1); // two copies of a card share a key
    const isCard = option.isCard && option.text.length <= 24;
    const note = option.note && tag("span.about.note", option.note);
    const classes = [
      "option",
      isCard ? "as-card" : "",
      option.isYes && answersAtOnce ? "primary" : "",
      colour(option.seat ?? 0),
    ];
    return button(classes.join("."), [face(option, part), note], () => pick(option, at >= 0), {
      "data-key": `${part.name} ${place}`,
      "aria-pressed": answersAtOnce ? undefined : at >= 0,
      "aria-disabled": option.refusal ? true : undefined,
      title: option.refusal,
    });
  });
  const isShort = part.options.every(
    (it) => it.text.length < 4 && !it.note && it.space === undefined,
  );
  const isOnBoard = answersAtOnce && part.options.every((it) => it.space !== undefined);
  const manner = part.options.some((it) => it.isCard)
    ? "cards"
    : isShort
      ? "short"
      : isOnBoard
        ? "on-board"
        : "";
  return tag(`div.options.${part.style === "yes or no" ? "pair" : manner}`, each);
}

/**
 * What is typed goes to the table as it is, which reads it as the terminal would.
 * @param {string} label @param {Span} span @param {Amount | undefined} given
 * @param {(value: Amount) => void} set
 */
export function stepper(label, span, given, set) {
  let value = given ?? span.start;
  const shown = () => (typeof value === "number" ? figure(value, span.isMoney) : value);
  const box = input("amount", {
    type: "text",
    inputmode: span.lowest < 0 ? "text" : "numeric",
    autocomplete: "off",
    "aria-label": label,
    value: shown(),
    onfocus: () => box.select(),
    oninput: (event) => {
      value = field(event).value;
      set(value);
    },
  });
  const step = (/** @type {number} */ by) => {
    const digits = String(value).replace(/[^\d-]/g, "");
    const isRead =
      digits !== "" && !/k|m$/i.test(String(value).replace(state.view.money.after, ""));
    const now = isRead && Number.isFinite(Number(digits)) ? Number(digits) : span.start;
    value = Math.min(span.highest, Math.max(span.lowest, now + by * span.stride));
    box.value = shown();
    set(value);
  };
  return tag(
    "div.stepper",
    tag("span.label", { "aria-hidden": true }, label),
    button("step", "−", () => step(-1), { "aria-label": `${label}: ${word("less")}` }),
    box,
    button("step", "+", () => step(1), { "aria-label": `${label}: ${word("more")}` }),
  );
}

/** @param {string} label @param {string} given @param {(value: string) => void} set */
export function textBox(label, given, set) {
  return input("words", {
    type: "text",
    autocomplete: "off", // or a shared device would offer one person's secret to the next
    enterkeyhint: "send",
    "aria-label": label,
    value: given,
    oninput: (event) => set(field(event).value),
  });
}
