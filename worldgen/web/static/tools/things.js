// What `find` gives, as marks on the map and as entries of a list.

import { menus } from "../map/api.js";
import { sentence } from "../map/dom.js";

// Variants have the numbers, so the entries of a list have letters.
export const lettered = (index, colour = "#7fc4ff") => ({ kind: "found", colour, letters: String.fromCharCode(97 + (index % 26)) });

export function markOf(thing, accuracy) {
  const doubt = thing.certainty === "predicted" && accuracy.find(({ name }) => name === thing.name)?.text;
  const about = [thing.note && (thing.kind === "saved" ? thing.note : `${sentence(thing.note)}.`), thing.contents, menus.certainties[thing.certainty] + (doubt ? ` ${doubt}` : "")];
  return { point: [thing.x, thing.z], name: thing.name, about: about.filter(Boolean) };
}

// U+FE0E keeps a sign from becoming an emoji.
export const savedLook = (kind) => ({ kind: "saved", letters: `${menus.saved[kind].letters}\uFE0E`, colour: menus.saved[kind].colour });
