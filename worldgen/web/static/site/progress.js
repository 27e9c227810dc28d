// What the site is waiting for, in words.

import { $, el, fill, small } from "../map/dom.js";

const busy = /** @type {HTMLElement} */ ($("busy"));
const usualText = busy.textContent;
const [text, bar] = [el("span"), el("progress", { "aria-label": "The start of worldgen" })];
const background = el("span", { role: "status" });
$("readouts")?.prepend(background);
let hasStarted = false;

/** @type {(received: number, total: number) => void} */
export function showDownload(received, total) {
  if (hasStarted) return;
  const offline = navigator.serviceWorker ? " After this visit it works offline." : "";
  if (!busy.contains(bar)) fill(busy, text, bar, small(`It runs on your device.${offline}`));
  const [done, all] = [received, total].map((bytes) => (bytes / 1e6).toFixed(1));
  text.textContent = received < total ? `Loading worldgen: ${done} of ${all} MB` : "Starting worldgen…";
  if (received < total) bar.value = received / total;
  else bar.removeAttribute("value");
}

export function showStarted() {
  hasStarted = true;
  fill(busy, usualText);
}

/** @type {Promise<unknown> | null} */
let lastWork = null;

/** Tells of work that the map does not wait for, until it ends. @type {(words: string, work: Promise<unknown>) => void} */
export function showWork(words, work) {
  background.textContent = words;
  lastWork = work;
  work.catch(() => {}).then(() => work === lastWork && fill(background));
}

// A phone that runs out of memory ends the page without a word, and then loads it again.
const AT_WORK = "worldgen at work";
let jobCount = 0;

/** Notes that a worker is at work, until that ends. @param {Promise<unknown>} work */
export function noteWork(work) {
  if (!jobCount++) sessionStorage.setItem(AT_WORK, "1");
  work.catch(() => {}).then(() => --jobCount || sessionStorage.removeItem(AT_WORK));
}

// A duplicated tab has a copy of the note, but was not reloaded.
const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
export const wasEndedAtWork = navigation?.type === "reload" && sessionStorage.getItem(AT_WORK) !== null;
addEventListener("pagehide", () => sessionStorage.removeItem(AT_WORK));
