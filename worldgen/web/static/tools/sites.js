// The best places for a base, as a layer and a list.

import { get } from "../map/api.js";
import { $, arrowed, el, fill, length, parts, problem, reach, small } from "../map/dom.js";
import { setMarks } from "../map/markers.js";
import { publish, known, shows, watch } from "../map/state.js";
import { follow, outlook } from "../map/world.js";
import { showTab } from "./tabs.js";
import { entry } from "./things.js";

const show = (...content) => fill($("site-list"), known.wantsSites && [el("h2", {}, "Base sites"), content]);

arrowed($("site-list"));
watch(["layers"], () => publish({ wantsSites: shows("sites") }));
$("switches").addEventListener("change", ({ target }) => {
  if (target.value !== "sites" || !target.checked) return;
  showTab("find");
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
    const marks = sites.map((site, index) => ({
      point: [site.x, site.z], name: `Base site ${index + 1}`, kind: "site", letters: `#${index + 1}`, colour: "#6edc8c",
      about: [`An estimated score of ${Math.round(site.score)} in 100.`, ...site.reasons],
    }));
    setMarks("sites", marks);
    show(
      el("ol", { className: "cards" }, sites.map((site, index) => entry(marks[index], `Score ${Math.round(site.score)}`,
        parts(site.biome, ...site.variants, `${length(site.distance_m)} from the start`, reach(site))))),
      small(sites.length ? "Scores are estimates from 0 to 100: of level ground, a harbour, biomes, ore and safety." : "None of the world's best sites lies in the explored part."));
  },
  fail: (error) => show(problem(error)),
});
