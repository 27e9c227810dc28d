// The search box: anything that `find` knows, the best places for a creature, or a position.

import { get, menus } from "../map/api.js";
import { renderBlocks } from "../map/blocks.js";
import { $, arrowed, button, chips, el, fill, length, options, parts, position, problem, reach, small, starMark, unique } from "../map/dom.js";
import { entry } from "../map/entries.js";
import { frame, visit } from "../map/map.js";
import { setMarks } from "../map/markers.js";
import { among, state, update, watch } from "../map/state.js";
import { visitVariant } from "../map/variants.js";
import { follow, origin, outlook } from "../map/world.js";
import { addLayer } from "./layers.js";
import { withOwnPins } from "./own_pins.js";
import { listedSites } from "./sites.js";
import { showTab } from "./tabs.js";
import { lettered, markOf } from "./things.js";
import { waypointButtons } from "./waypoints.js";

const EXAMPLES = ["Sunken Crypts", "Silver Vein", "Haldor", "Wolf", "Dark Meadows"];
const results = arrowed($("find-results"), ".cards button");
let justAsked = false; // Then the map goes to the answer. After a reload it stays where it was.
let lastCreature = null; // The one that was found last, which the stars menu is for.

function hunted({ creature, places: best, best_on_foot: onFoot, nearest, lairs, blocks }) {
  const rates = (place) => `${place.per_hour_by_day} an hour by day, ${place.per_hour_by_night} at night`;
  const is = (place, other) => String(place.go_to) === String(other?.go_to);
  const places = [...best, onFoot, nearest].filter((place, index, all) => place && all.findIndex((other) => other && is(place, other)) === index);
  const marks = places.map((place, index) => ({ point: place.go_to, name: creature, about: [`An estimate: ${rates(place)}.`], ...lettered(index) }));
  const entries = places.map((place, index) => entry(marks[index],
    [`${unique([...place.variants, ...place.landing_variants]).join(", ") || place.biome} `, starMark(place.star_multiplier)],
    rates(place), parts(length(place.distance_m), reach(place), is(place, onFoot) && "the best on foot", is(place, nearest) && "the nearest")));
  for (const lair of lairs) {
    marks.push({ point: lair.go_to, name: lair.name, ...lettered(marks.length) });
    entries.push(entry(marks.at(-1), lair.name, parts(length(lair.distance_m), reach(lair))));
  }
  return { marks, entries, heading: renderBlocks(blocks, "heading") };
}

function found({ found: things, accuracy, blocks }) {
  const marks = things.map((thing, index) => ({ ...markOf(thing, accuracy), ...lettered(index) }));
  const entries = things.map((thing, index) => entry(marks[index], thing.name,
    parts(thing.distance_m < 1 ? "here" : `${length(thing.distance_m)} ${thing.direction}`, reach(thing), thing.certainty),
    parts(thing.note, thing.contents, ...thing.variants.filter((name) => name !== thing.name))));
  return { marks, entries, heading: renderBlocks(blocks, "heading", "paragraph"), canBeLayer: things.some(({ kind }) => ["location", "resource"].includes(kind)) };
}

function placed({ position: point }) {
  const mark = { point, name: position(point), ...lettered(0) };
  return { marks: [mark], entries: [entry(mark, mark.name)] };
}

function goTo(answer, marks) {
  const variant = answer.found?.find(({ kind }) => kind === "variant");
  results.querySelector(".cards button")?.focus();
  $("find-head").scrollIntoView();
  if (answer.position) visit(answer.position, [], undefined, true);
  else if (variant && !state.from && unique(answer.found.map(({ name }) => name)).length === 1) visitVariant(variant.name, true);
  else if (marks.length) frame([...marks.slice(0, 5).map((mark) => mark.point), answer.origin ?? answer.from]);
}

export function ask(text) {
  const isSame = text === state.find;
  justAsked = true;
  showTab("find", { find: text, compare: null, ...(!isSame && { stars: undefined }) });
  if (isSame) again();
  $("find-head").scrollIntoView();
}

function showAsLayer() {
  addLayer(state.find);
  $("map").focus();
}

const again = follow(["find", "stars", "from", "pinChanges"], {
  clear() {
    setMarks("found", []);
    $("find-head").hidden = !state.find;
    $("find-title").textContent = state.find;
    if (state.find !== lastCreature?.text) $("find-stars").hidden = state.stars === "0";
    fill(results, state.find ? small("Looking… The first search of its kind takes longer.") : [
      small("The box on the map finds locations, ores, plants, creatures, variants, pins, the things in your save and what is in its chests, or goes to a position. Press / to get there."),
      chips(EXAMPLES.map((name) => button(name, () => ask(name)))),
    ]);
  },
  async load(signal) {
    if (!state.find) return;
    const pins = await withOwnPins(signal);
    const { question, names, stars: namedStars, limit, in_chests: inChests, namesake, ...typed } = await get("lookup", [outlook(), pins, { text: state.find }], signal);
    const stars = namedStars || among("stars", ["0", "1", "2"]);
    const [wanted, listed] = { find: [{ name: names, limit }, found], hunt: [{ creature: names, stars }, hunted], sites: [{ limit: menus.sites.length }, listedSites] }[question] ?? [null, placed];
    const answer = wanted ? await get(question, [outlook(), pins, origin(), wanted, { blocks: 1 }], signal) : typed;
    const { marks, entries, heading, canBeLayer } = listed(answer);
    lastCreature = answer.creature && { name: answer.creature, text: state.find, isStarred: namedStars > 0 };
    Object.assign($("find-stars"), { hidden: !lastCreature, value: stars });
    setMarks("found", marks);
    const more = [canBeLayer && button("Show all as a layer", showAsLayer), inChests && button("Look in our chests", () => ask(inChests)), namesake && button(`Find ${namesake}`, () => ask(namesake))].filter(Boolean);
    const forMods = wanted && marks.length > 0 && waypointButtons(async (own) => [outlook(), await withOwnPins(own), origin(), wanted, { of: question }]);
    fill(results, heading, more.length > 0 && chips(more), el("ol", { className: "cards" }, entries), renderBlocks(answer.blocks ?? [], "note"), forMods);
    if (justAsked) goTo(answer, marks);
    justAsked = false;
  },
  fail(error) {
    justAsked = false;
    fill(results, problem(error));
  },
});

fill($("findable"), options(menus.findable));
watch(["find"], () => ($("find-text").value = state.find));
watch(["stars"], () => ($("find-stars").value = among("stars", ["0", "1", "2"])));

// The menu overrules the stars of a text such as “two-star wolf”, so they leave the text.
$("find-stars").onchange = () => {
  const find = lastCreature?.isStarred && lastCreature.text === state.find ? (lastCreature.text = lastCreature.name) : state.find;
  update({ stars: $("find-stars").value, find });
};
$("find-form").onsubmit = (event) => {
  event.preventDefault();
  ask($("find-text").value.trim());
};
$("find-text").oninput = () => $("find-text").value || update({ find: "", stars: undefined });
$("find-clear").onclick = () => {
  update({ find: "", stars: undefined });
  results.querySelector("button").focus();
};

// The box lies on the map, which a building or the hits may cover.
$("skip-to-find").onclick = () => {
  if (document.querySelector(".sheet:not([hidden])")) showTab("find");
  $("find-text").focus();
  $("find-text").select();
};
