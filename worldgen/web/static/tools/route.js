// The way between two chosen points. Its start is also where Find measures from.

import { get } from "../map/api.js";
import { renderBlocks } from "../map/blocks.js";
import { offer } from "../map/details.js";
import { $, fill, position, problem, sentence, small } from "../map/dom.js";
import { END_LOOK, drawLegs, legKey } from "../map/legs.js";
import { frame, map } from "../map/map.js";
import { marksAt, setMarks } from "../map/markers.js";
import { numbers, pointText, state, update } from "../map/state.js";
import { follow, origin, outlook } from "../map/world.js";
import { withOwnPins } from "./own_pins.js";
import { ROUTE_OPTIONS, routeOptions, stops, withStop } from "./route_options.js";
import { showTab } from "./tabs.js";
import { waypointButtons } from "./waypoints.js";

const drawn = L.layerGroup().addTo(map);
let justAsked = false;

const markName = (point) => marksAt(point).find(({ kind }) => kind !== "end")?.name ?? null;

// An end keeps the name that it had when it was chosen, since its marker can go or come late.
const nameOf = (end) => state[`${end}_name`] ?? markName(numbers(state[end])) ?? position(numbers(state[end]));

const originName = () => (numbers(state.from) ? nameOf("from") : "the start temple");

function set(end, point) {
  justAsked = true;
  showTab("find", { [end]: pointText(point), [`${end}_name`]: markName(point), point: null });
  $("route-clear").focus();
  $("route").scrollIntoView();
}

function addStop(point) {
  justAsked = true;
  showTab("find", { ...withStop(point), point: null });
  $("route-clear").focus();
  $("route").scrollIntoView();
}

const end = (point, letters, name) => point && { point, letters, name, ...END_LOOK };
const markStops = (points) => setMarks("stops", points.map((point, index) => end(point, String(index + 1), `Stop ${index + 1}`)).filter(Boolean));

offer((point) => [["Route from here", () => set("from", point)], ["Route to here", () => set("to", point)], ["Add as a stop", () => addStop(point)]]);
$("stop-form").addEventListener("submit", () => (justAsked = true));
$("route-clear").onclick = () => {
  update({ from: null, to: null, from_name: null, to_name: null, via: "" });
  $("find-text").focus();
};

follow(["from", "to", ...ROUTE_OPTIONS], {
  clear() {
    const [from, to] = [numbers(state.from), numbers(state.to)];
    drawn.clearLayers();
    setMarks("route", [end(from, "A", "The route's start"), end(to, "B", "The route's goal")].filter(Boolean));
    markStops(stops().map((place) => numbers(place)));
    $("route").hidden = !from && !to && !state.via;
    fill($("route-answer"), small(to ? "Looking…" : `From ${originName()}. Now click a place, and “Route to here”.`));
  },
  async load(signal) {
    const [x, z] = numbers(state.to) ?? [];
    if (x === undefined) return;
    const asked = [outlook(), origin(), routeOptions(), { x, z }];
    const way = await get("route", [...asked, await withOwnPins(signal), { compare_walk: 1, blocks: 1 }], signal);
    if (way.reachable) markStops(way.stops.map((stop) => [stop.x, stop.z]));
    drawLegs(drawn, way.legs);
    const ends = (state.from_name || state.to_name) && small(sentence(`${originName()} → ${nameOf("to")}`));
    fill($("route-answer"), ends, legKey(way.legs), renderBlocks(way.blocks), way.legs.length > 0 && waypointButtons(async (own) => [...asked, await withOwnPins(own), { of: "route" }]));
    if (justAsked) frame([way.origin, way.goal, ...way.legs.flatMap((leg) => leg.points)]);
    else document.querySelector("#find .error")?.scrollIntoView({ block: "nearest" }); // The answer may have pushed it down.
    justAsked = false;
  },
  fail: (error) => fill($("route-answer"), problem(error)),
});
