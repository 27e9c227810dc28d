// Adding, changing, moving and deleting a pin of one's own.

import { menus } from "../map/api.js";
import { offer } from "../map/details.js";
import { button, fill, notify, sentence } from "../map/dom.js";
import { fromLeaflet, map } from "../map/map.js";
import { choose, list, numbers, pointText, shows, update, watch } from "../map/state.js";
import { control } from "./controls.js";
import { changePins, ownPins } from "./own_pins.js";

/** @import { Pin } from "../map/pin_marks.js" */

const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("#pin-dialog"));
const [nameField, iconMenu] = [control("pin-name"), control("pin-icon")];
/** @type {{ old: Pin | null, pin: Pin }} */
let edited;
/** @type {Pin | null} It goes to the next click on the map. */
let moving = null;

/** With no `old` one this adds a pin, and with no `pin` it deletes one. @type {(old: Pin | null, pin: Pin | null) => boolean} */
function replace(old, pin) {
  const isStored = changePins((pins) => {
    const index = old ? pins.findIndex((other) => other.name === old.name && other.x === old.x && other.z === old.z) : -1;
    return pins.toSpliced(index < 0 ? pins.length : index, 1, ...(pin ? [pin] : []));
  });
  if (pin && !shows("pins")) update({ layers: [...list("layers"), "pins"].join() }, true);
  return isStored;
}

/** @type {(old: Pin | null, pin: Pin) => void} */
function edit(old, pin) {
  edited = { old, pin };
  nameField.value = pin.name;
  iconMenu.value = pin.icon;
  control("pin-title").textContent = old ? "Change the pin" : "A new pin";
  dialog.showModal();
  nameField.select();
}

/** @param {Pin} pin */
function beginMove(pin) {
  choose(null);
  moving = pin;
  notify([`Click where “${pin.name || "the pin"}” should go. `, button("Cancel", endMove)]);
  control("map").focus();
}

function endMove() {
  if (moving) notify("");
  moving = null;
}

/** @param {Pin} pin */
function remove(pin) {
  if (!replace(pin, null)) return;
  choose(null);
  notify([`“${pin.name || "The pin"}” is deleted. `, button("Undo", () => replace(null, pin) && notify(""))]);
}

/** The buttons of a pin that shares its spot say which pin they are for. @type {(pin: Pin, sharesSpot: boolean) => unknown[]} */
export function pinActions(pin, sharesSpot) {
  const whose = sharesSpot ? ` “${pin.name.slice(0, 20)}”` : "";
  return [[`Rename${whose}`, () => edit(pin, pin)], [`Move${whose}`, () => beginMove(pin)], [`Delete${whose}`, () => remove(pin)]];
}

offer((/** @type {number[]} */ [x, z]) => (ownPins().some((pin) => pointText([pin.x, pin.z]) === pointText([x, z])) ? []
  : [["Add a pin", () => edit(null, { name: "", x, z, icon: "dot", crossed_out: false })]]));
fill(iconMenu, menus.own_pins.icons.map((/** @type {string} */ icon) => new Option(`${menus.pins.signs[icon]}\uFE0E ${sentence(icon)}`, icon)));
nameField.maxLength = menus.own_pins.longest_name;
control("pin-close").onclick = () => dialog.close();
control("pin-form").onsubmit = () => {
  replace(edited.old, { ...edited.pin, name: nameField.value.trim().toWellFormed(), icon: iconMenu.value || edited.pin.icon });
};

map.on("click", (/** @type {L.LeafletMouseEvent} */ { latlng }) => {
  const [pin, [x, z]] = [moving, numbers(pointText(fromLeaflet(latlng)))];
  if (!pin) return;
  endMove();
  const moved = { ...pin, x, z };
  if (replace(pin, moved)) notify([`“${pin.name || "The pin"}” is moved. `, button("Undo", () => replace(moved, pin) && notify(""))]);
});
watch(["point"], endMove);
watch(["opened"], endMove);
document.addEventListener("keydown", ({ key }) => key === "Escape" && endMove());
