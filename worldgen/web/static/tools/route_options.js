// A route's stops and options, as controls and as the parameters of its question.

import { menus } from "../map/api.js";
import { button, el, fill, options, position, row, sentence } from "../map/dom.js";
import { among, bind, list, numbers, pointText, state, update, watch } from "../map/state.js";
import { control, typedList } from "./controls.js";

const SWITCHES = ["any_order", "no_portals", "carrying_ore", "quickest", "turns"];
const FIELDS = ["avoid", "day", "depth", "swim"];
export const ROUTE_OPTIONS = ["via", "ship", ...SWITCHES, ...FIELDS];

const stopName = control("stop-name");
/** @returns {string[]} Each is a name, or x and z. */
export const stops = () => list("via", ";");
/** @param {string[]} places */
const setStops = (places) => update({ via: places.join(";") });
/** @param {number[]} point */
export const withStop = (point) => ({ via: [...stops(), pointText(point)].join(";") });

export const routeOptions = () => ({
  via: stops(),
  ship: among("ship", menus.ships),
  ...Object.fromEntries(["any_order", "carrying_ore", "quickest", "turns"].map((name) => [name, state[name] ? 1 : 0])),
  portals: state.no_portals ? 0 : 1,
  avoid: typedList("avoid"),
  ...Object.fromEntries(["day", "depth", "swim"].map((name) => [name, state[name] || null])),
});

/** @type {Record<string, string>} */
const SHIP_WORDS = { ours: "Any boat", none: "No boat" };
fill(control("ship"), menus.ships.map((/** @type {string} */ name) => new Option(SHIP_WORDS[name] ?? sentence(name), name)));
fill(control("avoidable"), options(["dangers", ...Object.keys(menus.biomes), ...menus.variants.map((/** @type {{ name: string }} */ { name }) => name)]));
for (const [id, metres] of Object.entries(menus.usual_metres)) control(id).placeholder = metres;
bind(control("ship"), "ship");
for (const name of [...SWITCHES, ...FIELDS]) bind(control(`route-${name}`), name);

watch(["via"], () => {
  fill(control("stops"), stops().map((place, index) => {
    const name = numbers(place) ? position(numbers(place)) : place;
    const remove = () => {
      setStops(stops().filter((_, other) => other !== index));
      stopName.focus();
    };
    return row(el("span", { className: "grow typed" }, `Via ${name}`), button("✕", remove, { "aria-label": `Remove the stop ${name}` }));
  }));
  control("any-order-row").hidden = stops().length < 2;
});

control("stop-form").onsubmit = (event) => {
  event.preventDefault();
  setStops([...stops(), stopName.value.replaceAll(";", " ").trim()].filter(Boolean));
  stopName.value = "";
};
