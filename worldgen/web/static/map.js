// The map itself: tiles, the view, rings and the pointer. Leaflet's latitude is z and its longitude x.

import { tileTemplate } from "./api.js";
import { $, el, position } from "./dom.js";
import { WORLD, numbers, shows, state, update, watch, world } from "./state.js";

const WORLD_M = 10500;
const FINEST_ZOOM = 7; // 1 m a pixel.
const DENSE = devicePixelRatio > 1.4 ? 1 : 0;

export const toLeaflet = ([x, z]) => L.latLng(z, x);
export const fromLeaflet = ({ lat, lng }) => [lng, lat];
const square = (metres) => L.latLngBounds([-metres, -metres], [metres, metres]);

// Half a zoom step is 11/8, not √2, so that a tile is a whole 176 px wide there. Else hairlines show between tiles.
const crs = L.extend({}, L.CRS.Simple, {
  transformation: new L.Transformation(1 / 128, 128, -1 / 128, 128),
  scale(zoom) {
    const part = zoom - Math.floor(zoom);
    return 2 ** Math.floor(zoom) * Math.max(1 + 0.75 * part, 0.75 + 1.25 * part);
  },
  zoom(scale) {
    const level = Math.floor(Math.log2(scale));
    const factor = scale / 2 ** level;
    return Number.isFinite(level) ? level + Math.min((factor - 1) / 0.75, (factor - 0.75) / 1.25) : level;
  },
});
export const metresPerPixel = () => 128 / crs.scale(map.getZoom());

export const map = L.map("map", {
  crs,
  minZoom: 0.5, maxZoom: FINEST_ZOOM, zoomSnap: 0.5, maxBounds: square(4 * WORLD_M),
  attributionControl: false, zoomControl: false,
});
L.control.zoom({ position: "bottomright" }).addTo(map);
L.control.scale({ imperial: false, maxWidth: 140 }).addTo(map);
map.createPane("tags").style.zIndex = 610;
map.createPane("top").style.zIndex = 620;

// Puts an element on the map, centred on a point.
export const pin = (point, element, more = {}) =>
  L.marker(toLeaflet(point), {
    icon: L.divIcon({ html: element, className: "pin", iconSize: [0, 0] }), interactive: false, keyboard: false, ...more,
  });

// Shows a layer while one of its switches is on.
export function switched(layer, ...names) {
  watch(["layers"], () => (names.some(shows) ? layer.addTo(map) : layer.remove()));
  return layer;
}

// Brings some bounds into the part of the map that the details do not cover.
export function flyTo(bounds, maxZoom = 5.5) {
  const covered = innerWidth > 1100 ? 390 : 0; // As in page.css.
  const animate = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  map.flyToBounds(bounds, { paddingTopLeft: [40, 50], paddingBottomRight: [40 + covered, 40], maxZoom, animate, duration: 0.8 });
}

const viewText = () => [...fromLeaflet(map.getCenter()).map(Math.round), map.getZoom()].join();
let restoring = false;
watch(["view"], () => {
  const view = numbers("view", 3)?.map((value) => Math.min(Math.max(value, -WORLD_M), WORLD_M));
  restoring = true;
  if (!view) map.fitBounds(square(WORLD_M - 200), { animate: false });
  else if (map.getZoom() === undefined || state.view !== viewText()) map.setView(toLeaflet(view), view[2], { animate: false });
  restoring = false;
});
map.on("moveend", () => restoring || update({ view: viewText() }));
const markScale = () => ($("map").dataset.range = map.getZoom() < 2 ? "furthest" : map.getZoom() < 3 ? "far" : "near");
map.on("zoomend", markScale);
markScale();

// On a dense screen, tiles of the next level are drawn at half their size.
const tiles = L.tileLayer("", {
  tileSize: 256 >> DENSE, zoomOffset: DENSE, maxNativeZoom: FINEST_ZOOM - DENSE,
  bounds: square(WORLD_M + 100), updateWhenZooming: false,
});
$("map").style.setProperty("--tile", `${(256 >> DENSE) + 1}px`);
const markDensity = () => $("map").classList.toggle("fractional", !Number.isInteger(devicePixelRatio));
addEventListener("resize", markDensity);
markDensity();
tiles.on("loading load", ({ type }) => $("map").setAttribute("aria-busy", type === "loading"));
let tileAddress = null;
watch([...WORLD, "layers"], () => {
  const wanted = tileTemplate([world(), { layer: shows("height") ? "height" : "biomes" }]);
  // Taken off the map first, since Leaflet would otherwise ask for tiles of half a zoom level.
  if (wanted !== tileAddress) tiles.remove().setUrl((tileAddress = wanted)).addTo(map);
});

const rings = switched(L.layerGroup(), "rings");
function drawRings() {
  const step = map.getZoom() < 3.5 ? 2000 : map.getZoom() < 5 ? 1000 : 500;
  rings.clearLayers();
  for (let radius = step; radius < WORLD_M; radius += step) {
    L.circle([0, 0], { radius, color: "#fff", opacity: 0.3, weight: 1, fill: false, interactive: false }).addTo(rings);
    pin([0, -radius], el("span", { className: "figure" }, `${radius / 1000} km`), { zIndexOffset: -9999 }).addTo(rings);
  }
}
map.on("zoomend", drawRings);
drawRings();

const showPosition = (latlng) => ($("pointer").textContent = position(fromLeaflet(latlng)));
map.on("mousemove click", ({ latlng }) => showPosition(latlng));
map.on("mouseout", () => ($("pointer").textContent = ""));
map.on("move", () => $("map").classList.contains("by-keyboard") && showPosition(map.getCenter()));
addEventListener("keydown", () => $("map").classList.add("by-keyboard"), true);
addEventListener("pointerdown", () => $("map").classList.remove("by-keyboard"), true);
$("map").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target === $("map")) map.fire("click", { latlng: map.getCenter() });
});
