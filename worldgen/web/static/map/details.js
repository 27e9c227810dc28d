// The chosen point: what stands there, and what `worldgen at` says of its ground.

import { get } from "./api.js";
import { $, badge, button, chips, described, el, fill, length, odds, parts, position, problem, quiet, reach, row, small, starMark, table, unique } from "./dom.js";
import { fromLeaflet, map, pin } from "./map.js";
import { marksAt, pointUnder, symbol } from "./markers.js";
import { measuring } from "./ruler.js";
import { choose, numbers, state, watch } from "./state.js";
import { follow, outlook, tags } from "./world.js";

const ring = L.layerGroup().addTo(map);
const [title, about, actions, ground] = [el("h3", { className: "grow" }), el("div"), chips(), el("div")];
const offers = []; // Each gives some buttons for a point.
let [opener, groundName] = [null, null];

fill($("details"), row(title, button("✕", () => choose(null), { "aria-label": "Close" })), about, actions, ground);

function creatures(heading, spawns) {
  const rows = spawns.map((spawn) => [
    [spawn.creature, quiet([spawn.source !== "base" && `from ${spawn.source}`, ...spawn.conditions].filter(Boolean).join("; "))],
    unique(spawn.group_size).join("–"), odds(spawn.star_odds[1]), odds(spawn.star_odds[2]),
  ]);
  return rows.length && [el("h2", {}, heading), table([["Creature", "Group", "★", "★★"], ...rows])];
}

const named = (label, names = []) => described(names.length ? [{ label, text: unique(names).join(", ") }] : []);
const lines = (at, ...topics) => described(at.description.filter(({ topic }) => topics.includes(topic)));

function life(at) {
  const { combat, world_level: level, defeated } = at.settings;
  const also = [
    named("Fish", at.fish.map((spawn) => spawn.creature)),
    named("Not creatures", at.not_creatures.map((spawn) => spawn.creature)),
    lines(at, "creatures"),
    named("Nearest", at.locations?.slice(0, 4).map((place) => `${place.name}${place.candidate ? " (maybe)" : ""} ${length(place.distance_m)}`)),
  ].flat();
  return [
    named("Spawns reach here from", at.zone_variants.filter((name) => !at.variants.includes(name))),
    creatures("Day and night", at.spawns.filter((spawn) => spawn.by_day && spawn.by_night)),
    creatures("By day only", at.spawns.filter((spawn) => !spawn.by_night)),
    creatures("At night only", at.spawns.filter((spawn) => !spawn.by_day)),
    also.length && [el("h2", {}, "Also"), also],
    small(`By the game's exact rules, at ${typeof combat === "string" ? `${combat} combat` : `a level-up rate of ${combat}%`} and world level ${level}, with ${defeated.join(", ") || "no boss"} defeated.`),
  ];
}

function describe(at) {
  const altitude = "altitude_m" in at && `${Math.abs(at.altitude_m).toFixed(0)} m ${at.altitude_m < 0 ? "under water" : "above the sea"}`;
  return [
    small(parts(at.biome, position([at.x, at.z]), altitude, at.reach && `${reach(at)} from the start`)),
    at.variants.map((name) => el("p", { className: "row" }, badge(tags.get(name)), el("b", {}, name), starMark(tags.get(name).star_multiplier))),
    lines(at, "locations", "plants", "weather"),
    named("Nearby", at.nearby_variants?.map((near) =>
      `${near.variant}${near.star_multiplier === 1 ? "" : ` ★×${near.star_multiplier}`} ${length(near.distance_m)} ${near.direction ?? "away"}`)),
    at.near_fog ? small("What spawns here depends on ground under the fog.") : life(at),
  ];
}

// A marker opens as itself, above the ground that it stands on.
function drawHead() {
  const point = numbers(state.point);
  const marks = point ? marksAt(point) : [];
  const first = marks.find(({ kind }) => kind !== "end");
  fill(title, first ? row(symbol(first), first.name) : groundName ?? (point && position(point)));
  fill(about, unique(marks.flatMap((mark) => mark.about ?? [])).map((text) => el("p", { className: "line" }, text)));
  const offered = point ? [...marks.flatMap((mark) => mark.actions ?? []), ...offers.flatMap((offer) => offer(point))] : [];
  const key = state.point + offered.map(([text]) => text);
  if (key !== actions.dataset.key) fill(actions, offered.map(([text, act]) => button(text, act))).dataset.key = key;
}

export function offer(buttonsFor) {
  offers.push(buttonsFor);
  drawHead();
}

// The keyboard follows the details as they open, and returns when they close.
watch(["point"], () => {
  const [point, active] = [numbers(state.point), document.activeElement];
  const hadFocus = $("details").contains(active);
  ring.clearLayers();
  $("details").hidden = !point;
  if (!point) return hadFocus && (opener?.isConnected ? opener : $("map")).focus();
  pin(point, el("div", { className: "chosen" }, el("div")), { pane: "top" }).addTo(ring);
  $("details").scrollTop = 0;
  if (hadFocus || active === document.body) return;
  opener = active;
  $("details").focus();
});

follow(["point"], {
  clear() {
    groundName = null;
    fill(ground, small("Looking…"));
    drawHead();
  },
  async load(signal) {
    const point = numbers(state.point);
    if (!point) return;
    const at = await get("at", [outlook(), { x: point[0], z: point[1] }], signal);
    groundName = at.under_fog ? "Under the fog" : at.in_world ? at.variants.join(", ") || at.biome : "Beyond the edge";
    fill(ground, at.in_world ? describe(at) : small(parts(groundName, position(point))));
    drawHead();
  },
  fail: (error) => fill(ground, problem(error)),
});
watch(["marks"], drawHead);

// A moment later, so that a double click only zooms.
let picking;
map.on("click dblclick", ({ type, latlng, byKeyboard }) => {
  clearTimeout(picking);
  const point = pointUnder(latlng) ?? fromLeaflet(latlng);
  if (type === "click" && !measuring()) picking = setTimeout(() => choose(point), byKeyboard ? 0 : 220);
});
