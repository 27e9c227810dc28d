// "Save picture" paints the map as it is on the screen: its pictures, and the boxes and text of all else.

import { $, download } from "./dom.js";
import { DARK, tilesLoaded } from "./map.js";
import { known } from "./state.js";
import { complain } from "./world.js";

const PAINTED = "#map, .leaflet-control-scale, #shown, #ruler-total, #credit, #key[open]";
const LEFT_OUT = ".leaflet-control-container, .remove";

// The lines into which a text is broken on the screen, each as a range.
function linesOf(node) {
  const lines = [];
  for (const { index, 0: word } of node.textContent.matchAll(/[^\s-]+-?|-/g)) {
    const range = new Range();
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    if (lines.at(-1)?.getBoundingClientRect().bottom >= range.getBoundingClientRect().bottom) lines.at(-1).setEnd(node, range.endOffset);
    else lines.push(range);
  }
  return lines;
}

function paintText(pen, range, style) {
  const [{ left, top, height, width }, text] = [range.getBoundingClientRect(), String(range)];
  if (!width) return;
  pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = pen.measureText(text);
  const baseline = top + (height + ascent - descent) / 2;
  Object.assign(pen, { fillStyle: style.color, strokeStyle: DARK, lineWidth: 2.5, lineJoin: "round" });
  if (style.textShadow !== "none") pen.strokeText(text, left, baseline);
  pen.fillText(text, left, baseline);
}

// A browser puts boxes on whole pixels. So no seam shows between tiles either.
function snapped(element) {
  const box = element.getBoundingClientRect();
  const [left, top, right, bottom] = [box.left, box.top, box.right, box.bottom].map((at) => Math.round(at * devicePixelRatio) / devicePixelRatio);
  return [left, top, right - left, bottom - top];
}

function paintBox(pen, [left, top, width, height], style) {
  const border = parseFloat(style.borderTopWidth);
  const radius = style.borderTopLeftRadius.endsWith("%") ? width / 2 : parseFloat(style.borderTopLeftRadius);
  Object.assign(pen, { fillStyle: style.backgroundColor, strokeStyle: style.borderTopColor, lineWidth: border });
  pen.beginPath();
  pen.roundRect(left + border / 2, top + border / 2, width - border, height - border, radius);
  pen.fill();
  if (border) pen.stroke();
}

const depth = (node) => (node instanceof Element && Number(getComputedStyle(node).zIndex)) || 0;

function paint(pen, element) {
  const style = getComputedStyle(element);
  if (style.display === "none" || element.matches(LEFT_OUT)) return;
  if (element.matches("canvas") ? element.width : element.naturalWidth) pen.drawImage(element, ...snapped(element));
  else paintBox(pen, snapped(element), style);
  pen.save();
  if (style.overflow !== "visible") {
    pen.beginPath();
    pen.rect(...snapped(element));
    pen.clip();
  }
  for (const node of [...element.childNodes].sort((a, b) => depth(a) - depth(b))) {
    if (node instanceof Element) node.matches(".private") || paint(pen, node);
    else if (node instanceof Text) linesOf(node).forEach((range) => paintText(pen, range, style));
  }
  pen.restore();
}

async function save() {
  await tilesLoaded();
  const { left, top, width, height } = $("map").getBoundingClientRect();
  const scale = devicePixelRatio;
  const canvas = Object.assign(document.createElement("canvas"), { width: Math.round(width * scale), height: Math.round(height * scale) });
  const pen = canvas.getContext("2d");
  pen.setTransform(scale, 0, 0, scale, -Math.round(left * scale), -Math.round(top * scale));
  for (const selector of PAINTED.split(",")) document.querySelectorAll(selector).forEach((element) => paint(pen, element));
  const about = !known.opened?.fog_choice && known.opened?.seed;
  download(await new Promise((done) => canvas.toBlob(done)), about ? `map_${about.int}.png` : "map.png");
}

$("save").onclick = () => save().catch(complain);
