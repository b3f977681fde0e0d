// What this browser is known by. All its tabs share it, and so hold the same seats.

const KEY = "movies-token";

// With storage turned off, a seat lasts until the page is closed.
let unstored = "";

export function token() {
  try {
    return localStorage.getItem(KEY) ?? unstored;
  } catch {
    return unstored;
  }
}

/** @param {string} fresh */
export function keepToken(fresh) {
  unstored = fresh;
  try {
    localStorage.setItem(KEY, fresh);
  } catch {
    // As above.
  }
}

/** Makes one if there is none yet. */
export function ownToken() {
  if (!token()) {
    const bytes = [...crypto.getRandomValues(new Uint8Array(24))];
    keepToken(bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(""));
  }
  return token();
}
