// What only the served page adds to the guide: measuring from a base, and the guide's picture.

import { get } from "../map/api.js";
import { $, download } from "../map/dom.js";
import { known, pointText, state, update, watch } from "../map/state.js";
import { complain, isCovered, latest, origin, outlook } from "../map/world.js";
import { painted } from "./painting.js";

/** @import { Picture } from "./painting.js" */

const fromButton = /** @type {HTMLButtonElement} */ ($("guide-from"));
const pictureButton = /** @type {HTMLButtonElement} */ ($("guide-picture"));
const pictureLabel = pictureButton.textContent;
const answers = /** @type {{ belongings?: { bases: { x: number, z: number }[] } | null, variants?: object | null }} */ (known);
const run = latest(complain);

watch(["belongings", "from"], () => {
  const base = answers.belongings?.bases[0];
  fromButton.hidden = !base && !state.from;
  fromButton.textContent = state.from ? "From the start temple" : "From our base";
  fromButton.onclick = () => update(state.from || !base ? { from: null, from_name: null } : { from: pointText([base.x, base.z]), from_name: "Base" });
});

watch(["variants"], () => {
  run(null);
  pictureButton.disabled = !answers.variants || isCovered();
});

/** @param {AbortSignal} signal */
async function savePicture(signal) {
  pictureButton.textContent = "Drawing…";
  try {
    const canvas = await painted(/** @type {Picture} */ (await get("guide-picture", [outlook(), origin()], signal)));
    const file = await new Promise((done) => canvas.toBlob(done));
    if (!file) throw new Error("This browser cannot make so large a picture.");
    download(file, "guide.png");
  } finally {
    pictureButton.textContent = pictureLabel;
  }
}

pictureButton.onclick = () => run(savePicture);
