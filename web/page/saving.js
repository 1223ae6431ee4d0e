// Saving the game, and offering to before it is replaced.

import { html } from "./dom.js";
import { download, fileName } from "./downloads.js";
import { ask } from "./notice.js";
import { enqueue } from "./requests.js";
import { savedGame } from "./backend.js";

/** @import { Game } from "./backend.js" */

/** @param {string} title */
export function save(title) {
  return enqueue(async () => download(fileName(title, "zsg"), await savedGame()));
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
