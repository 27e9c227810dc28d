// A blueprint or a base: whether it stands, how to mend it, what it costs and whether it burns, with a picture to turn.

import { get, getFile, menus } from "../map/api.js";
import { renderBlocks } from "../map/blocks.js";
import { $, button, chips, download, el, fill, problem, row, sentence, small, swatch, warning } from "../map/dom.js";
import { among, bind, bindGroup, known, list, numbers, state, update, watch } from "../map/state.js";
import { complain, follow, hasWholeSave, outlook } from "../map/world.js";
import { painted } from "./painting.js";

const LOOKS = ["stability", "repair", "cost", "fire"];
const ASKED = ["file", "base", "look", "ground", "hazards", "margin", "materials", "mended"];
const [STEP_DEG, DRAG_STEP_DEG, DEG_PER_PX] = [30, 15, 0.4];
const turntable = $("turntable");
let buildingName = "";

const look = () => among("look", LOOKS);
const isPlan = () => look() === "repair" && Boolean(state.plan);
const turn = () => numbers(state.turn, 1)?.[0] ?? 35;
const turnTo = (degrees) => update({ turn: String(((degrees % 360) + 360) % 360) });

// The parameters that name the building, if there is one.
function chosen() {
  const base = numbers(state.base);
  const which = state.file ? { file: state.file, ground: numbers(state.ground, 1), ...(look() === "cost" && hasWholeSave() && outlook()) } : base && { ...outlook(), base };
  const mended = look() === "cost" && state.file ? state.mended : null;
  const repair = look() === "repair" || mended ? { margin: state.margin || null, material: list("materials"), mended } : {};
  return which && [which, repair, { look: look(), hazards: look() === "fire" ? Number(Boolean(state.hazards)) : null }];
}

export function openBuilding(which) {
  const hazards = known.opened?.file?.fire_hazards && which.base ? "1" : state.hazards;
  update({ file: null, base: null, ground: "", look: undefined, mended: null, hazards, tab: "build", point: null, ...which });
  $("looks").querySelector(":checked").focus();
}

export const closeBuilding = () => update({ file: null, base: null });

const fileName = (name) => name.replace(/[^\p{L}\p{N}_-]+/gu, "_").slice(0, 60);
const picture = async (size, signal) => painted(await get("building-picture", [...chosen(), { turn: turn(), plan: Number(isPlan()) }, size], signal));

function showRepair() {
  update({ look: "repair", mended: "1" });
  $("looks").querySelector(":checked").focus();
}

function describe({ warnings, blocks: [verdict, ...details], may_fall: mayFall, file_name: mendedName }) {
  const saveMended = () => getFile("mended", chosen()).then((blob) => download(blob, mendedName), complain);
  return [
    renderBlocks([verdict]),
    look() === "stability" && mayFall && chips(button("Add supports", showRepair, { className: "primary" })),
    look() === "repair" && chips(button("Download the blueprint", saveMended, { className: "primary" })),
    warnings.map((text) => warning(text)),
    renderBlocks(details),
  ];
}

follow(ASKED, {
  clear() {
    $("study").hidden = !chosen();
    $("build-hint").hidden = Boolean(chosen());
    $("hazards-row").hidden = look() !== "fire";
    $("repair-options").hidden = $("plan-switch").hidden = look() !== "repair";
    $("mended-row").hidden = !state.file || look() !== "cost";
    $("ground-row").hidden = !state.file || look() === "cost";
    fill($("building-answer"), small("Working it out… The first of each question takes longer."));
    fill($("building-key"));
  },
  async load(signal) {
    if (!chosen()) return;
    const answer = await get("building", chosen(), signal);
    buildingName = answer.name.slice(0, 200);
    fill($("building-answer"), describe(answer));
    fill($("building-key"), answer.key.map(({ colour, name }) => row(swatch(colour), name)));
  },
  fail(error) {
    fill($("building-answer"), problem(error));
  },
});

watch(["tab", "file", "base"], () => ($("viewer").hidden = !(state.tab === "build" && chosen())));
watch(["file", "base"], () => (buildingName = ""));
watch(ASKED, () => fill(turntable, small("Drawing…")));

// While the building turns, the last picture stays until the next has come.
const redraw = follow([...ASKED, "turn", "tab", "plan"], {
  async load(signal) {
    if ($("viewer").hidden) return;
    turntable.setAttribute("aria-busy", true);
    const sides = [turntable.clientWidth, turntable.clientHeight];
    const scale = Math.min(Math.max(devicePixelRatio, 700 / sides[0]), 1200 / Math.max(...sides));
    const [width, height] = sides.map((side) => Math.max(Math.round(side * scale), 200));
    const canvas = await picture({ width, height }, signal);
    if (!signal.aborted) fill(turntable, canvas).setAttribute("aria-busy", false);
  },
  fail: () => fill(turntable, small("There is no picture of it.")).setAttribute("aria-busy", false),
});
addEventListener("resize", redraw);

turntable.onpointerdown = ({ clientX: from, pointerId }) => {
  const began = turn();
  turntable.setPointerCapture(pointerId);
  turntable.onpointermove = ({ clientX }) => turnTo(began + DRAG_STEP_DEG * Math.round(((clientX - from) * DEG_PER_PX) / DRAG_STEP_DEG));
};
turntable.onlostpointercapture = () => (turntable.onpointermove = null);
turntable.onkeydown = ({ key }) => turnTo(turn() + ({ ArrowLeft: -STEP_DEG, ArrowRight: STEP_DEG }[key] ?? 0));
$("turn-left").onclick = () => turnTo(turn() - STEP_DEG);
$("turn-right").onclick = () => turnTo(turn() + STEP_DEG);
$("building-picture").onclick = () => {
  const name = `${look()}_${fileName(buildingName)}.png`;
  picture({}).then((canvas) => canvas.toBlob((blob) => download(blob, name)), complain);
};
$("building-close").onclick = () => {
  update({ file: null, base: null, ...(state.base && { tab: "world" }) });
  $("map").focus();
};
$("example").onclick = () => openBuilding({ file: "example" });
$("looks").onchange = ({ target }) => update({ look: target.value, ...(target.value === "repair" && { mended: "1" }) });
bindGroup($("looks"), "look");
bind($("mended"), "mended");
bind($("ground"), "ground");
bind($("plan"), "plan");
bind(Object.assign($("margin"), { placeholder: menus.repair.margin }), "margin");
bindGroup(fill($("materials"), menus.repair.materials.map((value) => el("label", {}, el("input", { type: "checkbox", value }), sentence(value)))), "materials");
watch(["look", "plan"], () => {
  $("turn-left").hidden = $("turn-right").hidden = isPlan();
  $("building-key").hidden = isPlan();
});
bind($("hazards"), "hazards");
