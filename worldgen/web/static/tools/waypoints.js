// The buttons that save some points for a mod, with what a player should know before loading one.

import { get } from "../map/api.js";
import { button, chips, download, el, fill, fullSentence, problem, small } from "../map/dom.js";
import { latest } from "../map/world.js";

/** @typedef {{ text: string, text_advice: string[], pinnacle: string, pinnacle_advice: string[], pinnacle_name: string }} PinFiles */

/** `asked` gives the parameters of the question that has the points. @param {(signal: AbortSignal) => Promise<object[]>} asked */
export function waypointButtons(asked) {
  const status = el("div", { role: "status" });
  const run = latest((/** @type {Error} */ error) => fill(status, problem(error)));
  /** @param {boolean} isForPinnacle */
  const save = (isForPinnacle) => run(async (/** @type {AbortSignal} */ signal) => {
    const files = /** @type {PinFiles} */ (await get("waypoints", await asked(signal), signal));
    const content = isForPinnacle ? Uint8Array.from(atob(files.pinnacle), (letter) => letter.charCodeAt(0)) : files.text;
    download(new Blob([content]), isForPinnacle ? files.pinnacle_name : "waypoints.txt");
    fill(status, small((isForPinnacle ? files.pinnacle_advice : files.text_advice).map(fullSentence).join(" ")));
  });
  return [chips(button("Save as waypoints", () => save(false)), button("Save for Pinnacle", () => save(true))), status];
}
