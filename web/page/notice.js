// Messages and questions that need an answer.

import { button, fill, find, html } from "./dom.js";

/** @import { ErrorMessage } from "./types.js" */

const dialog = find("notice", HTMLDialogElement);

/**
 * @param {string} title
 * @param {Node[]} content
 * @param {string[]} answers the last is the main one
 * @returns {Promise<string>} the answer, or nothing if the dialog was dismissed
 */
export function ask(title, content, answers) {
  find("notice-title", HTMLElement).textContent = title;
  fill(find("notice-text", HTMLElement), content);
  const buttons = answers.map((answer) => button({}, () => dialog.close(answer), answer));
  buttons.at(-1)?.classList.add("primary");
  fill(find("notice-buttons", HTMLElement), buttons);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }),
  );
}

/**
 * Messages are written for a terminal too, where names stand in backticks.
 * @param {string} text
 */
export function withQuotes(text) {
  return text.replace(/`([^`]*)`/g, "“$1”");
}

/** @param {ErrorMessage[]} messages */
export function errorElements(messages) {
  /** @param {string} text */
  const sentence = (text) =>
    withQuotes(text).replace(/^\p{Ll}+(?= )/u, (word) => word[0].toUpperCase() + word.slice(1));
  return messages.map(({ message, place, advice }) =>
    html(
      "div",
      { class: "error" },
      html("p", {}, sentence(message)),
      place && html("code", {}, place),
      advice && html("p", { class: "muted" }, sentence(advice)),
    ),
  );
}

/** @param {ErrorMessage[]} messages */
export function showErrors(messages) {
  void ask("That did not work", errorElements(messages), ["Close"]);
}
