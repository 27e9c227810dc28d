// What the map's colours and letters mean.

import { menus } from "./api.js";
import { $, el, small } from "./dom.js";

function swatch(colour) {
  const element = el("span", { className: "swatch" });
  element.style.background = colour;
  return element;
}

const row = (symbol, name) => el("div", { className: "row" }, symbol, name);
const landmarks = Object.entries(menus.locations).filter(([, { role }]) => role);

$("key").append(
  el("div", {}, Object.entries(menus.biomes).map(([name, colour]) => row(swatch(colour), name))),
  el("div", {}, landmarks.map(([name, { role, letters }]) => row(el("span", { className: `place ${role}` }, letters), name))),
  el("div", {}, [2, 3].map((times) => row(swatch(menus.multiplier_colours[times - 1]), `★×${times}: star chance times ${times}`))),
  small("Traders are candidates: the first found stays."),
);
