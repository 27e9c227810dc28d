// Choosing a world and its settings.

import { get, menus } from "../map/api.js";
import { $, arrowed, button, el, fill, options, quiet, small, typed } from "../map/dom.js";
import { bind, bindGroup, known, state, update, watch } from "../map/state.js";
import { LEVELS, combat, complain, openWorld, reopen, seed } from "../map/world.js";

const SEED_LETTERS = "abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ023456789";
let shownText = null; // What the field held when the open world was last written into it.

// Opens what the server says of a world's file.
export function openFile({ seed: text = null, int, version, save, settings }) {
  openWorld({
    seed: text, int: text === null ? String(int) : null, version: String(version), save, tab: "world",
    combat: String(settings.combat), level: String(settings.world_level), defeated: settings.defeated.join(),
  });
}

watch(["opened", "seed", "int"], () => {
  const text = known.opened?.seed.text ?? seed().seed ?? shownText ?? "";
  if (text !== shownText || known.opened === null) $("seed").value = shownText = text;
});

// With the field unchanged, Open means the open world: its save may be newer, or the server may have been away.
$("seed-form").onsubmit = (event) => {
  event.preventDefault();
  if ($("seed").value === shownText) reopen();
  else openWorld({ seed: $("seed").value });
};
$("random").onclick = () => {
  const letters = [...crypto.getRandomValues(new Uint32Array(10))].map((word) => SEED_LETTERS[word % SEED_LETTERS.length]);
  openWorld({ seed: letters.join("") });
};

function entry({ key, name, seed: text, played }) {
  const open = () => get("address", [{ save: key }]).then(openFile, complain);
  return el("li", {}, button([typed(name), quiet(`Seed ${text}${played ? "" : " · not played yet"}`)], open, { className: "grow", value: key }));
}

const markOpen = () => $("saved-worlds").querySelectorAll("button").forEach((own) => own.setAttribute("aria-current", own.value === state.save));

arrowed($("saved-worlds"));
let listed = null;
watch(["opened"], () => known.opened && get("worlds").then(({ worlds }) => {
  if (listed !== (listed = JSON.stringify(worlds))) {
    fill($("saved-worlds"), worlds.map(entry), !worlds.length && el("li", {}, small("None were found on this computer.")));
  }
  markOpen();
}, complain));

// A file can have a level-up rate that no name stands for.
watch(["combat"], () => fill($("combat"), options(menus.combat), !menus.combat.includes(combat()) && new Option(`level-up rate ${combat()}%`, combat())));
fill($("level"), options(LEVELS));
fill($("defeated"), menus.bosses.map((value) => el("label", {}, el("input", { type: "checkbox", value }), value)));
for (const name of ["combat", "level"]) bind($(name), name);
bindGroup($("defeated"), "defeated");

// Another version is another world, which the save is not of.
$("version").onchange = () => update({ version: $("version").value, save: null, base: null, point: null });
watch(["version"], () => ($("version").value = seed().worldgen_version));
