// The offer to explain a refused move, and the explanation.

import { attempt } from "./actions.js";
import { button, fill, find, html } from "./dom.js";
import { ask } from "./notice.js";
import { whyNot } from "./server.js";

/** @import { Attempt, Game, Reason } from "./types.js" */

/**
 * @param {Game} game
 * @param {Attempt | null} tried nothing takes the offer away
 */
export function offerWhy({ scene, position }, tried) {
  const squares = tried ? [tried.from ?? [], tried.to].flat() : [];
  const label = `Why not ${squares.map((id) => scene.squares.find((it) => it.id === id)?.name).join(" - ")}?`;
  const explain = (/** @type {Attempt} */ move) =>
    attempt(async () => {
      void ask(label, (await whyNot(position.stamp, move)).flatMap(reasonElements), ["Close"]);
    });
  fill(find("why", HTMLElement), tried ? [button({}, () => explain(tried), label)] : []);
}

/** @param {Reason} reason */
function reasonElements({ text, obstacles }) {
  const rules = obstacles.map(({ place, code, text }) =>
    html(
      "div",
      { class: "fault" },
      html("code", {}, code),
      html("p", { class: "faint" }, `${place}: ${text}`),
    ),
  );
  return [html("p", {}, `Because ${text}.`), ...rules];
}
