// When a shared device stops showing one seat's secrets.

import { state } from "./state.js";

/** How things stood at the last screen with that seat looking. */
let before = { viewer: "", awaited: "", wasAsked: false };

/** Whether the device has passed on since that seat asked to look. @param {Table} table */
export function hasPassedOn(table) {
  const viewer = (state.view.isShared && table.viewer) || "";
  const awaited = JSON.stringify([table.awaited, table.awaitsSomeone, Boolean(table.end)]);
  const isAsked = table.awaited.includes(viewer);
  const isForAnother = table.awaited.length > 0 || table.awaitsSomeone || Boolean(table.end);
  const hasMoved = viewer !== "" && viewer === before.viewer && awaited !== before.awaited;
  const isOver = hasMoved && !isAsked && (before.wasAsked || isForAnother);
  before = { viewer, awaited, wasAsked: isAsked };
  return isOver;
}
