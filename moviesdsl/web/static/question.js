// One question, from when it is put until it is answered.

import { focusOn } from "./attention.js";
import { reasonFor, send } from "./connection.js";
import { showWhy } from "./dialogs.js";
import { button, byId, draw, headline, tag } from "./dom.js";
import { choices, stepper, textBox } from "./inputs.js";
import { literally, state, word } from "./state.js";

/** What was half filled in outlives a restart, or someone else speaking up. @type {Map<string, Draft>} */
const drafts = new Map();

export class Asking {
  /** @param {Own} own @param {Question} question */
  constructor(own, question) {
    this.own = own;
    this.question = question;
    this.key = JSON.stringify([state.view.games, own.seat, question.name, question.heading]);
    this.draft = drafts.get(this.key) ?? {};
    /** @type {Preview} */
    this.preview = question;
    this.previews = 0;
    this.isSending = false;
    const { parts } = question;
    this.isOneTap = !question.isForm && ["one", "yes or no"].includes(parts[0]?.style);
    this.isOpen = !question.isOptional || question.isWanted || parts[0]?.style === "yes or no";
    /** @type {Map<string, HTMLElement>} */
    this.regions = new Map();
    this.parts = tag("div.parts");
    this.verdict = tag("p.verdict", { role: "status" });
    this.done = tag("button.primary", { type: "submit" }, word("done"));
    this.element = tag("form.question", {
      novalidate: true,
      "data-ticket": own.ticket,
      "data-question": question.name,
      onsubmit: (event) => {
        event.preventDefault();
        this.answer({ draft: this.draft });
      },
    });
    this.drawFrame();
    if (Object.keys(this.draft).length) this.refresh();
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    this.isOpen = isOpen;
    this.drawFrame();
    state.redraw();
    focusOn(byId("asking"));
  }

  drawFrame() {
    const { question } = this;
    const pass = () => this.answer({ passes: true });
    draw(this.element, this.isOpen, () => {
      if (!this.isOpen) {
        const label = this.own.maySay.find((each) => each.name === question.name)?.label ?? "";
        return [
          question.reason && headline(question.reason),
          tag(
            "div.actions",
            button("primary.pass", question.toPass || word("goOn"), pass),
            button("open", label, () => this.setOpen(true)),
          ),
        ];
      }
      const isYesOrNo = question.parts[0]?.style === "yes or no" && !question.isForm;
      const back = question.waits ? () => this.setOpen(false) : pass;
      const actions = [
        !this.isOneTap && this.done,
        question.isOptional && !isYesOrNo && button("back", word("neverMind"), back),
        !question.isOptional && question.toPass && button("pass", question.toPass, pass),
      ];
      return [
        headline(this.heading()),
        this.parts,
        tag("div.conclusion", this.verdict, tag("div.actions", actions)),
      ];
    });
    this.drawParts(false);
  }

  /** Amounts of money in it can be tapped, for the prices that it quotes. */
  heading() {
    const { before, thousands, after, group } = state.view.money;
    const [start, gap, end] = [before, thousands, after].map(literally);
    const digits = `\\d+(?:(?:${gap}\\d{${group}})*${gap}\\d{3})?`;
    const parts = this.question.heading.split(new RegExp(`(${start}${digits}${end})`));
    return parts.map((text, at) =>
      at % 2 ? button("figure", text, () => showWhy(text, "", "")) : text,
    );
  }

  /** @param {Picking} part */
  chosen(part) {
    const given = this.draft[part.name];
    return Array.isArray(given) ? given : typeof given === "string" ? [given] : part.chosen;
  }

  /** @param {Picking} part @param {Choice} option @param {boolean} wasChosen */
  pick(part, option, wasChosen) {
    if (option.refusal) return this.object(option.refusal);
    if (this.isOneTap) return this.answer({ draft: { [part.name]: option.key } });
    if (part.style === "several") {
      const chosen = [...this.chosen(part)];
      if (wasChosen) chosen.splice(chosen.indexOf(option.key), 1);
      this.set(part.name, wasChosen ? chosen : [...chosen, option.key]);
    } else this.set(part.name, option.key);
    this.drawParts(false);
    state.redraw();
  }

  /** The spaces that can be tapped on the board. */
  targets() {
    /** @type {Map<number, import("./board.js").Target>} */
    const found = new Map();
    for (const part of this.isOpen ? this.preview.parts : []) {
      if (!("chosen" in part)) continue;
      for (const option of part.options) {
        if (option.space === undefined || option.refusal || found.has(option.space)) continue;
        const isChosen = this.chosen(part).includes(option.key);
        const pick = () => this.pick(part, option, isChosen);
        found.set(option.space, { isChosen, note: option.note ?? "", pick });
      }
    }
    return found;
  }

  /** @param {string} name @param {Draft[string]} value */
  set(name, value) {
    this.draft[name] = value;
    drafts.set(this.key, this.draft);
    this.refresh();
  }

  async refresh() {
    const number = ++this.previews;
    const { seat, ticket } = this.own;
    const preview = await send("preview", { seat, ticket, draft: this.draft }).catch(() => null);
    if (!preview || number !== this.previews) return;
    this.preview = preview;
    if (this.dropWhatIsGone()) return void this.refresh();
    const [first, second] = preview.parts;
    const isOnlyBegun = second && Object.keys(this.draft).every((name) => name === first.name);
    if (isOnlyBegun) this.object("");
    this.drawParts(!isOnlyBegun);
    state.redraw();
  }

  /** An earlier part has changed what a later one offers. */
  dropWhatIsGone() {
    const before = JSON.stringify(this.draft);
    for (const part of this.preview.parts) {
      if (!("chosen" in part) || !(part.name in this.draft)) continue;
      if (part.style === "several") this.draft[part.name] = part.chosen;
      else if (!part.chosen.length) delete this.draft[part.name];
    }
    for (const name of Object.keys(this.draft)) {
      if (!this.preview.parts.some((part) => part.name === name)) delete this.draft[name];
    }
    return JSON.stringify(this.draft) !== before;
  }

  /** @param {Part} part */
  control(part) {
    const label = part.label || this.question.heading;
    const given = this.draft[part.name];
    const set = (/** @type {Draft[string]} */ value) => this.set(part.name, value);
    if (part.style === "text") {
      const title = part.name === "text" ? word("ownWords") : part.label;
      return [title && tag("h3", title), textBox(title || label, String(given ?? ""), set)];
    }
    if (part.style === "number")
      return stepper(label, part, typeof given === "object" ? undefined : given, set);
    if (part.style === "spread") {
      const amounts = typeof given === "object" && !Array.isArray(given) ? given : {};
      const steppers = part.options.map((option) =>
        stepper(option.text, part, amounts[option.key], (value) => {
          amounts[option.key] = value;
          set(amounts);
        }),
      );
      return [part.label && tag("h3", label), steppers, tag("p.total", { role: "status" })];
    }
    const pick = this.pick.bind(this, part);
    const followsHeading = part === this.preview.parts[0] && part.style === "one";
    return [
      part.label && !followsHeading && tag("h3", label),
      choices(part, this.chosen(part), this.isOneTap, pick),
    ];
  }

  /** @param {boolean} isTouched whether it is time to say what is wrong with it */
  drawParts(isTouched) {
    const regions = this.preview.parts.map((part) => {
      const attributes = { role: "group", "aria-label": part.label || undefined };
      const region =
        this.regions.get(part.name) ?? tag(`div.part.${part.label ? "" : "alone"}`, attributes);
      this.regions.set(part.name, region);
      const chosen = "chosen" in part ? this.chosen(part) : null;
      draw(region, { ...part, total: "", chosen }, () => this.control(part));
      const total = region.querySelector(".total");
      if (total && "total" in part) total.replaceChildren(word("total"), tag("strong", part.total));
      return region;
    });
    // Moving a region that is already in place would take the focus from it.
    for (const region of [...this.parts.children])
      if (!regions.some((it) => it === region)) region.remove();
    regions.forEach((region, at) => {
      if (this.parts.children[at] !== region)
        this.parts.insertBefore(region, this.parts.children[at]);
    });
    // The parts after a choice are not known until it is made.
    this.done.hidden = this.preview.parts.some(
      (part) => "chosen" in part && part.style !== "several" && !part.chosen.length,
    );
    if (!isTouched) return;
    const { objection, summary, note } = this.preview;
    this.object(objection);
    if (!objection) this.verdict.textContent = [summary, note].filter(Boolean).join(" · ");
  }

  /** @param {string} reason */
  object(reason) {
    this.verdict.textContent = reason;
    this.verdict.classList.toggle("objection", Boolean(reason));
  }

  /** @param {object} given */
  async answer(given) {
    if (this.isSending) return;
    this.isSending = true;
    this.previews++;
    this.element.setAttribute("aria-busy", "true");
    drafts.delete(this.key);
    try {
      await send("answer", { seat: this.own.seat, ticket: this.own.ticket, ...given });
    } catch (problem) {
      drafts.set(this.key, this.draft);
      if (this.question.isForm) await this.refresh(); // it may have overtaken a preview
      this.object(reasonFor(problem));
      this.isSending = false;
      this.element.removeAttribute("aria-busy");
    }
  }
}
