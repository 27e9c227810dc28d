// The map itself: tiles, the view and the pointer. Leaflet's latitude is z and its longitude x.

import { finestZoom, newTile } from "./api.js";
import { $, position } from "./dom.js";
import { choose, known, numbers, shows, state, update, watch } from "./state.js";
import { fog, isCovered, whichWorld } from "./world.js";

export const WORLD_M = 10500;
const DENSE = devicePixelRatio > 1.4 ? 1 : 0;
export const DARK = "#0d131b";

export const toLeaflet = ([x, z]) => L.latLng(z, x);
export const fromLeaflet = ({ lat, lng }) => [lng, lat];
const square = (metres, [x, z] = [0, 0]) => L.latLngBounds([z - metres, x - metres], [z + metres, x + metres]);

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

export const map = L.map("map", {
  crs, preferCanvas: true,
  minZoom: 0.5, maxZoom: Math.min(finestZoom + 1.5, 8), zoomSnap: 0.5, maxBounds: square(4 * WORLD_M),
  attributionControl: false, zoomControl: false,
});
L.control.zoom({ position: "bottomright" }).addTo(map);
L.control.scale({ imperial: false, maxWidth: 120 }).addTo(map);
for (const [name, zIndex] of Object.entries({ lines: 450, dots: 460, top: 620 })) map.createPane(name).style.zIndex = zIndex;
new ResizeObserver(() => map.invalidateSize()).observe($("map"));

// Puts an element on the map, centred on a point.
export const pin = (point, element, more = {}) =>
  L.marker(toLeaflet(point), {
    icon: L.divIcon({ html: element, className: "pin", iconSize: [0, 0] }), interactive: false, keyboard: false, ...more,
  });

// Adds a line with a dark edge to a group.
export function line(group, points, style) {
  const drawn = (more) => L.polyline(points.map(toLeaflet), { interactive: false, pane: "lines", ...style, ...more }).addTo(group);
  drawn({ color: DARK, weight: style.weight + 2.5, opacity: 0.8 });
  drawn({});
}

const animate = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;
const MARGIN = L.point(60, 130);

function framing(points, maxZoom) {
  const bounds = L.latLngBounds(points.map(toLeaflet));
  return [bounds.getCenter(), Math.min(map.getBoundsZoom(bounds, false, MARGIN), maxZoom)];
}

// Shows all of some points.
export const frame = (points, maxZoom = 6) => map.flyTo(...framing(points, maxZoom), { animate: animate(), duration: 0.7 });

// The state's `view` that does so. A world that is being opened would cut a flight short.
export const viewOf = (points, maxZoom) => viewText(...framing(points, maxZoom));

// Chooses a point, and puts it in the very middle, where Enter picks it again. `around` are points to keep in view.
export function visit(point, around = [], leastZoom = 5.5, isPartOfLastStep = false) {
  const reach = Math.max(0, ...around.flatMap((other) => other.map((value, axis) => Math.abs(value - point[axis]))));
  const zoom = reach ? Math.min(map.getBoundsZoom(square(reach, point)), 5.5) : Math.max(map.getZoom(), leastZoom);
  choose(point, isPartOfLastStep);
  map.flyTo(toLeaflet(point), zoom, { animate: animate(), duration: 0.7 });
}

// Without a view, the map shows what has been explored, or else the whole world.
function home() {
  const [x, z, radius] = (fog() ?? known.opened?.explored)?.square ?? [0, 0, WORLD_M];
  return radius < WORLD_M - 200 ? square(radius, [x, z]) : square(WORLD_M - 200);
}

const viewText = (centre = map.getCenter(), zoom = map.getZoom()) => [...fromLeaflet(centre).map(Math.round), zoom].join();
let restoring = false;
function restore() {
  const view = numbers(state.view, 3)?.map((value) => Math.min(Math.max(value, -WORLD_M), WORLD_M));
  restoring = true;
  if (!view) map.fitBounds(home(), { animate: false, maxZoom: 6.5 });
  else if (map.getZoom() === undefined || state.view !== viewText()) map.setView(toLeaflet(view), view[2], { animate: false });
  restoring = false;
}
watch(["view", "opened"], restore);

// A change of size is no move of the user's.
let size = map.getSize();
map.on("moveend", () => {
  const resized = !size.equals((size = map.getSize()));
  if (restoring) return;
  if (resized && !state.view) restore();
  else update({ view: viewText() });
});

// On a dense screen, tiles of the next level are drawn at half their size.
const Tiles = L.TileLayer.extend({
  createTile({ x, y }, done) {
    const loader = new AbortController();
    const tile = Object.assign(newTile(this._getZoomForUrl(), x, y, this.asked, loader.signal), { loader });
    tile.onload = () => this._tileOnLoad(done, tile);
    tile.onerror = (event) => this._tileOnError(done, tile, event);
    return tile;
  },
});
const tiles = new Tiles("", {
  tileSize: 256 >> DENSE, zoomOffset: DENSE, maxNativeZoom: finestZoom - DENSE,
  bounds: square(WORLD_M + 100), updateWhenZooming: false,
});
$("map").style.setProperty("--tile", `${(256 >> DENSE) + 1}px`);
const markSeams = () => $("map").classList.toggle("fractional", !Number.isInteger(devicePixelRatio) || map.getZoom() > finestZoom - DENSE);
map.on("resize zoomend", markSeams);
markSeams();
tiles.on("tileunload tileabort", ({ tile }) => tile.loader.abort());
tiles.on("loading load", ({ type }) => $("map").setAttribute("aria-busy", type === "loading"));
export const tilesLoaded = () => new Promise((done) => (tiles.isLoading() ? tiles.once("load", done) : done()));

watch(["opened", "layers"], () => {
  const asked = known.opened && !isCovered() && [{ ...whichWorld(), ...(!fog() && { save: "" }), layer: shows("height") ? "height" : "biomes" }];
  if (JSON.stringify(asked) === JSON.stringify(tiles.asked)) return;
  $("map").classList.toggle("fogged", Boolean(fog() || isCovered()));
  tiles.remove().asked = asked;
  if (asked) tiles.addTo(map);
});

const showPosition = (latlng) => ($("pointer").textContent = position(fromLeaflet(latlng)));
map.on("mousemove", ({ latlng }) => showPosition(latlng));
map.on("mouseout", () => ($("pointer").textContent = ""));
map.on("move", () => document.activeElement === $("map") && $("map").classList.contains("by-keyboard") && showPosition(map.getCenter()));
addEventListener("keydown", () => $("map").classList.add("by-keyboard"), true);
addEventListener("pointerdown", () => $("map").classList.remove("by-keyboard"), true);
$("map").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target === $("map")) map.fire("click", { latlng: map.getCenter(), byKeyboard: true });
});
