// "Where do I find…"

import { get, latest, menus } from "./api.js";
import { $, el, fill, length, options, problem, quiet, reach, small, starMark, unique } from "./dom.js";
import { flyTo, map, pin, toLeaflet } from "./map.js";
import { SETTINGS, WORLD, choose, settings, watch, world } from "./state.js";

const marks = L.layerGroup().addTo(map);
const run = latest((error) => fill($("hunt-results"), problem(error)));
let question = null;

function entry(place, index) {
  const visit = () => {
    flyTo(L.latLngBounds([toLeaflet(place.go_to)]), 5);
    choose(place.go_to);
  };
  const name = unique([...place.variants, ...place.landing_variants]).join(", ") || place.biome;
  const time = { day: "by day", night: "at night" }[place.time_of_day] ?? "day and night";
  pin(place.go_to, el("div", { className: "place found" }, String(index + 1)), { pane: "tags", zIndexOffset: 9999 }).addTo(marks);
  return el("li", {}, el("button", { className: "grow", onclick: visit },
    el("b", {}, `${index + 1}. ${name} `), starMark(place.star_multiplier),
    quiet(`${place.per_hour} an hour ${time} · ${length(place.distance_m)} from the centre, ${reach(place)}`)));
}

function ask() {
  if (!question) return;
  marks.clearLayers();
  fill($("hunt-results"), small("Looking…"));
  run(async (signal) => {
    const { places, best_on_foot: onFoot } = await get("hunt", [world(), settings(), question], signal);
    if (onFoot && !places.some((place) => place.walkable)) places.push(onFoot);
    fill($("hunt-results"), el("ol", { className: "cards" }, places.map(entry)), small(places.length
      ? "Estimates, for a player who stands there and kills all that come."
      : "No place in this world gives one."));
  });
}

fill($("creatures"), options(menus.creatures));
$("hunt-form").onsubmit = (event) => {
  event.preventDefault();
  question = { creature: $("creature").value, stars: $("hunt-stars").value };
  ask();
};
watch([...WORLD, ...SETTINGS], ask);
