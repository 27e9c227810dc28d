// What was added to a shared file: layers of things, and a trip. `web/share/markers.py` has their form.

import { get, menus } from "../map/api.js";
import { renderBlocks } from "../map/blocks.js";
import { $, button, chips, el, fill, fullSentence, small, whole } from "../map/dom.js";
import { END_LOOK, drawLegs, legKey } from "../map/legs.js";
import { frame, map, visit } from "../map/map.js";
import { setMarks, symbol } from "../map/markers.js";
import { pinMark } from "../map/pin_marks.js";
import { list, state, update, watch } from "../map/state.js";

/**
 * @import { Block } from "worldgen/answers"
 * @import { Leg } from "../map/legs.js"
 * @typedef {{ name: string, point: number[], certainty: string, label?: string, note?: string, icon?: string,
 *   crossed_out?: boolean, partner?: number[] }} Thing
 * @typedef {{ title: string, group: string, letters: string, colour: string, ink: string, notes: string[], marks: Thing[],
 *   is_crowded: boolean }} Layer
 * @typedef {{ legs: Leg[], ends: { point: number[], letters: string, name: string }[], blocks: Block[] }} Trip
 */

const TRIP = "trip";
const [layers, trip, holds] = /** @type {[Layer[], Trip | null, string[]]} */ (await Promise.all(["layers", TRIP, "holds"].map((name) => get(name))));
const lines = L.layerGroup().addTo(map);

/** @type {(layer: Layer, thing: Thing) => any} */
function markOf({ title, group, letters, colour, ink, notes, is_crowded: isCrowded }, thing) {
  const { point: [x, z], label = "", note, icon, partner } = thing;
  const look = icon ? pinMark({ name: label, x, z, icon, crossed_out: Boolean(thing.crossed_out) })
    : group === "saved" ? { kind: "saved", letters: `${letters}\uFE0E`, colour, ...(isCrowded ? { fromZoom: 6.5, asideFromZoom: 7.5 } : { fromZoom: 2, asideFromZoom: 4 }) }
      : { letters, colour, ink, asideFromZoom: 7.5 };
  const remark = icon ? `A pin: ${note}` : note;
  const certainty = thing.certainty === "given" ? "It was added to this map." : menus.certainties[thing.certainty];
  const actions = partner ? [["Go through", () => visit(partner)]] : [];
  return { ...thing, ...look, title, remark, actions, about: [remark, certainty, ...notes].filter(Boolean) };
}

const marksByLayer = layers.map((layer) => layer.marks.map((thing) => markOf(layer, thing)));
const ends = trip?.ends.map((end) => ({ ...end, ...END_LOOK, title: "Trip" })) ?? [];
/** The marks of all things, whether their layers are shown or not. */
export const addedMarks = [...marksByLayer.flat(), ...ends];
export const layerTitles = layers.map(({ title }) => title);

/** @param {string} key A layer's number, or `TRIP`. */
const isShown = (key) => !list("hide").includes(key);

/** A layer's switch is also its key. @type {(key: string, text: string, mark?: any) => HTMLElement} */
function layerSwitch(key, text, mark) {
  const onchange = () => update({ hide: (isShown(key) ? [...list("hide"), key] : list("hide").filter((other) => other !== key)).join() });
  const box = el("input", { type: "checkbox", onchange });
  watch(["hide"], () => (box.checked = isShown(key)));
  return el("label", {}, box, mark && symbol(mark, "small"), text);
}

$("switches")?.after(el("div", { id: "added-switches", role: "group", "aria-label": "Added layers" },
  layers.map(({ title, marks }, index) => layerSwitch(String(index), `${title}: ${whole(marks.length)}`, marksByLayer[index][0])), trip && layerSwitch(TRIP, "Trip")));

watch(["hide"], () => {
  for (const group of ["saved", "pins", "layers"]) {
    setMarks(group, marksByLayer.filter((_, index) => layers[index].group === group && isShown(String(index))).flat());
  }
  lines.clearLayers();
  drawLegs(lines, trip && isShown(TRIP) ? trip.legs : []);
  setMarks("stops", isShown(TRIP) ? ends : []);
});

fill($("added"),
  el("details", {}, el("summary", { className: "quiet" }, "What this file holds"), el("ul", { className: "line" }, holds.map((text) => el("li", {}, fullSentence(text)))),
    small("It has no account and no id.")),
  trip && el("details", { id: "trip", className: "boxed" }, el("summary", {}, /** @type {{ text: string }} */ (trip.blocks[0]).text),
    trip.legs.length > 0 && [chips(button("Show it on the map", () => frame(trip.legs.flatMap(({ points }) => points)))), legKey(trip.legs)],
    renderBlocks(trip.blocks.slice(1))));
watch(["filter"], () => $("added")?.toggleAttribute("hidden", Boolean(state.filter)));
