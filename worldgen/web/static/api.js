// Where data comes from. No other module knows an address or calls `fetch`.
// A question's parameters come as a list of objects, such as `[world(), settings()]`.

function address(path, ...groups) {
  const query = new URLSearchParams();
  for (const [name, values] of groups.flatMap(Object.entries)) {
    for (const value of [values].flat()) query.append(name, value);
  }
  return `${path}?${query}`;
}

async function request(url, init) {
  const response = await fetch(url, init).catch((error) => {
    throw error.name === "AbortError" ? error : new Error("worldgen does not answer. Is `worldgen serve` still running?");
  });
  if (!response.ok) throw new Error((await response.json().catch(() => ({}))).error ?? "worldgen failed; see its terminal");
  return response;
}

export const get = async (question, groups = [], signal) => (await request(address(`/api/${question}`, ...groups), { signal })).json();

export const tileTemplate = (groups) => address("/tiles/{z}/{x}/{y}.png", ...groups);

export const drawPicture = async (groups) => (await request(address("/api/map.png", ...groups))).blob();

export const readWorldFile = async (body) => (await request("/api/world-file", { method: "POST", body })).json();

// Yields a search's steps as they come. The signal stops the search.
export async function* searchSteps(groups, signal) {
  const response = await request(address("/api/search", ...groups), { method: "POST", signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", part; !(part = await reader.read()).done;) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

// Returns a function that runs a task and cancels the one before, so that a late answer never replaces a newer one.
export function latest(onError) {
  let controller;
  return async (task) => {
    controller?.abort();
    const { signal } = (controller = new AbortController());
    try {
      await task?.(signal);
    } catch (error) {
      if (!signal.aborted) onError(error);
    }
  };
}

export const menus = await get("menus");
export const tags = new Map(menus.variants.map((tag) => [tag.name, tag]));
