// The search panel.

import { latest, menus, searchSteps } from "./api.js";
import { $, el, fill, length, options, problem, quiet, typed, whole } from "./dom.js";
import { flyTo, toLeaflet } from "./map.js";
import { openWorld } from "./state.js";

const DISTANCES_M = [500, 1000, 1500, 2000, 2500, 3000, 4000, 5000, 6000, 7000, 8000, 9000];
const places = (landmarks) => Object.keys(menus.locations).filter((name) => Boolean(menus.locations[name].role) === landmarks).sort();
const GROUPS = {
  Variants: menus.variants.map((tag) => tag.name),
  "Bosses and traders": places(true),
  Biomes: Object.keys(menus.biomes),
  "Other locations": places(false),
};

const run = latest((error) => finish(problem(error)));
let running = false;
let tally = "";

function addCondition(name, within) {
  const menu = (label, key, value, entries) => Object.assign(el("select", { "aria-label": label, name: key }, entries), { value });
  const named = menu("Name", "name", name, Object.entries(GROUPS).map(([label, names]) => el("optgroup", { label }, options(names))));
  named.className = "grow";
  const remove = () => {
    row.remove();
    $("add-condition").focus();
  };
  const row = el("fieldset", { className: "condition", "aria-label": "Condition" },
    el("div", { className: "row" },
      menu("Want or avoid", "side", "want", [new Option("Want", "want"), new Option("Avoid", "avoid")]), named,
      el("button", { type: "button", onclick: remove, "aria-label": "Remove this condition" }, "✕")),
    el("div", { className: "row" },
      menu("Distance", "within", within, [new Option("anywhere", ""), DISTANCES_M.map((m) => new Option(`in ${m / 1000} km`, ` within ${m}`))]),
      menu("Least number", "count", "", [1, 2, 3, 4, 5].map((n) => new Option(`${n}+`, n > 1 ? ` count ${n}` : ""))),
      menu("Least land", "area", "", [new Option("any size", ""), [2, 5, 10, 20, 50].map((ha) => new Option(`${ha}+ ha`, ` area ${ha}`))]),
      el("label", {}, el("input", { type: "checkbox", name: "walkable" }), "on foot")));
  const area = row.querySelector("[name=area]");
  named.onchange = () => Object.assign(area, named.value in menus.locations ? { disabled: true, value: "" } : { disabled: false });
  named.onchange();
  $("conditions").append(row);
  return named;
}

function conditions() {
  const found = { want: [], avoid: [] };
  for (const row of $("conditions").children) {
    const field = (name) => row.querySelector(`[name=${name}]`);
    const text = ["name", "within", "count", "area"].map((name) => field(name).value).join("");
    found[field("side").value].push(text + (field("walkable").checked ? " walkable" : ""));
  }
  return found;
}

function entry(hit) {
  const copy = el("button", { "aria-label": `Copy ${hit.text}` }, "Copy");
  copy.onclick = async () => {
    copy.textContent = await navigator.clipboard.writeText(hit.text).then(() => "Copied", () => "Not allowed");
    setTimeout(() => (copy.textContent = "Copy"), 1500);
  };
  const open = () => {
    openWorld({ seed: hit.text, version: "2", point: hit.matches[0]?.go_to.join() ?? null });
    if (hit.matches.length) flyTo(L.latLngBounds([[0, 0], ...hit.matches.map((match) => toLeaflet(match.go_to))]).pad(0.25), 4.5);
  };
  const matches = hit.matches.map((match) => `${match.name} ${length(match.distance_m)}`).join(" · ") + (hit.matches.length ? " from the centre" : "");
  return el("li", {}, el("button", { className: "grow", onclick: open }, typed(hit.text), quiet(matches)), copy);
}

function finish(message) {
  running = false;
  $("search-run").textContent = "Search";
  $("search-progress").hidden = true;
  fill($("search-status"), message);
}

async function search(signal) {
  const limit = Number($("search-limit").value);
  const start = crypto.getRandomValues(new Int32Array(1))[0]; // So that searching again finds other seeds.
  const question = [conditions(), { limit, start }];
  fill($("hits"));
  for await (const step of searchSteps(question, signal)) {
    if (step.hit) $("hits").append(entry(step.hit));
    const count = $("hits").children.length;
    if (step.scanned) {
      tally = `${count} in ${whole(step.scanned)} seeds and ${whole(step.seconds)} s${count ? `, about 1 in ${whole(step.scanned / count)}` : ""}.`;
      Object.assign($("search-progress"), { max: limit, value: count });
      fill($("search-status"), `Searching: ${tally}`);
    }
    if (step.ended === "failed") throw new Error("The search failed; see worldgen's terminal.");
    if (step.ended) return finish(`${step.ended === "done" ? "Done" : "Stopped by another search"}: ${tally}`);
  }
  throw new Error("worldgen has stopped.");
}

$("search-form").onsubmit = (event) => {
  event.preventDefault();
  if (running) {
    run(null);
    finish(`Stopped. ${tally}`);
    return;
  }
  if (!$("conditions").children.length) return finish("Add a condition first.");
  [running, tally] = [true, ""];
  $("search-run").textContent = "Stop";
  $("search-progress").removeAttribute("value");
  $("search-progress").hidden = false;
  fill($("search-status"), "Starting. The very first search compiles for up to a minute.");
  run(search);
};
$("add-condition").onclick = () => addCondition("Haldor", " within 2500").focus();
addCondition(GROUPS.Variants.find((name) => name === "Fortress Mountain") ?? GROUPS.Variants[0], " within 2500");
