// What the share dialog can add to the file: things of the save, the layers on the map, the player's pins and the route.

import { el, fill, whole } from "../map/dom.js";
import { known, list, numbers, state } from "../map/state.js";
import { hasWholeSave, origin } from "../map/world.js";
import { control } from "./controls.js";
import { ownPins, withOwnPins } from "./own_pins.js";
import { routeOptions } from "./route_options.js";

const [OWN_PINS, TRIP, NAMES] = [":own", ":trip", ":names"]; // Every other choice is a name that `find` takes.
const OF_SAVE = { portals: "Portals", bases: "Bases", boats: "Boats", pins: "The game's pins", chests: "Chests", tombstones: "Tombstones", beds: "Beds", tamed: "Tamed animals" };
const group = control("share-with");

/** @type {(value: string, text: string, checked?: boolean) => HTMLElement} */
const choice = (value, text, checked = false) => el("label", {}, el("input", { type: "checkbox", value, checked }), text);

/** Only the player's own pins are ticked at first. */
export function offerAdditions() {
  const { fog_choice: fogChoice } = /** @type {any} */ (known).opened;
  const hasSave = hasWholeSave();
  const ofSave = Object.entries(OF_SAVE).filter(([name]) => hasSave || (name === "pins" && fogChoice === "explored"));
  control("share-more").value = "";
  fill(group,
    ownPins().length > 0 && choice(OWN_PINS, `Your pins: ${whole(ownPins().length)}`, true),
    ofSave.map(([name, text]) => choice(name, text)),
    list("show").filter((name) => !(name in OF_SAVE)).map((name) => choice(name, name)),
    numbers(state.to) && choice(TRIP, "The route"),
    hasSave && choice(NAMES, "Characters' and pets' names"));
}

/** Returns the parameters for what is ticked. @param {AbortSignal} signal */
export async function askedAdditions(signal) {
  const ticked = [.../** @type {NodeListOf<HTMLInputElement>} */ (group.querySelectorAll(":checked"))].map(({ value }) => value);
  const [x, z] = (ticked.includes(TRIP) && numbers(state.to)) || [];
  const trip = x === undefined ? [] : Object.entries({ ...origin(), ...routeOptions(), x, z });
  return {
    with: [...ticked.filter((name) => ![OWN_PINS, TRIP, NAMES].includes(name)), ...control("share-more").value.split(",").filter((name) => name.trim())],
    names: Number(ticked.includes(NAMES)),
    ...(ticked.includes(OWN_PINS) && await withOwnPins(signal)),
    ...Object.fromEntries(trip.map(([name, value]) => [`trip_${name}`, value])),
  };
}
