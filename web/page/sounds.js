// The game's own sounds.

import { mediaUrl } from "./backend.js";

/** @import { Game } from "./backend.js" */

/**
 * Plays the first of these occasions that the game has a sound for.
 * @param {Game} game
 * @param {(string | null | undefined)[]} occasions
 */
export function playSound({ scene, status }, ...occasions) {
  const index = occasions
    .map((occasion) => scene.sounds[occasion ?? ""])
    .find((index) => index !== undefined);
  if (index === undefined || !status.hasSound) return;
  // A browser refuses old encodings, and any sound before the first click. Neither is worth a message.
  new Audio(mediaUrl(scene, index)).play().catch(() => {});
}

/**
 * Plays what suits the change from one state of the game to the next.
 * @param {Game | null} before
 * @param {Game} game
 */
export function playSoundForChange(before, game) {
  const { played, last, outcome } = game.position;
  if (before?.scene !== game.scene) return playSound(game, "opening");
  if (played !== before.position.played + 1) return;
  playSound(game, outcome && ending(game), last?.sound, last?.sound && "move");
}

/**
 * The end of the game, from the point of view of the human players.
 * @param {Game} game
 */
export function ending({ position: { outcome }, status: { seats } }) {
  if (!outcome || outcome.players.length === 0) return "draw";
  const concernsHuman =
    outcome.players.some((player) => seats[player] === "person") || !seats.includes("person");
  return concernsHuman === (outcome.result === "win") ? "win" : "loss";
}
