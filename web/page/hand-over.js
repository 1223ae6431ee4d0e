// Asks for the screen to be passed on, before it shows the next player's secrets.

import { find } from "./dom.js";
import { runCommand } from "./requests.js";

/** @import { Game } from "./backend.js" */

const cover = find("hand-over", HTMLElement);
const take = find("take-screen", HTMLElement);

take.addEventListener("click", () => runCommand({ do: "takeScreen" }));

/** @param {Game} game */
export function showHandOver({ scene, position, status: { handOver } }) {
  cover.hidden = handOver === null || position.editor !== null;
  if (handOver === null) return;
  const name = scene.players[handOver].label;
  find("hand-over-title", HTMLElement).textContent = `Pass the screen to ${name}`;
  take.textContent = `I am ${name}`;
}
