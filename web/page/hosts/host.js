// What the page needs of whatever runs the game: the server of `zrf play`, or the browser itself.

/** @import { ErrorMessage } from "../types.js" */

/**
 * @typedef {object} RequestOptions
 * @property {Record<string, string | number | boolean>} [query]
 * @property {Blob | string} [body] a file, or JSON
 * @property {AbortSignal} [signal]
 */

/**
 * @typedef {object} Host
 * @property {(route: string, options?: RequestOptions) => Promise<Response>} request
 *   It fails with a `RequestError`, unless it has been aborted.
 * @property {(scene: number, index: number) => string} mediaUrl
 */

/** The host has rejected a request, or has not answered. */
export class RequestError extends Error {
  /** @param {ErrorMessage[] | string} reason */
  constructor(reason) {
    const messages =
      typeof reason === "string" ? [{ message: reason, place: null, advice: null }] : reason;
    super(messages[0].message);
    this.messages = messages;
  }
}
