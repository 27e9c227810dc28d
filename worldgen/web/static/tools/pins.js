// The pins of the save, of dropped characters and of the player: on the map, in a list, and in files.

import { get, menus } from "../map/api.js";
import { arrowed, button, chips, download, el, fill, notify, position, small, warning, whole } from "../map/dom.js";
import { entry } from "../map/entries.js";
import { setMarks } from "../map/markers.js";
import { pinMark } from "../map/pin_marks.js";
import { pointText, shows, watch } from "../map/state.js";
import { complain, follow, isCovered, outlook } from "../map/world.js";
import { control } from "./controls.js";
import { checkSize } from "./file_sizes.js";
import { changePins, ownPins, pinsText, sendPins, withOwnPins } from "./own_pins.js";
import { pinActions } from "./pin_editing.js";
import { waypointButtons } from "./waypoints.js";

/** @import { Pin } from "../map/pin_marks.js" */

const MOST_LISTED = 200;
const SOURCES = /** @type {Record<string, string>} */ ({ table: "A pin on a cartography table.", character: "A pin on a character's map." });
/** @type {(Pin & { source: string })[]} */
let gamePins = [];
let fault = "";

function ownMarks() {
  const spots = [...Map.groupBy(ownPins(), ({ x, z }) => pointText([x, z])).values()];
  return spots.flatMap((pins) => pins.map((pin) =>
    ({ ...pinMark(pin), colour: "#fff", fromZoom: 0, about: [menus.certainties.given], actions: pinActions(pin, pins.length > 1) })));
}

const gameMarks = () => gamePins.map((pin) => ({ ...pinMark(pin), isPrivate: true, about: [SOURCES[pin.source], ...(pin.crossed_out ? ["Crossed out."] : [])] }));

/** @type {(title: string, marks: { name: string, point: [number, number] }[]) => unknown} */
const listOf = (title, marks) => marks.length > 0 && [
  el("h2", {}, `${title}: ${whole(marks.length)}`),
  el("ol", { className: "cards" }, marks.slice(0, MOST_LISTED).map((mark) => entry(mark, mark.name, position(mark.point)))),
  marks.length > MOST_LISTED && small(`These are the first ${MOST_LISTED}. The map and the search box have all.`),
];

const exportPins = () => download(new Blob([pinsText(ownPins())], { type: "application/json" }), "pins.json");

function draw() {
  const [own, fromGame] = [ownMarks(), gameMarks()];
  setMarks("pins", shows("pins") ? [...own, ...fromGame] : []);
  control("pin-count").textContent = own.length + fromGame.length ? `: ${whole(own.length + fromGame.length)}` : "";
  fill(control("pin-exports"), own.length > 0 && [
    chips(button("Export", exportPins)), waypointButtons(async (signal) => [outlook(), await withOwnPins(signal)]),
  ]);
  fill(control("pin-lists"), listOf("Your own", own), fault && warning(fault), listOf("From the game", fromGame));
}

/** @type {(one: Pin, other: Pin) => boolean} */
const isSamePin = (one, other) => one.name === other.name && Math.hypot(one.x - other.x, one.z - other.z) < 1;

/** Adds the pins of a file that are not there yet. @param {File} file */
export async function importPins(file) {
  checkSize([{ file }], "pins", "file of pins");
  const pins = (await sendPins(file)).pins.map(({ name, x, z, icon, crossed_out }) => ({ name, x, z, icon, crossed_out }));
  const byName = Map.groupBy([...ownPins(), ...pins], ({ name }) => name);
  const added = pins.filter((pin) => byName.get(pin.name)?.find((other) => isSamePin(pin, other)) === pin);
  if (!changePins((kept) => [...kept, ...added])) return;
  const there = pins.length > added.length ? ` Already there: ${whole(pins.length - added.length)}.` : "";
  notify(`Added ${whole(added.length)} pin${added.length === 1 ? "" : "s"}.${there}`);
}

follow([], {
  clear() {
    [gamePins, fault] = [[], ""];
    draw();
  },
  /** @param {AbortSignal} signal */
  async load(signal) {
    if (!outlook().save && !outlook().fog.startsWith("explored")) return;
    gamePins = isCovered() ? [] : (await get("pins", [outlook()], signal)).pins;
    draw();
  },
  /** @param {Error} error */
  fail(error) {
    fault = `The game's pins are unknown. ${error.message}`;
    draw();
  },
});
watch(["ownPins", "layers"], draw);
arrowed(control("pin-lists"));

control("pin-file").onchange = () => {
  const [file] = control("pin-file").files ?? [];
  if (file) importPins(file).catch(complain).finally(() => (control("pin-file").value = ""));
};
