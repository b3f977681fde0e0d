// Before a game: the host chooses it, and everyone takes a seat.

import { act, reasonFor, send } from "./connection.js";
import { chapters, showRules } from "./dialogs.js";
import { button, byId, draw, field, input, tag } from "./dom.js";
import { colour, invitation, pawn } from "./pieces.js";
import { freeSeats, isFree, take } from "./seats.js";
import { state, word } from "./state.js";
import { howToResume, trouble } from "./trouble.js";

/** @type {Record<string, string>} */
const KINDS = {
  human: "Person",
  expert: "Expert bot",
  bot: "Easy-going bot",
  search: "Thinking bot",
  random: "Random bot",
  program: "Outside program",
};

export function lobbyFrame() {
  const regions = (/** @type {string[]} */ ...ids) => ids.map((id) => tag("section", { id }));
  if (!state.view.host) return tag("main.lobby.guest", regions("title", "seating", "sheet"));
  return tag(
    "main.lobby",
    regions("title"),
    tag("div.choosing", regions("games", "variants", "settings")),
    tag("div.gathering", regions("joining", "seating", "starting", "sheet")),
    regions("trouble"),
  );
}

// Each change is made to the last one sent, so that quick ticks do not undo one another.
/** @type {{game: string, ticked: string[], settings: Record<string, string>} | null} */
let sent = null;
let sending = Promise.resolve();

/** @param {Choices} choices @param {(wish: NonNullable<typeof sent>) => void} change */
function choose(choices, change) {
  const settings = Object.fromEntries(choices.settings.map((it) => [it.name, it.typed]));
  const wish = sent ?? { game: choices.game, ticked: [...choices.ticked], settings };
  change(wish);
  sent = wish;
  sending = sending.then(async () => {
    if (!(await act("choose", wish))) sent = null;
  });
}

/** @param {Offer} offer @param {"radio" | "checkbox"} type @param {boolean} checked @param {EventListener} onchange */
function box(offer, type, checked, onchange) {
  return tag(
    `label.offer.${type}`,
    input("", { type, name: type, checked, onchange, "data-key": offer.name }),
    tag("span", tag("strong", offer.title), tag("span.about", offer.about)),
  );
}

/** @param {Choices} choices */
function games(choices) {
  const pick = (/** @type {Offer} */ it) => () =>
    choose(choices, (wish) => Object.assign(wish, { game: it.name, ticked: [], settings: {} }));
  const boxes = choices.games.map((it) => box(it, "radio", it.name === choices.game, pick(it)));
  return boxes.length > 0 && [tag("h2", "The game"), tag("div.offers", boxes)];
}

/** @param {Choices} choices */
function variants(choices) {
  /** @type {(offer: Offer) => EventListener} */
  const tick = (it) => (event) =>
    choose(choices, (wish) => {
      wish.ticked = wish.ticked.filter((name) => name !== it.name);
      if (field(event).checked) wish.ticked.push(it.name);
    });
  const boxes = choices.variants.map((it) =>
    box(it, "checkbox", choices.ticked.includes(it.name), tick(it)),
  );
  return boxes.length > 0 && [tag("h2", "House rules"), tag("div.offers", boxes)];
}

/** @param {Choices} choices */
function settings(choices) {
  const rows = choices.settings.map(({ name, label, inForce, typed, isYesOrNo }) => {
    /** @type {EventListener} */
    const onchange = (event) =>
      choose(choices, (wish) => {
        const { checked, value } = field(event);
        wish.settings[name] = isYesOrNo ? (checked ? "yes" : "no") : value;
      });
    const look = isYesOrNo
      ? { type: "checkbox", checked: inForce === "yes" }
      : { type: "text", value: typed, placeholder: inForce, autocomplete: "off" };
    return tag("label.setting", label, input("", { ...look, onchange, "data-key": name }));
  });
  return rows.length > 0 && [tag("h2", "Settings"), tag("div.settings", rows)];
}

/** @param {Seat} seat @param {string} action @param {string} label */
function nameBox(seat, action, label) {
  /** @type {EventListener} */
  const onchange = async (event) => {
    const box = field(event);
    if (!(await act(action, { place: seat.seat - 1, name: box.value }))) box.value = seat.name;
  };
  return input("", {
    type: "text",
    value: seat.name,
    "aria-label": label,
    "data-key": label,
    onchange,
  });
}

/** @param {Choices} choices */
function seating(choices) {
  const { seats } = state.view;
  const rows = seats.map((seat) => {
    const place = seat.seat - 1;
    const kinds = [
      ...new Set([
        ...Object.keys(KINDS).filter((it) => choices.kinds.includes(it)),
        ...choices.kinds,
        seat.kind,
      ]),
    ];
    const label = `Who plays seat ${seat.seat}`;
    const kind = tag(
      "select",
      {
        "aria-label": label,
        "data-key": label,
        onchange: (event) => act("change-seat", { place, kind: field(event).value }),
      },
      kinds.map((it) =>
        tag("option", { value: it, selected: it === seat.kind }, KINDS[it] ?? `Bot: ${it}`),
      ),
    );
    const more = { "data-key": `hold ${place}` };
    const holding = isFree(seat)
      ? button("small", "Play here", () => take(seat), {
          ...more,
          "aria-label": `Play here as ${seat.name}`,
        })
      : seat.isTaken &&
        button("small", seat.isMine ? "Here ✓" : "Joined ✓", () => act("free", { place }), {
          ...more,
          "aria-pressed": true,
          title: "Press to free this seat",
        });
    return tag(
      "div.seat",
      pawn(seat.seat),
      nameBox(seat, "change-seat", `Name of seat ${seat.seat}`),
      kind,
      holding,
    );
  });
  const at = choices.counts.indexOf(seats.length);
  const resize = (/** @type {string} */ label, /** @type {number | undefined} */ count) =>
    count !== undefined && button("small", label, () => act("resize", { count }));
  return [
    tag("h2", "Players"),
    rows,
    tag(
      "div.resizing",
      resize("Add a player", choices.counts[at + 1]),
      resize("One fewer", choices.counts[at - 1]),
    ),
  ];
}

/** @param {Host} host @param {Choices} choices */
function starting(host, choices) {
  /** @type {EventListener} */
  const onchange = (event) => act("real-dice", { isOn: field(event).checked });
  const start = async () => {
    await sending;
    await act("start", { games: state.view.games });
  };
  return [
    tag(
      "label.tick",
      input("", { type: "checkbox", checked: host.hasRealDice, onchange, "data-key": "dice" }),
      "We throw real dice, and say what they show",
    ),
    tag(
      "div.actions",
      button("primary", "Start the game", start, { disabled: Boolean(choices.problem) }),
      button("", word("rules"), showRules),
    ),
    howToResume(host),
  ];
}

function comparing() {
  const answer = tag("div.comparison", { role: "status" });
  const compare = async () => {
    answer.replaceChildren(tag("p.status", "Bots are playing it with and without…"));
    try {
      const { sentence, warning, method } = await send("compare");
      answer.replaceChildren(
        tag("p", sentence),
        tag("p.status", [method, warning].filter(Boolean).join(" ")),
      );
    } catch (problem) {
      answer.replaceChildren(reasonFor(problem));
    }
  };
  return [button("", "What does this do?", compare), answer];
}

function guestSeating() {
  const own = state.view.seats.filter((seat) => seat.isMine);
  const rows = own.map((seat) =>
    tag(
      `div.own-seat.${colour(seat.seat)}`,
      pawn(seat.seat),
      nameBox(seat, "rename", `${word("yourName")} (${seat.seat})`),
      button("small", word("leave", { player: seat.name }), () =>
        act("leave", { place: seat.seat - 1 }),
      ),
    ),
  );
  const waiting = tag("p.status", word("notStarted"));
  return [
    own.length > 0 && [tag("h2", word("yourName")), rows, waiting],
    freeSeats() ?? (!own.length && waiting),
    button("", word("rules"), showRules),
  ];
}

export function drawLobby() {
  const { host, seats, lobby, title, words } = state.view;
  const choices = host?.lobby;
  const changes = choices?.problem ? null : lobby?.changes;
  draw(byId("title"), title, () => [tag("p.eyebrow", host ? "Game night" : ""), tag("h1", title)]);
  draw(
    byId("sheet"),
    [changes, seats.length],
    () =>
      changes && [
        tag("h2", host ? "What changes" : word("houseRules")),
        chapters(changes),
        host && comparing(),
      ],
  );
  if (!host || !choices) return draw(byId("seating"), [seats, words], guestSeating);
  if (sent && sent.game === choices.game && String(sent.ticked) === String(choices.ticked)) {
    if (choices.settings.every((it) => it.typed === (sent?.settings[it.name] ?? "").trim()))
      sent = null;
  }
  const wish = [choices.game, choices.ticked, choices.settings];
  draw(byId("games"), [choices.games, wish], () => games(choices));
  draw(byId("variants"), [choices.variants, wish], () => variants(choices));
  draw(byId("settings"), wish, () => settings(choices));
  draw(byId("joining"), [host.address, words], () =>
    host.address
      ? invitation(host)
      : tag("p.status", "To let phones join, start with ", tag("code", "movies host --phones")),
  );
  draw(byId("trouble"), choices.problem, () => choices.problem && trouble(choices.problem));
  draw(byId("seating"), [seats, choices.counts, choices.kinds], () => seating(choices));
  draw(byId("starting"), [!choices.problem, host.hasRealDice, host.toResume, words], () =>
    starting(host, choices),
  );
}
