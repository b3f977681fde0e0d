// The standings, and how everyone's chances went.

import { act } from "./connection.js";
import { fetched, showDialog } from "./dialogs.js";
import { button, headline, shape, tag } from "./dom.js";
import { colour, pawn } from "./pieces.js";
import { listing, seatNamed, state, word } from "./state.js";
import { trouble } from "./trouble.js";
import { showWhy } from "./why.js";

const DASHES = ["", "9 5", "2 5", "12 4 2 4"];

/** @param {Replies["chart"]} chart @param {number} width */
function lines({ turns, chances, caveat }, width) {
  const [left, right, top, bottom] = [44, width - 14, 12, 190];
  const last = Math.max(1, turns[turns.length - 1]);
  const x = (/** @type {number} */ turn) => left + ((right - left) * turn) / last;
  const y = (/** @type {number} */ chance) => bottom - (bottom - top) * chance;
  const stroke = (/** @type {Seat} */ { seat }) => ({
    "stroke-dasharray": DASHES[(seat - 1) % DASHES.length],
  });
  const { seats } = state.view;
  const guides = [0, 0.5, 1].map((at) => [
    shape("path.guide", { d: `M${left} ${y(at)}H${right}` }),
    shape("text", { x: left - 6, y: y(at) + 4, "text-anchor": "end" }, `${at * 100}%`),
  ]);
  const curves = seats.map((seat, place) => {
    const points = turns.flatMap((turn, at) => {
      const chance = chances[at][place];
      return chance === null ? [] : [`${x(turn)},${y(chance)}`];
    });
    return shape(`polyline.curve.${colour(seat.seat)}`, {
      points: points.join(" "),
      ...stroke(seat),
    });
  });
  const key = seats.map((seat) => {
    const sample = shape(`path.curve.${colour(seat.seat)}`, { d: "M0 5H36", ...stroke(seat) });
    return tag(
      "span",
      shape("svg", { viewBox: "0 0 36 10", "aria-hidden": true }, sample),
      seat.name,
    );
  });
  const percent = (/** @type {number | null} */ chance) =>
    chance === null ? "" : `${Math.round(chance * 100)}%`;
  const heads = [word("turn"), ...seats.map((it) => it.name)].map((it) => tag("th", it));
  const rows = turns.map((turn, at) => {
    const cells = [turn, ...chances[at].map(percent)].map((it) => tag("td", it));
    return tag("tr", cells);
  });
  return [
    tag("p.status", caveat),
    shape(
      "svg.plot",
      { viewBox: `0 0 ${width} 214`, "aria-hidden": true },
      guides,
      shape("text", { x: left, y: 208 }, "0"),
      shape("text", { x: right, y: 208, "text-anchor": "end" }, `${word("turn")} ${last}`),
      curves,
    ),
    tag("p.key", { "aria-hidden": true }, key),
    tag("div.unseen", tag("table", tag("tr", heads), rows)),
  ];
}

function showChart() {
  const width = innerWidth < 600 ? 330 : 600;
  showDialog(
    word("chances"),
    fetched("chart", {}, (reply) => lines(reply, width)),
  );
}

export async function download() {
  const reply = await act("log");
  if (!reply) return;
  const href = URL.createObjectURL(new Blob([reply.text], { type: "application/json" }));
  tag("a", { href, download: reply.name }).click();
}

/** @param {End["standings"][number]} standing */
function drawStanding({ name, place, hasWon, score }) {
  const seat = seatNamed(name);
  const isOut = state.view.table?.out.includes(name);
  const crown = hasWon && tag("span.crown", { "aria-hidden": true }, "♛");
  return tag(
    `li.${colour(seat)}.${hasWon ? "winner" : ""}`,
    tag("span.place", place),
    tag("span.who", pawn(seat), name, crown, isOut && tag("span.tag", word("out"))),
    score &&
      tag(
        "strong",
        button("figure", score, () => showWhy({ score: seat })),
      ),
  );
}

/** @param {End} end */
export function drawEnd(end) {
  const { host, games } = state.view;
  const isOver = end.standings.length > 0;
  const teams = end.teams.map(({ names, score }) =>
    tag(
      "li",
      tag(
        "span.who",
        names.map((it) => pawn(seatNamed(it))),
        listing(names),
      ),
      tag("strong", score),
    ),
  );
  const carryOn = () => act("carry-on", { games });
  const mended = host?.canMend && button("primary", "It is mended: carry on", carryOn);
  return [
    headline(end.headline),
    end.reason && !host?.fault && tag("p", end.reason),
    host?.fault && trouble(host.fault, mended),
    teams.length > 0 && tag("ul.standings.teams", teams),
    isOver && tag("ol.standings", end.standings.map(drawStanding)),
    tag(
      "div.actions",
      host && button(mended ? "" : "primary", word("rematch"), () => act("start", { games })),
      host && button("", word("another"), () => act("stop", { games })),
    ),
    isOver &&
      tag(
        "div.actions.after",
        button("small", word("whoLed"), showChart),
        button("small", word("download"), download),
      ),
  ];
}
