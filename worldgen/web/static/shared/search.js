// The search of a shared file. It shares its box with the filter of the variants, and finds all else that the file holds.

import { get, menus } from "../map/api.js";
import { $, arrowed, badge, button, chips, el, fill, length, parts, position, small, starMark, whole } from "../map/dom.js";
import { entry } from "../map/entries.js";
import { landmarkLook } from "../map/landmarks.js";
import { WORLD_M } from "../map/map.js";
import { setMarks } from "../map/markers.js";
import { numbers, state, update, watch } from "../map/state.js";
import { visitVariant } from "../map/variants.js";
import { addedMarks, layerTitles } from "./additions.js";

/**
 * @typedef {{ name: string, x: number, z: number, candidate: boolean }} Landmark
 * @typedef {{ mark: any, names: string[], rest: string, heading: unknown, lines: string[] }} Findable
 *   `names` are what it is called, and `rest` all other words that find it.
 */

const [MOST_LISTED, MOST_VARIANTS] = [40, 4];
const ROLE_WORDS = /** @type {Record<string, string>} */ ({ boss: "boss bosses altar", trader: "trader traders merchant", start: "spawn" });
const OTHER_NAMES = /** @type {Record<string, string>} */ ({ Boats: "ship", Bases: "home", Tombstones: "grave", Chests: "container" });
const FOUND_LOOK = { kind: "found", colour: "#7fc4ff", letters: "•" };
const [located, creatures] = /** @type {[{ locations: Landmark[] } | null, Record<string, [string, number[], string, number][]>]} */ (
  await Promise.all(["locations", "creatures"].map((name) => get(name))));
const box = /** @type {HTMLInputElement} */ ($("filter-text"));
const results = arrowed($("found"));
const temple = located?.locations.find(({ name }) => menus.landmarks[name].role === "start");

/** Letter case and accents do not count. @param {string} text */
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim().replace(/\s+/g, " ").replace(/^the (?=.)/, "");
/** A word finds its plural and its singular. @param {string} word */
const stem = (word) => word.replace(/(?<=^.{3,})(ves|ies|(?<=ss)es|(?<!s)s)$/, "");
/** @param {number[]} point */
const fromTemple = ([x, z]) => (temple ? Math.hypot(x - temple.x, z - temple.z) : 0);

/** @type {(mark: any, names: string[], rest: string, heading: unknown, ...lines: string[]) => Findable} */
const findable = (mark, names, rest, heading, ...lines) => ({ mark, names: names.map(plain), rest: plain(rest), heading, lines });

const biomes = new Map(Object.values(creatures).flat().filter(([ground]) => ground in menus.biomes)
  .sort((a, b) => fromTemple(b[1]) - fromTemple(a[1])).map(([ground, point]) => [ground, point]));

const everything = [
  ...[...biomes].map(([name, point]) => findable({ point, name, ...FOUND_LOOK }, [name], "", name, "the area nearest to the temple")),
  ...(located?.locations ?? []).map(({ name, x, z, candidate }) =>
    findable({ point: [x, z], name, ...landmarkLook(name) }, [name], ROLE_WORDS[menus.landmarks[name].role], name, candidate ? "a candidate" : "")),
  ...addedMarks.map((mark) => findable(mark, [mark.name, mark.label ?? "", mark.title, OTHER_NAMES[mark.title] ?? ""], mark.note ?? "", mark.name, mark.remark)),
  ...Object.entries(creatures).flatMap(([name, homes]) => homes.map(([ground, point, when, multiplier]) =>
    findable({ point, name, about: [`It lives in this area: ${when}.`], ...FOUND_LOOK }, [name], "", [`${name}: ${ground} `, starMark(multiplier)], when))),
].sort((a, b) => fromTemple(a.mark.point) - fromTemple(b.mark.point));

/** Returns the position in a text such as `-620 -760` or `x 12, z 34`. @param {string} text */
function typedPoint(text) {
  const figure = String.raw`([-+]?\d+(?:\.\d+)?)`;
  const bare = text.toLowerCase().replace(/[−–]/g, "-").replace(/[()]/g, "").trim();
  const found = bare.match(`^(?:x\\s*[:=]?\\s*)?${figure}(?:\\s*[,;/]\\s*|\\s+)(?:z\\s*[:=]?\\s*)?${figure}$`);
  const point = found && numbers(`${found[1]},${found[2]}`);
  return point && Math.hypot(...point) <= WORLD_M ? point : null;
}

/** Returns 0 for the very name, 1 for its other number, 2 and 3 for parts, and else Infinity. @type {(text: string) => (thing: Findable) => number} */
function ranker(text) {
  const stems = text.replace(/^(portal|pin):/, "$1 ").split(" ").map(stem);
  const singulars = [stem(text), text.replace(/ves$/, "f"), text.replace(/ies$/, "y")];
  return ({ names, rest }) => {
    if (names.includes(text)) return 0;
    if (names.some((name) => singulars.includes(stem(name)))) return 1;
    const all = names.join(" ");
    return stems.every((word) => all.includes(word)) ? 2 : stems.every((word) => `${all} ${rest}`.includes(word)) ? 3 : Infinity;
  };
}

/** Returns what a text finds, the best first and else the nearest. @param {string} text */
function search(text) {
  const [point, rank] = [typedPoint(text), ranker(plain(text))];
  const ranked = text.trim() ? everything.map((thing) => ({ ...thing, rank: rank(thing) })).filter((thing) => thing.rank < Infinity) : [];
  if (point) ranked.unshift({ ...findable({ point, name: position(point), ...FOUND_LOOK }, [], "", position(point)), rank: 0 });
  return ranked.sort((a, b) => a.rank - b.rank);
}

/** Their list stands below all else that is found, so they get buttons above it. @type {(text: string) => { name: string }[]} */
const variantsNamed = (text) => menus.variants.filter((/** @type {{ name: string }} */ { name }) => plain(name).includes(plain(text))).slice(0, MOST_VARIANTS);

/** @param {string} text */
const example = (text) => button(text, () => update({ filter: text }));

/** @type {ReturnType<typeof search>} */
let found = [];
watch(["filter"], () => {
  found = search(state.filter ?? "");
  const listed = found.slice(0, MOST_LISTED);
  const entries = listed.map(({ mark, heading, lines }) =>
    entry(mark, heading, ...lines, parts(fromTemple(mark.point) >= 1 && `${length(fromTemple(mark.point))} from the temple`, position(mark.point))));
  setMarks("found", listed.map(({ mark }) => mark).filter(({ kind }) => kind === FOUND_LOOK.kind));
  fill(results, state.filter ? listed.length > 0 && [
    chips(variantsNamed(state.filter).map((tag) => button([badge(tag), tag.name], () => visitVariant(tag.name)))),
    el("ol", { className: "cards" }, entries),
    found.length > listed.length && small(`These are the first ${MOST_LISTED} of ${whole(found.length)}.`),
    listed.some(({ mark }) => mark.name in creatures) && small("A creature is listed once for each kind of ground on which it spawns, at the area nearest to the temple."),
  ] : layerTitles.length > 0 && chips(layerTitles.map(example)));
  document.body.classList.toggle("has-found", listed.length > 0);
});

// Enter goes to the first that is found. A variant comes before all but a thing of the very name.
document.addEventListener("keydown", (event) => {
  if (event.target !== box || !found.length || !["Enter", "ArrowDown"].includes(event.key)) return;
  if (event.key === "Enter" && variantsNamed(box.value).length && found[0].rank > 1) return;
  event.preventDefault();
  event.stopPropagation();
  const first = results.querySelector(".cards button");
  first.focus();
  if (event.key === "Enter") first.click();
}, true);

box.placeholder = "Find a boss, pin, creature, variant or x z";
box.setAttribute("aria-label", "Find anything in this map");
