// The list of variants, by biome, and its filter.

import { tags } from "./api.js";
import { $, badge, described, el, fill, length, reach, small, starMark, ticked, unique } from "./dom.js";
import { flyTo } from "./map.js";
import { boundsOf, filterSectors } from "./sectors.js";
import { choose } from "./state.js";

let rules = new Map();
let placements = [];
const chips = new WeakMap(); // Each placement's button.

const creatures = (rule) => unique(rule.spawns.map((spawn) => spawn.creature));
const added = (changes) => changes.filter((row) => row.change === "added").map((row) => row.name);
const FILTERS = {
  stars: (rule) => rule.star_multiplier > 1,
  creatures: (rule) => rule.spawns.length,
  plants: (rule) => rule.vegetation.length,
  locations: (rule) => rule.locations.length,
};

// How many of its variant's locations a placement got, once that is known.
function got({ locations }) {
  const count = locations?.reduce((sum, row) => sum + row.count, 0);
  return locations?.length ? ` · ${count} location${count === 1 ? "" : "s"}` : "";
}

function passes(name) {
  const rule = rules.get(name);
  const words = $("filter-text").value.trim().toLowerCase();
  const text = [name, ...creatures(rule), ...added(rule.vegetation), ...added(rule.locations)].join(" ").toLowerCase();
  return text.includes(words) && ticked($("filters")).every((filter) => FILTERS[filter](rule));
}

function visit(placement) {
  flyTo(boundsOf(placement.sector));
  choose(placement.go_to);
}

function labelled(chip, placement) {
  const each = (placement.locations ?? []).filter((row) => row.count).map((row) => `, ${row.name} (${row.count})`).join("");
  chip.title = `${placement.variant}, ${length(placement.distance_m)} from the centre, ${placement.land_ha.toFixed(1)} ha of land, ${reach(placement)}${each}`;
  chip.setAttribute("aria-label", chip.title);
  return fill(chip, length(placement.distance_m) + got(placement));
}

function entry(tag) {
  const own = placements.filter(({ variant }) => variant === tag.name).sort((a, b) => a.distance_m - b.distance_m);
  const places = own.map((placement) => {
    const chip = el("button", { onclick: () => visit(placement) });
    chips.set(placement, chip);
    return labelled(chip, placement);
  });
  return el("div", { className: own.length ? "variant" : "variant absent" },
    el("button", { onclick: () => visit(own[0]), disabled: !own.length }, badge(tag), tag.name, starMark(tag.star_multiplier)),
    !own.length && small("Not in this world"),
    described(rules.get(tag.name).description),
    el("div", { className: "chips" }, places));
}

function draw() {
  if (!rules.size) return;
  const listed = [...tags.values()].filter((tag) => passes(tag.name));
  const groups = unique(listed.map((tag) => tag.group));
  fill($("variant-list"),
    groups.map((group) => [el("h2", {}, group), listed.filter((tag) => tag.group === group).map(entry)]),
    !listed.length && small("No variant passes this filter."));
  filterSectors(passes);
}

export function showVariants(table, found) {
  rules = new Map(table.map((rule) => [rule.name, rule]));
  placements = found;
  if (rules.size) draw();
  else {
    fill($("variant-list"));
    filterSectors(() => false);
  }
}

// The buttons are changed where they stand, so that the one in focus keeps it.
export function showLocationCounts(counted) {
  placements.forEach((placement, index) => {
    placement.locations = counted[index].locations;
    if (chips.has(placement)) labelled(chips.get(placement), placement);
  });
}

// The names that pass the filter.
export const filtered = () => [...rules.keys()].filter(passes);

$("filter-text").oninput = $("filters").onchange = draw;
