// Some seeds side by side: the first hits, the user's own, or the favourites. Each is a small map with its figures. They are drawn one by one.

import { get, menus } from "../map/api.js";
import { renderBlocks } from "../map/blocks.js";
import { $, arrowed, button, el, fill, fullSentence, quiet, row, small, typed, unique, warning } from "../map/dom.js";
import { bind, known, state, update, watch } from "../map/state.js";
import { favourites, starButton } from "./favourites.js";
import { offerNewWorld } from "./new_world.js";
import { painted } from "./painting.js";
import { openHit, scoreOf } from "./seeds.js";
import { addWhatIsFilledIn, wishes } from "./wishes.js";

const cards = new Map(); // Answers, by what was asked.
const OPENERS = { 1: "compare", own: "own-compare", favourites: "favourites-compare" };
let drawing = false;

// A seed can hold a space, so spaces part seeds only where nothing else does.
const ownSeeds = () => unique(state.own.trim().split(/[\n,;\t]/.test(state.own.trim()) ? /[\n,;\t]/ : /\s/).map((text) => text.trim()).filter(Boolean));
const allSeeds = () => (state.compare === "own" ? ownSeeds() : (state.compare === "favourites" ? favourites() : known.hits).map(({ text }) => text));
const seeds = () => allSeeds().slice(0, menus.most_cards);
const isShown = () => Boolean(state.tab === "seeds" && state.compare && seeds().length);

let formWishes = wishes(); // As they were when the user last finished typing.
const judgedBy = () => (["own", "favourites"].includes(state.compare) ? formWishes : known.search.wishes);
const cardAsked = (seed) => ["card", [{ seed }, judgedBy()]];
const verdictAsked = () => ["verdict", [{ seeds: seeds() }, judgedBy()]];
const answerTo = (asked) => cards.get(JSON.stringify(asked));

function figures(own) {
  const all = seeds().map((seed) => answerTo(cardAsked(seed))).filter((card) => card?.figures);
  return own.map(({ label, text, remark, merit, met }, index) => {
    const merits = all.map((card) => card.figures[index].merit ?? -Infinity);
    const isBest = merit === Math.max(...merits) && merit > Math.min(...merits);
    const sign = met !== null && el("span", { className: met ? "met" : "unmet" }, met ? "✓ " : "✗ ");
    return el("div", { className: "figure" }, quiet(label), el("span", {}, sign, el("span", { className: isBest ? "star" : "" }, text), remark && quiet(` ${remark}`)));
  });
}

function entry(text) {
  const card = answerTo(cardAsked(text));
  const ground = card?.ground ?? el("span", { className: "ground quiet" }, card ? warning(card.message) : "Drawing…");
  if (!card?.figures) return el("li", {}, el("div", {}, row(typed(text)), ground));
  const seed = { text, int: card.seed.int, score: card.score, reasons: card.reasons, wishes: judgedBy() };
  const isBest = answerTo(verdictAsked())?.best?.includes(seed.int);
  return el("li", { className: isBest ? "best" : "", style: { gridRow: `span ${card.figures.length + 3}` } },
    button([row(typed(text), isBest && el("span", { className: "star" }, "Best"), scoreOf(seed, isBest)), ground], () => openHit(seed), { name: text, className: "open" }),
    row(Object.assign(starButton(seed), { name: `keep ${text}` }), button("Make this world…", () => offerNewWorld(seed), { name: `make ${text}`, className: "grow" })),
    figures(card.figures),
    el("div", { className: "failures" }, card.failures.map((reason) => small(reason))));
}

function verdict() {
  const answer = answerTo(verdictAsked());
  const more = allSeeds().length > seeds().length && small(`These are the first ${seeds().length} of ${allSeeds().length} seeds.`);
  if (!answer?.blocks) return [answer ? warning(fullSentence(answer.message)) : small("Judging them…"), more];
  return [renderBlocks(answer.blocks), answer.warnings.map((text) => warning(fullSentence(text))), more];
}

async function draw() {
  $("cards").hidden = !isShown();
  if (!isShown()) return;
  const focused = $("card-list").contains(document.activeElement) && document.activeElement.name;
  fill($("card-list"), (answerTo(verdictAsked())?.order ?? seeds()).map(entry));
  fill($("cards-verdict"), verdict());
  [...$("card-list").querySelectorAll("button")].find(({ name }) => name === focused)?.focus();
  const next = [...seeds().map(cardAsked), verdictAsked()].find((asked) => !answerTo(asked));
  if (drawing || !next) return;
  drawing = true;
  const withGround = async ({ picture, ...rest }) => ({ ...rest, ground: picture && Object.assign(await painted(picture), { className: "ground" }) });
  cards.set(JSON.stringify(next), await get(...next).then(withGround).catch((error) => error));
  if (cards.size > 4 * menus.most_cards) cards.delete(cards.keys().next().value);
  drawing = false;
  draw();
}

// Each seed takes a moment, so nothing is judged while a condition or a seed is being typed.
const isTyping = () => document.activeElement.matches("#seeds textarea");
function settle() {
  formWishes = wishes();
  draw();
}

function show(compare) {
  addWhatIsFilledIn();
  update({ compare, point: null });
  settle();
}

$("cards-note").textContent = "Bright land is reached on foot, and gold rings mark what matched. Distances are from the start temple; gold is best. Click a map to open it.";
$("cards-close").onclick = () => {
  const opener = $(OPENERS[state.compare] ?? "compare");
  update({ compare: null });
  opener.focus();
};
$("compare").onclick = () => update({ compare: state.compare === "1" ? null : "1", point: null });
$("favourites-compare").onclick = () => show("favourites");
$("own-form").onsubmit = (event) => {
  event.preventDefault();
  if (ownSeeds().length) show("own");
  else $("own").focus();
};
$("own").onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  $("own-form").requestSubmit();
};
$("seeds").addEventListener("change", ({ target }) => target.matches("textarea") && settle());
bind($("own"), "own", "input");
arrowed($("card-list"), ".open");
watch(["tab", "compare"], () => [...cards].forEach(([key, card]) => card instanceof Error && cards.delete(key)));
watch(["wishes", "own"], () => isTyping() || settle());
watch(["tab", "compare", "hits", "favourites"], draw);
