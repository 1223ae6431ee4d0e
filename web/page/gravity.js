// Detects games in which a dropped piece falls, so that a tap anywhere in its column can mean it.

/** @import { Square } from "./types.js" */

/**
 * For each empty square, the one that a piece would fall to. There are none unless the legal drops are
 * exactly the lowest empty square of every column.
 * @param {Square[]} empty the empty squares of the board
 * @param {Set<number | null>} drops
 * @returns {Map<number, number>}
 */
export function landings(empty, drops) {
  /** @type {Map<number, number>} by the column's left edge */
  const lowest = new Map();
  for (const { id, left } of empty.toSorted((a, b) => a.top - b.top)) lowest.set(left, id);
  const falls = lowest.size === drops.size && [...lowest.values()].every((id) => drops.has(id));
  return new Map(falls ? empty.map(({ id, left }) => [id, lowest.get(left) ?? id]) : []);
}
