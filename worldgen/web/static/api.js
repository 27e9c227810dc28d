// Asking the server.

export function address(path, ...groups) {
  const query = new URLSearchParams();
  for (const [name, values] of groups.flatMap(Object.entries)) {
    for (const value of [values].flat()) query.append(name, value);
  }
  return `${path}?${query}`;
}

export async function request(url, init) {
  const response = await fetch(url, init).catch((error) => {
    throw error.name === "AbortError" ? error : new Error("worldgen does not answer. Is `worldgen serve` still running?");
  });
  if (!response.ok) throw new Error((await response.json().catch(() => ({}))).error ?? "worldgen failed; see its terminal");
  return response;
}

export const get = async (path, groups = [], signal) => (await request(address(`/api/${path}`, ...groups), { signal })).json();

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
