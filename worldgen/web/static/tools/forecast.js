// The Weather tab: the forecast in words and as a timeline.

import { get } from "../map/api.js";
import { renderBlocks } from "../map/blocks.js";
import { offer } from "../map/details.js";
import { $, fill, position, problem, small } from "../map/dom.js";
import { bind, list, numbers, pointText, state, update } from "../map/state.js";
import { follow, whichWorld } from "../map/world.js";
import { painted } from "./painting.js";
import { showTab } from "./tabs.js";

/**
 * @import { Answers } from "worldgen/answers"
 * @import { Picture } from "./painting.js"
 */

const places = /** @type {HTMLSelectElement} */ ($("weather-place"));

// The state's `weather` is empty for all biomes, or x and z, or a biome and its variants with a semicolon between.
function chosenPlace() {
  const [x, z] = numbers(state.weather) ?? [];
  const [biome, ...variant] = list("weather", ";");
  return x === undefined ? { biome, variant } : { x, z };
}

/** @param {Pick<Answers["forecast"], "biome" | "variants">[]} known */
function offerPlaces(known) {
  const point = numbers(state.weather);
  const named = known.map(({ biome, variants }) => new Option(variants.length ? `${variants.join(", ")} (${biome})` : biome, [biome, ...variants].join(";")));
  fill(places, new Option("All biomes", ""), point && new Option(position(point), state.weather ?? ""), named);
  places.value = state.weather ?? "";
}

places.onchange = () => update({ weather: places.value });
bind($("weather-day"), "day");
bind($("weather-hours"), "hours");
offer((/** @type {number[]} */ point) => [["Weather here", () => showTab("weather", { weather: pointText(point) })]]);

follow(["tab", "weather", "day", "hours"], {
  clear: () => fill($("weather-answer"), small("Looking…")),
  /** @param {AbortSignal} signal */
  async load(signal) {
    if (state.tab !== "weather") return;
    const everywhere = await get("forecast", [whichWorld(), { day: 1, hours: 0.1 }], signal);
    offerPlaces([everywhere, ...everywhere.elsewhere]);
    const asked = [whichWorld(), chosenPlace(), { day: state.day || null, hours: state.hours }];
    const answer = await get("forecast", [...asked, { blocks: 1 }], signal);
    const blocks = answer.blocks ?? [];
    const before = answer.elsewhere.length ? 2 : 1; // The table of all biomes comes before the timeline of one.
    const canvas = await painted(/** @type {Picture} */ (await get("forecast-picture", asked, signal)));
    signal.throwIfAborted();
    const caption = `${answer.variants.join(", ") || answer.biome}, by minutes after dawn. An arrow shows where the wind blows to, and its strength in per cent.`;
    Object.assign(canvas, { role: "img", ariaLabel: caption });
    fill($("weather-answer"), renderBlocks(blocks.slice(0, before)), canvas, small(caption), renderBlocks(blocks.slice(before)));
  },
  fail: (/** @type {Error} */ error) => fill($("weather-answer"), problem(error)),
});
