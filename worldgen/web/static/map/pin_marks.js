// A pin as a mark on the map.

import { menus } from "./api.js";

/** @typedef {{ name: string, x: number, z: number, icon: string, crossed_out: boolean }} Pin */

/** U+FE0E keeps a sign from becoming an emoji. @param {Pin} pin */
export const pinMark = ({ name, x, z, icon, crossed_out: isCrossedOut }) => ({
  point: /** @type {[number, number]} */ ([x, z]),
  name: name.trim() || "Pin",
  label: name.trim(),
  kind: "saved pinned",
  letters: `${menus.pins.signs[isCrossedOut ? "crossed out" : icon] ?? menus.pins.signs.dot}\uFE0E`,
  colour: menus.pins.colour,
  fromZoom: 3,
  asideFromZoom: 6,
});
