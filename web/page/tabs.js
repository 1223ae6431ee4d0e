// The tabs beside the board.

import { find } from "./dom.js";
import { revealCurrentMove } from "./move-list.js";

/** @import { Game } from "./backend.js" */

const NAMES = ["moves", "rules", "pieces", "analysis", "settings"];
const KEY = "tab";

const tabOf = (/** @type {string} */ name) => find(`${name}-tab`, HTMLButtonElement);

for (const name of NAMES) {
  tabOf(name).addEventListener("click", () => {
    sessionStorage.setItem(KEY, name);
    select(name);
  });
}

/** @param {Game} game */
export function showTabs({ scene, status }) {
  tabOf("analysis").hidden = scene.isSelectionScreen || status.isGuest;
  tabOf("moves").hidden = scene.isSelectionScreen;
  tabOf("pieces").hidden = scene.isSelectionScreen;
  const usual = scene.showsMoveList ? "moves" : "rules";
  select(
    [sessionStorage.getItem(KEY), usual].find((name) => name && !tabOf(name).hidden) ?? "rules",
  );
}

/** @param {string} chosen */
function select(chosen) {
  for (const name of NAMES) {
    tabOf(name).ariaSelected = String(name === chosen);
    find(name, HTMLElement).hidden = name !== chosen;
  }
  revealCurrentMove();
}
