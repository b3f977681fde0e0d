// Reads all that a page ever shows, and can tap everything that opens something to read.
() => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const lines = new Set();
  const pause = () => new Promise((resolve) => setTimeout(resolve, 4));

  function read() {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      if (!texts.currentNode.parentElement.closest("noscript")) lines.add(texts.currentNode.data);
    }
    for (const name of ["aria-label", "aria-description", "title", "placeholder"]) {
      for (const it of all(`[${name}]`)) lines.add(it.getAttribute(name));
    }
  }

  async function open(press) {
    press();
    do await pause();
    while (document.body.textContent.includes(reader.working));
    read();
    document.querySelector("dialog[open] > header button")?.click();
    reader.opened++;
  }

  async function tapEverything(working) {
    reader.working = working;
    document.querySelector("dialog[open] > header button")?.click();
    const figures = "button.figure, button.help, button.thing, .speak.closed";
    const spaces = [...all(".face-up:not(.target)"), ...all(".space:not(.target, .face-up)").slice(0, 2)];
    for (const it of [...all(figures), ...spaces.slice(0, 12)]) await open(() => it.click());
    const [menu, hint] = all("#toolbar button").reverse();
    if (hint) await open(() => hint.click());
    for (let place = 0; ; place++) {
      menu.click();
      const item = all("dialog .menu > .sheet")[place];
      if (!item) return document.querySelector("dialog[open] > header button").click();
      await open(() => {
        menu.click();
        all("dialog .menu > .sheet")[place].click();
      });
    }
  }

  async function tapScores(working) {
    reader.working = working;
    for (const it of all("#end button.figure")) await open(() => it.click());
  }

  const reader = { opened: 0, tapEverything, tapScores, take: () => [[...lines], lines.clear()][0] };
  new MutationObserver(read).observe(document.body, { childList: true, subtree: true, characterData: true });
  read();
  window.reader = reader;
}
