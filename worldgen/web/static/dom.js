// Building elements and writing figures. Strings become text nodes, never markup.

export const $ = (id) => document.getElementById(id);

export function el(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("aria-")) element.setAttribute(name, value);
    else element[name] = value;
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

export const quiet = (...children) => el("span", { className: "quiet" }, children);
export const small = (...children) => el("p", { className: "quiet" }, children);
export const described = (lines) => lines.map(({ label, text }) => el("p", { className: "line" }, quiet(`${label}: `), text));
export const typed = (text) => el("span", { className: "typed" }, text);
export const problem = (error) => el("p", { className: "error" }, error.message);
export const options = (values) => values.map((value) => new Option(value, value));
export const unique = (values) => [...new Set(values)];
export const ticked = (group) => [...group.querySelectorAll(":checked")].map((box) => box.value);

export function tick(group, values) {
  for (const box of group.querySelectorAll("input")) box.checked = values.includes(box.value);
}

export function badge(tag, colour = tag.colour) {
  const element = el("span", { className: "badge" }, String(tag.number));
  element.style.background = colour;
  return element;
}

export const starMark = (multiplier) => multiplier !== 1 && el("span", { className: "star" }, `★×${multiplier}`);
export const whole = (value) => Math.round(value).toLocaleString("en");
export const length = (metres) => (metres < 1000 ? `${whole(metres)} m` : `${(metres / 1000).toFixed(1)} km`);
export const position = ([x, z]) => `x ${Math.round(x)}, z ${Math.round(z)}`;
export const reach = (place) => ({ walk: "on foot", swim: `with a swim of ${place.swim_m} m`, boat: "by boat" })[place.reach];

// As `one_in` in spawn/odds.py.
export function odds(chance) {
  if (!chance) return "–";
  return chance === 1 ? "always" : chance < 0.1 ? `1 in ${whole(1 / chance)}` : `${Math.round(100 * chance)}%`;
}

export function notify(text) {
  fill($("notice"), el("button", { onclick: () => notify(""), "aria-label": "Dismiss" }, "✕"), text).hidden = !text;
}
