// What the map's colours and letters mean.

import { menus } from "./api.js";
import { $, el, row, small, swatch } from "./dom.js";
import { landmarkLook } from "./landmarks.js";
import { symbol } from "./markers.js";

$("key").append(
  el("div", {}, Object.entries(menus.biomes).map(([name, colour]) => row(swatch(colour), name))),
  el("div", {}, Object.keys(menus.landmarks).map((name) => row(symbol(landmarkLook(name)), name))),
  small("Outlines are variants, numbered as in the list; more are named as you zoom in. ★×2 doubles the chance of each star."),
  small("Gold dots are candidates for traders: the first found stays."),
  small(`Terrain, variants and locations are exact for Valheim ${menus.game_version}. Unofficial. Drawn with Leaflet.`),
);
