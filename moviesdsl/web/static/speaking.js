// The buttons for all that a seat can do out of turn. One that it cannot do says why.

import { act } from "./connection.js";
import { drawUndone } from "./consent.js";
import { closeDialog, confirmFirst, showDialog } from "./dialogs.js";
import { button, tag } from "./dom.js";
import { state, word } from "./state.js";

/** @param {Own} own @param {Action} action */
export function press(own, action) {
  const about = { seat: own.seat, question: action.name, speeches: own.speeches };
  if (action.isSaid) return act("never-mind", about);
  if (action.isAnswer && action.isOpen)
    return confirmFirst(action.label, [], () => act("speak-up", about));
  if (action.isOpen && !action.goesBack) return act("speak-up", about);
  /** @type {(name: string, body: object) => () => void} */
  const doing = (name, body) => () => {
    closeDialog();
    act(name, body);
  };
  showDialog(action.label, () => [
    tag("p", action.reason),
    drawUndone(action.undone),
    action.goesBack &&
      tag(
        "div.actions.confirming",
        button("", word("nextTime"), doing("speak-up", about)),
        button("", word("backToIt"), doing("undo", { ...about, ticket: own.ticket })),
      ),
  ]);
}

/** Those for another part of the game wait in the menu. @param {Own} own */
export function laterActions(own) {
  const later = own.maySay.filter((it) => it.isForOtherPhase);
  return later.map((it) => button("closed", it.label, () => press(own, it)));
}

/** @param {Own} own @param {string} asked the question that it has in hand, if any */
export function drawActions(own, asked) {
  const named = (/** @type {Action} */ it) =>
    state.view.isShared ? `${own.seat}: ${it.label}` : it.label;
  const actions = own.maySay.filter((it) => it.name !== asked && !it.isForOtherPhase);
  const buttons = actions.map((it) =>
    button(
      `small.speak.${(it.isOpen && !it.goesBack) || it.isSaid ? "" : "closed"}`,
      named(it),
      () => press(own, it),
      {
        "aria-pressed": it.isOpen || it.isSaid ? it.isSaid : undefined,
        "aria-description": it.isOpen ? undefined : it.reason,
      },
    ),
  );
  const said = actions.filter((it) => it.isSaid);
  return [buttons, said.map((it) => tag("p.status.spoken", `${named(it)}. ${it.reason}`))];
}
