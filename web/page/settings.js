// The computer's strength and time, the piece set, and the switches.

import { fill, find, html, whenChanged } from "./dom.js";
import { runCommand } from "./requests.js";

/** @import { Game } from "./server.js" */

const STRONGEST = 10;
const MOVE_TIMES = [100, 300, 1000, 2000, 5000, 10_000, 30_000, 60_000, 180_000];

const strength = find("strength", HTMLSelectElement);
const moveTime = find("move-time", HTMLSelectElement);
const pieceSet = find("piece-set", HTMLSelectElement);
const sound = find("sound", HTMLInputElement);
const smartMoves = find("smart-moves", HTMLInputElement);
const redraw = whenChanged();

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

/**
 * @param {HTMLSelectElement} select
 * @param {number[]} values
 * @param {number} chosen
 * @param {(value: number) => string} label
 */
function fillSelect(select, values, chosen, label) {
  fill(
    select,
    values.map((value) => html("option", { value: String(value) }, label(value))),
  );
  select.value = String(chosen);
}
