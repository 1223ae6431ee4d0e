// The players' clocks. zrf keeps the time, and the page only counts down between its updates.

/** @import { Game } from "./backend.js" */

const TICK_MS = 100;
/** Below this, a clock shows tenths of a second and a warning colour. */
const LOW_MS = 10_000;

/** @type {ReturnType<typeof setInterval> | undefined} */
let timer;

/**
 * @param {Game} game
 * @param {HTMLElement[]} faces by player
 */
export function showClocks({ scene, status: { clocks, runningClock }, clockStart }, faces) {
  const draw = () =>
    faces.forEach((face, player) => {
      const isRunning = player === runningClock;
      const left = Math.max(
        0,
        (clocks[player] ?? 0) - (isRunning ? performance.now() - clockStart : 0),
      );
      face.hidden =
        clocks.length === 0 || !scene.players[player].isSide || scene.players[player].isReferee;
      face.textContent = clockText(left);
      face.classList.toggle("running", isRunning);
      face.classList.toggle("low", left < LOW_MS);
    });
  clearInterval(timer);
  draw();
  if (runningClock !== null) timer = setInterval(draw, TICK_MS);
}

/** @param {number} milliseconds */
function clockText(milliseconds) {
  if (milliseconds < LOW_MS) return `0:0${(Math.floor(milliseconds / 100) / 10).toFixed(1)}`;
  const seconds = Math.floor(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
