// Takes the place of `../connection.js` in the static site. Each request goes to one of two workers.

import { notify } from "../map/dom.js";
import { siteFile } from "./download.js";
import { showStarted, showWork } from "./progress.js";
import { Queue } from "./queue.js";
import { search } from "./search.js";
import { copyOf, keep, namedUploads } from "./uploads.js";

/** @import { Job, Reply } from "./queue.js" */

const MOST_KEPT_TILES = 150;
const questionQueue = new Queue(Promise.resolve());
// On two cores, two workers that start together only hold each other up. There the second waits for the first world.
const firstWork = Promise.withResolvers();
let hasMapWorker = navigator.hardwareConcurrency > 2;
const mapQueue = new Queue(hasMapWorker ? Promise.resolve() : firstWork.promise);
mapQueue.ready.then(() => (hasMapWorker = true));
/** @type {Map<string, Blob>} The last one used comes last. */
const keptTiles = new Map();

export const hasLocalWorlds = false;
/** Resolves once the first world has been drawn, or the user has turned to something else. */
export const hasDrawn = firstWork.promise;

questionQueue.ready.then(showStarted);
const menus = await (await siteFile("menus.json")).json();

/**
 * One worker draws tiles. The other answers questions, but while it has a slow one, the first takes the quick ones.
 * @type {(job: Job) => [Queue, Promise<Reply>]}
 */
function ask(job) {
  const isSlow = [...menus.slow, "blueprint"].includes(job.path.replace("/api/", ""));
  if (isSlow) firstWork.resolve(null);
  const isForMap = (hasMapWorker && job.path.startsWith("/tiles/")) || (questionQueue.isHeldUp && !isSlow);
  const queue = isForMap ? mapQueue : questionQueue;
  return [queue, queue.ask({ ...job, isSlow })];
}

/** Placing all locations is slow. It is done in steps, between which other requests get their turn. @param {Job} job */
async function askWithAllLocations(job) {
  for (let isDone = false; !isDone;) {
    const { content, status } = await questionQueue.ask({ ...job, path: "/api/place-more-locations" });
    isDone = status !== 200 || JSON.parse(await content.text()).done;
  }
  return questionQueue.ask(job);
}

/** @type {(path: string, parameters: URLSearchParams, init: RequestInit) => Promise<Response>} */
async function upload(path, parameters, { body, signal }) {
  const needs = await namedUploads(parameters);
  parameters.set("key", [...crypto.getRandomValues(new Uint16Array(3))].map((part) => part.toString(16).padStart(4, "0")).join(""));
  const job = { path, query: String(parameters), files: await copyOf(body), needs };
  const [queue, answered] = ask({ ...job, signal });
  const { content, status } = await answered;
  const answer = JSON.parse(await content.text());
  const key = answer.save ?? answer.key;
  if (key) {
    queue.holds(path, key);
    // Characters are kept with their world's own files, and not with the characters that they replace.
    const worlds = answer.uses_opened ? needs.map((opened) => opened.needs[0] ?? opened) : [];
    parameters.delete("save");
    for (const world of worlds) parameters.set("save", world.key);
    await keep({ ...job, query: String(parameters), needs: worlds, key, droppedAt: Date.now() });
  }
  return new Response(content, { status });
}

/** @type {(url: string, init?: RequestInit) => Promise<Response>} */
export async function call(url, init = {}) {
  const [path, query = ""] = url.split("?");
  const parameters = new URLSearchParams(query);
  if (path === "/api/menus" && !parameters.has("table")) return Response.json(menus);
  if (path === "/api/search") {
    parameters.delete("table"); // A search's workers are given the table itself.
    return search(String(parameters), init.signal);
  }
  if (init.body) return upload(path, parameters, init);
  const job = { path, query, needs: await namedUploads(parameters), signal: init.signal };
  const answered = path === "/api/variants" && parameters.get("locations") !== "0" ? askWithAllLocations(job) : ask(job)[1];
  if (path === "/api/locations") showWork("Placing bosses and traders…", answered);
  const { content, status } = await answered;
  if (path === "/api/menus" && status === 200) return Response.json({ ...JSON.parse(await content.text()), slow: menus.slow });
  if (path === "/api/outlines" || (path === "/api/opened" && JSON.parse(await content.text()).why_covered)) firstWork.resolve(null);
  return new Response(content, { status });
}

/** @type {(url: string, signal: AbortSignal) => Promise<Blob>} */
async function tile(url, signal) {
  const response = keptTiles.has(url) ? new Response(keptTiles.get(url)) : await call(url, { signal });
  if (!response.ok) throw new Error((await response.json()).error);
  const picture = await response.blob();
  keptTiles.delete(url);
  keptTiles.set(url, picture);
  for (const old of [...keptTiles.keys()].slice(0, -MOST_KEPT_TILES)) keptTiles.delete(old);
  return picture;
}

/**
 * A tile is a canvas, whose memory can be given back. A browser would keep the pixels of every image that it has shown.
 * @type {(url: string, signal: AbortSignal) => HTMLElement}
 */
export function tileElement(url, signal) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 0, complete: false }); // Leaflet asks an image for that.
  signal.addEventListener("abort", () => (canvas.width = 0));
  tile(url, signal).then(createImageBitmap).then((bitmap) => {
    if (!signal.aborted) {
      Object.assign(canvas, { width: bitmap.width, height: bitmap.height, complete: true });
      canvas.getContext("2d", { alpha: false })?.drawImage(bitmap, 0, 0);
      canvas.dispatchEvent(new Event("load"));
    }
    bitmap.close();
  }, (error) => {
    if (signal.aborted) return;
    notify(error.message);
    canvas.dispatchEvent(new Event("error"));
  });
  return canvas;
}
