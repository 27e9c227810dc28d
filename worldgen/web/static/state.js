// All that a link restores. It lives in the address, after the #.

import { menus } from "./api.js";

const DEFAULTS = {
  seed: null, int: null, version: "2", combat: "normal", level: "0", defeated: "",
  layers: "variants,locations,rings", view: null, point: null,
};
const FIRST_SEED = "Yggdrasil";
export const WORLD = ["seed", "int", "version"];
export const SETTINGS = ["combat", "level", "defeated"];

const watchers = [];
export const state = read();

function read() {
  const query = new URLSearchParams(location.hash.slice(1));
  const found = Object.fromEntries(Object.entries(DEFAULTS).map(([name, usual]) => [name, query.get(name) ?? usual]));
  // A link may have been typed or cut short. What cannot be used falls back to its default.
  const only = (name, allowed) => (found[name] = allowed.includes(found[name]) ? found[name] : DEFAULTS[name]);
  found.combat = found.combat.toLowerCase();
  if (!/^\d{1,4}(\.\d+)?$/.test(found.combat)) only("combat", menus.combat);
  only("level", Object.keys([...Array(11)]));
  found.defeated = found.defeated.split(",").filter((boss) => menus.bosses.includes(boss)).join();
  return found.seed === null && found.int === null ? { ...found, seed: FIRST_SEED } : found;
}

function apply(changes) {
  const changed = Object.keys(changes).filter((name) => changes[name] !== state[name]);
  Object.assign(state, changes);
  for (const [names, watcher] of watchers) if (names.some((name) => changed.includes(name))) watcher();
}

// Another world gets its own entry in the history, so that Back returns to the last one.
export function update(changes) {
  const next = { ...state, ...changes };
  const kept = Object.entries(next).filter(([name, value]) => value !== DEFAULTS[name] || name === "version");
  const hash = `#${new URLSearchParams(kept)}`.replaceAll("%2C", ",");
  history[WORLD.some((name) => next[name] !== state[name]) ? "pushState" : "replaceState"](null, "", hash);
  apply(changes);
}

// Calls a function now, and whenever one of some names changes.
export function watch(names, watcher) {
  watchers.push([names, watcher]);
  watcher();
}

addEventListener("hashchange", () => apply(read()));

export const list = (name) => state[name].split(",").filter(Boolean);
export const shows = (layer) => list("layers").includes(layer);

export function numbers(name, count) {
  const values = state[name]?.split(",").map(Number);
  return values?.length === count && values.every((value) => Math.abs(value) <= 1e6) ? values : null;
}

export const openWorld = (changes) => update({ seed: null, int: null, point: null, view: null, ...changes });
export const choose = (point) => update({ point: point && point.map((value) => Math.round(value * 10) / 10).join() });

// The parameters of the server's routes.
export const world = () => ({ ...(state.seed === null ? { seed_int: state.int } : { seed: state.seed }), worldgen_version: state.version });
export const settings = () => ({ combat: state.combat, world_level: state.level, defeated: list("defeated") });
