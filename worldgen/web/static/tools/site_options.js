// What is wished of base sites, as controls and as the parameters of their question.

import { menus } from "../map/api.js";
import { el, fill, sentence } from "../map/dom.js";
import { bind, shows, state, update, watch } from "../map/state.js";
import { control, typedList } from "./controls.js";

const FIELDS = { sites_from: "from", sites_within: "within", sites_beyond: "beyond", sites_apart: "apart" };
const LISTS = { sites_near: "near", sites_avoid: "avoid", weights: "weight" };
export const SITE_OPTIONS = ["on_foot", ...Object.keys(FIELDS), ...Object.keys(LISTS)];

export const siteOptions = () => ({
  on_foot: state.on_foot ? 1 : 0,
  ...Object.fromEntries(Object.entries(FIELDS).map(([name, parameter]) => [parameter, state[name]?.trim() || null])),
  ...Object.fromEntries(Object.entries(LISTS).map(([name, parameter]) => [parameter, typedList(name)])),
});

/** @type {[string, HTMLInputElement][]} */
const weights = Object.entries(menus.site_weights).map(([name, usual]) => [
  name, el("input", { id: `weight-${name}`, type: "number", min: 0, max: 100, step: "any", placeholder: usual }),
]);
fill(control("site-weights"), weights.map(([name, field]) => el("label", {}, sentence(name), field)));
control("site-weights").onchange = () => update({ weights: weights.filter(([, field]) => field.value).map(([name, field]) => `${name}=${field.value}`).join() });
watch(["weights"], () => {
  const given = Object.fromEntries(typedList("weights").map((pair) => pair.split("=")));
  for (const [name, field] of weights) field.value = given[name] ?? "";
});

for (const name of SITE_OPTIONS.filter((it) => it !== "weights")) bind(control(name), name);
control("sites-rank").onclick = () => /** @type {HTMLElement} */ (control("switches").querySelector("[value=sites]")).click();
watch(["layers"], () => (control("sites-rank").textContent = shows("sites") ? "Hide the sites" : "Rank sites"));
