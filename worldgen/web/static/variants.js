// The list of variants, by biome, and its filter.

import { tags } from "./api.js";
import { $, REACH, badge, el, fill, length, odds, small, starMark, ticked, unique } from "./dom.js";
import { flyTo } from "./map.js";
import { boundsOf, filterSectors } from "./sectors.js";
import { choose } from "./state.js";

let rules = new Map();
let placements = [];

const creatures = (rule) => unique(rule.spawns.map((spawn) => spawn.creature));
const plants = (rule, change) => unique(rule.vegetation.filter((row) => row.change === change).map((row) => row.name));
const FILTERS = {
  stars: (rule) => rule.star_multiplier > 1,
  creatures: (rule) => rule.spawns.length,
  plants: (rule) => rule.vegetation.length,
};

function summary(rule) {
  const added = plants(rule, "added");
  const fewer = plants(rule, "removed").filter((name) => !added.includes(name));
  return [
    rule.star_multiplier !== 1 && `One star ${odds(rule.star_odds[1])}, two stars ${odds(rule.star_odds[2])}`,
    creatures(rule).join(", "),
    added.join(", "),
    fewer.length && `Less: ${fewer.join(", ")}`,
    rule.blocked.length && `No ${unique(rule.blocked.map((spawn) => spawn.creature)).join(", ")}`,
  ].filter(Boolean).join(" · ");
}

function passes(name) {
  const rule = rules.get(name);
  const words = $("filter-text").value.trim().toLowerCase();
  const text = [name, ...creatures(rule), ...plants(rule, "added")].join(" ").toLowerCase();
  return text.includes(words) && ticked($("filters")).every((filter) => FILTERS[filter](rule));
}

function visit(placement) {
  flyTo(boundsOf(placement.sector));
  choose(placement.go_to);
}

function entry(tag) {
  const own = placements.filter(({ variant }) => variant === tag.name).sort((a, b) => a.distance_m - b.distance_m);
  const places = own.map((placement) => {
    const title = `${tag.name}, ${length(placement.distance_m)} from the centre, ${placement.land_ha.toFixed(1)} ha of land, ${REACH[placement.reach]}`;
    return el("button", { onclick: () => visit(placement), title, "aria-label": title }, length(placement.distance_m));
  });
  return el("div", { className: own.length ? "variant" : "variant absent" },
    el("button", { onclick: () => visit(own[0]), disabled: !own.length }, badge(tag), tag.name, starMark(tag.star_multiplier)),
    small(own.length ? summary(rules.get(tag.name)) : "Not in this world"),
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

// The names that pass the filter.
export const filtered = () => [...rules.keys()].filter(passes);

$("filter-text").oninput = $("filters").onchange = draw;
