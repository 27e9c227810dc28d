// The files that were dropped. The page keeps them, since each worker has to read them for itself.

import { deleteUpload, storedUploads, storeUpload } from "./upload_store.js";

/**
 * @typedef {[string, Blob]} DroppedFile Its path and its content.
 * @typedef {{ key: string, path: string, query: string, files: DroppedFile[], needs: Upload[], droppedAt: number }} Upload
 */

/** By the parameter that names an upload: its route, and how many are kept. */
const KINDS = {
  save: { path: "/api/world", most: 2 },
  file: { path: "/api/blueprint", most: 4 },
  pins: { path: "/api/pin-file", most: 8 },
  table: { path: "/api/table-file", most: 2 },
};
const KEPT_MS = 24 * 3600 * 1000;

/** @type {Upload[]} */
let kept = [];

/** @type {(upload: Upload) => boolean} */
const isFresh = ({ droppedAt, needs }) => Date.now() - droppedAt < KEPT_MS && needs.every(isFresh);

/** Keeps the newest of some uploads, and deletes the others. @param {Upload[]} uploads */
function keepNewest(uploads) {
  const fresh = uploads.filter(isFresh).sort((a, b) => b.droppedAt - a.droppedAt);
  kept = Object.values(KINDS).flatMap(({ path, most }) => fresh.filter((upload) => upload.path === path).slice(0, most));
  return Promise.all(uploads.filter((upload) => !kept.includes(upload)).map(deleteUpload));
}

const restored = storedUploads().then(keepNewest);

/** @param {Upload} upload */
export async function keep(upload) {
  await restored;
  await Promise.all([storeUpload(upload), keepNewest([upload, ...kept.filter(({ key }) => key !== upload.key)])]);
}

export const forgetUploads = async () => Promise.all((await storedUploads()).map(deleteUpload));

/** Returns the uploads that some parameters name. @param {URLSearchParams} parameters */
export async function namedUploads(parameters) {
  const named = Object.entries(KINDS).filter(([name]) => parameters.get(name));
  if (named.length) await restored;
  return named.flatMap(([name, { path }]) => kept.filter((upload) => upload.path === path && upload.key === parameters.get(name)));
}

/**
 * Returns a copy of a request's files, which the game may write again at any time.
 * @type {(body: unknown) => Promise<DroppedFile[]>}
 */
export async function copyOf(body) {
  const files = /** @type {File[]} */ (body instanceof FormData ? body.getAll("file") : [body]);
  /** @type {DroppedFile[]} */
  const copies = [];
  for (const file of files) {
    const content = await file.arrayBuffer().catch(() => {
      throw new Error(`${file.name} cannot be read. Drop it again.`);
    });
    copies.push([file.name, new Blob([content])]);
  }
  return copies;
}
