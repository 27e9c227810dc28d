// The search for seeds, and its hits. They are too many for an address, so the browser's tab keeps them over a reload.

import { menus, searchSteps } from "../map/api.js";
import { $, arrowed, button, chips, el, fill, problem, quiet, small, typed } from "../map/dom.js";
import { viewOf } from "../map/map.js";
import { entry } from "../map/entries.js";
import { setMarks } from "../map/markers.js";
import { bind, known, publish, state, update, watch } from "../map/state.js";
import { latest, openWorld } from "../map/world.js";
import { favourites, starButton } from "./favourites.js";
import { offerNewWorld } from "./new_world.js";
import { lettered } from "./things.js";
import { addWhatIsFilledIn, areInForm, useWishes, wishes, wishesLabel } from "./wishes.js";

const KEPT = "worldgen search 1";
const INTRO = `Finds seeds for new worlds. Each search finds different ones. With “Prefer”, it keeps the best seed of each land, and takes ${menus.ranking_s} seconds or more.`;
const run = latest((error) => end($("searching").hidden ? known.search.status : `Stopped. ${known.search.tally}`, error));

// `search` has the `wishes` that were asked, the `hits`, and how it stands in words: `tally`, `status` and `verdict`.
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
  addWhatIsFilledIn();
  const [asked, limit, received] = [wishes(), Number($("search-limit").value), new Map()];
  if (!Object.values(asked).flat().length && state.like === null) throw new Error("Add a condition, or start from a preset.");
  const start = crypto.getRandomValues(new Int32Array(1))[0]; // So that searching again finds other seeds.
  for await (const step of searchSteps([asked, { limit, start, like: state.like }], signal)) {
    if (step.query) { // Only now that the search is accepted do the last one's hits go.
      keep({ wishes: asked, hits: [], tally: "", verdict: null, status: "Starting. This can take up to a minute." });
      $("search-status").scrollIntoView({ block: "nearest" });
      $("search-progress").removeAttribute("value");
      $("searching").hidden = false;
    } else if (step.ended) {
      if (step.ended === "failed") throw new Error("The search failed; see worldgen's terminal.");
      return end(`${step.ended === "done" ? "Done." : "Stopped by another search."} ${known.search.tally}`);
    } else {
      if (step.hit) {
        received.set(step.hit.int, { ...step.hit, reasons: step.reasons });
        keep({ hits: step.ranking?.map((int) => received.get(int)) ?? [...received.values()], verdict: step.verdict });
      }
      keep({ tally: step.tally, status: `Searching. ${step.tally}` });
      $("search-progress").value = step.share_done;
    }
  }
  throw new Error("worldgen has stopped.");
}

const isOpen = (hit) => hit.text === state.seed && state.version === "2";
const reasonMarks = (hit) => hit.reasons.map(({ wish, text, go_to: point }, index) =>
  ({ point, name: wish, about: [text], ...lettered(index, "#6edc8c") }));

let lastOpened = null; // It stays in the list while it is open, even if a better hit or a new search has pushed it out.

export function openHit(hit) {
  const points = reasonMarks(hit).map(({ point }) => point).filter(Boolean);
  lastOpened = hit;
  openWorld({ seed: hit.text, view: viewOf(points.length ? [[0, 0], ...points] : [[-2500, -2500], [2500, 2500]], 4.5) });
  const shown = [...$("seeds").querySelectorAll(".hit[aria-current=true]")].find((own) => own.checkVisibility());
  shown?.focus();
  shown?.scrollIntoView();
}

export const scoreOf = ({ score }, isBest) => score !== null && el("span", { className: isBest ? "star score" : "score" }, `score ${score.toFixed(1)}`);

function searchLike(hit) {
  useWishes(hit.wishes);
  update({ like: hit.text }, true);
  $("search-form").requestSubmit();
}

function hitEntry(hit, { isBest, isExplained, remark }) {
  const copy = button("Copy", async () => {
    copy.textContent = await navigator.clipboard.writeText(hit.text).then(() => "Copied", () => "Not allowed");
    setTimeout(() => (copy.textContent = "Copy"), 1500);
  }, { "aria-label": `Copy ${hit.text}` });
  const reasons = reasonMarks(hit).map((mark) => (mark.point ? entry(mark, mark.name, ...mark.about) : el("li", {}, small(`${mark.name}: ${mark.about}`))));
  return el("li", {},
    button([scoreOf(hit, isBest), typed(hit.text), quiet(remark)], () => openHit(hit), { className: "grow hit", "aria-current": isOpen(hit) }),
    starButton(hit), copy,
    isExplained && el("div", { className: "why" },
      reasons.length && [el("h2", {}, "Why it matched"), el("ol", { className: "cards" }, reasons)],
      chips(button("Make this world…", () => offerNewWorld(hit)), button("More like this", () => searchLike(hit)))));
}

// Entries that are unchanged stay where they are, so that neither a click nor the focus is lost while hits come in.
const entriesOf = new Map();
function drawList(list, seeds, looks) {
  const keys = seeds.map((seed) => JSON.stringify([seed.text, seed.wishes, isOpen(seed), looks(seed)]));
  entriesOf.set(list, new Map(keys.map((key, index) => [key, entriesOf.get(list)?.get(key) ?? hitEntry(seeds[index], looks(seeds[index]))])));
  const wanted = [...entriesOf.get(list).values()];
  [...list.children].filter((own) => !wanted.includes(own)).forEach((own) => own.remove());
  wanted.forEach((own, index) => list.children[index] === own || list.insertBefore(own, list.children[index]));
}

function drawSeeds() {
  const hits = known.hits.map((hit) => ({ ...hit, wishes: known.search.wishes }));
  const isOpenFavourite = lastOpened && isOpen(lastOpened) && favourites().includes(lastOpened);
  const open = isOpenFavourite ? lastOpened : [...hits, lastOpened, ...favourites()].find((seed) => seed && isOpen(seed));
  const pushedOut = open && ![...hits, ...favourites()].includes(open) ? [open] : [];
  drawList($("hits"), [...hits, ...pushedOut], (hit) =>
    ({ isBest: hit === hits[0], isExplained: hit === open, remark: pushedOut.includes(hit) ? `Open now. Judged by: ${wishesLabel(hit.wishes) || "nothing"}` : hit.reasons[0]?.text }));
  drawList($("favourite-list"), favourites(), (seed) => ({ isExplained: seed === open, remark: wishesLabel(seed.wishes) }));
  $("compare").disabled = !hits.length;
  $("favourites-compare").disabled = $("favourites-export").disabled = !favourites().length;
  $("favourites").firstElementChild.textContent = `Favourites (${favourites().length})`;
  const about = known.opened?.seed;
  fill($("favourite-open"), about?.worldgen_version === 2 && [
    starButton(open ?? { ...about, score: null, reasons: [], wishes: { want: [], avoid: [], prefer: [] } }), quiet("The open seed, ", typed(about.text)),
  ]);
  setMarks("reasons", (open ? reasonMarks(open) : []).filter(({ point }) => point));
}

function drawHitsWishes() {
  const asked = known.search.wishes;
  fill($("hits-wishes"), known.hits.length && !areInForm(asked) && [
    `These hits are for other conditions: ${wishesLabel(asked) || "none"}. `, button("Bring them back", () => useWishes(asked)),
  ]);
}

const kept = JSON.parse(sessionStorage.getItem(KEPT));
keep(kept ?? { wishes: wishes(), hits: [], tally: "", status: INTRO });
addEventListener("pagehide", () => {
  const status = $("searching").hidden ? known.search.status : `Stopped by the reload. ${known.search.tally}`;
  sessionStorage.setItem(KEPT, JSON.stringify({ ...known.search, status }));
});

arrowed($("hits"), ".hit, .why button");
bind($("search-limit"), "limit");
arrowed($("favourite-list"), ".hit, .why button");
watch(["search"], () => fill($("search-status"), known.search.status, known.search.verdict && el("p", { className: "verdict" }, known.search.verdict)));
watch(["hits", "wishes"], drawHitsWishes);
watch(["hits", "favourites", "seed", "version", "opened"], drawSeeds);
watch(["like"], () => {
  $("like").hidden = state.like === null;
  fill($("like-text"), "Only seeds with the land of ", typed(state.like ?? ""));
});
$("like-clear").onclick = () => update({ like: null });
$("search-form").onsubmit = (event) => {
  event.preventDefault();
  run(search);
};
$("search-stop").onclick = () => {
  run(null);
  end(`Stopped. ${known.search.tally}`);
  document.querySelector("[role=tab][aria-selected=true]").focus();
};
