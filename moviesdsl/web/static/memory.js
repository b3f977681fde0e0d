// What this tab keeps through a reload: half-made answers, half-typed names, and its place.

const KEY = "movies-memory";
const LOADED_BY = 5000; // milliseconds

/** @returns {Record<string, any>} */
function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

const kept = stored();

/** @param {string} key */
export function recall(key) {
  return kept[key];
}

/** @param {string} key @param {unknown} value undefined to forget it */
export function remember(key, value) {
  kept[key] = value;
  try {
    sessionStorage.setItem(KEY, JSON.stringify(kept));
  } catch {
    // With storage turned off, it lasts until the page is closed.
  }
}

/** Notes how far the page, and each part of it that has an id, is scrolled as it is left. */
export function keepScrolling() {
  history.scrollRestoration = "manual";
  addEventListener("pagehide", () => {
    const parts = [...document.querySelectorAll("[id]")].filter((it) => it.scrollTop > 0);
    remember("scrolled", [scrollY, parts.map((it) => [it.id, it.scrollTop])]);
  });
}

/** Puts back each part that is there by now. */
export function restoreScrolling() {
  /** @type {[number | null, [string, number][]] | undefined} */
  const scrolled = recall("scrolled");
  if (!scrolled) return;
  const [page, parts] = scrolled;
  if (page !== null) scrollTo(0, page);
  const left = parts.filter(([id, top]) => {
    const part = document.getElementById(id);
    if (part) part.scrollTop = top;
    return !part?.scrollTop; // what it holds may still be on its way
  });
  remember("scrolled", left.length && performance.now() < LOADED_BY ? [null, left] : undefined);
}
