// "Save picture": what `worldgen map` draws for the view and the layers.

import { drawPicture, get, menus } from "./api.js";
import { $, el, notify } from "./dom.js";
import { fromLeaflet, map, metresPerPixel } from "./map.js";
import { settings, shows, world } from "./state.js";
import { filtered } from "./variants.js";

function view() {
  const size = map.getSize();
  const radius = Math.round(((size.x + size.y) / 4) * metresPerPixel());
  const [x, z] = fromLeaflet(map.getCenter()).map((value) => Math.round(Math.min(Math.max(value, -12000), 12000)));
  return radius > 9000 ? {} : { x, z, radius };
}

async function save() {
  const variant = shows("variants") ? filtered() : [];
  const layer = ["height", "stars"].find(shows) ?? (variant.length ? "variants" : "biomes");
  const implied = layer !== "height" && variant.length === menus.variants.length;
  const drawn = { layer, variant: implied ? [] : variant, places: shows("locations") ? "landmarks" : "none", rings: Number(shows("rings")) };
  const [picture, { seed }] = await Promise.all([drawPicture([world(), settings(), view(), drawn]), get("seed", [world()])]);
  const href = URL.createObjectURL(picture);
  el("a", { href, download: `map_${seed.int}.png` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

$("save").onclick = () => {
  $("save").disabled = true;
  save().catch((error) => notify(error.message)).finally(() => ($("save").disabled = false));
};
