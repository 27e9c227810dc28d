// The way between two chosen points. Its start is also where Find measures from.

import { get, menus } from "../map/api.js";
import { offer } from "../map/details.js";
import { $, described, el, fill, length, position, problem, sentence, small, table, unique } from "../map/dom.js";
import { frame, line, map } from "../map/map.js";
import { marksAt, setMarks } from "../map/markers.js";
import { among, bind, numbers, pointText, state, update } from "../map/state.js";
import { fog, follow, outlook } from "../map/world.js";
import { showTab } from "./tabs.js";

const STYLES = { walk: { color: "#ffcf4a" }, swim: { color: "#ff6e6e" }, sail: { color: "#fff", dashArray: "7 8" } };
const drawn = L.layerGroup().addTo(map);
let justAsked = false;

const markName = (point) => marksAt(point).find(({ kind }) => kind !== "end")?.name ?? null;

// An end keeps the name that it had when it was chosen, since its marker can go or come late.
const nameOf = (end) => state[`${end}_name`] ?? markName(numbers(state[end])) ?? position(numbers(state[end]));

export const originName = () => (numbers(state.from) ? nameOf("from") : "the start temple");

export function origin() {
  const [x, z] = numbers(state.from) ?? [];
  return { from_x: x, from_z: z };
}

function set(end, point) {
  justAsked = true;
  showTab("find", { [end]: pointText(point), [`${end}_name`]: markName(point), point: null });
  $("route-clear").focus();
  $("route").scrollIntoView();
}

function describe(way) {
  if (!way.legs.length) return el("p", {}, way.reason ? `There is no way: ${way.reason}.` : "You are there already.");
  const crossed = (label, kind) => {
    const names = unique(way.crossings.filter((own) => own.kind === kind).map((own) => own.name));
    return described(names.length && !fog() ? [{ label, text: names.join(", ") }] : []);
  };
  const swims = ({ swims_m: own }) => (own.length ? `, with ${own.length === 1 ? "a swim" : `${own.length} swims`} (red)` : "");
  return [
    el("p", { className: "verdict" }, `${length(way.length_m)}, ${way.time}`),
    table([null, ...way.parts.map((part) => [part.how + swims(part), length(part.length_m), part.time])]),
    crossed("Biomes", "biome"), crossed("Variants", "variant"),
    fog() ? small("The way may lead through the fog. What it meets is not told.") : way.hazards.map((text) => el("p", { className: "line" }, `Beware: ${text}.`)),
    small("An estimate: it jogs without a rest, sails in half a wind, and sees no rocks, trees or waves."),
  ];
}

fill($("ship"), menus.ships.map((name) => new Option(name === "none" ? "No boat" : sentence(name), name)));
bind($("ship"), "ship");
offer((point) => [["Route from here", () => set("from", point)], ["Route to here", () => set("to", point)]]);
$("route-clear").onclick = () => {
  update({ from: null, to: null, from_name: null, to_name: null });
  $("find-text").focus();
};

follow(["from", "to", "ship"], {
  clear() {
    const [from, to] = [numbers(state.from), numbers(state.to)];
    const end = (point, letters, name) => point && { point, letters, name, kind: "end", colour: "#ffcf4a" };
    drawn.clearLayers();
    setMarks("route", [end(from, "A", "The route's start"), end(to, "B", "The route's goal")].filter(Boolean));
    $("route").hidden = !from && !to;
    fill($("route-answer"), small(to ? "Looking…" : `From ${originName()}. Now click a place, and “Route to here”.`));
  },
  async load(signal) {
    const [x, z] = numbers(state.to) ?? [];
    if (x === undefined) return;
    const way = await get("route", [outlook(), origin(), { x, z, ship: among("ship", menus.ships) }], signal);
    for (const leg of way.legs) line(drawn, leg.points, { weight: 3, ...STYLES[leg.mode] });
    fill($("route-answer"), small(`From ${originName()} to ${nameOf("to")}`), describe(way));
    if (justAsked) frame([way.origin, way.goal, ...way.legs.flatMap((leg) => leg.points)]);
    else document.querySelector("#find .error")?.scrollIntoView({ block: "nearest" }); // The answer may have pushed it down.
    justAsked = false;
  },
  fail: (error) => fill($("route-answer"), problem(error)),
});
