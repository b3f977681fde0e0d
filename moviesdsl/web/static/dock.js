// What this device can do now: answer, speak up, throw real dice, or take a seat.

import { keepingFocus, showBoard } from "./attention.js";
import { act, look, send, toast } from "./connection.js";
import { drawConsent } from "./consent.js";
import { callPlayer } from "./device.js";
import { button, byId, draw, headline, tag } from "./dom.js";
import { card, die, pawn } from "./pieces.js";
import { Asking } from "./question.js";
import { freeSeats } from "./seats.js";
import { listing, seatNamed, state, word } from "./state.js";

// A tap that was meant for the last question must not land on the one that replaces it.
const TOO_SOON = 350;
// Someone who answered less long ago is still looking, and need not be called.
const STILL_LOOKING = 1500;

/** @type {Asking | null} */
let asking = null;
let askingAbout = "";
let lastAwaitedAt = -Infinity;
let wasAwaited = false;

export function dockFrame() {
  const regions = ["consent", "asking", "speaking"].map((id) => tag("div", { id, tabindex: -1 }));
  const told = tag("p.unseen", { id: "told", role: "status" });
  const dock = tag("section", { id: "dock" }, regions, told);
  let lastTap = { at: -Infinity, about: "" };
  const ignoreEcho = (/** @type {MouseEvent} */ event) => {
    const about = byId("asking").dataset.about ?? "";
    if (event.detail > 0 && about !== lastTap.about && event.timeStamp - lastTap.at < TOO_SOON) {
      event.stopPropagation();
      event.preventDefault();
    } else lastTap = { at: event.timeStamp, about };
  };
  dock.addEventListener("click", ignoreEcho, true);
  dock.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
  return dock;
}

export function boardTargets() {
  return asking?.targets() ?? new Map();
}

/** Whoever is looking; or else the first with a question that need not be covered. @param {Table} table */
export function seatInHand(table) {
  const asked = table.own.filter((own) => own.question);
  return (
    asked.find((own) => own.seat === table.viewer) ??
    asked.find((own) => !own.question?.isCovered) ??
    asked[0]
  );
}

/** @param {string} seat */
function nameplate(seat) {
  return state.view.isShared && tag("p.nameplate", pawn(seatNamed(seat)), seat);
}

/** @param {{seat: string}[]} seats */
function uncovering(seats) {
  const uncover = seats.map(({ seat }) =>
    button("primary.uncover", word("look", { player: seat }), () => look(seat)),
  );
  return tag("div.actions", uncover);
}

/** @param {Table} table */
function lookInTurn(table) {
  return table.own.length > 0 && [headline(word("lookInTurn")), uncovering(table.own)];
}

/** @param {Table} table */
function waiting(table) {
  const { throw: toThrow } = table;
  if (toThrow) {
    const options = toThrow.options.map(({ key, text }) => {
      const enter = () => act("enter", { ticket: toThrow.ticket, outcome: key });
      return button("option.as-card", toThrow.isDie ? die("", text) : card(text), enter);
    });
    return [headline(toThrow.prompt), tag("div.options.cards", options)];
  }
  const own = table.own.find((each) => table.awaited.includes(each.seat));
  if (own && table.pause) {
    const goOn = () => act("go-on", { seat: own.seat, ticket: own.ticket });
    const label = table.pause.replace(/\.$/, "");
    return [nameplate(own.seat), tag("div.actions", button("primary.pass", label, goOn))];
  }
  if (own && table.viewer && table.viewer !== own.seat) {
    return [
      headline(word("lookAway", { player: table.viewer })),
      tag(
        "div.actions",
        button("primary.uncover", word("cover"), () => look("")),
      ),
    ];
  }
  if (own) {
    const covered = table.own.filter((each) => each.question);
    const warning = word("lookAway", { player: own.seat });
    return [covered.length === 1 && headline(warning), uncovering(covered)];
  }
  const free = table.own.length || state.view.host?.address ? null : freeSeats();
  return [
    table.own.some((each) => each.hasSealed) && tag("p.status", word("sealed")),
    table.awaited.length > 0 &&
      tag("p.status", word("waitingFor", { players: listing(table.awaited) })),
    table.awaitsSomeone && tag("p.status", word("waitingForSomeone")),
    table.awaitsSomeone && state.view.isShared && !table.viewer && lookInTurn(table),
    table.overheard && tag("p.overheard", table.overheard),
    free,
  ];
}

/** @param {Own} own @param {Own["maySay"][number]} question */
function speakUp(own, question) {
  const about = { seat: own.seat, question: question.name, speeches: own.speeches };
  const toggle = async () => {
    if (question.isSaid) await act("never-mind", about);
    else if (await act("speak-up", about))
      toast((await send("doubt", about).catch(() => null))?.notice ?? "");
  };
  const label = state.view.isShared ? `${own.seat}: ${question.label}` : question.label;
  return button("small.speak", label, toggle, { "aria-pressed": question.isSaid });
}

/** @param {Table} table */
function drawSpeaking(table) {
  const isFillingIn = (/** @type {Own} */ own) =>
    asking?.isOpen && (own.seat === asking.own.seat || !asking.isOneTap);
  const isHandingOver = seatInHand(table)?.question?.isCovered;
  const speakers = table.own
    .filter((own) => !(table.undo || isHandingOver || isFillingIn(own)))
    .map((own) => {
      const asked = own.seat === asking?.own.seat && asking.question.name;
      return { ...own, question: null, maySay: own.maySay.filter((it) => it.name !== asked) };
    });
  draw(byId("speaking"), [speakers, table.speaking], () => [
    table.speaking.map((text) => tag("p.status.spoken", text.replace(/`/g, ""))),
    speakers.flatMap((each) => each.maySay.map((it) => speakUp(each, it))),
  ]);
}

/** Never where it is a secret who is asked, since the whole room would hear. @param {Table} table */
function callIfAwaited(table) {
  const own = !table.awaitsSomeone && table.own.find((it) => table.awaited.includes(it.seat));
  const isInHand = state.view.isShared && table.viewer; // no one else is called to its secrets
  if (own && !wasAwaited && !isInHand && performance.now() - lastAwaitedAt > STILL_LOOKING)
    callPlayer(state.view.isShared ? own.seat : word("yourTurn"));
  if (own || wasAwaited) lastAwaitedAt = performance.now();
  wasAwaited = Boolean(own);
}

/** @param {Table} table */
export function drawDock(table) {
  const own = seatInHand(table);
  const question = own?.question && !own.question.isCovered && !table.undo ? own.question : null;
  const about = question ? JSON.stringify([own.seat, own.ticket, question]) : "";
  const isNew = about !== askingAbout;
  if (isNew && asking) byId("toast").replaceChildren(); // a hint is for one question
  if (isNew) asking = question && new Asking(own, question);
  askingAbout = about;

  const region = byId("asking");
  const tickets = table.own.map((each) => [
    each.seat,
    each.ticket,
    each.hasSealed,
    Boolean(each.question),
  ]);
  const data = asking
    ? about
    : [
        table.awaited,
        table.awaitsSomeone,
        table.viewer,
        table.overheard,
        table.pause,
        table.throw,
        tickets,
        state.view.seats,
        table.undo,
      ];
  region.dataset.about = JSON.stringify([tickets, table.throw?.ticket, table.viewer, table.undo]);
  keepingFocus(() => {
    draw(region, data, () =>
      asking ? [nameplate(own.seat), asking.element] : !table.undo && waiting(table),
    );
    drawConsent(byId("consent"), table);
    drawSpeaking(table);
  });
  if (isNew) showBoard(boardTargets().size > 0);
  callIfAwaited(table);
}
