// The open world. Nothing else is asked until it is known which seed and which save the address stands for.

import { get, menus } from "./api.js";
import { $, button, el, fill, fullSentence, notify, typed, unique } from "./dom.js";
import { SETTINGS, WORLD, among, known, list, numbers, publish, state, update, watch } from "./state.js";

export const tags = new Map(menus.variants.map((tag) => [tag.name, tag]));
export const LEVELS = Object.keys([...Array(11)]);

// Returns a function that runs a task and cancels the one before, so that a late answer never replaces a newer one.
export function latest(onError) {
  let controller;
  return async (task) => {
    controller?.abort();
    const { signal } = (controller = new AbortController());
    try {
      await task?.(signal);
    } catch (error) {
      if (signal.aborted) return;
      const damage = known.opened?.file?.damage; // It is shown once, above the panels.
      if (damage && error.message.includes(damage)) Object.assign(error, { message: "That needs the save, which is damaged.", isDamage: true });
      onError(error);
    }
  };
}

export const complain = (error) => notify(error.message);

// For what the page loads by itself.
export const complainUnlessDamaged = (error) => error.isDamage || complain(error);

// Runs a task now, and again when the world, its settings, its fog or one of some names changes. Returns the same call.
export function follow(names, { clear, load, fail = complainUnlessDamaged }) {
  const run = latest(fail);
  const again = () => {
    clear?.();
    run(known.opened && load);
  };
  watch(["opened", ...SETTINGS, ...names], again);
  return again;
}

// What is clear of fog, in words and as a square, if any lies on the map.
export const fog = () => known.opened?.fog ?? null;

// Fog is wanted, but nothing says what is clear. Then the page shows nothing until the player lifts it.
export const isCovered = () => Boolean(known.opened?.why_covered);

// A save is open, and not its record alone, and its objects can be read.
export const hasWholeSave = () => Number.isInteger(known.opened?.file?.day) && !known.opened.file.damage;

// The user's choices, and else those of the world's file.
export function settings() {
  const own = known.opened?.file?.settings ?? { combat: "normal", world_level: 0, defeated: [] };
  const isCombat = menus.combat?.includes(state.combat) || /^\d{1,4}(\.\d+)?$/.test(state.combat);
  return {
    combat: isCombat ? state.combat : String(own.combat),
    world_level: among("level", LEVELS) ?? String(own.world_level),
    defeated: state.defeated === null ? own.defeated : list("defeated").filter((boss) => menus.bosses?.includes(boss)),
  };
}

export const seed = () => ({
  ...(state.int === null || state.seed !== null ? { seed: state.seed ?? menus.first_seed } : { seed_int: state.int }),
  worldgen_version: among("version", ["0", "1", "2"]),
});

// The parameters that say which world is asked about, how it is seen, and from where.
export const whichWorld = () => ({ ...seed(), save: known.opened?.file?.key ?? "", fog: known.opened?.fog_choice ?? "none" });
export const outlook = () => ({ ...whichWorld(), ...settings(), ...(!settings().defeated.length && { defeated: "none" }) });
export const origin = () => ({ from: numbers(state.from)?.join(" ") });

// No place in one world carries over to the next.
export function openWorld(changes) {
  const places = { point: null, view: null, ruler: null, from: null, to: null, from_name: null, to_name: null, base: null, compare: null, via: "", day: "", weather: "", sites_from: "" };
  const before = WORLD.map((name) => state[name]);
  update({ seed: null, int: null, version: undefined, save: null, fog: null, ...places, ...changes });
  if (WORLD.every((name, index) => state[name] === before[index])) reopen();
}

const run = latest((error) => {
  $("busy").hidden = true;
  complain(error);
});

let openedFog = null; // The state's `fog` that the open world was asked for.
const furtherWarnings = new Map(); // Those of the open world's other answers, by their question.

export function showWarnings(question, warnings) {
  if (String(warnings) === String(furtherWarnings.get(question) ?? "")) return;
  furtherWarnings.set(question, warnings);
  if (known.opened) describe();
}

export function reopen() {
  notify("");
  furtherWarnings.clear();
  openedFog = state.fog;
  $("busy").hidden = false;
  publish({ opened: null });
  run(async (signal) => {
    // Older addresses have `fog=1`. Without a `fog`, the server chooses, and its choice goes into the address.
    const opened = await get("opened", [seed(), { save: state.save ?? "", fog: state.fog === "1" ? "explored" : state.fog }], signal);
    if (opened.fog_choice) update({ fog: (openedFog = opened.fog_choice) }, true);
    if (opened.why_covered) $("busy").hidden = true;
    publish({ opened });
  });
}

const showAll = () => button("Show all", () => update({ fog: "none" }));
const openSeedAlone = () => update({ save: null, fog: known.opened.fog_choice && "none", base: null });

function describe() {
  const { seed: about, file, warnings = [], as_integer: integer } = known.opened ?? {};
  const version = about?.worldgen_version < 2 ? `, version ${about.worldgen_version}` : "";
  fill($("world-name"), known.opened && [
    file && [typed(file.name), file.day !== null ? `, day ${file.day}. ` : ". "],
    about ? ["Seed “", typed(about.text), `”, integer ${about.int}${version}`] : null,
  ]);
  fill($("fog-line"), fog() && [`Fog hides everything except ${fog().clear}. `, $("fog") && showAll()]); // A shared file has no switch.
  fill($("cover"), isCovered() && [el("h3", {}, "Covered, to avoid spoilers"), el("p", {}, fullSentence(known.opened.why_covered)), showAll()]);
  const instead = Number.isInteger(integer) && button(`Open the integer ${integer}`, () => openWorld({ int: String(integer) }));
  const further = [...furtherWarnings.values()].flat().filter((text) => !warnings.some((shown) => text.startsWith(shown)));
  const notes = unique([...warnings, ...further]).filter((text) => !(file?.damage && text.includes(file.damage)));
  const damage = file?.damage && el("p", {}, `${fullSentence(file.damage)} `, button(`Open the seed alone${known.opened.fog_choice ? ", without fog" : ""}`, openSeedAlone));
  fill($("warnings"), damage, notes.map((text) => `Note: ${text}. `), instead).hidden = !known.opened || !(notes.length || damage);
  if (about) document.title = `${file?.name ?? about.text} · worldgen`;
}

// A picture with fog is for posting, so it does not give the seed away.
const credit = () => fill($("credit"), known.opened?.seed && !known.opened.fog_choice && `${known.opened.seed.text.slice(0, 20)} · `,
  el("span", { className: "long" }, `Valheim ${menus.game_version} · `), "worldgen");

watch(WORLD, reopen);
watch(["fog"], () => state.fog === openedFog || reopen());
watch(["opened"], describe);
watch(["opened"], credit);
