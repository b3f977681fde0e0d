// Plays whatever seats a page holds, by pressing only what a person could. It knows no game.
(seed) => {
  const random = (below) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const any = (items) => items[random(items.length || 1)];
  const IDEAS = ["a talking moose", "Paris at night", "a red telephone", "slow motion", "a haunted pier"];
  const OPEN = ".option:not([aria-disabled])";
  const player = { stopAt: [], isOn: true, isChatty: false, answered: {} };
  const spoken = new Set();
  let tries = 0;
  let last = null;
  let table = null;

  // A person sees what one press did before making the next.
  let pending = 0;
  const { fetch } = window;
  window.fetch = async (address, options) => {
    if (address.endsWith("screen")) return fetch(address, options);
    pending++;
    try {
      const response = await fetch(address, options);
      const text = await response.text();
      return { ok: response.ok, status: response.status, text: async () => text };
    } finally {
      pending--;
    }
  };

  function fillIn(form) {
    const undecided = all(form, ".options").find((it) => it.querySelector(OPEN) && !it.querySelector('[aria-pressed="true"]'));
    const words = all(form, "input.words").find((it) => !it.value || form.querySelector(".objection"));
    const submit = form.querySelector("[type=submit]");
    if (!submit) return (any(all(undecided ?? form, OPEN)) ?? form.querySelector(".pass, .back"))?.click();
    if (tries > 40 && form.querySelector(".back")) return form.querySelector(".back").click();
    if (undecided && tries % 4 !== 3) return any(all(undecided, OPEN)).click();
    if (words) {
      words.value = `${any(IDEAS)} ${tries > 8 ? tries : ""}`;
      words.dispatchEvent(new Event("input"));
    } else if (tries % 2) return any(all(form, `.step, ${OPEN}`))?.click();
    submit.click();
  }

  function step() {
    const dock = document.querySelector("#dock");
    if (!dock || !player.isOn || pending) return;
    if (player.pausesAfter && dock.querySelector("form:not([aria-busy])") && !--player.pausesAfter) {
      player.isOn = false;
      return;
    }
    const dialog = document.querySelector("dialog[open]");
    if (dialog) return (dialog.querySelector(".grave") ?? dialog.querySelector("button")).click();
    if (dock !== table) spoken.clear();
    table = dock;
    const form = dock.querySelector("form");
    if (form && (form.hasAttribute("aria-busy") || player.stopAt.includes(form.dataset.question))) return;
    tries = form?.dataset.ticket === last ? tries + 1 : 0;
    last = form?.dataset.ticket;
    if (form) player.answered[form.dataset.question] = true;
    const untried = all(dock, ".speak, .open").find((it) => !spoken.has(it.textContent));
    if (player.isChatty && untried) {
      spoken.add(untried.textContent);
      untried.click();
    } else if (form?.querySelector(".parts")) fillIn(form);
    else (dock.querySelector(".uncover, .pass") ?? any(all(dock, OPEN)))?.click();
  }

  clearInterval(window.player?.timer);
  player.timer = setInterval(step, 30);
  window.player = player;
}
