// A worker that runs the engine. `site/worker.js` is its other end.

import { RequestError } from "./host.js";

/** @import { StoredFile } from "./database.js" */

export class EngineWorker {
  #worker;
  #lastId = 0;
  /** @type {Map<number, {resolve: (value: any) => void, reject: (error: unknown) => void}>} */
  #pending = new Map();
  /** @type {Error | null} Why it has ended. */
  #end = null;
  /** @type {(line: string) => void} */
  onProgress = () => {};
  /** @type {(changes: StoredFile[]) => Promise<void>} A call is answered only once its changes are stored. */
  onChanges = async () => {};
  /** @type {(error: RequestError) => void} */
  onCrash = () => {};

  /** @param {string} script its URL */
  constructor(script) {
    this.#worker = new Worker(script);
    this.#worker.onerror = ({ message }) =>
      this.#crash(message ?? "its engine could not be loaded");
    this.#worker.onmessage = async ({
      data: { id, value, messages, crash, progress, changes },
    }) => {
      if (this.#end) return;
      if (progress) return this.onProgress(progress);
      if (crash) return this.#crash(crash);
      if (changes.length > 0) await this.onChanges(changes);
      if (messages) this.#pending.get(id)?.reject(new RequestError(messages));
      else this.#pending.get(id)?.resolve(value);
      this.#pending.delete(id);
    };
  }

  /**
   * @param {string} method
   * @param {unknown[]} args
   * @returns {Promise<any>}
   */
  call(method, ...args) {
    return new Promise((resolve, reject) => {
      if (this.#end) return reject(this.#end);
      this.#pending.set(++this.#lastId, { resolve, reject });
      this.#worker.postMessage({ id: this.#lastId, method, args });
    });
  }

  /** @param {Error} reason with which the unanswered calls fail */
  terminate(reason = new DOMException("The worker has been ended.", "AbortError")) {
    this.#end ??= reason;
    this.#worker.terminate();
    for (const { reject } of this.#pending.values()) reject(reason);
  }

  /** @param {string} cause */
  #crash(cause) {
    const error = new RequestError(`zrf failed: ${cause}`);
    this.terminate(error);
    this.onCrash(error);
  }
}
