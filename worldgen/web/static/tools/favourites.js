// Seeds that the user has kept, each with the conditions that it was judged by. The browser stores them for good.

import { $, button, download, notify } from "../map/dom.js";
import { publish, watch } from "../map/state.js";

/**
 * @typedef {{ want: string[], avoid: string[], prefer: string[] }} Wishes
 * @typedef {{ wish: string, text: string, go_to: [number, number] | null }} Reason
 * @typedef {{ text: string, int: number, score: number | null, reasons: Reason[], wishes: Wishes }} JudgedSeed
 */

const [KEY, FORMAT] = ["worldgen favourites", 1];
const TYPEABLE = /^[A-Za-z0-9]{1,10}$/; // A list for `search --seeds` has any other seed as its integer alone.

/** @type {JudgedSeed[]} */
let kept = [];
export const favourites = () => kept;

/** It throws on what it cannot read, so that this is never written over. @returns {JudgedSeed[]} */
function stored() {
  const { format, seeds } = JSON.parse(localStorage.getItem(KEY) ?? "null") ?? { format: FORMAT, seeds: [] };
  if (format !== FORMAT) throw new Error("a newer worldgen has stored them");
  return seeds;
}

/** Another tab may have changed them, so they are read afresh. @param {(seeds: JudgedSeed[]) => JudgedSeed[]} [change] */
function refresh(change) {
  try {
    if (change) localStorage.setItem(KEY, JSON.stringify({ format: FORMAT, seeds: change(stored()) }));
    kept = stored();
  } catch (error) {
    if (change) notify(`The browser cannot keep your favourites: ${/** @type {Error} */ (error).message}`);
  }
  publish({ favourites: kept });
}

/** @param {{ int: number }} seed */
const isKept = (seed) => kept.some(({ int }) => int === seed.int);

/** @param {JudgedSeed} seed */
function toggle({ text, int, score, reasons, wishes }) {
  const added = isKept({ int }) ? [] : [{ text, int, score, reasons, wishes }];
  refresh((seeds) => [...seeds.filter((other) => other.int !== int), ...added]);
}

/** @param {HTMLButtonElement} star */
function showWhetherKept(star) {
  const isOn = isKept({ int: Number(star.value) });
  star.setAttribute("aria-pressed", String(isOn));
  star.textContent = isOn ? "★" : "☆";
}

/** Returns the button that keeps a seed, or lets it go. @param {JudgedSeed} seed */
export function starButton(seed) {
  const title = "Keep it among your favourites";
  const star = button("", () => toggle(seed), { className: "keep", value: seed.int, title, "aria-label": `Keep ${seed.text}` });
  showWhetherKept(star);
  return star;
}

/** A cell of conditions begins with a word, so no spreadsheet takes it for a formula. @param {JudgedSeed} seed */
function csvRow({ text, int, score, wishes }) {
  const conditions = Object.entries(wishes).flatMap(([side, texts]) => texts.map((own) => `${side} ${own}`)).join("; ");
  return `${TYPEABLE.test(text) ? text : ""},${int},${score?.toFixed(1) ?? ""},"${conditions.replaceAll('"', '""')}",${FORMAT}\r\n`;
}

$("favourites-export")?.addEventListener("click", () => {
  const lines = ["\uFEFFseed,seed_int,score,conditions,format_version\r\n", ...kept.map(csvRow)];
  download(new Blob(lines, { type: "text/csv" }), "favourite-seeds.csv");
});
addEventListener("storage", () => refresh());
refresh();
watch(["favourites"], () => /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll("button.keep")).forEach(showWhetherKept));
