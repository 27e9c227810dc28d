// The best places for a base, as a layer and a list.

import { get, menus } from "../map/api.js";
import { renderBlocks } from "../map/blocks.js";
import { $, arrowed, el, fill, parts, problem, small } from "../map/dom.js";
import { entry } from "../map/entries.js";
import { setMarks } from "../map/markers.js";
import { publish, known, shows, watch } from "../map/state.js";
import { follow, outlook } from "../map/world.js";
import { withOwnPins } from "./own_pins.js";
import { SITE_OPTIONS, siteOptions } from "./site_options.js";
import { showTab } from "./tabs.js";

const show = (...content) => fill($("site-list"), known.wantsSites && [el("h2", {}, "Base sites"), content]);
let justAsked = false; // Then the list comes into view, once it is there.

export function listedSites({ sites }) {
  const score = (site) => `Score ${Math.round(site.score)}`;
  const marks = sites.map((site, index) => ({
    point: [site.x, site.z], name: menus.sites[index], kind: "site", letters: `#${index + 1}`, colour: "#6edc8c", about: [score(site), ...site.reasons],
  }));
  const trip = (site) => site.reasons[Object.keys(site.merits).indexOf("start")];
  return { marks, entries: sites.map((site, index) => entry(marks[index], score(site), parts(site.biome, ...site.variants), trip(site))) };
}

arrowed($("site-list"));
watch(["layers"], () => publish({ wantsSites: shows("sites") }));
$("switches").addEventListener("change", ({ target }) => {
  if (target.value !== "sites" || !target.checked) return;
  justAsked = true;
  showTab("find", {}, true);
  $("site-list").scrollIntoView();
});

follow(["wantsSites", ...SITE_OPTIONS], {
  clear() {
    setMarks("sites", []);
    show(small("Ranking places, which takes a few seconds…"));
  },
  async load(signal) {
    if (!known.wantsSites) return;
    const answer = await get("sites", [outlook(), await withOwnPins(signal), siteOptions(), { limit: menus.sites.length, blocks: 1 }], signal);
    const { marks, entries } = listedSites(answer);
    setMarks("sites", marks);
    show(el("ol", { className: "cards" }, entries), renderBlocks(answer.blocks, "note"));
    if (justAsked) $("site-list").scrollIntoView();
    justAsked = false;
  },
  fail: (error) => show(problem(error)),
});
