// A selection screen: a board whose pieces open other games.

import { runCommand } from "./requests.js";

/** @import { Board } from "./board.js" */
/** @import { Handler } from "./gestures.js" */

/**
 * @param {Board} board
 * @returns {Handler}
 */
export function selectionScreen(board) {
  /**
   * The type of the piece on a square, if it opens a game.
   * @param {number | null} square
   */
  const linkOn = (square) => {
    const kind = board.pieceOn(square ?? -1)?.kind;
    return kind !== undefined && board.appearance.scene.kinds[kind].opens !== null ? kind : null;
  };
  return {
    isClickable: (square) => linkOn(square) !== null,
    tap: (square) => {
      const kind = linkOn(square);
      if (kind !== null) void runCommand({ do: "follow", kind });
    },
    canDrag: () => false,
    startDrag: () => {},
    endDrag: () => {},
  };
}
