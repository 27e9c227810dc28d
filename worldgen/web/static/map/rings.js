// Circles around the world's centre. Their figures come last, where nothing else stands.

import { el } from "./dom.js";
import { WORLD_M, map } from "./map.js";
import { arrange, onLayout } from "./markers.js";
import { shows, watch } from "./state.js";

const rings = L.layerGroup().addTo(map);

function radii() {
  const step = map.getZoom() < 3.5 ? 2000 : map.getZoom() < 5 ? 1000 : 500;
  return shows("rings") ? Array.from({ length: Math.ceil(WORLD_M / step) - 1 }, (_, index) => (index + 1) * step) : [];
}

function draw() {
  rings.clearLayers();
  for (const radius of radii()) L.circle([0, 0], { radius, color: "#fff", opacity: 0.2, weight: 1, fill: false, interactive: false }).addTo(rings);
}

onLayout((layout) => {
  for (const radius of map.getZoom() < 2 ? [] : radii()) {
    const at = map.project([-radius, 0]);
    if (layout.isFree(L.bounds(at.subtract([22, 8]), at.add([22, 8])))) layout.add([0, -radius], el("span", { className: "figure" }, `${radius / 1000} km`));
  }
});
map.on("zoomend", draw);
watch(["layers"], () => {
  draw();
  arrange();
});
