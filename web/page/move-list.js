// The moves so far. A click on one goes to the position after it.

import { button, fill, find, html } from "./dom.js";
import { runCommand } from "./requests.js";

/** @import { Game } from "./backend.js" */

const panel = find("moves", HTMLElement);

/** @param {Game} game */
export function showMoveList({ scene, position, status }) {
  const { lines, firstLine, played } = position;
  const listed = lines
    .map((line, i) => ({ ...line, before: firstLine + i }))
    .filter(({ isInvisible }) => !isInvisible);
  /** A line stands for its move together with the invisible steps that follow it. */
  const endOf = (/** @type {number} */ i) => listed[i + 1]?.before ?? firstLine + lines.length;
  const current = listed.findLastIndex(({ before }) => before < played);
  /** @type {(i: number, ...cells: Node[]) => HTMLElement} */
  const row = (i, ...cells) => {
    const attributes = {
      class: i > current ? "undone" : "",
      "aria-current": String(i === current),
    };
    return button(
      attributes,
      () => status.isGuest || runCommand({ do: "goTo", events: i < 0 ? 0 : endOf(i) }),
      ...cells,
    );
  };
  const hasSeveralPlayers = listed.some(({ player }) => player !== listed[0].player);
  const rows = listed.map(({ number, player, text, brief }, i) =>
    row(
      i,
      html("span", { class: "number" }, number !== listed[i - 1]?.number && `${number}.`),
      html(
        "span",
        { class: "player-name" },
        hasSeveralPlayers && player !== null && mover(scene.players[player], text),
      ),
      html("span", { class: "text", title: text }, brief),
    ),
  );
  const start = row(
    -1,
    html("span", { class: "start" }, listed.length > 0 ? "Start" : "No moves yet"),
  );
  const hadFocus = panel.contains(document.activeElement);
  fill(panel, [start, ...rows]);
  revealCurrentMove();
  if (hadFocus) currentRow()?.focus({ preventScroll: true });
}

/**
 * The player who rolls has a name such as `?D`, which was never meant to be read.
 * @param {import("./types.js").Player} player
 * @param {string} move
 */
function mover({ isDice, label }, move) {
  return isDice && move.startsWith("Roll ") ? "Dice" : label;
}

/** Scrolls the list alone: `scrollIntoView` would take a phone's screen away from the board. */
export function revealCurrentMove() {
  panel.scrollTop = (currentRow()?.offsetTop ?? 0) - panel.clientHeight / 2;
}

function currentRow() {
  return /** @type {HTMLElement | null} */ (panel.querySelector('[aria-current="true"]'));
}
