import { ignoreSlips } from "./attention.js";
import { follow } from "./connection.js";
import { prepareChime, stayAwake } from "./device.js";
import { drawDialog } from "./dialogs.js";
import { byId, draw } from "./dom.js";
import { drawLobby } from "./lobby.js";
import { keepScrolling, restoreScrolling } from "./memory.js";
import { announceTakenSeats } from "./seats.js";
import { reopenSheet } from "./sheets.js";
import { state } from "./state.js";
import { drawTable } from "./table.js";
import { drawWarnings } from "./warnings.js";

let isFirst = true;

state.redraw = () => {
  const { view } = state;
  document.title = view.title;
  const isInEnglish = view.host && !view.table;
  document.documentElement.lang = isInEnglish ? "en" : view.words.language;
  document.dir = isInEnglish ? "ltr" : view.direction;
  draw(byId("warnings"), drawWarnings());
  document.body.classList.toggle("playing", Boolean(view.table));
  if (view.table) drawTable(view.table);
  else draw(byId("page"), drawLobby());
  announceTakenSeats();
  if (isFirst) reopenSheet();
  isFirst = false;
  drawDialog();
  restoreScrolling();
};

stayAwake();
prepareChime();
ignoreSlips();
keepScrolling();
follow();
