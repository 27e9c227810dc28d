// The search for seeds, and its hits. They are too many for an address, so the browser's tab keeps them over a reload.

import { menus, searchSteps } from "../map/api.js";
import { $, arrowed, button, el, fill, problem, quiet, small, typed } from "../map/dom.js";
import { frame } from "../map/map.js";
import { setMarks } from "../map/markers.js";
import { bind, known, publish, state, update, watch } from "../map/state.js";
import { latest, openWorld } from "../map/world.js";
import { entry, lettered } from "./things.js";
import { wishes } from "./wishes.js";

const KEPT = "worldgen search 1";
const INTRO = `Finds seeds for new worlds. Each search finds different ones. With “Prefer”, it keeps the best that it finds in ${menus.ranking_s} seconds.`;
const run = latest((error) => end($("searching").hidden ? known.search.status : `Stopped. ${known.search.tally}`, error));

// `search` has the `wishes` that were asked, the `hits`, and how it stands in words: `tally` and `status`.
function keep(changes) {
  const search = { ...known.search, ...changes };
  publish({ search, hits: search.hits });
}

function end(status, error) {
  $("searching").hidden = true;
  keep({ status });
  if (error) $("search-status").append(problem(error));
}

async function search(signal) {
  const [asked, limit] = [wishes(), Number($("search-limit").value)];
  if (!Object.values(asked).flat().length) throw new Error("Add a condition, or start from a preset.");
  const start = crypto.getRandomValues(new Int32Array(1))[0]; // So that searching again finds other seeds.
  for await (const step of searchSteps([asked, { limit, start }], signal)) {
    if (step.query) { // Only now that the search is accepted do the last one's hits go.
      keep({ wishes: asked, hits: [], tally: "", status: "Starting. This can take up to a minute." });
      $("search-progress").removeAttribute("value");
      $("searching").hidden = false;
    } else if (step.ended) {
      if (step.ended === "failed") throw new Error("The search failed; see worldgen's terminal.");
      return end(`${step.ended === "done" ? "Done." : "Stopped by another search."} ${known.search.tally}`);
    } else {
      if (step.hit) keep({ hits: [...known.hits, { ...step.hit, reasons: step.reasons }].sort((a, b) => b.score - a.score).slice(0, limit) });
      keep({ tally: step.tally, status: `Searching. ${step.tally}` });
      $("search-progress").value = step.share_done;
    }
  }
  throw new Error("worldgen has stopped.");
}

const isOpen = (hit) => hit.text === state.seed && state.version === "2";
const reasonMarks = (hit) => hit.reasons.map(({ wish, text, go_to: point }, index) =>
  ({ point, name: wish, about: [text], ...lettered(index, "#6edc8c") }));

export function openHit(hit) {
  const points = reasonMarks(hit).map(({ point }) => point).filter(Boolean);
  openWorld({ seed: hit.text, compare: null });
  if (points.length) frame([[0, 0], ...points], 4.5);
  $("hits").querySelector("[aria-current=true]").focus();
  $("hits").querySelector("[aria-current=true]").scrollIntoView();
}

export const scoreOf = ({ score }) => score !== null && el("span", { className: "star score" }, `score ${score.toFixed(1)}`);

function hitEntry(hit) {
  const copy = button("Copy", async () => {
    copy.textContent = await navigator.clipboard.writeText(hit.text).then(() => "Copied", () => "Not allowed");
    setTimeout(() => (copy.textContent = "Copy"), 1500);
  }, { "aria-label": `Copy ${hit.text}` });
  const reasons = reasonMarks(hit).map((mark) => (mark.point ? entry(mark, mark.name, ...mark.about) : el("li", {}, small(`${mark.name}: ${mark.about}`))));
  const avoided = known.search.wishes.avoid.map((text) => small(`It has no ${text}.`));
  return el("li", {},
    button([scoreOf(hit), typed(hit.text), quiet(hit.reasons[0]?.text)], () => openHit(hit), { className: "grow hit", "aria-current": isOpen(hit) }),
    copy,
    isOpen(hit) && el("div", { className: "why" }, el("h2", {}, "Why it matched"), el("ol", { className: "cards" }, reasons), avoided));
}

// Entries that are unchanged stay where they are, so that neither a click nor the focus is lost while hits come in.
let entries = new Map();
function drawHits() {
  const keys = known.hits.map((hit) => `${hit.text} ${isOpen(hit)}`);
  entries = new Map(keys.map((key, index) => [key, entries.get(key) ?? hitEntry(known.hits[index])]));
  const wanted = [...entries.values()];
  [...$("hits").children].filter((own) => !wanted.includes(own)).forEach((own) => own.remove());
  wanted.forEach((own, index) => $("hits").children[index] === own || $("hits").insertBefore(own, $("hits").children[index]));
  $("compare").disabled = !known.hits.length;
  setMarks("reasons", known.hits.filter(isOpen).flatMap(reasonMarks).filter(({ point }) => point));
}

const kept = JSON.parse(sessionStorage.getItem(KEPT));
keep(kept ?? { wishes: wishes(), hits: [], tally: "", status: INTRO });
addEventListener("pagehide", () => {
  const status = $("searching").hidden ? known.search.status : `Stopped by the reload. ${known.search.tally}`;
  sessionStorage.setItem(KEPT, JSON.stringify({ ...known.search, status }));
});

arrowed($("hits"), ".hit, .why button");
bind($("search-limit"), "limit");
watch(["search"], () => fill($("search-status"), known.search.status));
watch(["hits", "seed", "version"], drawHits);
$("compare").onclick = () => update({ compare: state.compare ? null : "1", point: null });
$("search-form").onsubmit = (event) => {
  event.preventDefault();
  run(search);
};
$("search-stop").onclick = () => {
  run(null);
  end(`Stopped. ${known.search.tally}`);
  document.querySelector("[role=tab][aria-selected=true]").focus();
};
