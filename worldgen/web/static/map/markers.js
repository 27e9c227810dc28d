// Everything that marks a place, laid out together so that nothing covers anything else.
//
// A mark has a `point`, a `name`, `letters`, a `kind` (its class), a `colour` and an `ink`; `about`, lines for its
// details, and `actions`. Below its `fromZoom` it is only a dot, and so is one that finds no room. Below its
// `asideFromZoom` it does not step aside to find some.

import { el } from "./dom.js";
import { DARK, fromLeaflet, map, pin, toLeaflet } from "./map.js";
import { pointText, publish } from "./state.js";

// Earlier groups choose first. Those of `SECOND_HAND` add no marker to a point that has one.
const groups = { landmarks: [], reasons: [], found: [], saved: [], pins: [], sites: [], stops: [], route: [], layers: [] };
const SECOND_HAND = ["layers", "route"];
const MOST_LETTERED = 150; // Of one group in view.
const ASIDE = [1, 2].flatMap((steps) => [[1, 0], [-1, 0], [0, -1], [0, 1], [1, -1], [-1, -1], [1, 1], [-1, 1]].map((way) => L.point(way).multiplyBy(steps)));

const drawn = L.layerGroup().addTo(map);
const labellers = [];
let boxes = []; // Each in pixels, with the point that it stands for.
let dots = new Map(); // By their colour and their square of 8 px.

export const symbol = ({ letters, kind = "", colour = "", ink = "" }, more = "") =>
  el("span", { className: `place ${kind} ${more}`, style: { background: colour, color: ink } }, letters);

// What a layer of labels needs to find room among the markers.
const layout = {
  placed: [],
  isFree: (box) => !boxes.some((other) => other.box.overlaps(box)),
  take: (box, point) => boxes.push({ box, point }),
  add: (point, element) => pin(point, element).addTo(drawn),
};

const boxAround = (at, side) => L.bounds(at.subtract([side / 2, side / 2]), at.add([side / 2, side / 2]));

// Dots of one colour that would overlap are drawn as one, until the map is closer.
function dot({ point, colour }, at, radius) {
  const [column, row] = [Math.floor(at.x / 8), Math.floor(at.y / 8)];
  const near = [-1, 0, 1].flatMap((east) => [-1, 0, 1].map((south) => dots.get(`${colour} ${column + east} ${row + south}`)));
  if (near[4] || near.some((other) => other?.at.distanceTo(at) < 2 * radius + 1)) return;
  dots.set(`${colour} ${column} ${row}`, { at, point });
  const style = { radius, color: DARK, weight: 1, fillColor: colour, fillOpacity: 1, interactive: false, pane: "dots" };
  L.circleMarker(toLeaflet(point), style).addTo(drawn);
}

function place(mark, at) {
  const isFar = map.getZoom() < 3.5;
  const side = isFar ? 17 : 21;
  const spots = [at, ...(map.getZoom() >= (mark.asideFromZoom ?? 0) ? ASIDE.map((way) => at.add(way.multiplyBy(side))) : [])];
  const spot = spots.find((own) => layout.isFree(boxAround(own, side)));
  if (!spot) return false;
  if (spot !== at) {
    L.polyline([map.unproject(at), map.unproject(spot)], { color: "#fff", weight: 1.2, interactive: false, pane: "dots" }).addTo(drawn);
    dot(mark, at, 2.5);
  }
  layout.take(boxAround(spot, side), mark.point);
  layout.placed.push([mark, spot]);
  layout.add(fromLeaflet(map.unproject(spot)), Object.assign(symbol(mark, isFar ? "small" : ""), { title: mark.name }));
  return true;
}

function keepClearOfControls() {
  const { left, top } = map.getContainer().getBoundingClientRect();
  const corner = map.getPixelBounds().min.subtract([left, top]);
  for (const control of document.querySelectorAll("#tools form, #tools .chips > *, #key, #credit, .leaflet-control")) {
    const box = control.getBoundingClientRect();
    if (!control.closest("#layers > div")) layout.take(L.bounds(corner.add([box.left, box.top]), corner.add([box.right, box.bottom])));
  }
}

export function arrange() {
  drawn.clearLayers();
  [boxes, dots, layout.placed] = [[], new Map(), []];
  const view = map.getPixelBounds().pad(0.1);
  const marked = new Set();
  for (const [name, marks] of Object.entries(groups)) {
    const seen = marks.map((mark) => [mark, map.project(toLeaflet(mark.point)).round()]).filter(([, at]) => view.contains(at));
    const isDense = name === "layers" && seen.length > MOST_LETTERED;
    let lettered = 0;
    for (const [mark, at] of seen) {
      if (SECOND_HAND.includes(name) && marked.has(pointText(mark.point))) continue;
      const fits = !isDense && lettered < MOST_LETTERED && map.getZoom() >= (mark.fromZoom ?? 0) && place(mark, at);
      lettered += fits;
      if (fits) marked.add(pointText(mark.point));
      else dot(mark, at, map.getZoom() < 2 ? 2.5 : 3.5);
      if (!fits && name === "landmarks") layout.take(boxAround(at, 8), mark.point);
    }
  }
  keepClearOfControls();
  for (const labeller of labellers) labeller(layout);
}

export function setMarks(group, marks) {
  if (!marks.length && !groups[group].length) return;
  groups[group] = marks;
  arrange();
  publish({ marks: { ...groups } });
}

// Calls a function whenever the markers have been placed, so that it can add labels among them.
export const onLayout = (labeller) => labellers.push(labeller);

// The marks that stand on a point, as the address has it.
export const marksAt = (point) => Object.values(groups).flat().filter((mark) => pointText(mark.point) === pointText(point));

// The point of the marker, label or dot that a click means, if any.
export function pointUnder(latlng) {
  const at = map.project(latlng);
  const [near] = [...dots.values()].filter((own) => own.at.distanceTo(at) <= 8).sort((a, b) => a.at.distanceTo(at) - b.at.distanceTo(at));
  return (boxes.find(({ box }) => box.contains(at)) ?? near)?.point;
}

map.on("moveend", arrange);
