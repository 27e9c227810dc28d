// The dialog that saves what `worldgen new` writes, as a zip.

import { get, menus } from "../map/api.js";
import { renderBlocks } from "../map/blocks.js";
import { $, download, el, fill, fullSentence, problem, small, typed, warning } from "../map/dom.js";
import { latest } from "../map/world.js";

/**
 * @import { Block } from "worldgen/answers"
 * @typedef {{ sliders: Record<string, string>, checkboxes: string[] }} Choice
 * @type {{ normal: string, titles: Record<string, string>, sliders: Record<string, string[]>, checkboxes: string[], presets: Record<string, Choice> }}
 */
const menu = menus.world_menu;
const dialog = /** @type {HTMLDialogElement} */ ($("new-dialog"));
const presetField = /** @type {HTMLSelectElement} */ ($("new-preset"));
const nameField = /** @type {HTMLInputElement} */ ($("new-name"));
const run = latest((/** @type {Error} */ error) => fill($("new-status"), problem(error)));
let world = { seed: "", worldgen_version: 2 };

/** @param {string[]} names */
const options = (names) => names.map((name) => new Option(menu.titles[name], name));
/** @type {HTMLSelectElement[]} */
const sliders = Object.entries(menu.sliders).map(([name, settings]) => el("select", { id: `new-${name}`, name }, options(settings)));
/** @type {HTMLInputElement[]} */
const boxes = menu.checkboxes.map((value) => el("input", { type: "checkbox", value }));

/** @param {Choice} choice */
const isShown = (choice) => sliders.every(({ name, value }) => value === (choice.sliders[name] ?? menu.normal))
  && boxes.every(({ value, checked }) => checked === choice.checkboxes.includes(value));

function showPreset() {
  const choice = menu.presets[presetField.value];
  for (const slider of sliders) slider.value = choice.sliders[slider.name] ?? menu.normal;
  for (const box of boxes) box.checked = choice.checkboxes.includes(box.value);
}

const chosen = () => (presetField.value ? { preset: presetField.value } : {
  modifier: sliders.map(({ name, value }) => `${name}=${value}`),
  key: boxes.filter(({ checked }) => checked).map(({ value }) => value),
});

/** @param {AbortSignal} signal */
async function save(signal) {
  const name = nameField.value;
  const answer = /** @type {{ zip: string, blocks: Block[], warnings: string[] }} */ (await get("new-world", [world, { name }, chosen()], signal));
  download(new Blob([Uint8Array.from(atob(answer.zip), (letter) => letter.charCodeAt(0))], { type: "application/zip" }), `${name}.zip`);
  const saved = el("p", { className: "verdict" }, `Saved ${name}.zip. Unpack it to get the world's folder.`);
  fill($("new-status"), saved, renderBlocks(answer.blocks), answer.warnings.map((text) => warning(fullSentence(text))));
}

/** Opens the dialog for a seed. @param {{ text: string, worldgen_version?: number }} seed */
export function offerNewWorld({ text, worldgen_version: version = 2 }) {
  world = { seed: text, worldgen_version: version };
  fill($("new-title"), "A new world on “", typed(text), "”");
  fill($("new-checkboxes"), boxes.map((box) => el("label", {}, box, menu.titles[box.value])));
  fill($("new-status"));
  dialog.showModal();
}

fill(presetField, options(Object.keys(menu.presets)), Object.assign(new Option("Custom", ""), { disabled: true }));
fill($("new-sliders"), sliders.map((slider) => [el("label", { htmlFor: slider.id }, menu.titles[slider.name]), slider]));
showPreset();

dialog.addEventListener("change", ({ target }) => {
  if (target === presetField) showPreset();
  else presetField.value = Object.keys(menu.presets).find((name) => isShown(menu.presets[name])) ?? "";
});
dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  fill($("new-status"), small("Writing the world…"));
  run(save);
});
dialog.addEventListener("close", () => run(null));
$("new-close")?.addEventListener("click", () => dialog.close());
