// What the open world's save holds: on the map, and as lists under World.

import { get, menus } from "../map/api.js";
import { $, arrowed, badge, button, chips, described, el, fill, fullSentence, position, problem, small, whole } from "../map/dom.js";
import { entry } from "../map/entries.js";
import { landmarkLook } from "../map/landmarks.js";
import { visit } from "../map/map.js";
import { setMarks, symbol } from "../map/markers.js";
import { known, pointText, publish, shows, update, watch } from "../map/state.js";
import { visitVariant } from "../map/variants.js";
import { isCovered, latest, outlook, tags } from "../map/world.js";
import { openBuilding } from "./building.js";
import { ask } from "./find.js";
import { savedLook } from "./things.js";

const FROM_ZOOM = { bases: 2, tombstones: 3.5, portals: 4.5, boats: 4.5 }; // The rest are many, and stand close together.
const MOST_LISTED = 200;

const file = () => known.opened?.file;
const hasSave = () => file() && file().day !== null;

export function whyNoFog() {
  const [cause, damage] = [known.opened?.no_fog, file()?.damage];
  return file() && cause && `There is no fog of what is explored. ${damage && cause.includes(damage) ? "The save is damaged." : fullSentence(cause)}`;
}

function thingsIn(save) {
  const note = ({ pieces, tag, given_name: pet, owner_name: owner, day, in_dungeon: isInside, contents: held }) =>
    [pieces && `${whole(pieces)} pieces`, tag, pet, owner, day && `day ${day}`, isInside && "in a dungeon", held].filter(Boolean).join(", ");
  return Object.keys(menus.saved).flatMap((kind) => save[kind].map((thing) => ({ name: "Base", ...thing, kind, note: note(thing) })));
}

function mark({ kind, name, x, z, note, partner, tag }) {
  const actions = kind === "bases" ? [["Stability, cost and fire", () => openBuilding({ base: pointText([x, z]) })]] : [];
  if (partner) actions.push(["Go through", () => visit(partner)]);
  const about = [note, kind === "portals" && !partner && "Not connected.", `As saved on day ${file().day}.`].filter(Boolean);
  return { point: [x, z], name, label: tag, isPrivate: true, partner, about, actions, fromZoom: FROM_ZOOM[kind] ?? 6.5, asideFromZoom: kind === "bases" ? 0 : 7, ...savedLook(kind) };
}

function drawMarks() {
  const things = (shows("saved") && known.belongings?.things) || [];
  setMarks("saved", things.map(mark).sort((a, b) => a.fromZoom - b.fromZoom));
}

function listOf(kind, things) {
  const list = arrowed(el("ol", { className: "cards" }));
  fill(list, things.slice(0, MOST_LISTED).map((thing) => entry(mark(thing), thing.name, thing.note, position([thing.x, thing.z]))));
  return things.length && el("details", {},
    el("summary", {}, symbol(savedLook(kind)), `${menus.saved[kind].name}: ${whole(things.length)}`),
    list, things.length > MOST_LISTED && small(`These are the first ${MOST_LISTED}. The map has all.`));
}

function chestSearch() {
  const field = el("input", { placeholder: "In our chests: iron, mead…", "aria-label": "An item to look for in the chests", maxLength: 100 });
  const onsubmit = (event) => {
    event.preventDefault();
    ask(field.value.trim() ? `chests holding ${field.value.replace(/\s*,\s*/g, " or ").trim()}` : "chests");
  };
  return el("form", { id: "chest-form", className: "row", onsubmit }, field, el("button", {}, "Look"));
}

function contents({ things, traders, variants_visited: visited }) {
  const met = traders.filter(({ placed }) => placed);
  const waiting = traders.filter(({ placed }) => !placed).map(({ name }) => name);
  return [
    described([
      { label: "Defeated", text: known.opened.file.settings.defeated.join(", ") || "none" },
      ...(waiting.length ? [{ label: "Not met yet", text: waiting.join(", ") }] : []),
    ]),
    chips(met.map(({ name, positions }) => button([symbol(landmarkLook(name), "small"), name], () => visit(positions[0])))),
    chestSearch(),
    Object.keys(menus.saved).map((kind) => listOf(kind, things.filter((thing) => thing.kind === kind))),
    visited.length && [small("Variants that you have been to or seen:"), chips(visited.map((name) => button([badge(tags.get(name)), name], () => visitVariant(name))))],
  ];
}

function show(...content) {
  const explored = known.opened?.explored;
  fill($("save-contents"), file() && [
    el("h3", {}, file().name, hasSave() && `, day ${file().day}`),
    described([{ label: "Modifiers", text: file().modifiers }]),
    explored ? described([{ label: "Explored", text: `${whole(explored.area_ha)} ha (${explored.clear})` }]) : small(whyNoFog()),
    hasSave() && !isCovered() && content,
  ]);
}

const run = latest((error) => show(error.isDamage ? small("Bases, portals and the like cannot be listed.") : problem(error)));
watch(["opened"], () => {
  const { fog_choice: choice, usual_fog: usual } = known.opened ?? {};
  publish({ belongings: null });
  show(small("Reading the save…"));
  if (known.opened) {
    $("fog-switch").hidden = !(choice || usual);
    $("fog").checked = Boolean(choice);
  }
  run(hasSave() && !isCovered() ? (async (signal) => {
    const save = await get("save", [outlook()], signal);
    publish({ belongings: { ...save, things: thingsIn(save) } });
    show(contents(known.belongings));
  }) : null);
});
watch(["belongings", "layers"], drawMarks);
$("fog").onchange = () => update({ fog: $("fog").checked ? known.opened?.usual_fog ?? "explored" : "none" });
