// The field guide, as `worldgen variants` words it: the areas that are worth a trip, and what each variant means.

import { renderBlocks } from "./blocks.js";
import { button, described, el, quiet, small } from "./dom.js";

/**
 * @import { Answers } from "worldgen/answers"
 * @typedef {Answers["variants"]} Guide
 */

/** @type {(guide: Guide, origin: string, visitSector: (sector: number) => void) => HTMLElement[]} */
export const tripList = ({ trips }, origin, visitSector) => (trips.length ? [
  el("h2", {}, `Worth a trip from ${origin}`),
  el("ol", { className: "trips" }, trips.map(({ sector, title, way, reasons, beware }) => el("li", {},
    button([el("b", {}, title), quiet(way)], () => visitSector(sector)),
    reasons.map((text) => el("p", { className: "line" }, text)),
    beware && el("p", { className: "line beware" }, beware)))),
] : []);

/** @type {(rule: Guide["variants"][number], method: string) => HTMLElement[]} */
export function guideEntry({ summary, amount_table: [headings, ...rows], description }, method) {
  const table = headings ? renderBlocks([{ type: "table", headings, rows, wrapping: null }]) : [];
  const rest = el("div", { className: "rest", hidden: true }, table, described(description), small(method));
  // A button, unlike a <details>, is reached with the list's arrow keys.
  const toggle = button("All that it changes", () => {
    rest.hidden = !rest.hidden;
    toggle.setAttribute("aria-expanded", !rest.hidden);
  }, { className: "quiet more", "aria-expanded": false });
  return [...renderBlocks([{ type: "facts", rows: summary }]), el("p", {}, toggle), rest];
}
