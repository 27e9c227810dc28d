// Takes the place of map/api.js in a shared file. Every answer is in the file, so this only looks them up.

import { el, position } from "./map/dom.js";

const contents = JSON.parse(document.getElementById("contents").textContent);
const { xs, zs, rows, answers, parts } = contents.clicks;
const NO_TILE = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E";

export const { menus, finest_zoom: finestZoom } = contents;

export function newTile(zoom, column, row) {
  const tile = contents.tiles[`${zoom}/${column}/${row}`];
  return el("img", { alt: "", src: tile ? `data:${contents.media_type};base64,${tile}` : NO_TILE });
}

function answerAt(x, z) {
  let [column, row] = [[xs, x], [zs, z]].map(([edges, value]) => edges.findIndex((edge) => edge > value) - 1);
  if (column < 0 || row < 0) return null;
  const runs = rows[row];
  let run = 0;
  while ((column -= runs[run + 1]) >= 0) run += 2;
  return answers[runs[run]];
}

const blocksAt = (places) => places.map((place) => parts[place]).map((block) => ({ ...block, rows: block.rows?.map((row) => parts[row]) }));

function at({ x, z }) {
  const [biome, sector, spawns] = answerAt(x, z) ?? [];
  const where = ["Position", position([x, z])];
  if (!biome) return { under_fog: Boolean(contents.opened.fog), in_world: false, blocks: [{ type: "facts", rows: [where] }] };
  const blocks = [{ type: "facts", rows: [where, ["Biome", biome]] }, ...blocksAt([...parts[sector].blocks, ...parts[spawns]])];
  return { in_world: true, biome, variants: parts[sector].variants, blocks };
}

export const get = async (question, groups = []) => (question === "at" ? at(Object.assign({}, ...groups)) : contents[question]);
