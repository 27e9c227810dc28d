// The names that players have typed, beside their markers. They take the room that all else leaves.
// A saved picture leaves out those that are `isPrivate`: the ones that come straight from a save.

import { el } from "./dom.js";
import { fromLeaflet, map } from "./map.js";
import { onLayout } from "./markers.js";

const [FROM_ZOOM, MOST_LETTERS, HEIGHT_PX, GAP_PX] = [4.5, 24, 18, 12];
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = "600 11.5px system-ui, sans-serif"; // As map.css has it.

onLayout((/** @type {any} */ layout) => {
  for (const [{ label, point, isPrivate }, spot] of map.getZoom() >= FROM_ZOOM ? layout.placed : []) {
    if (!label) continue;
    const letters = [...label.replace(/\p{Cc}/gu, "\uFFFD")];
    const text = letters.length > MOST_LETTERS ? `${letters.slice(0, MOST_LETTERS).join("")}…` : letters.join("");
    const half = L.point(ruler.measureText(text).width / 2 + 4, HEIGHT_PX / 2);
    const middles = [[half.x + GAP_PX, 0], [-half.x - GAP_PX, 0], [0, half.y + GAP_PX], [0, -half.y - GAP_PX]].map((way) => spot.add(way));
    const box = middles.map((middle) => L.bounds(middle.subtract(half), middle.add(half))).find(layout.isFree);
    if (!box) continue;
    layout.take(box, point);
    layout.add(fromLeaflet(map.unproject(box.getCenter())), el("span", { className: isPrivate ? "label private" : "label" }, text));
  }
});
