// Variant sectors on the map: outlines, and labels that give way to each other.

import { menus, tags } from "./api.js";
import { badge, el, odds, starMark } from "./dom.js";
import { map, pin, switched, toLeaflet } from "./map.js";
import { shows, watch } from "./state.js";

const layer = switched(L.layerGroup(), "variants", "stars");
let sectors = [];
let passes = () => true;
let labels = [];

const starColour = (multiplier) => menus.multiplier_colours[Math.min(Math.max(Math.ceil(multiplier), 1), 3) - 1];

function label(sector, shown, byStars) {
  const lines = shown.map((tag) =>
    el("div", {}, badge(tag, byStars ? starColour(sector.star_multiplier) : tag.colour), el("span", {}, tag.short_name), starMark(tag.star_multiplier)));
  const [, one, two] = sector.star_odds.map(odds);
  return el("div", { className: "tag" }, lines, byStars && el("div", {}, el("span", { className: "star" }, `★ ${one} · ★★ ${two}`)));
}

// The places for a label of some size: inside a large sector, else beside it.
function spots(shape, inside, half) {
  const [{ min, max }, middle] = [shape, shape.getCenter()];
  const beside = [
    [middle.x, min.y - half.y], [middle.x, max.y + half.y], [max.x + half.x, middle.y], [min.x - half.x, middle.y],
    [max.x + half.x, min.y], [min.x - half.x, min.y], [max.x + half.x, max.y], [min.x - half.x, max.y],
  ];
  const large = Math.min(...Object.values(shape.getSize())) > 90;
  return (large ? [[inside.x, inside.y - half.y - 14], [inside.x, inside.y + half.y + 14]] : beside).map((spot) => L.point(spot));
}

// Names where there is room and the map is large enough for them, else numbers, else nothing.
function arrange() {
  if (!map.hasLayer(layer)) return;
  const shapes = labels.map(({ sector }) => L.bounds(sector.rings[0].map((corner) => map.project(toLeaflet(corner)))));
  const forms = map.getZoom() >= 3 || labels.length < 25 ? ["tag", "tag brief"] : ["tag brief"];
  const taken = [];
  labels.forEach(({ element, marker, sector }, index) => {
    if (map.getZoom() < 2 && sector.star_multiplier === 1 && labels.length >= 25) return (element.className = "tag crowded");
    for (const form of forms) {
      element.className = form;
      const half = L.point(element.offsetWidth, element.offsetHeight).divideBy(2);
      const boxes = spots(shapes[index], map.project(toLeaflet(sector.go_to)), half).map((spot) => L.bounds(spot.subtract(half), spot.add(half)));
      const hidden = (box) => shapes.filter((shape, other) => other !== index && shape.overlaps(box)).length;
      const [best] = boxes.filter((box) => !taken.some((other) => other.overlaps(box))).sort((a, b) => hidden(a) - hidden(b));
      if (best) return taken.push(best) && marker.setLatLng(map.unproject(best.getCenter()));
    }
    element.className = "tag crowded";
  });
}

function draw() {
  layer.clearLayers();
  labels = [];
  const far = map.getZoom() < 3.5;
  for (const sector of sectors) {
    const byStars = shows("stars") && sector.star_multiplier !== 1;
    const shown = sector.variants.filter(passes).map((name) => tags.get(name));
    if (!shown.length || !(byStars || shows("variants"))) continue;
    const colours = byStars ? [starColour(sector.star_multiplier)] : shown.map((tag) => tag.colour);
    const rings = sector.rings.map((ring) => ring.map(toLeaflet));
    const outline = (style) => L.polygon(rings, { interactive: false, fill: false, smoothFactor: 0.7, ...style }).addTo(layer);
    outline({ color: "#0d131b", weight: far ? 3.5 : 5, opacity: 0.8, fill: true, fillColor: colours[0], fillOpacity: far ? 0.5 : 0.16 });
    // Several variants on one sector take turns along its border.
    colours.forEach((color, index) => outline({
      color, weight: far ? 1.5 : 2.5, lineCap: "butt",
      dashArray: index ? `8 ${8 * (colours.length - 1)}` : null, dashOffset: String(8 * index),
    }));
    const element = label(sector, shown, byStars);
    labels.push({ element, sector, marker: pin(sector.go_to, element, { pane: "tags" }).addTo(layer) });
  }
  arrange();
}

export function showSectors(outlines, placements) {
  const goTo = new Map(placements.map((placement) => [placement.sector, placement.go_to]));
  sectors = outlines.map((sector) => ({ ...sector, go_to: goTo.get(sector.sector) }));
  sectors.sort((a, b) => b.star_multiplier - a.star_multiplier);
  draw();
}

export function filterSectors(test) {
  passes = test;
  draw();
}

export const boundsOf = (number) => L.latLngBounds(sectors.find(({ sector }) => sector === number).rings[0].map(toLeaflet));

map.on("zoomend", draw);
watch(["layers"], draw);
