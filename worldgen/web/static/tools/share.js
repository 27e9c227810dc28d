// The dialog that saves what `worldgen share` writes.

import { get, getFile } from "../map/api.js";
import { renderBlocks } from "../map/blocks.js";
import { $, download, fill, problem, small } from "../map/dom.js";
import { known, watch } from "../map/state.js";
import { fog, latest, outlook } from "../map/world.js";
import { whyNoFog } from "./save.js";
import { askedAdditions, offerAdditions } from "./share_additions.js";

const [dialog, form] = [$("share-dialog"), $("share-form")];
const run = latest((error) => fill($("share-status"), problem(error)));

const showListed = (content) => fill($("share-holds"), content).setAttribute("aria-busy", false);
const listing = latest((error) => showListed(problem(error)));
const isSeedShown = () => form.clear.value === "all" || $("share-seed").checked;

async function asked(signal) {
  const fogs = { all: "none", explored: known.opened?.fog_choice === "zones" ? "zones" : "explored", radius: $("share-radius").valueAsNumber };
  return [{ ...outlook(), fog: fogs[form.clear.value], show_seed: Number(isSeedShown()) }, await askedAdditions(signal)];
}

function showHoldings() {
  $("share-holds").setAttribute("aria-busy", true);
  listing(async (signal) => showListed(renderBlocks((await get("share-holdings", await asked(signal), signal)).blocks)));
}

const offerSeed = () => ($("share-seed").parentElement.hidden = form.clear.value === "all");

// Under fog, or while the map is covered, the whole world is never the first choice.
$("share").onclick = () => {
  const choice = known.opened.fog_choice;
  const area = choice === "zones" ? fog() : known.opened.explored;
  $("share-explored").hidden = !area;
  $("share-explored").lastChild.textContent = `Only ${area?.clear}`;
  if (Number(choice)) $("share-radius").value = choice;
  fill($("share-no-fog"), whyNoFog());
  form.clear.value = !choice ? "all" : area && !Number(choice) ? "explored" : "radius";
  $("share-seed").checked = false;
  offerSeed();
  offerAdditions();
  fill($("share-holds"), small("Looking at what the file will hold…"));
  showHoldings();
  fill($("share-status"));
  dialog.showModal();
};
watch(["opened"], () => ($("share").disabled = !known.opened));
$("share-radius").oninput = () => (form.clear.value = "radius");
form.oninput = offerSeed;
form.onchange = showHoldings;
$("share-close").onclick = () => dialog.close();
dialog.onclose = () => [run, listing].forEach((own) => own(null));

form.onsubmit = (event) => {
  event.preventDefault();
  const withSeed = isSeedShown();
  fill($("share-status"), small("Drawing the map, which takes a few seconds…"));
  run(async (signal) => {
    const file = await getFile("share", await asked(signal), signal);
    const name = withSeed && known.opened ? `map_${known.opened.seed.int}.html` : "map.html";
    download(file, name);
    fill($("share-status"), small(`Saved ${name}, of ${(file.size / 1e6).toFixed(1)} MB. Send it, or put it on any web host.`));
  });
};
