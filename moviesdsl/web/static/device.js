// What the page asks of the device itself: to stay awake, and to say that it is someone's turn.

import { byId } from "./dom.js";

/** @type {AudioContext | undefined} */
let audio;

/** A browser allows this only on the host's own machine, and lets go whenever the page is hidden. */
export function stayAwake() {
  const ask = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", ask);
  addEventListener("click", ask, { once: true }); // Safari wants a tap first
  ask();
}

/** Safari cannot vibrate, and lets a page make sounds only after a tap. */
export function prepareChime() {
  if ("vibrate" in navigator) return;
  addEventListener("click", () => {
    audio ??= new AudioContext();
    audio.resume().catch(() => {});
  });
}

function chime() {
  if (audio?.state !== "running") return;
  const [tone, volume, now] = [audio.createOscillator(), audio.createGain(), audio.currentTime];
  tone.frequency.value = 880;
  volume.gain.setValueAtTime(0.2, now);
  volume.gain.exponentialRampToValueAtTime(0.001, now + 0.4);
  tone.connect(volume).connect(audio.destination);
  tone.start(now);
  tone.stop(now + 0.4);
}

/** A sound may be turned off, so there is always something to see too. @param {string} text */
export function callPlayer(text) {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  chime();
  const sign = byId("your-turn");
  sign.textContent = text;
  setTimeout(() => sign.replaceChildren(), 1500);
}
