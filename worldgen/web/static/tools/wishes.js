// The conditions of a search. Each is a line of the state: `want`, `avoid` or `prefer`, and a text as the command takes it.

import { menus } from "../map/api.js";
import { $, button, el, fill, options, sentence } from "../map/dom.js";
import { state, update, watch } from "../map/state.js";

const SIDES = ["want", "avoid", "prefer"];

const current = () => state.wishes ?? menus.first_wish;
const read = () => current().split("\n").filter(Boolean).map((text) => text.match(/^(want|avoid|prefer) (.*)$/)?.slice(1) ?? ["want", text]);
const write = (rows) => rows.map(([side, text]) => `${side} ${text.replace(/\s/g, " ")}`).join("\n");
const shown = () => [...$("wishes").children].map((own) => [own.children[0].value, own.children[1].value]);
const presetText = (preset) => write(SIDES.flatMap((side) => preset[side].map((text) => [side, text])));

export const wishes = () => Object.fromEntries(SIDES.map((side) => [side, read().filter(([own, text]) => own === side && text.trim()).map(([, text]) => text)]));

function wishRow([side, text], index) {
  const remove = () => {
    update({ wishes: write(read().filter((_, other) => other !== index)) });
    $("builder").firstElementChild.focus();
  };
  return el("div", { className: "row wish" },
    Object.assign(el("select", { "aria-label": "Want, avoid or prefer" }, SIDES.map((own) => new Option(sentence(own), own))), { value: side }),
    el("textarea", { value: text, rows: 2, spellcheck: false, maxLength: menus.longest_condition, "aria-label": `Condition ${index + 1}` }),
    button("✕", remove, { "aria-label": `Remove condition ${index + 1}` }));
}

// The builder only writes the text, which the server reads.
function add(withOr) {
  const value = (name) => $(`wish-${name}`).value.trim();
  if (!value("name")) return $("wish-name").focus();
  const wanted = (word) => value(word) && (word !== "of" || value("within") || (value("side") === "prefer" && !/island/i.test(value("name"))));
  const text = [value("name"), ...menus.clauses.filter(wanted).map((word) => `${word} ${value(word)}`), value("footing")].join(" ").trim();
  const rows = read();
  const last = withOr && rows.findLast(([side]) => side === value("side"));
  if (last) last[1] += ` or ${text}`;
  else rows.push([value("side"), text]);
  update({ wishes: write(rows) });
  for (const name of ["name", "footing", ...menus.clauses]) $(`wish-${name}`).value = name === "of" ? "start" : "";
  $("builder").open = false;
  $("builder").firstElementChild.focus();
}

export const addWhatIsFilledIn = () => $("wish-name").value.trim() && add(false);
export const useWishes = (asked) => update({ wishes: presetText(asked) });
export const areInForm = (asked) => presetText(asked) === presetText(wishes());
export const wishesLabel = (asked) => menus.presets.find((preset) => presetText(preset) === presetText(asked))?.name ?? presetText(asked).replaceAll("\n", "; ");

fill($("searchable"), options(menus.searchable));
fill($("preset"), new Option("Start from a preset…", ""), menus.presets.map((preset) => new Option(`${sentence(preset.name).replace("-", " ")}: ${preset.summary}`, preset.name)));
$("preset").onchange = () => $("preset").value && update({ wishes: presetText(menus.presets.find(({ name }) => name === $("preset").value)) });
$("wishes").oninput = () => update({ wishes: write(shown()) });
$("wish-add").onclick = () => add(false);
$("wish-or").onclick = () => add(true);
$("wish-side").onchange = () => ($("wish-or").disabled = $("wish-side").value === "prefer");
$("search-form").onkeydown = (event) => {
  if (event.key !== "Enter" || !event.target.matches("input, textarea")) return;
  event.preventDefault();
  if ($("builder").contains(event.target)) add(false);
  else $("search-form").requestSubmit();
};

watch(["wishes"], () => {
  if (write(shown()) !== current()) fill($("wishes"), read().map(wishRow));
  $("preset").value = menus.presets.find((preset) => presetText(preset) === state.wishes)?.name ?? "";
});
