// Where data comes from. No other module knows a route. A shared file has embedded.js instead.
// A question's parameters come as a list of objects, such as `[outlook(), { x, z }]`. Null ones are left out.

import { call, tileElement } from "../connection.js";
import { keepTable, keptTable } from "../kept_table.js";

export { hasLocalWorlds } from "../connection.js";
export const finestZoom = 7; // 1 m a pixel.
const MOST_LONG_JOBS = 3; // A browser opens six connections to a server, and tiles need some of them.

function address(path, groups) {
  const query = new URLSearchParams();
  for (const [name, values] of groups.flatMap(Object.entries)) {
    for (const value of [values ?? []].flat()) query.append(name, value);
  }
  return `${path}?${query}`;
}

async function request(url, init) {
  const response = await call(url, init);
  if (response.ok) return response;
  const { error = "worldgen failed; see its terminal" } = await response.json().catch(() => ({}));
  throw Object.assign(new Error(error), { isRefusal: response.status < 500 });
}

const longJobs = new Set();

async function ask(question, groups, signal) {
  const isLong = menus.slow.includes(question);
  while (isLong && longJobs.size >= MOST_LONG_JOBS) await Promise.race(longJobs);
  const answer = request(address(`/api/${question}`, withTable(groups)), { signal });
  if (isLong) {
    const job = answer.catch(() => {}).then(() => longJobs.delete(job));
    longJobs.add(job);
  }
  return answer;
}

// Any answer can have warnings. `listeners.warnings` is told of them, with the question.
export const listeners = { warnings: null };

/**
 * @import { Answers } from "worldgen/answers"
 * @type {<Name extends string>(question: Name, groups?: object[], signal?: AbortSignal) => Promise<Name extends keyof Answers ? Answers[Name] : unknown>}
 */
export async function get(question, groups = [], signal) {
  const answer = await (await ask(question, groups, signal)).json();
  listeners.warnings?.(question, answer.warnings ?? []);
  return answer;
}

export const getFile = async (question, groups, signal) => (await ask(question, groups, signal)).blob();

export const send = async (what, body, groups, signal) => (await request(address(`/api/${what}`, groups), { method: "POST", body, signal })).json();

export const newTile = (zoom, column, row, groups, signal) =>
  tileElement(address(`/tiles/${zoom}/${column}/${row}.png`, withTable([...groups, { edition: menus.edition }])), signal);

// Yields a search's steps as they come. The signal stops the search.
export async function* searchSteps(groups, signal) {
  const response = await request(address("/api/search", withTable(groups)), { method: "POST", signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", part; !(part = await reader.read()).done;) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

export const sendTable = (file) => send("table-file", file, [{ name: file.name }]);

// A kept table was accepted once. One that a later worldgen refuses must not keep the page from opening.
const kept = keptTable();
export const ownTable = kept && await sendTable(new File([kept.text], kept.name)).then((answer) => ({ ...kept, ...answer }), (error) => {
  if (!error.isRefusal) throw error;
  keepTable(null);
});
const withTable = (groups) => [...groups, { table: ownTable?.key }];

export const menus = await (await request(address("/api/menus", withTable([])))).json();
