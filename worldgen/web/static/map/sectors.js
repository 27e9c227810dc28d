// Variant sectors on the map: outlines, which leave the land its own colours, and labels where there is room.

import { menus } from "./api.js";
import { badge, el, starMark } from "./dom.js";
import { DARK, map, toLeaflet } from "./map.js";
import { arrange, onLayout } from "./markers.js";
import { shows } from "./state.js";
import { tags } from "./world.js";

const FEW = 25; // So few sectors are all named, however far away the map is.
const outlines = L.layerGroup().addTo(map);
let sectors = [];

const starColour = (multiplier) => menus.multiplier_colours[Math.min(Math.max(Math.ceil(multiplier), 1), 3) - 1];
const byStars = (sector) => shows("stars") && sector.star_multiplier !== 1;

function label(sector) {
  const onlyStars = sector.leads && map.getZoom() < 3.5 && sectors.length > FEW;
  const lines = sector.tags.filter((tag) => !onlyStars || tag.star_multiplier > 1).map((tag) =>
    el("div", {}, badge(tag, byStars(sector) ? starColour(sector.star_multiplier) : tag.colour), el("span", {}, tag.short_name), starMark(tag.star_multiplier)));
  const title = sector.tags.map((tag) => tag.name).join(", ");
  return el("div", { title }, lines, byStars(sector) && el("div", {}, el("span", { className: "star" }, sector.star_label)));
}

// The first view names only the nearest sector of each variant that raises stars. The rest come as the map zooms in.
function forms(sector) {
  const [zoom, full, brief] = [map.getZoom(), ["tag", "tag brief"], ["tag brief"]];
  if (zoom < 2) return sector.leads || sectors.length <= FEW ? brief : [];
  if (sector.leads || sectors.length <= FEW || zoom >= 4.5) return full;
  return zoom < 3.5 ? [] : sector.star_multiplier > 1 ? full : brief;
}

// The places for a label of some size: inside a large sector, else beside it.
function spots(shape, inside, half) {
  const [{ min, max }, middle] = [shape, shape.getCenter()];
  const beside = [
    [middle.x, min.y - half.y], [middle.x, max.y + half.y], [max.x + half.x, middle.y], [min.x - half.x, middle.y],
    [max.x + half.x, min.y], [min.x - half.x, min.y], [max.x + half.x, max.y], [min.x - half.x, max.y],
  ];
  const large = Math.min(...Object.values(shape.getSize())) > 90;
  const within = [[0, -1], [0, 1], [1, 0], [-1, 0]].map(([x, y]) => [inside.x + x * (half.x + 18), inside.y + y * (half.y + 18)]);
  return [...(large ? within : []), ...beside].map((spot) => L.point(spot));
}

onLayout((layout) => {
  const shapes = sectors.map(({ bounds }) => L.bounds(map.project(bounds.getNorthWest()), map.project(bounds.getSouthEast())));
  const view = map.getPixelBounds();
  sectors.forEach((sector, index) => {
    if (!forms(sector).length || !view.overlaps(shapes[index])) return;
    const element = label(sector);
    const marker = layout.add(sector.go_to, element);
    const hidden = (box) => shapes.filter((shape, other) => other !== index && shape.overlaps(box)).length;
    for (const form of forms(sector)) {
      element.className = form;
      const half = L.point(element.offsetWidth + 2, element.offsetHeight + 2).divideBy(2);
      const boxes = spots(shapes[index], map.project(toLeaflet(sector.go_to)), half).map((spot) => L.bounds(spot.subtract(half), spot.add(half)));
      const [best] = boxes.filter((box) => view.contains(box) && layout.isFree(box)).sort((a, b) => hidden(a) - hidden(b));
      if (best) return layout.take(best, sector.go_to) && marker.setLatLng(map.unproject(best.getCenter()));
    }
    marker.remove();
  });
});

function drawOutlines() {
  outlines.clearLayers();
  for (const sector of sectors) {
    const colours = byStars(sector) ? [starColour(sector.star_multiplier)] : sector.tags.map((tag) => tag.colour);
    const matters = sector.star_multiplier > 1 || sectors.length <= FEW;
    const weight = map.getZoom() >= 3.5 ? 2.5 : (matters ? 1.8 : 1) * (map.getZoom() < 2 ? 0.7 : 1);
    const outline = (style) => L.polygon(sector.outline, { interactive: false, fill: false, smoothFactor: 0.7, ...style }).addTo(outlines);
    outline({ color: DARK, weight: weight * 2, opacity: 0.7 });
    // Several variants on one sector take turns along its border.
    colours.forEach((color, index) => outline({
      color, weight, lineCap: "butt", dashArray: index ? `0 ${8 * index} 8 ${8 * (colours.length - 1 - index)}` : null,
    }));
  }
}

// Shows the sectors of the variants that pass a test. `placements` come nearest first.
export function showSectors(listed, placements, passes) {
  const nearest = (name) => placements.find(({ variant }) => variant === name).sector;
  sectors = listed.map((sector) => {
    const own = sector.variants.filter(passes).map((name) => tags.get(name));
    const outline = sector.rings.map((ring) => ring.map(toLeaflet));
    return {
      ...sector, tags: own, outline, bounds: L.latLngBounds(outline.flat()),
      go_to: placements.find((placement) => placement.sector === sector.sector).go_to,
      leads: own.some((tag) => tag.star_multiplier > 1 && nearest(tag.name) === sector.sector),
    };
  }).filter((sector) => sector.tags.length && (shows("variants") || byStars(sector)));
  sectors.sort((a, b) => b.leads - a.leads || b.star_multiplier - a.star_multiplier);
  drawOutlines();
  arrange();
}

map.on("zoomend", drawOutlines);
