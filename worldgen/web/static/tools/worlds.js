// Choosing a world and its settings.

import { get, hasLocalWorlds, listeners, menus } from "../map/api.js";
import { $, arrowed, button, el, fill, options, quiet, small, typed } from "../map/dom.js";
import { SETTINGS, WORLD, asksForFog, isSameSeed, known, state, update, watch } from "../map/state.js";
import { LEVELS, complain, latest, openWorld, reopen, seed, settings, showWarnings } from "../map/world.js";
import { offerNewWorld } from "./new_world.js";
import { showTab } from "./tabs.js";

const SEED_LETTERS = "abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ023456789";
let shownText = null; // What the field held when the open world was last written into it.

const opening = latest(complain);
watch(WORLD, () => {
  opening(null);
  fill($("dropped-worlds"));
});

// These show their warnings themselves.
listeners.warnings = (question, warnings) => ["opened", "building", "building-picture", "route", "card", "verdict", "new-world"].includes(question) || showWarnings(question, warnings);

function offerWorlds(names, read) {
  const entries = names.map((name) => el("li", {}, button(typed(name), () => openFile(read, name), { className: "grow" })));
  fill($("dropped-worlds"), el("h3", {}, "Which world?"), arrowed(el("ul", { className: "cards" }, entries)));
  showTab("world");
  $("dropped-worlds").querySelector("button").focus();
  $("dropped-worlds").scrollIntoView();
}

// Opens the world of a file, once the server has read it, unless another has been opened meanwhile.
// Files with several worlds are read again with the `name` of one.
export const openFile = (read, name) => opening(async (signal) => {
  $("busy").hidden = false;
  const { seed: text = null, int, version, save, fog = null, worlds, warnings = [] } = await read(signal, name).finally(() => signal.aborted || ($("busy").hidden = true));
  if (worlds) return offerWorlds(worlds, read);
  const world = { seed: text, int: text === null ? String(int) : null, version: String(version) };
  const isAgain = state.save && !known.opened?.file && isSameSeed(world);
  const kept = isAgain ? state : { combat: null, level: null, defeated: null, tab: "world" }; // A lost save comes back as it was left.
  openWorld({ ...kept, ...world, save, fog: fog ?? (asksForFog(state) && isSameSeed(world) ? state.fog : null) }); // No file lifts fog.
  showWarnings("files", warnings);
});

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
  const open = () => openFile((signal) => get("address", [{ save: key }], signal));
  return el("li", {}, button([typed(name), quiet(`Seed ${text}${played ? "" : " · not played yet"}`)], open, { className: "grow", value: key }));
}

const markOpen = () => $("saved-worlds").querySelectorAll("button").forEach((own) => own.setAttribute("aria-current", own.value === state.save));

arrowed($("saved-worlds"));
let listed = null;
watch(["opened"], () => hasLocalWorlds && get("stored").then(({ worlds }) => {
  if (listed !== (listed = JSON.stringify(worlds))) {
    fill($("saved-worlds"), worlds.map(entry), !worlds.length && el("li", {}, small("None were found on this computer.")));
  }
  markOpen();
}, complain));

fill($("level"), options(LEVELS));
fill($("defeated"), menus.bosses.map((value) => el("label", {}, el("input", { type: "checkbox", value }), value)));
const bosses = [...$("defeated").querySelectorAll("input")];
for (const name of ["combat", "level"]) $(name).onchange = () => update({ [name]: $(name).value });
$("defeated").onchange = () => update({ defeated: bosses.filter((box) => box.checked).map((box) => box.value).join() });

watch(["opened", ...SETTINGS], () => {
  const { combat, world_level: level, defeated } = settings();
  // A file can have a level-up rate that no name stands for.
  fill($("combat"), options(menus.combat), !menus.combat.includes(combat) && new Option(`level-up rate ${combat}%`, combat)).value = combat;
  $("level").value = level;
  for (const box of bosses) box.checked = defeated.includes(box.value);
});

$("world-new").onclick = () => offerNewWorld(known.opened.seed);
watch(["opened"], () => ($("world-new").disabled = !known.opened));

// A file knows its own version.
$("version").onchange = () => update({ version: $("version").value, point: null });
watch(["version", "save"], () => Object.assign($("version"), { value: seed().worldgen_version, disabled: state.save !== null }));
