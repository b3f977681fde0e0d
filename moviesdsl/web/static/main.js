import { follow } from "./connection.js";
import { prepareChime, stayAwake } from "./device.js";
import { refreshDialog } from "./dialogs.js";
import { byId, draw } from "./dom.js";
import { drawLobby, lobbyFrame } from "./lobby.js";
import { announceTakenSeats } from "./seats.js";
import { state } from "./state.js";
import { drawTable, tableFrame } from "./table.js";
import { drawWarnings } from "./warnings.js";

state.redraw = () => {
  const { view } = state;
  const page = byId("page");
  document.title = view.title;
  const isInEnglish = view.host && !view.table;
  document.documentElement.lang = isInEnglish ? "en" : view.words.language;
  document.dir = isInEnglish ? "ltr" : view.direction;
  drawWarnings(byId("warnings"));
  if (view.table) {
    draw(page, ["table", view.games, view.words], tableFrame);
    drawTable(view.table);
  } else {
    draw(page, ["lobby", Boolean(view.host)], lobbyFrame);
    drawLobby();
  }
  announceTakenSeats();
  refreshDialog();
};

stayAwake();
prepareChime();
follow();
