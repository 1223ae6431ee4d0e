import { draughtsPanel, squaresPanel } from "./boards/chequers.js";
import { clustersOf } from "./boards/clusters.js";
import { boundsOf, cellsOf, cornersOf } from "./boards/geometry.js";
import { kindOf } from "./boards/kinds.js";
import { latticeOf } from "./boards/lattice.js";
import { pointsPanel, trayPanel } from "./boards/points.js";
import { hexagonsPanel, trianglesPanel } from "./boards/tilings.js";
import { svg } from "./svg.js";

/**
 * @typedef {import("./boards/geometry.js").Box} Box
 * @typedef {import("./boards/geometry.js").Cell} Cell
 * @typedef {import("./boards/materials.js").Panel} Panel
 * @typedef {object} Layout
 * @property {readonly import("./boards/geometry.js").Square[]} squares the visible ones
 * @property {readonly (readonly number[])[]} links pairs of indices of squares that a direction joins
 * @property {boolean} flipped whether the squares have been mirrored
 */

/** A smaller group of cells beside a board is a place to keep pieces. */
const MIN_CELLS_OF_A_BOARD = 4;

/**
 * A fresh SVG group in the rules' pixel coordinates, and the box that it fills.
 * @param {Layout} layout
 * @returns {{element: SVGElement, bounds: Box}}
 */
export function drawnBoard({ squares, links, flipped }) {
  const cells = cellsOf(squares, links);
  if (cells.length === 0) {
    return { element: svg("g"), bounds: { left: 0, top: 0, right: 1, bottom: 1 } };
  }
  const panels = panelsFor(cells, flipped);
  const layers = [
    ...panels.flatMap(({ frame }) => frame),
    ...panels.flatMap(({ surface }) => surface),
  ];
  return {
    element: svg("g", {}, layers),
    bounds: boundsOf(panels.flatMap(({ bounds }) => cornersOf(bounds))),
  };
}

/**
 * @param {Cell[]} cells
 * @param {boolean} flipped
 * @returns {Panel[]}
 */
function panelsFor(cells, flipped) {
  const clusters = clustersOf(cells);
  /** @type {Panel[]} */
  const panels = [];
  /** @type {Cell[][]} */
  const untiled = [];
  for (const cluster of clusters) {
    const isBoard = cluster.length >= Math.min(MIN_CELLS_OF_A_BOARD, cells.length);
    const panel = isBoard && tiledPanel(cluster, flipped, clusters.length === 1);
    if (panel) panels.push(panel);
    else untiled.push(cluster);
  }
  const loose = untiled.flat();
  if (loose.length === 0) return panels;

  // When the links lie mostly among the cells left over, those are the board.
  /** @type {(some: Cell[]) => number} */
  const weight = (some) => some.reduce((sum, cell) => sum + 1 + Math.min(cell.linked.size, 4), 0);
  return weight(loose) > weight(cells) / 2 ? [pointsPanel(cells)] : [...panels, trayPanel(loose)];
}

/**
 * @param {Cell[]} cluster
 * @param {boolean} flipped
 * @param {boolean} isAlone
 * @returns {Panel | undefined} nothing if the cells do not tile
 */
function tiledPanel(cluster, flipped, isAlone) {
  const lattice = latticeOf(cluster);
  if (!lattice) return undefined;
  switch (kindOf(lattice)) {
    case "squares":
      return squaresPanel(lattice, flipped);
    case "strip":
      return isAlone ? squaresPanel(lattice, flipped) : undefined;
    case "draughts":
      return draughtsPanel(lattice);
    case "hexagons":
      return hexagonsPanel(lattice);
    case "triangles":
      return trianglesPanel(lattice);
    case "points":
      return undefined;
  }
}
