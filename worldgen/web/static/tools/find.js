// The search box: anything that `find` knows, the best places for a creature, or a position.

import { get, menus } from "../map/api.js";
import { $, arrowed, button, chips, el, fill, length, options, parts, position, problem, reach, small, starMark, unique } from "../map/dom.js";
import { frame, visit } from "../map/map.js";
import { setMarks } from "../map/markers.js";
import { among, numbers, state, update, watch } from "../map/state.js";
import { visitVariant } from "../map/variants.js";
import { fog, follow, outlook } from "../map/world.js";
import { addLayer } from "./layers.js";
import { origin, originName } from "./route.js";
import { listedSites } from "./sites.js";
import { showTab } from "./tabs.js";
import { entry, lettered, markOf } from "./things.js";

const EXAMPLES = ["Sunken Crypts", "Silver Vein", "Haldor", "Wolf", "Dark Meadows"];
const LAIR_NOTE = "How many live in one, and with what stars, is not known.";
const results = arrowed($("find-results"), ".cards button");
let justAsked = false; // Then the map goes to the answer. After a reload it stays where it was.
let lastCreature = null; // The one that was found last, which the stars menu is for.

function hunted({ creature, places, lairs }) {
  const rates = (place) => `${place.per_hour_by_day} an hour by day, ${place.per_hour_by_night} at night`;
  const marks = places.map((place, index) => ({ point: place.go_to, name: creature, about: [`An estimate: ${rates(place)}.`], ...lettered(index) }));
  const entries = places.map((place, index) => entry(marks[index],
    [`${unique([...place.variants, ...place.landing_variants]).join(", ") || place.biome} `, starMark(place.star_multiplier)],
    rates(place), parts(length(place.distance_m), reach(place), place.listed_as)));
  const note = places.length ? "The best places to stand. At a border, creatures come from the next biome too. Rates are estimates, if you kill all that come." : `No place ${fog() ? "that is explored" : "in this world"} gives one.`;
  for (const lair of lairs) {
    marks.push({ point: lair.go_to, name: lair.name, about: [LAIR_NOTE], ...lettered(marks.length) });
    entries.push(entry(marks.at(-1), lair.name, parts(length(lair.distance_m), reach(lair))));
  }
  return { marks, entries, notes: lairs.length ? [...(places.length ? [note] : []), `${lairs[0].name}: ${LAIR_NOTE}`] : [note] };
}

function found({ found: things, missing, accuracy }) {
  const marks = things.map((thing, index) => ({ ...markOf(thing, accuracy), ...lettered(index) }));
  const entries = things.map((thing, index) => entry(marks[index], thing.name,
    parts(thing.distance_m < 1 ? "here" : `${length(thing.distance_m)} ${thing.direction}`, reach(thing), thing.certainty),
    parts(thing.note, ...thing.variants.filter((name) => name !== thing.name))));
  const notes = accuracy.map(({ name, text }) => `${name}: predicted. ${text}`);
  if (fog()) notes.unshift(`${things.length ? "" : "None found. "}What lies under the fog is left out.`);
  else if (missing.length) notes.unshift(`Not in this world: ${missing.join(", ")}.`);
  return { marks, entries, notes, canBeLayer: things.some(({ kind }) => ["location", "resource"].includes(kind)) };
}

function placed({ position: point }) {
  const mark = { point, name: position(point), ...lettered(0) };
  return { marks: [mark], entries: [entry(mark, mark.name)], notes: [] };
}

function goTo(answer, marks) {
  const variant = answer.found?.find(({ kind }) => kind === "variant");
  results.querySelector(".cards button")?.focus();
  $("find-head").scrollIntoView();
  if (answer.position) visit(answer.position, [], undefined, true);
  else if (variant && !state.from && unique(answer.found.map(({ name }) => name)).length === 1) visitVariant(variant.name, true);
  else if (marks.length) frame([...marks.slice(0, 5).map((mark) => mark.point), ...(answer.origin ? [answer.origin] : [])]);
}

function ask(text) {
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

const again = follow(["find", "stars", "from"], {
  clear() {
    setMarks("found", []);
    $("find-head").hidden = !state.find;
    $("find-title").textContent = state.find;
    if (state.find !== lastCreature?.text) $("find-stars").hidden = state.stars === "0";
    fill(results, state.find ? small("Looking… The first search of its kind takes longer.") : [
      small("The box on the map finds locations, ores, plants, creatures, variants and the things in your save, or goes to a position. Press / to get there."),
      chips(EXAMPLES.map((name) => button(name, () => ask(name)))),
    ]);
  },
  async load(signal) {
    if (!state.find) return;
    const answer = await get("find", [outlook(), origin(), { text: state.find, stars: among("stars", ["0", "1", "2"]) }], signal);
    const { marks, entries, notes, canBeLayer } = (answer.position ? placed : answer.creature ? hunted : answer.sites ? () => listedSites(answer.sites) : found)(answer);
    lastCreature = answer.creature && { name: answer.creature, text: state.find, isStarred: answer.named_stars > 0 };
    Object.assign($("find-stars"), { hidden: !lastCreature, value: answer.named_stars || among("stars", ["0", "1", "2"]) });
    setMarks("found", marks);
    fill(results,
      entries.length && !answer.position && !answer.sites && small(`Distances are from ${originName()}.${numbers(state.from) ? " “On foot” and “by boat” mean from the start temple." : ""}`),
      canBeLayer && chips(button("Show all as a layer", showAsLayer)),
      el("ol", { className: "cards" }, entries), notes.map((note) => small(note)));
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
