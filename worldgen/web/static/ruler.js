// Measuring along clicked points.

import { $, el, whole } from "./dom.js";
import { fromLeaflet, map, pin } from "./map.js";
import { WORLD, watch } from "./state.js";

const drawn = L.layerGroup().addTo(map);
let points = [];

export const measuring = () => $("ruler").checked;

function draw() {
  drawn.clearLayers();
  L.polyline(points, { color: "#000", weight: 5, interactive: false }).addTo(drawn);
  L.polyline(points, { color: "#fff", weight: 2, interactive: false }).addTo(drawn);
  for (const point of points) pin(fromLeaflet(point), el("div", { className: "chosen" })).addTo(drawn);
  const total = points.slice(1).reduce((sum, point, index) => sum + map.distance(points[index], point), 0);
  const text = points.length > 1 ? `${whole(total)} m. Esc ends.` : "Click points to measure between them.";
  $("ruler-total").textContent = measuring() ? text : "";
}

export function stopMeasuring() {
  $("ruler").checked = false;
  $("ruler").onchange();
}

$("ruler").onchange = () => {
  points = [];
  map.doubleClickZoom[measuring() ? "disable" : "enable"]();
  draw();
};
watch(WORLD, stopMeasuring);
map.on("click", ({ latlng }) => {
  if (!measuring()) return;
  points.push(latlng);
  draw();
});
