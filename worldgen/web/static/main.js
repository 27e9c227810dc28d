// Puts the page together, and loads each world's variants and locations.

import { get, latest, menus } from "./api.js";
import "./details.js";
import { $, el, notify, tick, ticked } from "./dom.js";
import "./hunt.js";
import "./key.js";
import { pin, switched } from "./map.js";
import { measuring, stopMeasuring } from "./ruler.js";
import "./save.js";
import "./search.js";
import { showSectors } from "./sectors.js";
import { SETTINGS, WORLD, choose, list, settings, shows, update, watch, world } from "./state.js";
import { showLocationCounts, showVariants } from "./variants.js";
import "./worlds.js";

const places = switched(L.layerGroup(), "locations");
const [loadVariants, loadPlaces] = [0, 1].map(() => latest((error) => {
  $("busy").hidden = true;
  notify(error.message);
}));
let placesLoaded = false;

watch(WORLD, () => {
  showSectors([], []);
  showVariants([], []);
  places.clearLayers();
  loadPlaces(null);
  placesLoaded = false;
  $("busy").hidden = false;
});

watch([...WORLD, ...SETTINGS], () => loadVariants(async (signal) => {
  const asked = [world(), settings()];
  const [{ sectors }, { variants, placements }] = await Promise.all([
    get("outlines", asked, signal), get("variants", [...asked, { locations: 0 }], signal),
  ]);
  showVariants(variants, placements);
  showSectors(sectors, placements);
  $("busy").hidden = true;
  // Counting each placement's locations takes a second or two, which the map does not wait for.
  showLocationCounts((await get("variants", asked, signal)).placements);
}));

watch([...WORLD, "layers"], () => {
  tick($("layers"), list("layers"));
  if (placesLoaded || !shows("locations")) return;
  loadPlaces(async (signal) => {
    for (const { name, x, z, candidate } of (await get("locations", [world()], signal)).locations) {
      const { role, letters } = menus.locations[name];
      const marker = el("div", { className: `place ${role}`, title: name + (candidate ? " (a candidate)" : "") }, letters);
      pin([x, z], marker, { interactive: true, bubblingMouseEvents: true, pane: role === "start" ? "top" : "markerPane" }).addTo(places);
    }
    placesLoaded = true;
  });
});
$("layers").onchange = () => update({ layers: ticked($("layers")).join() });

const tabs = [...document.querySelectorAll("[role=tab]")];
function select(chosen) {
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", tab === chosen);
    $(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
}
tabs.forEach((tab, index) => {
  tab.onclick = () => select(tab);
  tab.onkeydown = ({ key }) => {
    const next = tabs.at((index + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0)) % tabs.length);
    if (next === tab) return;
    next.focus();
    select(next);
  };
});
select(tabs[0]);
$("skip").onclick = () => $("map").focus();

addEventListener("keydown", ({ key }) => {
  if (key === "Escape") measuring() ? stopMeasuring() : choose(null);
}, true);
