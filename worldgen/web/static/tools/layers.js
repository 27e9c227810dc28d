// Any location or resource as a layer. One with thousands of things is loaded around the view, as the map moves.

import { get, menus } from "../map/api.js";
import { renderBlocks } from "../map/blocks.js";
import { $, button, el, fill, options, quiet, unique, whole } from "../map/dom.js";
import { fromLeaflet, map, toLeaflet } from "../map/map.js";
import { setMarks, symbol } from "../map/markers.js";
import { SETTINGS, known, list, update, watch } from "../map/state.js";
import { complain, isCovered, latest, outlook } from "../map/world.js";
import { markOf } from "./things.js";

const COLOURS = ["#7fe3ff", "#ffa6e0", "#b8f56a", "#ffb066", "#c9b2ff", "#f4f0e0"];
const MOST_LAYERS = menus.most_layers;
const layers = new Map(); // By name: its `answer`, the `middle` and `radius` that were asked for, and how to `run`.

const names = () => unique(list("show")).slice(0, MOST_LAYERS);

function lookOf(layerName, thingName = layerName) {
  const words = thingName.replace(/^The /, "").split(" ");
  const letters = words.length > 1 ? words[0][0] + words[1][0] : thingName.slice(0, 2);
  return menus.ores[thingName] ?? { letters, colour: COLOURS[names().indexOf(layerName) % COLOURS.length] };
}

const viewRadius = () => map.distance(map.getCenter(), map.getBounds().getNorthEast());
const remove = (name, isPartOfLastStep) => update({ show: names().filter((own) => own !== name).join() }, isPartOfLastStep);

function chip(name, { answer, isLoading }) {
  const count = answer?.found.filter(({ x, z }) => map.getBounds().contains(toLeaflet([x, z]))).length;
  const isPart = answer?.is_cut && answer.covered_m < viewRadius();
  const extent = answer && (isPart ? `the ${whole(answer.found.length)} nearest to the middle` : `${whole(count)} in view`);
  const [first] = answer?.found ?? [];
  const onclick = () => {
    remove(name);
    $("layers").firstElementChild.focus();
  };
  const shown = answer?.found.every((thing) => thing.name === first.name) ? first?.name ?? name : name;
  return button([symbol(lookOf(name, first?.name), "small"), shown, quiet(isCovered() ? "covered" : isLoading ? "looking…" : extent), el("span", { className: "remove" }, "✕")],
    onclick, { title: `Remove the layer ${name}` });
}

function drawChips() {
  const focused = $("shown").contains(document.activeElement) && document.activeElement.title;
  fill($("shown"), [...layers].map(([name, layer]) => chip(name, layer)));
  [...$("shown").children].find(({ title }) => title === focused)?.focus();
}

function draw() {
  drawChips();
  fill($("layer-notes"), renderBlocks([...layers.values()].flatMap(({ answer }) => answer?.blocks ?? [])));
  setMarks("layers", [...layers].flatMap(([name, { answer }]) => {
    const { found = [], accuracy } = answer ?? {};
    return found.map((thing) => ({ ...markOf(thing, accuracy), ...lookOf(name, thing.name), asideFromZoom: 7.5 }));
  }));
}

// A layer that was cut short is asked for again only if that would bring something else.
function isEnough({ answer, middle, radius, isLoading }, wantedMiddle, wantedRadius) {
  if (!middle) return false;
  const moved = map.distance(toLeaflet(middle), toLeaflet(wantedMiddle));
  const covered = isLoading ? radius : answer.covered_m ?? Infinity;
  return moved + wantedRadius <= covered || (!isLoading && answer.is_cut && moved < covered / 4);
}

function load(name, layer) {
  const [middle, radius] = [fromLeaflet(map.getCenter()), viewRadius()];
  if (!known.opened || isCovered() || isEnough(layer, middle, radius)) return;
  Object.assign(layer, { middle, radius: Math.ceil(1.3 * radius), isLoading: true });
  layer.run(async (signal) => {
    layer.answer = await get("layer", [outlook(), { name, x: Math.round(middle[0]), z: Math.round(middle[1]), radius: layer.radius, blocks: 1 }], signal);
    layer.isLoading = false;
    draw();
  });
}

function forget(name) {
  layers.get(name).run(null);
  layers.delete(name);
}

function fail(name, error) {
  complain(error);
  if (error.isRefusal) remove(name, true);
}

function sync() {
  [...layers.keys()].filter((name) => !names().includes(name)).forEach(forget);
  for (const name of names()) {
    if (!layers.has(name)) layers.set(name, { isLoading: true, run: latest((error) => fail(name, error)) });
    load(name, layers.get(name));
  }
  draw();
}

export function addLayer(text) {
  const wanted = unique([...names(), ...text.split(",").map((name) => name.trim()).filter(Boolean)]);
  if (wanted.length > MOST_LAYERS) complain(new Error(`The map takes ${MOST_LAYERS} such layers; remove one first.`));
  else update({ show: wanted.join() });
}

watch(["opened", ...SETTINGS], () => {
  [...layers.keys()].forEach(forget);
  sync();
});
watch(["show"], sync);
map.on("moveend", () => {
  layers.forEach((layer, name) => load(name, layer));
  drawChips();
});

fill($("layer-names"), options(menus.layers));
$("layer-form").onsubmit = (event) => {
  event.preventDefault();
  addLayer($("layer-name").value);
  $("layer-name").value = "";
  $("layers").open = false;
  $("layers").firstElementChild.focus();
};
