// A worker with Python in it. The page calls the functions below, one at a time. `web/site/` has what they call.

import { startPython } from "./interpreter.js";

/**
 * @import { Runtime } from "./download.js"
 * @import { DroppedFile } from "./uploads.js"
 */

const BLOCK_BYTES = 1 << 22;

/** @type {any} */ let python;
/** @type {any} */ let answerer;
/** @type {any} */ let leader;
/** @type {any} */ let runner;

/** Returns a Python value as JavaScript's, and frees it. @param {any} proxy */
function taken(proxy) {
  const value = proxy.toJs({ create_pyproxies: false });
  proxy.destroy();
  return value;
}

/** Safari writes no WebP, and its PNG would make a shared file ten times as large. @type {(pixels: any, side: number, quality: number) => Promise<string[]>} */
async function encodeTile(pixels, side, quality) {
  const canvas = new OffscreenCanvas(side, side);
  canvas.getContext("2d", { alpha: false, willReadFrequently: true })?.putImageData(new ImageData(new Uint8ClampedArray(pixels.toJs().buffer), side), 0, 0);
  let file = await canvas.convertToBlob({ type: "image/webp", quality });
  if (file.type !== "image/webp") file = await canvas.convertToBlob({ type: "image/jpeg", quality });
  return [file.type, new FileReaderSync().readAsDataURL(file).split(",")[1]];
}

/** @param {Blob} content */
function* blocksOf(content) {
  for (let start = 0; start < content.size; start += BLOCK_BYTES) yield new FileReaderSync().readAsArrayBuffer(content.slice(start, start + BLOCK_BYTES));
}

/** @type {Record<string, (...values: any[]) => unknown>} */
const functions = {
  /** @type {(runtime: Runtime, purpose: string) => Promise<void>} */
  async start(runtime, purpose) {
    python = await startPython(runtime);
    if (purpose === "answers") answerer = python.pyimport("worldgen.web.site.worker").SiteWorker(encodeTile);
  },

  /** @type {(path: string, query: string, files: DroppedFile[]) => Promise<unknown>} */
  async answer(path, query, files) {
    const [content, mediaType, , status] = taken(await answerer.answer(path, query, files.map(([name, blob]) => [name, blocksOf(blob)])));
    return { content: new Blob([content], { type: mediaType }), status };
  },

  /** @type {(query: string, workerCount: number, tableText: string) => unknown} */
  leadSearch(query, workerCount, tableText) {
    leader = python.pyimport("worldgen.web.site.search").SearchLeader(query, workerCount, tableText);
    return taken(leader.opening());
  },
  advanceSearch: (results) => taken(leader.advance(results)),

  joinSearch(query) {
    runner = python.pyimport("worldgen.web.site.search").SearchRunner(query);
  },
  runUnit: (unit) => taken(runner.run(unit)),
};

/** @param {any} error */
const fail = (error) => postMessage({ error: `${error}\n${error?.stack ?? ""}` });
onunhandledrejection = ({ reason }) => fail(reason); // After a fatal error in Pyodide, a call is never answered.

let lastCall = Promise.resolve();
onmessage = ({ data: { name, values } }) => {
  lastCall = lastCall.then(async () => postMessage({ result: await functions[name](...values) })).catch(fail);
};
