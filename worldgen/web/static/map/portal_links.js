// The line from the chosen portal to its partner. All links at once would be a web over the whole map.

import { line, map } from "./map.js";
import { marksAt } from "./markers.js";
import { numbers, state, watch } from "./state.js";

const link = L.layerGroup().addTo(map);

watch(["marks", "point"], () => {
  const point = numbers(state.point);
  const portal = point && /** @type {any[]} */ (marksAt(point)).find(({ partner }) => partner);
  link.clearLayers();
  if (portal) line(link, [portal.point, portal.partner], { color: portal.colour, weight: 2, dashArray: "1 8" });
});
