// Saving the game, and offering to before it is replaced.

import { html } from "./dom.js";
import { ask } from "./notice.js";
import { enqueue } from "./requests.js";
import { savedGame } from "./server.js";

/** @import { Game } from "./server.js" */

/** How long the browser is given to begin a download. */
const DOWNLOAD_MS = 60_000;

/** @param {string} title */
export function save(title) {
  return enqueue(async () => {
    const href = URL.createObjectURL(await savedGame());
    html("a", { href, download: `${title.trim() || "Game"}.zsg` }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  });
}

/**
 * Whether the game may be replaced by another. If autosaving has failed, the user is asked.
 * @param {Game | null} game
 */
export async function mayLeave(game, question = "Leave this game?") {
  if (!game?.status.isUnsaved) return true;
  const warning = html("p", {}, `Your game of ${game.scene.title} is not saved.`);
  const answer = await ask(question, [warning], ["Cancel", "Discard it", "Save it first"]);
  return answer === "Save it first" ? save(game.scene.title) : answer === "Discard it";
}
