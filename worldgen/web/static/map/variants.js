// The list of variants, by biome, and its filter, which the map follows too.

import { get } from "./api.js";
import { $, arrowed, badge, button, chips, el, fill, length, parts, position, reach, small, starMark, unique } from "./dom.js";
import { guideEntry, tripList } from "./guide.js";
import { visit } from "./map.js";
import { showSectors } from "./sectors.js";
import { bind, bindGroup, known, list, numbers, publish, state, watch } from "./state.js";
import { complainUnlessDamaged, fog, follow, isCovered, origin, outlook, tags } from "./world.js";

const NONE = { variants: [], placements: [], sectors: [], trips: [] };
const buttons = new WeakMap(); // Each placement's.
let pendingVisit = null; // The arguments of a `visitVariant` that came before the list.

const seen = () => known.variants ?? NONE;
const originName = () => (numbers(state.from) ? state.from_name ?? position(numbers(state.from)) : "the start temple");
const nearestFirst = () => [...seen().placements].sort((a, b) => a.start_distance_m - b.start_distance_m);

function passes(name) {
  const rule = seen().variants.find((own) => own.name === name);
  if (!rule) return false;
  const added = [...rule.vegetation, ...rule.locations].filter(({ change }) => change === "added");
  const words = [name, ...rule.good_for, ...rule.spawns.map(({ creature }) => creature), ...added.map((thing) => thing.name)].join(" ").toLowerCase();
  const has = { stars: rule.star_multiplier > 1, creatures: rule.spawns.length, plants: rule.vegetation.length, locations: rule.locations.length };
  return words.includes(state.filter.trim().toLowerCase()) && list("only").every((what) => has[what]);
}

const visitPlacement = (placement, isPartOfLastStep) =>
  visit(placement.walk_to ?? placement.go_to, seen().sectors.find(({ sector }) => sector === placement.sector).rings.flat(), undefined, isPartOfLastStep);

export function visitVariant(name, isPartOfLastStep) {
  pendingVisit = known.variants ? null : [name, isPartOfLastStep];
  const nearest = nearestFirst().find(({ variant }) => variant === name);
  if (nearest) visitPlacement(nearest, isPartOfLastStep);
}

// A placement's distance, and how many of its variant's locations it got, once that is known.
function labelled(chip, placement) {
  const { variant, start_distance_m: metres, start_direction: direction, land_ha: land } = placement;
  const locations = placement.locations ?? [];
  const count = locations.reduce((sum, row) => sum + row.count, 0);
  const each = locations.filter((row) => row.count).map((row) => `${row.name} (${row.count})`);
  chip.title = parts(variant, `${length(metres)} ${direction}`, land && `${land.toFixed(1)} ha of land`, placement.reach && reach(placement), ...each);
  chip.setAttribute("aria-label", chip.title);
  return fill(chip, parts(length(metres), locations.length && `${count} location${count === 1 ? "" : "s"}`));
}

function entry(tag) {
  const places = nearestFirst().filter(({ variant }) => variant === tag.name).map((placement) => {
    buttons.set(placement, button("", () => visitPlacement(placement)));
    return labelled(buttons.get(placement), placement);
  });
  return el("div", { className: places.length ? "variant" : "variant absent" },
    button([badge(tag), tag.name, starMark(tag.star_multiplier)], () => visitVariant(tag.name), { disabled: !places.length }),
    !places.length && small("Not in this world"),
    chips(places),
    guideEntry(seen().variants.find(({ name }) => name === tag.name), seen().method));
}

function drawTrips() {
  const visitSector = (number) => visitPlacement(seen().placements.find(({ sector }) => sector === number));
  fill($("trips"), !state.filter && !state.only && tripList(seen(), originName(), visitSector));
}

function drawList() {
  drawTrips();
  const listed = [...tags.values()].filter((tag) => passes(tag.name));
  const none = state.filter && !$("find-text") ? "Nothing in this map fits that."
    : seen().variants.length ? "No variant passes this filter." : `No variant lies in the part that is clear of fog.${$("fog") ? " Press Show all to see the others." : ""}`;
  fill($("variant-list"), known.variants && [
    small(listed.length ? `Patches of a biome with rules of their own.${fog() ? " Those under fog are left out." : ""} Distances are from ${originName()}.` : none),
    unique(listed.map((tag) => tag.group)).map((group) => [el("h2", {}, group), listed.filter((tag) => tag.group === group).map(entry)]),
  ]);
}

follow(["from"], {
  clear: () => publish({ variants: null }),
  async load(signal) {
    if (isCovered()) return;
    const [first, { sectors }] = await Promise.all([get("variants", [outlook(), origin(), { locations: 0 }], signal), get("outlines", [outlook()], signal)]);
    publish({ variants: { ...first, sectors } });
    $("busy").hidden = true;
    if (fog()) return;
    // Counting each placement's locations takes a second, which the map does not wait for.
    // The buttons are changed where they stand, so that the one in focus keeps it.
    const { placements, trips } = await get("variants", [outlook(), origin()], signal);
    known.variants.trips = trips;
    if (JSON.stringify(trips) !== JSON.stringify(first.trips)) drawTrips();
    first.placements.forEach((placement, index) => {
      placement.locations = placements[index].locations;
      if (buttons.has(placement)) labelled(buttons.get(placement), placement);
    });
  },
  fail(error) {
    $("busy").hidden = true;
    complainUnlessDamaged(error);
  },
});

bind($("filter-text"), "filter", "input");
bindGroup($("filters"), "only");
arrowed($("trips"));
arrowed($("variant-list"), ".variant > button");
watch(["variants", "filter", "only"], drawList);
watch(["variants", "filter", "only", "layers"], () => showSectors(seen().sectors, nearestFirst(), passes));
watch(["variants"], () => pendingVisit && visitVariant(...pendingVisit));
watch(["opened", "find", "point"], () => (pendingVisit = null));

// Enter goes to the variant whose name was typed, or else to the first that is listed.
$("filter-text").onkeydown = (event) => {
  const listed = [...$("variant-list").querySelectorAll(".variant > button:enabled")];
  const first = listed.find((own) => own.textContent.toLowerCase().includes(state.filter.trim().toLowerCase())) ?? listed[0];
  if (!first || !["Enter", "ArrowDown"].includes(event.key)) return;
  event.preventDefault();
  first.focus();
  if (event.key === "Enter") first.click();
};
