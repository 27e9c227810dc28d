// The best places for a base, as a layer and a list.

import { get } from "../map/api.js";
import { $, arrowed, el, fill, length, parts, problem, reach, small } from "../map/dom.js";
import { setMarks } from "../map/markers.js";
import { publish, known, shows, watch } from "../map/state.js";
import { follow, outlook } from "../map/world.js";
import { showTab } from "./tabs.js";
import { entry } from "./things.js";

const show = (...content) => fill($("site-list"), known.wantsSites && [el("h2", {}, "Base sites"), content]);
let justAsked = false; // Then the list comes into view, once it is there.

export function listedSites(sites) {
  const marks = sites.map((site) => ({
    point: [site.x, site.z], name: site.name, kind: "site", letters: site.name.replace(/\D+/, "#"), colour: "#6edc8c",
    about: [`An estimated score of ${Math.round(site.score)} in 100.`, ...site.reasons],
  }));
  const entries = sites.map((site, index) => entry(marks[index], `Score ${Math.round(site.score)}`,
    parts(site.biome, ...site.variants, `${length(site.distance_m)} from the start`, reach(site))));
  const note = sites.length ? "Scores are estimates from 0 to 100: of level ground, a harbour, biomes, ore and safety." : "None of the world's best sites lies in the explored part.";
  return { marks, entries, notes: [note] };
}

arrowed($("site-list"));
watch(["layers"], () => publish({ wantsSites: shows("sites") }));
$("switches").addEventListener("change", ({ target }) => {
  if (target.value !== "sites" || !target.checked) return;
  justAsked = true;
  showTab("find", {}, true);
  $("site-list").scrollIntoView();
});

follow(["wantsSites"], {
  clear() {
    setMarks("sites", []);
    show(small("Ranking the whole world, which takes a few seconds…"));
  },
  async load(signal) {
    if (!known.wantsSites) return;
    const { sites } = await get("sites", [outlook()], signal);
    const { marks, entries, notes } = listedSites(sites);
    setMarks("sites", marks);
    show(el("ol", { className: "cards" }, entries), small(notes));
    if (justAsked) $("site-list").scrollIntoView();
    justAsked = false;
  },
  fail: (error) => show(problem(error)),
});
