// The offer to explain an illegal move, and the explanation.

import { button, fill, find, html } from "./dom.js";
import { ask } from "./notice.js";
import { enqueue } from "./requests.js";
import { whyNot } from "./backend.js";

/** @import { Explanation, WhyRequest } from "./types.js" */
/** @import { Game } from "./backend.js" */
/** @typedef {Omit<WhyRequest, "position">} Attempt */

/**
 * @param {Game} game
 * @param {Attempt | null} tried `null` removes the offer
 */
export function offerWhy({ scene, position }, tried) {
  const squares = tried ? [tried.from ?? [], tried.to].flat() : [];
  const label = `Why not ${squares.map((id) => scene.squares.find((square) => square.id === id)?.name).join(" - ")}?`;
  const explain = (/** @type {Attempt} */ move) =>
    enqueue(async () => {
      const explanations = await whyNot({ position: position.stamp, ...move });
      void ask(label, explanations.flatMap(explanationElements), ["Close"]);
    });
  fill(find("why", HTMLElement), tried ? [button({}, () => explain(tried), label)] : []);
}

/** @param {Explanation} explanation */
function explanationElements({ text, obstacles }) {
  const rules = obstacles.map(({ place, code, text }) =>
    html(
      "div",
      { class: "error" },
      html("code", {}, code),
      html("p", { class: "muted" }, `${place}: ${text}`),
    ),
  );
  return [html("p", {}, `Because ${text}.`), ...rules];
}
