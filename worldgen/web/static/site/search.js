// A search for seeds. It runs in workers of its own, and the first of them also leads it.
// They are ended with the search, since WebAssembly never gives memory back.

import { keptTable } from "../kept_table.js";
import { showWork } from "./progress.js";
import { Python } from "./python.js";

/** @typedef {[number, Uint8Array]} Numbered A unit or its result, as a pickle. */

const STEP_MS = 200;
const [MOST_WORKERS, WORKERS_PER_GB] = [8, 1];

/** One core stays free for the map. Only Chromium tells how much memory there is; other phones are taken to have little. */
function workerCount() {
  const { hardwareConcurrency: cores = 2, deviceMemory: gigabytes } = /** @type {Navigator & { deviceMemory?: number }} */ (navigator);
  const byMemory = WORKERS_PER_GB * (gigabytes ?? (matchMedia("(pointer: coarse)").matches ? 2 : 8));
  return Math.max(Math.floor(Math.min(cores - 1, byMemory, MOST_WORKERS)), 1);
}

/**
 * Yields JSON lines until the search ends or the signal stops it.
 * @type {(workers: Python[], query: Uint8Array, signal: AbortSignal) => AsyncGenerator<Uint8Array>}
 */
async function* steps(workers, query, signal) {
  /** @type {Numbered[]} */ const units = [];
  /** @type {Numbered[]} */ const results = [];
  /** @type {Python[]} */ const idle = [];
  let change = Promise.withResolvers();
  /** @type {Error | null} */ let failure = null;

  /** @type {(worker: Python, unit?: Numbered) => Promise<void>} */
  async function work(worker, unit) {
    try {
      for (; unit; unit = units.shift()) {
        results.push([unit[0], await worker.call("runUnit", unit[1])]);
        change.resolve(null);
      }
      idle.push(worker);
    } catch (error) {
      failure = /** @type {Error} */ (error);
    }
  }

  try {
    // A worker that cannot start is left out, so a device with less memory than it claims searches with fewer.
    const joined = workers.map((worker) => worker.call("joinSearch", query).then(() => work(worker)));
    await Promise.any(joined).catch(({ errors }) => Promise.reject(errors[0]));
    for (let hasEnded = false; !hasEnded;) {
      signal.throwIfAborted();
      if (failure) throw failure;
      change = Promise.withResolvers();
      const step = await workers[0].call("advanceSearch", results.splice(0));
      units.push(...step[1]);
      for (const worker of idle.splice(0)) work(worker, units.shift());
      hasEnded = step[2];
      if (step[0].length) yield step[0];
      setTimeout(change.resolve, hasEnded ? 0 : STEP_MS);
      await change.promise;
    }
  } finally {
    for (const worker of workers) worker.end();
  }
}

let running = new AbortController();

/**
 * Answers as the server's route does. A new search stops the one before.
 * @type {(query: string, signal?: AbortSignal | null) => Promise<Response>}
 */
export async function search(query, signal) {
  running.abort();
  const own = (running = new AbortController());
  const workers = Array.from({ length: workerCount() }, () => new Python("search"));
  signal?.addEventListener("abort", () => own.abort());
  own.signal.addEventListener("abort", () => workers.forEach((worker) => worker.end()));
  const opening = workers[0].call("leadSearch", query, workers.length, keptTable()?.text ?? "");
  showWork("Starting the search…", opening);
  const [firstLine, status, pickledQuery] = await opening.catch((error) => {
    own.abort();
    throw error;
  });
  if (status !== 200) {
    own.abort();
    return new Response(firstLine, { status });
  }
  const lines = steps(workers, pickledQuery, own.signal);
  return new Response(new ReadableStream({
    start(output) {
      output.enqueue(firstLine);
      own.signal.addEventListener("abort", () => output.error(own.signal.reason));
    },
    async pull(output) {
      const { done, value } = await lines.next();
      if (done) output.close();
      else output.enqueue(value);
    },
    cancel: () => own.abort(),
  }, { highWaterMark: Infinity })); // The search does not wait for its reader.
}
