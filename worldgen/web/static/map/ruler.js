// Measuring along clicked points.

import { $, whole } from "./dom.js";
import { DARK, fromLeaflet, line, map, toLeaflet } from "./map.js";
import { list, numbers, state, update, watch } from "./state.js";

const drawn = L.layerGroup().addTo(map);

export const measuring = () => state.ruler !== null;

watch(["ruler"], () => {
  const points = list("ruler", "_").map((text) => numbers(text)).filter(Boolean);
  drawn.clearLayers();
  line(drawn, points, { color: "#fff", weight: 2 });
  const style = { radius: 4, color: DARK, weight: 2, fillColor: "#fff", fillOpacity: 1, interactive: false, pane: "dots" };
  for (const point of points) L.circleMarker(toLeaflet(point), style).addTo(drawn);
  const total = points.slice(1).reduce((sum, point, index) => sum + map.distance(toLeaflet(points[index]), toLeaflet(point)), 0);
  $("ruler-total").textContent = !measuring() ? "" : points.length > 1 ? `${whole(total)} m` : "Click points to measure. Esc ends.";
  $("ruler").checked = measuring();
  map.doubleClickZoom[measuring() ? "disable" : "enable"]();
});

$("ruler").onchange = () => update({ ruler: $("ruler").checked ? "" : null });
map.on("click", ({ latlng }) => measuring() && update({ ruler: [...list("ruler", "_"), fromLeaflet(latlng).map(Math.round)].join("_") }));
