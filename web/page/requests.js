// The queue of the user's requests. They run one at a time, in order, and any error is shown.

import { send } from "./backend.js";
import { RequestError } from "./hosts/host.js";
import { showErrors } from "./notice.js";

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let pending = 0;

/**
 * @param {() => Promise<unknown>} work
 * @returns {Promise<boolean>} whether it succeeded
 */
export function enqueue(work) {
  document.body.ariaBusy = String(++pending > 0);
  const result = queue.then(work).then(
    () => true,
    (error) => {
      if (error instanceof RequestError) showErrors(error.messages);
      else reportError(error);
      return false;
    },
  );
  queue = result.then(() => (document.body.ariaBusy = String(--pending > 0)));
  return result;
}

/** @param {import("./types.js").Command} command */
export function runCommand(command) {
  return enqueue(() => send(command));
}
