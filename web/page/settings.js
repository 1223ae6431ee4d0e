// The computer's strength and time, the piece set, and the switches.

import { fill, find, html, whenChanged } from "./dom.js";
import { runCommand } from "./requests.js";

/** @import { Game } from "./backend.js" */
/** @import { GameClock } from "./types.js" */

const STRONGEST = 10;
const MOVE_TIMES = [100, 300, 1000, 2000, 5000, 10_000, 30_000, 60_000, 180_000];

/** Minutes for the game, and seconds for each move. */
const CLOCKS = [
  [1, 0],
  [3, 2],
  [5, 3],
  [10, 5],
  [15, 10],
  [30, 20],
  [60, 30],
].map(([minutes, seconds]) => ({
  baseMs: minutes * 60_000,
  incrementMs: seconds * 1000,
}));

const clock = find("clock", HTMLSelectElement);
const strength = find("strength", HTMLSelectElement);
const moveTime = find("move-time", HTMLSelectElement);
const pieceSet = find("piece-set", HTMLSelectElement);
const sound = find("sound", HTMLInputElement);
const smartMoves = find("smart-moves", HTMLInputElement);
const redraw = whenChanged();

clock.addEventListener("change", () => runCommand({ do: "clock", clock: JSON.parse(clock.value) }));
strength.addEventListener("change", () =>
  runCommand({ do: "strength", strength: Number(strength.value) }),
);
moveTime.addEventListener("change", () =>
  runCommand({ do: "moveTime", milliseconds: Number(moveTime.value) }),
);
pieceSet.addEventListener("change", () =>
  runCommand({ do: "pieceSet", set: Number(pieceSet.value) }),
);
sound.addEventListener("change", () => runCommand({ do: "sound", isOn: sound.checked }));
smartMoves.addEventListener("change", () =>
  runCommand({ do: "smartMoves", isOn: smartMoves.checked }),
);

/** @param {Game} game */
export function showSettings({ scene, status }) {
  redraw(
    [
      scene,
      status.strength,
      status.moveTime,
      JSON.stringify(status.clock),
      status.pieceSet,
      status.hasSound,
      status.hasSmartMoves,
    ],
    () => {
      const levels = Array.from({ length: STRONGEST }, (_, i) => i + 1);
      fillSelect(
        strength,
        levels,
        status.strength,
        (level) => ({ 1: "1, weakest", [STRONGEST]: `${level}, strongest` })[level] ?? `${level}`,
      );
      const times = [...new Set([...MOVE_TIMES, status.moveTime])].sort((a, b) => a - b);
      fillSelect(moveTime, times, status.moveTime, (milliseconds) => `${milliseconds / 1000} s`);
      const clocks = new Set([null, ...CLOCKS, status.clock].map((one) => JSON.stringify(one)));
      fillSelect(clock, [...clocks], JSON.stringify(status.clock), (json) =>
        clockLabel(JSON.parse(json)),
      );
      moveTime.disabled = status.clock !== null;
      const sets = Array.from({ length: scene.sets + 1 }, (_, set) => set);
      fillSelect(pieceSet, sets, status.pieceSet, (set) =>
        set < scene.sets ? `The game's set ${set + 1}` : "Drawn by zrf",
      );

      const pictures = [
        scene.boards,
        ...scene.kinds.flatMap((kind) => Object.values(kind.pictures)),
      ].flat();
      find("piece-set-row", HTMLElement).hidden = !pictures.some((picture) => picture?.bitmap);
      sound.checked = status.hasSound;
      smartMoves.checked = status.hasSmartMoves;
    },
  );
}

/** @param {GameClock | null} clock */
function clockLabel(clock) {
  return clock
    ? `${+(clock.baseMs / 60_000).toFixed(2)} min + ${clock.incrementMs / 1000} s`
    : "None";
}

/**
 * @template {string | number} Value
 * @param {HTMLSelectElement} select
 * @param {Value[]} values
 * @param {Value} chosen
 * @param {(value: Value) => string} label
 */
function fillSelect(select, values, chosen, label) {
  fill(
    select,
    values.map((value) => html("option", { value: String(value) }, label(value))),
  );
  select.value = String(chosen);
}
