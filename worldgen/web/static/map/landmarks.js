// The start temple, the bosses and the traders.

import { get, menus } from "./api.js";
import { setMarks } from "./markers.js";
import { known, publish, shows, watch } from "./state.js";
import { follow, outlook } from "./world.js";

// Thirty candidates for three traders would crowd the first view, so they wait until the map is closer.
const ROLES = { start: { colour: "#fff" }, boss: { colour: "#a51c25", fromZoom: 2 }, trader: { colour: "#f2d27a" } };
const order = ({ name }) => Object.keys(ROLES).indexOf(menus.landmarks[name].role);

export function landmarkLook(name) {
  const { role, letters } = menus.landmarks[name];
  return { kind: role, letters, ...ROLES[role] };
}

function mark({ name, x, z, candidate }) {
  const about = [menus.certainties[candidate ? "candidate" : known.opened.landmarks]];
  return { point: [x, z], name, about, ...landmarkLook(name), ...(candidate && { fromZoom: 3.5 }) };
}

follow([], {
  clear: () => publish({ landmarks: null }),
  load: async (signal) => known.opened.landmarks && publish({ landmarks: await get("locations", [outlook()], signal) }),
});
watch(["landmarks", "layers"], () => {
  const listed = (shows("locations") && known.landmarks?.locations) || [];
  setMarks("landmarks", [...listed].sort((a, b) => order(a) - order(b)).map(mark));
});
