// A queue of requests, and the worker that answers them one by one.

import { Python } from "./python.js";

/**
 * @import { DroppedFile, Upload } from "./uploads.js"
 * @typedef {{ path: string, query: string, files?: DroppedFile[], needs: Upload[], signal?: AbortSignal | null,
 *   isSlow?: boolean, hasBegun?: boolean }} Job
 * @typedef {{ content: Blob, status: number }} Reply
 */

const PATIENCE_MS = 3000; // For a job that nobody wants any more. A new worker would take about as long.

export class Queue {
  /** @type {Python | null} */
  #python = null;
  /** @type {Map<string, string>} The key of the upload that the worker has read last, by its route. */
  #held = new Map();
  /** @type {Promise<unknown>} */
  #lastJob;
  /** @type {Set<Job>} Those that wait, and the one that runs. */
  #jobs = new Set();

  /** The worker starts once something else has happened. @param {Promise<unknown>} after */
  constructor(after) {
    /** Settles when its first worker can answer, or has failed. */
    this.ready = this.#lastJob = after.then(() => this.#worker.started).catch(() => {});
  }

  /** Whether a new request would wait for a slow one. */
  get isHeldUp() {
    return [...this.#jobs].some((job) => job.isSlow && (job.hasBegun || !job.signal?.aborted));
  }

  /** The worker, which is started if there is none. */
  get #worker() {
    if (!this.#python || this.#python.hasEnded) {
      this.#python = new Python("answers");
      this.#held.clear();
    }
    return this.#python;
  }

  /**
   * An upload is read to its end even if the job is given up, since the next job will need it too.
   * @type {(python: Python, job: Job) => Promise<Reply>}
   */
  async #answer(python, { path, query, files = [], needs, signal }) {
    for (const upload of needs) {
      if (this.#held.get(upload.path) === upload.key) continue;
      const reply = await this.#answer(python, upload);
      if (reply.status !== 200) return reply;
      this.#held.set(upload.path, upload.key);
    }
    signal?.throwIfAborted();
    if (files.length) this.#held.delete(path);
    /** @type {number | undefined} */
    let timer;
    const giveUp = () => (timer = setTimeout(() => python.end(), PATIENCE_MS));
    signal?.addEventListener("abort", giveUp);
    try {
      return await python.call("answer", path, query, files);
    } finally {
      signal?.removeEventListener("abort", giveUp);
      clearTimeout(timer);
    }
  }

  /** Notes that the worker has just read an upload. @type {(path: string, key: string) => void} */
  holds(path, key) {
    this.#held.set(path, key);
  }

  /** @type {(job: Job) => Promise<Reply>} */
  async #run(job) {
    job.signal?.throwIfAborted();
    const python = this.#worker;
    await python.started;
    job.signal?.throwIfAborted();
    job.hasBegun = true;
    return this.#answer(python, job);
  }

  /** As with `fetch`, the signal fails the request at once. @type {(job: Job) => Promise<Reply>} */
  ask(job) {
    this.#jobs.add(job);
    const answered = this.#lastJob.then(() => this.#run(job)).finally(() => this.#jobs.delete(job));
    this.#lastJob = answered.catch(() => {});
    return new Promise((resolve, reject) => {
      const abort = () => reject(job.signal?.reason);
      job.signal?.addEventListener("abort", abort);
      answered.then(resolve, reject).finally(() => job.signal?.removeEventListener("abort", abort));
    });
  }
}
