// One worker with Python in it, as the page sees it. `worker.js` is the other side.

import { runtime } from "./download.js";
import { noteWork } from "./progress.js";

const OUT_OF_MEMORY = /MemoryError|out of memory|allocat|RangeError/i;

/** @param {string} cause */
function plainError(cause) {
  if (OUT_OF_MEMORY.test(cause)) return new Error("This browser has run out of memory. Close other tabs and try again, or use a computer with more.");
  console.error(cause);
  return new Error("worldgen failed. Try again; the browser's console has the details.");
}

export class Python {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {PromiseWithResolvers<any>[]} The calls that have not been answered. The worker takes them in order. */
  #waiting = [];
  /** @type {Error | null} */
  #ended = null;

  /** @param {"answers" | "search"} purpose */
  constructor(purpose) {
    this.#worker.onmessage = ({ data }) => ("error" in data ? this.end(plainError(data.error)) : this.#waiting.shift()?.resolve(data.result));
    this.#worker.onerror = ({ message = "the worker could not be loaded" }) => this.end(plainError(message));
    this.started = runtime().then((parts) => this.#send("start", [parts, purpose]));
    this.started.catch((error) => this.end(error));
  }

  get hasEnded() {
    return Boolean(this.#ended);
  }

  /** @type {(name: string, values: unknown[]) => Promise<any>} */
  #send(name, values) {
    if (this.#ended) return Promise.reject(this.#ended);
    const call = Promise.withResolvers();
    this.#waiting.push(call);
    this.#worker.postMessage({ name, values });
    noteWork(call.promise);
    return call.promise;
  }

  /**
   * Calls one of the worker's functions. Any error ends the worker.
   * @type {(name: string, ...values: unknown[]) => Promise<any>}
   */
  async call(name, ...values) {
    await this.started;
    return this.#send(name, values);
  }

  /** Gives its memory back, and fails the calls that wait. @param {Error} cause */
  end(cause = new DOMException("The worker was ended.", "AbortError")) {
    this.#ended ??= cause;
    this.#worker.terminate();
    for (const call of this.#waiting.splice(0)) call.reject(this.#ended);
  }
}
