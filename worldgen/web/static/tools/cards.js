// The first hits side by side, each as a small map with its figures. They are drawn one by one.

import { get, menus } from "../map/api.js";
import { $, arrowed, button, el, fill, quiet, row, table, typed, warning } from "../map/dom.js";
import { known, state, update, watch } from "../map/state.js";
import { painted } from "./painting.js";
import { openHit, scoreOf } from "./seeds.js";

const cards = new Map(); // Answers, by what was asked.
let drawing = false;

const isShown = () => Boolean(state.tab === "seeds" && state.compare && known.hits.length);
const hits = () => known.hits.slice(0, menus.most_cards);

// All maps have one scale, which shows what matched.
function asked(hit) {
  const reach = Math.max(...hits().flatMap(({ reasons }) => reasons.flatMap(({ go_to: point }) => point ?? [])).map(Math.abs));
  const radius = Math.min(Math.max(1000 * Math.ceil((reach + 300) / 1000), 3000), 6000);
  return [{ seed: hit.text, radius }, known.search.wishes];
}

const cardOf = (hit) => cards.get(JSON.stringify(asked(hit)));

function figures(own) {
  const all = hits().map(cardOf).filter((card) => card?.figures);
  return table([null, ...own.map(({ label, text, remark, merit }, index) => {
    const merits = all.map((card) => card.figures[index].merit ?? -Infinity);
    const isBest = merit === Math.max(...merits) && merit > Math.min(...merits);
    return [quiet(label), [el("span", { className: isBest ? "star" : "" }, text), quiet(remark && `, ${remark}`)]];
  })]);
}

function entry(hit) {
  const card = cardOf(hit);
  const ground = card?.ground ?? el("span", { className: "ground quiet" }, card ? warning(card.message) : "Drawing…");
  return el("li", {}, button([row(typed(hit.text), scoreOf(hit)), ground], () => openHit(hit), { name: hit.text }), card?.figures && figures(card.figures));
}

async function draw() {
  $("cards").hidden = !isShown();
  if (!isShown()) return;
  const focused = $("card-list").contains(document.activeElement) && document.activeElement.name;
  fill($("card-list"), hits().map(entry));
  [...$("card-list").querySelectorAll("button")].find(({ name }) => name === focused)?.focus();
  const next = hits().find((hit) => !cardOf(hit));
  if (drawing || !next) return;
  drawing = true;
  const question = asked(next);
  const withGround = async ({ picture, figures }) => ({ figures, ground: Object.assign(await painted(picture), { className: "ground" }) });
  cards.set(JSON.stringify(question), await get("card", question).then(withGround).catch((error) => error));
  if (cards.size > 4 * menus.most_cards) cards.delete(cards.keys().next().value);
  drawing = false;
  draw();
}

$("cards-note").textContent = "Bright land is reached on foot, and gold rings mark what matched. Distances are from the start temple; gold is best.";
$("cards-close").onclick = () => {
  update({ compare: null });
  $("compare").focus();
};
arrowed($("card-list"));
watch(["tab", "compare"], () => [...cards].forEach(([key, card]) => card instanceof Error && cards.delete(key)));
watch(["tab", "compare", "hits"], draw);
