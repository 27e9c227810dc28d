// An entry of a list, which goes to a mark.

import { button, el, quiet } from "./dom.js";
import { visit } from "./map.js";
import { symbol } from "./markers.js";

/** @type {(mark: any, heading: unknown, ...lines: unknown[]) => HTMLElement} */
export const entry = (mark, heading, ...lines) => el("li", {}, button(
  [symbol(mark), el("span", {}, el("b", {}, heading), lines.filter(Boolean).map((text) => quiet(text)))],
  () => visit(mark.point, [], mark.asideFromZoom || undefined), { className: "grow with-mark" }));
