// Building elements and writing figures. Strings become text nodes, never markup.

export const $ = (id) => document.getElementById(id);

export function el(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (name === "style") Object.assign(element.style, value);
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
export const row = (...children) => el("div", { className: "row" }, children);
export const chips = (...children) => el("div", { className: "chips" }, children);
export const button = (text, onclick, more = {}) => el("button", { type: "button", onclick, ...more }, text);
export const described = (lines) => lines.map(({ label, text }) => el("p", { className: "line" }, quiet(`${label}: `), text));
export const typed = (text) => el("span", { className: "typed" }, text);
export const warning = (text) => el("p", { className: "error" }, text);
export const options = (values) => values.map((value) => new Option(value, value));
export const unique = (values) => [...new Set(values)];
export const swatch = (colour) => el("span", { className: "swatch", style: { background: colour } });
export const badge = (tag, colour = tag.colour) => el("span", { className: "badge", style: { background: colour } }, String(tag.number));

export const table = ([headings, ...rows]) => el("table", {},
  headings && el("tr", {}, headings.map((text) => el("th", {}, text))),
  rows.map((cells) => el("tr", {}, cells.map((cell) => el("td", {}, cell)))));

export const starMark = (multiplier) => multiplier !== 1 && el("span", { className: "star" }, `★×${multiplier}`);
export const whole = (value) => Math.round(value).toLocaleString("en");
export const length = (metres) => `${whole(metres)} m`;
export const position = ([x, z]) => `x ${Math.round(x)}, z ${Math.round(z)}`;
export const reach = (place) => ({ walk: "on foot", swim: `with a swim of ${place.swim_m} m`, boat: "by boat" })[place.reach] ?? "reach unknown";
export const parts = (...texts) => texts.filter(Boolean).join(" · ");
export const sentence = (text) => text[0].toUpperCase() + text.slice(1);
export const fullSentence = (text) => sentence(text).replace(/\.?$/, ".");

// An error comes into view, wherever in its panel it is put.
export function problem(error) {
  const element = warning(error.message);
  queueMicrotask(() => element.scrollIntoView({ block: "nearest" }));
  return element;
}

export function notify(text) {
  fill($("notice"), button("✕", () => notify(""), { "aria-label": "Dismiss" }), text).hidden = !text;
  $("notice").scrollIntoView({ block: "nearest" });
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// Makes a long list one stop for Tab. Up and down move between its `items`, and left and right between all its buttons.
export function arrowed(container, items = "button") {
  const all = (selector) => [...container.querySelectorAll(selector)].filter((own) => !own.disabled);
  const stopAt = (current) => all("button").forEach((own) => (own.tabIndex = own === current ? 0 : -1));
  new MutationObserver(() => stopAt(all("button[tabindex='0']")[0] ?? all("button")[0])).observe(container, { childList: true });
  container.addEventListener("focusin", ({ target }) => target.matches("button") && stopAt(target));
  container.addEventListener("keydown", (event) => {
    const [buttons, major] = [all("button"), all(items)];
    const at = buttons.indexOf(event.target);
    const next = {
      ArrowRight: buttons[at + 1], ArrowLeft: buttons[at - 1], Home: major[0], End: major.at(-1),
      ArrowDown: buttons.slice(at + 1).find((own) => major.includes(own)),
      ArrowUp: buttons.slice(0, at).findLast((own) => major.includes(own)),
    }[event.key];
    if (at < 0 || !next) return;
    event.preventDefault();
    next.focus();
  });
  return container;
}
