// What `worldgen at` says of the chosen point.

import { get, latest, tags } from "./api.js";
import { $, badge, described, el, fill, length, odds, position, problem, quiet, reach, small, starMark, unique } from "./dom.js";
import { fromLeaflet, map, pin } from "./map.js";
import { measuring } from "./ruler.js";
import { SETTINGS, WORLD, choose, numbers, settings, watch, world } from "./state.js";

const mark = L.layerGroup().addTo(map);
const run = latest((error) => show("No answer", problem(error)));
let opener = null;

function show(title, ...content) {
  const close = el("button", { onclick: () => choose(null), "aria-label": "Close" }, "✕");
  fill($("details"), el("div", { className: "row" }, el("h3", {}, title), close), content).hidden = false;
}

function creatures(title, spawns) {
  const rows = spawns.map((spawn) => {
    const notes = [spawn.source !== "base" && `from ${spawn.source}`, ...spawn.conditions].filter(Boolean).join("; ");
    const cells = [unique(spawn.group_size).join("–"), odds(spawn.star_odds[1]), odds(spawn.star_odds[2])];
    return el("tr", {}, el("td", {}, spawn.creature, quiet(notes)), cells.map((cell) => el("td", {}, cell)));
  });
  const head = el("tr", {}, ["Creature", "Group", "★", "★★"].map((text) => el("th", {}, text)));
  return rows.length && [el("h2", {}, title), el("table", {}, head, rows)];
}

const named = (label, names) => names.length && el("p", {}, quiet(`${label}: `), unique(names).join(", "));

function describe(at) {
  const altitude = `${Math.abs(at.altitude_m).toFixed(0)} m ${at.altitude_m < 0 ? "under water" : "above the sea"}`;
  const lines = (...topics) => described(at.description.filter(({ topic }) => topics.includes(topic)));
  const { combat, world_level: level } = at.settings;
  return [
    small([position([at.x, at.z]), altitude, reach(at)].join(" · ")),
    at.variants.map((name) => el("p", { className: "row" }, badge(tags.get(name)), el("b", {}, name), starMark(tags.get(name).star_multiplier))),
    lines("locations", "plants", "weather"),
    named("Nearby", at.nearby_variants.map((near) =>
      `${near.variant}${near.star_multiplier === 1 ? "" : ` ★×${near.star_multiplier}`} ${length(near.distance_m)} ${near.direction ?? "away"}`)),
    named("Spawns reach here from", at.zone_variants.filter((name) => !at.variants.includes(name))),
    creatures("Day and night", at.spawns.filter((spawn) => spawn.by_day && spawn.by_night)),
    creatures("By day only", at.spawns.filter((spawn) => !spawn.by_night)),
    creatures("At night only", at.spawns.filter((spawn) => !spawn.by_day)),
    el("h2", {}, "Also"),
    named("Fish", at.fish.map((spawn) => spawn.creature)),
    named("Not creatures", at.not_creatures.map((spawn) => spawn.creature)),
    lines("creatures"),
    named("Nearest", at.locations.slice(0, 4).map((place) => `${place.name}${place.candidate ? " (maybe)" : ""} ${length(place.distance_m)}`)),
    small(`Exact by the game's rules, at ${typeof combat === "string" ? `${combat} combat` : `a level-up rate of ${combat}%`} and world level ${level}. Change those under World.`),
  ];
}

watch([...WORLD, ...SETTINGS, "point"], () => {
  const point = numbers("point", 2);
  const active = document.activeElement;
  const hadFocus = $("details").contains(active);
  mark.clearLayers();
  if (!point) {
    run(null);
    $("details").hidden = true;
    if (hadFocus) opener?.focus();
    return;
  }
  pin(point, el("div", { className: "chosen" }), { pane: "top" }).addTo(mark);
  show(position(point), small("Looking…"));
  if (active.matches("aside button")) {
    opener = active;
    $("details").focus();
  }
  run(async (signal) => {
    const at = await get("at", [world(), settings(), { x: point[0], z: point[1] }], signal);
    show(at.in_world ? at.biome : "Beyond the edge", at.in_world ? describe(at) : small(position(point)));
  });
});

// A moment later, so that a double click only zooms.
let picking;
map.on("click dblclick", ({ type, latlng }) => {
  clearTimeout(picking);
  if (type === "click" && !measuring()) picking = setTimeout(() => choose(fromLeaflet(latlng)), 220);
});
