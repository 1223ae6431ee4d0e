// Runs long work from a form, which shows that it is busy and can cancel it.

import { runJob } from "../backend.js";
import { button, fill, html } from "../dom.js";
import { RequestError } from "../hosts/host.js";
import { errorElements, withQuotes } from "../notice.js";

/** @import { JobRequest, ProofLimits } from "../types.js" */
/** @import { Child } from "../dom.js" */

/** Where one job at a time shows its progress, and then its result. */
export class JobOutput {
  #element;
  #controller = new AbortController();

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
  }

  /** Cancels the job, and removes what is shown. */
  clear() {
    this.#controller.abort();
    this.#element.ariaBusy = "false";
    fill(this.#element, []);
  }

  /**
   * @param {JobRequest} request
   * @param {string} activity
   * @param {(result: any) => Child[]} draw
   */
  async run(request, activity, draw) {
    this.clear();
    const { signal } = (this.#controller = new AbortController());
    this.#element.ariaBusy = "true";
    const cancel = button(
      { type: "button" },
      () => {
        this.clear();
        fill(this.#element, [html("p", { class: "muted" }, "Stopped.")]);
      },
      "Stop",
    );
    fill(this.#element, [
      html("div", { class: "working" }, html("progress"), html("span", {}, activity), cancel),
    ]);
    try {
      const result = await runJob(request, signal);
      if (!signal.aborted) fill(this.#element, draw(result));
      if (!signal.aborted && this.#element.closest("dialog"))
        this.#element.scrollIntoView({ block: "start" });
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof RequestError)) throw error;
      fill(this.#element, errorElements(error.messages));
    } finally {
      if (!signal.aborted) this.#element.ariaBusy = "false";
    }
  }
}

/**
 * @param {FormData} form
 * @returns {ProofLimits}
 */
export function proofLimits(form) {
  return {
    seconds: Number(form.get("seconds")),
    ignoresRepetition: form.has("repetition"),
    ignoresMoveLimit: form.has("move-limit"),
  };
}

/**
 * @param {HTMLFormElement} form
 * @param {(data: FormData) => unknown} action
 */
export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action(new FormData(form));
  });
}

/** @param {string[]} notes */
export function noteList(notes) {
  return (
    notes.length > 0 && html("ul", {}, ...notes.map((note) => html("li", {}, withQuotes(note))))
  );
}
