// How `map/api.js` reaches Python: over HTTP. In the static site, `site/connection.js` takes this module's place.

/** Whether the page can list the worlds of this computer. */
export const hasLocalWorlds = true;

/** @type {(url: string, init?: RequestInit) => Promise<Response>} */
export const call = (url, init) => fetch(url, init).catch((error) => {
  throw error.name === "AbortError" ? error : new Error("worldgen does not answer. Start “worldgen serve” again, and press Open.");
});

/**
 * Returns an element that fires `load` or `error`. The signal tells that it is no longer wanted.
 * @type {(url: string, signal: AbortSignal) => HTMLElement}
 */
export const tileElement = (url) => Object.assign(new Image(), { alt: "", src: url });
