// The legs of a route, as lines on the map.

import { row, swatch, unique } from "./dom.js";
import { line } from "./map.js";

/** @typedef {{ mode: string, points: number[][] }} Leg */

/** @type {Record<string, { color: string, dashArray?: string, weight?: number }>} */
const STYLES = {
  walk: { color: "#ffcf4a" },
  swim: { color: "#ff6e6e" },
  sail: { color: "#fff", dashArray: "7 8" },
  portal: { color: "#d68cff", dashArray: "1 7" },
  unknown: { color: "#969eaa", dashArray: "1 9", weight: 4.5 },
};

/** The look of the marks at a route's ends and stops. */
export const END_LOOK = { kind: "end", colour: STYLES.walk.color };

/** @type {(group: L.LayerGroup, legs: Leg[]) => void} */
export const drawLegs = (group, legs) => legs.forEach(({ mode, points }) => line(group, points, { weight: 3, ...STYLES[mode] }));

/** Returns the row that says what the colours mean. @param {Leg[]} legs */
export const legKey = (legs) => row(unique(legs.map(({ mode }) => mode)).map((mode) => [swatch(STYLES[mode].color), mode]));
