// Choosing a world and its settings.

import { get, latest, menus, readWorldFile } from "./api.js";
import { $, el, fill, notify, options, quiet, small, tick, ticked, typed } from "./dom.js";
import { SETTINGS, WORLD, list, openWorld, state, update, watch, world } from "./state.js";

const SEED_LETTERS = "abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ023456789";
const MOST_FILE_BYTES = 4e6;
const complain = (error) => notify(error.message);
const run = latest(complain);
let versionFromFile = false; // Then it must not carry over to a seed that is typed.
let fileDoubts = null; // About the world file last opened, with its seed's integer.

// The game goes by a file's integer, so its text is used only if that gives the same.
async function openSaved({ seed, settings, warnings, made_before_1_0: old }) {
  const agrees = seed.text.length <= 1000 && (await get("seed", [{ seed: seed.text }])).seed.int === seed.int;
  versionFromFile = true;
  fileDoubts = { int: seed.int, texts: [...warnings, ...(old ? ["this world was made before 1.0, so its locations may differ from these"] : [])] };
  openWorld({
    ...(agrees ? { seed: seed.text } : { int: String(seed.int) }), version: String(seed.worldgen_version),
    combat: String(settings.combat), level: String(settings.world_level), defeated: "",
  });
  describeWorld(); // Its seed may have been open already.
}

async function upload(files) {
  const file = [...files].find(({ name }) => /\.fwl2?(\.old)?$/i.test(name)) ?? files[0];
  if (!file) return;
  if (file.size > MOST_FILE_BYTES) throw new Error(`${file.name} is too large for a world's .fwl or .fwl2 file.`);
  const body = await file.arrayBuffer().catch(() => {
    throw new Error("That cannot be read. If it is a world's folder, drop the .fwl2 file inside it.");
  });
  await openSaved(await readWorldFile(body));
}

$("seed-form").onsubmit = (event) => {
  event.preventDefault();
  fileDoubts = null;
  openWorld({ seed: $("seed").value, ...(versionFromFile && { version: "2" }) });
  versionFromFile = false;
};
$("random").onclick = () => {
  const letters = [...crypto.getRandomValues(new Uint32Array(10))].map((word) => SEED_LETTERS[word % SEED_LETTERS.length]);
  openWorld({ seed: letters.join(""), version: "2" });
};
$("world-file").onchange = ({ target }) => upload(target.files).catch(complain).finally(() => (target.value = ""));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  upload(event.dataTransfer.files).catch(complain);
});

get("worlds").then(({ worlds }) => fill($("saved-worlds"),
  worlds.map((saved) => el("li", {}, el("button", { className: "grow", onclick: () => openSaved(saved).catch(complain) },
    typed(saved.name), quiet(`Seed ${saved.seed.text}`)))),
  !worlds.length && el("li", {}, small("None were found on this computer."))), complain);

fill($("combat"), options(menus.combat));
fill($("level"), options([...Array(11).keys()]));
fill($("defeated"), menus.bosses.map((value) => el("label", {}, el("input", { type: "checkbox", value }), value)));
$("about").textContent = `Valheim ${menus.game_version}. Terrain, variants and locations are exact; worlds made before 1.0 keep their old locations. Unofficial. The map is drawn with Leaflet.`;
for (const name of ["version", "combat", "level"]) $(name).onchange = () => update({ [name]: $(name).value });
$("version").addEventListener("change", () => (versionFromFile = false));
$("defeated").onchange = () => update({ defeated: ticked($("defeated")).join() });

watch(["version", ...SETTINGS], () => {
  const known = [...$("combat").options].some(({ value }) => value === state.combat);
  if (!known) $("combat").add(new Option(`level-up rate ${state.combat}%`, state.combat));
  for (const name of ["version", "combat", "level"]) $(name).value = state[name];
  tick($("defeated"), list("defeated"));
});

const describeWorld = () => run(async (signal) => {
  $("seed").value = state.seed ?? "";
  fill($("world-name"));
  notify("");
  const { seed, warnings } = await get("seed", [world()], signal);
  if (state.seed === null) $("seed").value = seed.text;
  fill($("world-name"), "Seed “", typed(seed.text), `”, integer ${seed.int}, version ${seed.worldgen_version}`);
  document.title = `${seed.text} · worldgen`;
  if (fileDoubts?.int === seed.int) warnings.push(...fileDoubts.texts);
  if (seed.worldgen_version < 2) warnings.push("this is a world from before Mistlands; new worlds have version 2, under World");
  fill($("warnings"), warnings.map((text) => `Note: ${text.replace(/; for the integer.*/, "")}. `)).hidden = !warnings.length;
});
watch(WORLD, describeWorld);
