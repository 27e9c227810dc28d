// What `find` gives, as marks on the map and as entries of a list.

import { menus } from "../map/api.js";
import { button, el, quiet, sentence } from "../map/dom.js";
import { visit } from "../map/map.js";
import { symbol } from "../map/markers.js";

// Variants have the numbers, so the entries of a list have letters.
export const lettered = (index, colour = "#7fc4ff") => ({ kind: "found", colour, letters: String.fromCharCode(97 + (index % 26)) });

export function markOf(thing, accuracy) {
  const doubt = thing.certainty === "predicted" && accuracy.find(({ name }) => name === thing.name)?.text;
  const about = [thing.note && (thing.kind === "saved" ? thing.note : `${sentence(thing.note)}.`), menus.certainties[thing.certainty] + (doubt ? ` ${doubt}` : "")];
  return { point: [thing.x, thing.z], name: thing.name, about: about.filter(Boolean) };
}

// U+FE0E keeps a sign from becoming an emoji.
export const savedLook = (kind) => ({ kind: "saved", letters: `${menus.saved[kind].letters}\uFE0E`, colour: menus.saved[kind].colour });

// A list's entry that goes to a mark.
export const entry = (mark, heading, ...lines) => el("li", {}, button(
  [symbol(mark), el("span", {}, el("b", {}, heading), lines.filter(Boolean).map((text) => quiet(text)))],
  () => visit(mark.point, [], mark.asideFromZoom || undefined), { className: "grow with-mark" }));
