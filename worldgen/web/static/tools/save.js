// What the open world's save holds: on the map, and as lists under World.

import { get, menus } from "../map/api.js";
import { $, arrowed, badge, button, chips, described, el, fill, fullSentence, notify, position, problem, small, whole } from "../map/dom.js";
import { landmarkLook } from "../map/landmarks.js";
import { line, map, visit } from "../map/map.js";
import { setMarks, symbol } from "../map/markers.js";
import { bind, known, pointText, publish, shows, state, watch } from "../map/state.js";
import { visitVariant } from "../map/variants.js";
import { latest, outlook, tags } from "../map/world.js";
import { openBuilding } from "./building.js";
import { entry, savedLook } from "./things.js";

const FROM_ZOOM = { bases: 2, tombstones: 3.5, portals: 4.5, boats: 4.5 }; // The rest are many, and stand close together.
const MOST_LISTED = 200;
const link = L.layerGroup().addTo(map);

const save = () => known.opened?.file?.save;
const explored = () => known.opened?.file?.explored;

export function whyNoFog() {
  const { no_fog: cause, damage } = known.opened?.file ?? {};
  return cause && `There is no fog of what is explored. ${damage && cause.includes(damage) ? "The save is damaged." : fullSentence(cause)}`;
}

function mark({ kind, name, x, z, note, partner }) {
  const actions = kind === "bases" ? [["Stability, cost and fire", () => openBuilding({ base: pointText([x, z]) })]] : [];
  if (partner) actions.push(["Go through", () => visit(partner)]);
  const about = [note, kind === "portals" && !partner && "Not connected.", `As saved on day ${save().day}.`].filter(Boolean);
  return { point: [x, z], name, about, actions, fromZoom: FROM_ZOOM[kind] ?? 6.5, asideFromZoom: kind === "bases" ? 0 : 7, ...savedLook(kind) };
}

function drawMarks() {
  const things = (shows("saved") && known.belongings?.things) || [];
  setMarks("saved", things.map(mark).sort((a, b) => a.fromZoom - b.fromZoom));
}

// All links at once would be a web over the whole map, so only the chosen portal's is drawn.
function drawLink() {
  const portal = known.belongings?.things.find(({ x, z, partner }) => partner && pointText([x, z]) === state.point);
  link.clearLayers();
  if (portal) line(link, [[portal.x, portal.z], portal.partner], { color: menus.saved.portals.colour, weight: 2, dashArray: "1 8" });
}

function listOf(kind, things) {
  const list = arrowed(el("ol", { className: "cards" }));
  fill(list, things.slice(0, MOST_LISTED).map((thing) => entry(mark(thing), thing.name, thing.note, position([thing.x, thing.z]))));
  return things.length && el("details", {},
    el("summary", {}, symbol(savedLook(kind)), `${menus.saved[kind].name}: ${whole(things.length)}`),
    list, things.length > MOST_LISTED && small(`These are the first ${MOST_LISTED}. The map has all.`));
}

function contents({ things, traders, visited }) {
  const met = traders.filter(({ placed }) => placed);
  const waiting = traders.filter(({ placed }) => !placed).map(({ name }) => name);
  return [
    described([
      { label: "Defeated", text: known.opened.file.settings.defeated.join(", ") || "none" },
      ...(waiting.length ? [{ label: "Not met yet", text: waiting.join(", ") }] : []),
    ]),
    chips(met.map(({ name, positions }) => button([symbol(landmarkLook(name), "small"), name], () => visit(positions[0])))),
    Object.keys(menus.saved).map((kind) => listOf(kind, things.filter((thing) => thing.kind === kind))),
    visited.length && [small("Variants that you have been to or seen:"), chips(visited.map((name) => button([badge(tags.get(name)), name], () => visitVariant(name))))],
  ];
}

const show = (...content) => fill($("save-contents"), known.opened?.file && [
  el("h3", {}, known.opened.file.name, save() && `, day ${save().day}`),
  explored() ? described([{ label: "Explored", text: `${whole(explored().area_ha)} ha (${explored().clear})` }]) : small(whyNoFog()),
  save() && content,
]);

const run = latest((error) => show(error.isDamage ? small("Bases, portals and the like cannot be listed.") : problem(error)));
watch(["opened"], () => {
  publish({ belongings: null });
  show(small("Reading the save…"));
  $("fog-switch").hidden = !known.opened?.file;
  $("fog").disabled = !explored();
  run(save() && (async (signal) => {
    publish({ belongings: await get("belongings", [outlook()], signal) });
    show(contents(known.belongings));
  }));
});
watch(["belongings", "layers"], drawMarks);
watch(["belongings", "point"], drawLink);
bind($("fog"), "fog");
$("fog-switch").onclick = () => explored() || notify(whyNoFog());
