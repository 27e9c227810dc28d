// The player's own pins, which the browser keeps for each world. Their stored form is also that of their export.

import { menus, send } from "../map/api.js";
import { notify } from "../map/dom.js";
import { known, publish, watch } from "../map/state.js";

/** @import { Pin } from "../map/pin_marks.js" */

const FORMAT = 1;
/** @type {Pin[]} */
let kept = [];
let changes = 0; // Unlike the pins, it stays the same when another world opens.
export const ownPins = () => kept;

function storageKey() {
  const { seed } = /** @type {any} */ (known).opened ?? {};
  return seed && `worldgen pins ${seed.int} ${seed.worldgen_version}`;
}

/** @param {Pin[]} pins */
export const pinsText = (pins) => JSON.stringify({ format: FORMAT, pins });

/** It throws on what it cannot read, so that this is never written over. @returns {Pin[]} */
function stored() {
  const { format, pins } = JSON.parse(localStorage.getItem(storageKey()) ?? pinsText([]));
  if (format !== FORMAT) throw new Error("a newer worldgen has stored them");
  return pins;
}

/**
 * Another tab may have changed them, so they are read afresh. Returns whether the change is stored.
 * @param {(pins: Pin[]) => Pin[]} [change]
 */
export function changePins(change) {
  let isStored = true;
  kept = [];
  try {
    kept = storageKey() ? stored() : [];
    if (change) {
      const changed = change(kept);
      if (!storageKey()) throw new Error("no world is open");
      if (changed.length > menus.own_pins.most) throw new Error(`the limit is ${menus.own_pins.most} pins`);
      localStorage.setItem(storageKey(), pinsText(changed));
      kept = changed;
      changes += 1;
    }
  } catch (error) {
    isStored = false;
    if (change) notify(`The browser cannot keep your pins: ${/** @type {Error} */ (error).message}`);
  }
  publish({ ownPins: kept, pinChanges: changes });
  return isStored;
}

/** Returns the key under which Python holds a file of pins, and its pins. @type {(file: File, signal?: AbortSignal) => Promise<{ key: string, pins: Pin[] }>} */
export const sendPins = (file, signal) => send("pin-file", file, [{ name: file.name }], signal);

/** Returns the parameter that lets a question know these pins. @param {AbortSignal} [signal] */
export const withOwnPins = async (signal) => ({ pins: kept.length ? (await sendPins(new File([pinsText(kept)], "pins.json"), signal)).key : null });

window.addEventListener("storage", ({ key }) => [null, storageKey()].includes(key) && changePins());
watch(["opened"], () => changePins());
