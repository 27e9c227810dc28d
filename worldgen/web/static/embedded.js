// Takes the place of map/api.js in a shared file. Every answer is in the file, so this only looks them up.

const contents = JSON.parse(document.getElementById("contents").textContent);
const { xs, zs, rows, answers, parts } = contents.clicks;
const NO_TILE = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E";

export const { menus, finest_zoom: finestZoom } = contents;

export function tileAddress(zoom, column, row) {
  const tile = contents.tiles[`${zoom}/${column}/${row}`];
  return tile ? `data:image/webp;base64,${tile}` : NO_TILE;
}

function answerAt(x, z) {
  let [column, row] = [[xs, x], [zs, z]].map(([edges, value]) => edges.findIndex((edge) => edge > value) - 1);
  if (column < 0 || row < 0) return null;
  const runs = rows[row];
  let run = 0;
  while ((column -= runs[run + 1]) >= 0) run += 2;
  return answers[runs[run]];
}

function at({ x, z }) {
  const answer = answerAt(x, z);
  if (!answer) return { under_fog: Boolean(contents.opened.fog), in_world: false };
  const [biome, sector, zone] = [answer[0], parts[answer[1]], parts[answer[2]]];
  const lists = Object.fromEntries(Object.entries(zone.listed ?? {}).map(([name, listed]) => [name, listed.map((part) => parts[part])]));
  const description = [...(lists.description ?? []), ...sector.description];
  return { x, z, in_world: true, biome, settings: contents.opened.settings, ...sector, ...zone, ...lists, description };
}

export const get = async (question, groups = []) => (question === "at" ? at(Object.assign({}, ...groups)) : contents[question]);
