// The one state. It lives in the address, after the #, so a link or a reload restores all of it.
// A control only calls `update`, and whatever shows something `watch`es: none keeps a choice of its own.

const DEFAULTS = {
  seed: null, int: null, version: "2", save: null, combat: null, level: null, defeated: null, fog: null,
  layers: "variants,locations,rings,saved", show: "", view: null, point: null, ruler: null,
  tab: "variants", filter: "", only: "",
  find: "", stars: "0", from: null, to: null, ship: "karve",
  wishes: null, limit: "6", compare: null,
  file: null, base: null, look: "stability", turn: "35", ground: "", hazards: null,
};
export const WORLD = ["seed", "int", "version", "save"];
export const SETTINGS = ["combat", "level", "defeated"]; // Null unless the user chose one, so none of a file's is ever here.
const STEPS = [...WORLD, "find", "to", "compare", "file", "base"]; // Back undoes a change of these, and closes a point.

const watchers = [];
export const state = read();

// Answers that several parts of the page need. They follow from the state, and are watched in the same way.
export const known = { opened: null };

function read() {
  const query = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(Object.entries(DEFAULTS).map(([name, usual]) => [name, query.get(name) ?? usual]));
}

function apply(target, changes) {
  const changed = Object.keys(changes).filter((name) => changes[name] !== target[name]);
  Object.assign(target, changes);
  for (const [names, watcher] of watchers) if (names.some((name) => changed.includes(name))) watcher();
}

// Undefined stands for the default.
export function update(changes) {
  const next = { ...state, ...changes };
  for (const name in changes) if (next[name] === undefined) next[name] = DEFAULTS[name];
  const kept = Object.entries(next).filter(([name, value]) => value !== DEFAULTS[name]);
  const hash = `#${new URLSearchParams(kept)}`.replaceAll("%2C", ",");
  const isStep = STEPS.some((name) => next[name] !== state[name]) || (next.point && !state.point);
  history[isStep ? "pushState" : "replaceState"](null, "", hash);
  apply(state, next);
}

export const publish = (answers) => apply(known, answers);

// Calls a function now, and whenever one of some names changes.
export function watch(names, watcher) {
  watchers.push([names, watcher]);
  watcher();
}

addEventListener("hashchange", () => apply(state, read()));

export const list = (name, separator = ",") => (state[name] ?? "").split(separator).filter(Boolean);
export const shows = (layer) => list("layers").includes(layer);

// A link may have been typed or cut short, so these two give null or the default for what cannot be used.
export const among = (name, allowed) => (allowed.includes(state[name]) ? state[name] : DEFAULTS[name]);

export function numbers(text, count = 2) {
  const values = text?.split(",").map((value) => (value.trim() ? Number(value) : NaN));
  return values?.length === count && values.every((value) => Math.abs(value) <= 1e6) ? values : null;
}

export const pointText = (point) => point && point.map((value) => Math.round(value * 10) / 10).join();
export const choose = (point) => update({ point: pointText(point) });

// Makes a field show a part of the state, and change it.
export function bind(field, name, event = "change") {
  const isBox = field.type === "checkbox";
  field.addEventListener(event, () => update({ [name]: isBox ? (field.checked ? "1" : null) : field.value }));
  watch([name], () => {
    if (isBox) field.checked = Boolean(state[name]);
    else if (field.value !== state[name]) field.value = field.options ? among(name, [...field.options].map(({ value }) => value)) : state[name];
  });
}

// The same for a group of boxes or radio buttons.
export function bindGroup(group, name) {
  const boxes = [...group.querySelectorAll("input")];
  group.addEventListener("change", () => update({ [name]: boxes.filter((box) => box.checked).map((box) => box.value).join() }));
  watch([name], () => boxes.forEach((box) => (box.checked = list(name).includes(box.value))));
}
