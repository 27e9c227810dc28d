// The one state. It lives in the address, after the #, so a link or a reload restores all of it.
// A control only calls `update`, and whatever shows something `watch`es: none keeps a choice of its own.

const DEFAULTS = {
  seed: null, int: null, version: "2", save: null, combat: null, level: null, defeated: null, fog: null,
  layers: "variants,locations,rings,saved,pins", show: "", hide: "", view: null, point: null, ruler: null,
  tab: "variants", filter: "", only: "",
  find: "", stars: "0", from: null, to: null, from_name: null, to_name: null, ship: "ours",
  via: "", any_order: null, no_portals: null, carrying_ore: null, quickest: null, turns: null, avoid: "", depth: "", swim: "",
  day: "", weather: "", hours: "2",
  on_foot: null, sites_from: "", sites_near: "", sites_avoid: "", sites_within: "", sites_beyond: "", sites_apart: "", weights: "",
  wishes: null, limit: "6", compare: null, own: "", like: null,
  file: null, base: null, look: "stability", turn: "35", ground: "", hazards: null, margin: "", materials: "", mended: null, plan: null,
};
export const WORLD = ["seed", "int", "version", "save"];
export const SETTINGS = ["combat", "level", "defeated"]; // Null unless the user chose one, so none of a file's is ever here.

// Every change is a step, with an entry of its own in the history, but for these.
const MOVED = ["view", "turn"]; // They belong to the step before.
const TYPED = ["filter", "wishes", "own"]; // All that is typed into one field in a row is one step.

// Safari stops a page that writes its address 100 times in 30 s. Past these counts, a write waits and takes later ones along.
const [PERIOD_MS, PROMPT_MOVES, PROMPT_STEPS] = [30000, 15, 60];
const [PAUSE_MS, LONG_PAUSE_MS] = [1000, 3000]; // Between writes past the first count, and past the second.
let writeTimes = [];
let unwritten = null; // The `hash` that waits, whether it `isStep`, and its `timer`.
let typing = null; // The `field` that the last step typed into, and the hash `before` it.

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

function hashOf(values, leftOut = []) {
  const kept = Object.entries(values).filter(([name, value]) => value !== DEFAULTS[name] && !leftOut.includes(name));
  return `#${new URLSearchParams(kept)}`.replaceAll("%2C", ",");
}

function dropUnwritten() {
  clearTimeout(unwritten?.timer);
  unwritten = null;
}

// An entry knows the one before it, so that a step can be taken back.
function flush() {
  const { hash, isStep } = unwritten;
  dropUnwritten();
  writeTimes.push(performance.now());
  if (isStep) history.pushState({ before: hashOf(read(), MOVED) }, "", hash);
  else history.replaceState(history.state, "", hash);
}

function write(hash, isStep, isMove) {
  writeTimes = writeTimes.filter((time) => time > performance.now() - PERIOD_MS);
  const isPrompt = writeTimes.length < (isMove ? PROMPT_MOVES : PROMPT_STEPS);
  if (isPrompt && isStep && unwritten) flush();
  const pauseMs = writeTimes.length < PROMPT_STEPS ? PAUSE_MS : LONG_PAUSE_MS;
  const waitMs = isPrompt ? 0 : writeTimes.at(-1) + pauseMs - performance.now();
  clearTimeout(unwritten?.timer);
  unwritten = { hash, isStep: isStep || unwritten?.isStep, timer: setTimeout(flush, waitMs) };
  if (waitMs <= 0) flush();
}

// Undefined stands for the default. With `isPartOfLastStep`, the page finishes or corrects what the user did last.
export function update(changes, isPartOfLastStep = false) {
  const next = { ...state, ...changes };
  for (const name in changes) if (next[name] === undefined) next[name] = DEFAULTS[name];
  const changed = Object.keys(changes).filter((name) => next[name] !== state[name]);
  if (!changed.length) return;
  const [before, after] = [hashOf(state, MOVED), hashOf(next, MOVED)];
  let isStep = before !== after && !isPartOfLastStep;
  if (isStep) {
    const field = changed.every((name) => TYPED.includes(name)) && document.activeElement.matches("input, textarea") && document.activeElement;
    isStep = field !== typing?.field || after === typing.before;
    if (isStep) typing = field ? { field, before } : null;
  }
  if (isPartOfLastStep && !unwritten?.isStep && after === history.state?.before) history.back();
  else write(hashOf(next), isStep, !isStep && !isPartOfLastStep);
  apply(state, next);
}

export const asksForFog = ({ fog }) => ![null, "none"].includes(fog);
export const isSameSeed = (other) => ["seed", "int", "version"].every((name) => other[name] === state[name]);
export const publish = (answers) => apply(known, answers);

// Calls a function now, and whenever one of some names changes.
export function watch(names, watcher) {
  watchers.push([names, watcher]);
  watcher();
}

// Only the player lifts fog. So as long as the seed is the same, Back and Forward keep it.
addEventListener("popstate", () => {
  dropUnwritten();
  typing = null;
  const entry = read();
  if (asksForFog(state) && !asksForFog(entry) && isSameSeed(entry)) write(hashOf(Object.assign(entry, { fog: state.fog })));
  apply(state, entry);
});

// Whoever leaves the page, or presses a key such as F5, may be about to reload it or copy its address.
const catchUp = () => unwritten && writeTimes.length < PROMPT_STEPS && flush();
document.documentElement.addEventListener("mouseleave", catchUp);
addEventListener("blur", catchUp);
addEventListener("keydown", ({ key, repeat }) => !repeat && ["F5", "Control", "Meta", "Alt"].includes(key) && catchUp());

export const list = (name, separator = ",") => (state[name] ?? "").split(separator).filter(Boolean);
export const shows = (layer) => list("layers").includes(layer);

// A link may have been typed or cut short, so these two give null or the default for what cannot be used.
export const among = (name, allowed) => (allowed.includes(state[name]) ? state[name] : DEFAULTS[name]);

export function numbers(text, count = 2) {
  const values = text?.split(",").map((value) => (value.trim() ? Number(value) : NaN));
  return values?.length === count && values.every((value) => Math.abs(value) <= 1e6) ? values : null;
}

export const pointText = (point) => point && point.map((value) => Math.round(value * 10) / 10).join();
export const choose = (point, isPartOfLastStep) => update({ point: pointText(point) }, isPartOfLastStep);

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
