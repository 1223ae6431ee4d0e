// What sort of board a lattice is.

import { typicalSize } from "./geometry.js";
import { parityOf } from "./lattice.js";

/**
 * @typedef {import("./lattice.js").Lattice} Lattice
 * @typedef {import("./lattice.js").Site} Site
 * @typedef {"squares" | "draughts" | "hexagons" | "triangles" | "strip" | "points"} Kind
 */

/** On larger boards the list of links may be incomplete, so missing ones prove nothing. */
const MAX_SITES_WITH_ALL_LINKS = 400;

/**
 * @param {Lattice} lattice
 * @returns {Kind}
 */
export function kindOf(lattice) {
  const { sites, columns, rows, at } = lattice;
  if (columns.count === 1 || rows.count === 1 || sites.length < 3) return "strip";

  if (sites.every((site) => parityOf(site) === parityOf(sites[0]))) {
    const { width, height } = typicalSize(sites.map((site) => site.cell));
    const [across, down] = [columns.pitch / width, rows.pitch / height];
    if (Math.min(across, down) < 0.8 || Math.abs(across / down - 1) > 0.25) return "hexagons";
    return sites.length >= 0.3 * columns.count * rows.count ? "draughts" : "points";
  }
  if (sites.length > MAX_SITES_WITH_ALL_LINKS) return "squares";

  if (columns.pitch < 0.7 * rows.pitch && upwardParity(lattice) !== undefined) return "triangles";

  // Alquerque has some of the diagonals, where a chess board has all or none.
  const diagonals = linkedShare(lattice, sites, [
    [1, 1],
    [-1, 1],
  ]);
  if (diagonals > 0.2 && diagonals < 0.75) return "points";

  // Morris has no solid block of cells, and lines that cross its gaps.
  const isSolid = sites.some(
    ({ column, row }) => at(column + 1, row) && at(column, row + 1) && at(column + 1, row + 1),
  );
  const reachingFar = sites.filter(({ cell }) =>
    [...cell.linked].some(
      ({ x, y }) =>
        Math.abs(x - cell.x) > 1.5 * columns.pitch || Math.abs(y - cell.y) > 1.5 * rows.pitch,
    ),
  );
  return !isSolid && reachingFar.length > sites.length / 3 ? "points" : "squares";
}

/**
 * The parity of the triangles that point up: only they are linked to the cell below.
 * @param {Lattice} lattice
 */
export function upwardParity(lattice) {
  const [even, odd] = [0, 1].map((parity) =>
    linkedShare(
      lattice,
      lattice.sites.filter((site) => parityOf(site) === parity),
      [[0, 1]],
    ),
  );
  if (Math.abs(even - odd) < 0.9) return undefined;
  return even > odd ? 0 : 1;
}

/**
 * Of the neighbours that lie at these steps from the sites, the share that are linked to them.
 * @param {Lattice} lattice
 * @param {Site[]} sites
 * @param {number[][]} steps
 */
function linkedShare({ at }, sites, steps) {
  const linked = sites.flatMap(({ cell, column, row }) =>
    steps.flatMap(([across, down]) => {
      const neighbour = at(column + across, row + down);
      return neighbour ? [cell.linked.has(neighbour)] : [];
    }),
  );
  return linked.filter(Boolean).length / Math.max(linked.length, 1);
}
