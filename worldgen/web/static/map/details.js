// The chosen point: what stands there, and what `worldgen at` says of its ground.

import { get } from "./api.js";
import { renderBlocks } from "./blocks.js";
import { $, button, chips, el, fill, position, problem, row, small, unique } from "./dom.js";
import { fromLeaflet, map, pin } from "./map.js";
import { marksAt, pointUnder, symbol } from "./markers.js";
import { measuring } from "./ruler.js";
import { choose, numbers, state, watch } from "./state.js";
import { follow, origin, outlook } from "./world.js";

const ring = L.layerGroup().addTo(map);
const [title, about, actions, ground] = [el("h3", { className: "grow" }), el("div"), chips(), el("div")];
const offers = []; // Each gives some buttons for a point.
let [opener, groundName] = [null, null];

fill($("details"), row(title, button("✕", () => choose(null), { "aria-label": "Close" })), about, actions, ground);

// A marker opens as itself, above the ground that it stands on.
function drawHead() {
  const point = numbers(state.point);
  const marks = point ? marksAt(point) : [];
  const first = marks.find(({ kind }) => kind !== "end");
  fill(title, first ? row(symbol(first), first.name) : groundName ?? (point && position(point)));
  fill(about, unique(marks.flatMap((mark) => [...(mark.label === mark.name && mark !== first ? [mark.name] : []), ...mark.about ?? []])).map((text) => el("p", { className: "line" }, text)));
  const offered = point ? [...marks.flatMap((mark) => mark.actions ?? []), ...offers.flatMap((offer) => offer(point))] : [];
  const key = state.point + offered.map(([text]) => text);
  if (key !== actions.dataset.key) fill(actions, offered.map(([text]) => button(text))).dataset.key = key;
  offered.forEach(([, act], index) => (actions.children[index].onclick = act));
}

export function offer(buttonsFor) {
  offers.push(buttonsFor);
  drawHead();
}

// The keyboard follows the details as they open, and returns when they close.
watch(["point"], () => {
  const [point, active] = [numbers(state.point), document.activeElement];
  const hadFocus = $("details").contains(active);
  ring.clearLayers();
  $("details").hidden = !point;
  if (!point) return hadFocus && (opener?.isConnected ? opener : $("map")).focus();
  pin(point, el("div", { className: "chosen" }, el("div")), { pane: "top" }).addTo(ring);
  $("details").scrollTop = 0;
  if (hadFocus || active === document.body) return;
  opener = active;
  $("details").focus();
});

follow(["point", "from"], {
  clear() {
    groundName = null;
    fill(ground, small("Looking…"));
    drawHead();
  },
  async load(signal) {
    const point = numbers(state.point);
    if (!point) return;
    const at = await get("at", [outlook(), origin(), { x: point[0], z: point[1], nearest: 0, blocks: 1 }], signal);
    groundName = at.under_fog ? "Under the fog" : at.in_world ? at.variants.join(", ") || at.biome : "Beyond the edge";
    fill(ground, renderBlocks(at.blocks));
    drawHead();
  },
  fail: (error) => fill(ground, problem(error)),
});
watch(["marks"], drawHead);

// A moment later, so that a double click only zooms.
let picking;
map.on("click dblclick", ({ type, latlng, byKeyboard }) => {
  clearTimeout(picking);
  const point = pointUnder(latlng) ?? fromLeaflet(latlng);
  if (type === "click" && !measuring()) picking = setTimeout(() => choose(point), byKeyboard ? 0 : 220);
});
