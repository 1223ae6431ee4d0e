// The four styles of a declared board.

import { oval, svg } from "../../svg.js";
import { hullOf } from "../geometry.js";
import { DARK, FRAME, LIGHT, MIDDLE, filled } from "../materials.js";
import { linesPath, segment } from "./cells.js";

/** @import { BoardLook } from "../../../page/types.js" */
/** @import { Cell } from "./cells.js" */
/**
 * What lies under shaded zones, and what lies over them.
 * @typedef {{ground: SVGElement[], markings: SVGElement[]}} Surface
 */

const TONES = [LIGHT, DARK, MIDDLE];
const WOOD = "#e4c58a";
const DARK_WOOD = "#a9743f";
const PIT = { floor: "#6b421f", wall: "#4a2b12" };
const WATER = "#a9cfd6";

/**
 * @param {BoardLook} look
 * @param {Cell[]} cells
 * @param {number[][][]} slabs the polygons that the frame surrounds
 * @param {number} size of a cell
 * @returns {Surface}
 */
export function surfaceOf(look, cells, slabs, size) {
  const river = cells.filter(({ id }) => look.river.includes(id));
  switch (look.style) {
    case "chequered":
      return tiles(cells, river, size, true);
    case "plain":
      return tiles(cells, river, size, false);
    case "points":
      return points(cells, river, slabs, size, look.joinsNeighbours);
    case "pits":
      return pits(cells, slabs);
  }
}

/**
 * @param {Cell[]} cells
 * @param {Cell[]} river
 * @param {number} size
 * @param {boolean} isChequered
 * @returns {Surface}
 */
function tiles(cells, river, size, isChequered) {
  /** @type {(some: Cell[]) => number[][][]} */
  const outlines = (some) => some.map(({ corners }) => corners);
  const tones = TONES.slice(1, isChequered ? undefined : 1).map((colour, i) =>
    filled(outlines(cells.filter(({ grid }) => grid?.tone === i + 1)), colour),
  );
  const hasGrid = cells.some(({ grid }) => grid);
  // Chequered squares need no lines to tell them apart.
  const lined = cells.filter(({ grid, corners }) => !isChequered || !grid || corners.length !== 4);
  const joints = { stroke: FRAME, "stroke-width": size * 0.025, "stroke-linejoin": "round" };
  return {
    ground: [
      filled(outlines(cells), isChequered ? LIGHT : MIDDLE),
      ...tones,
      filled(outlines(cells.filter(({ grid }) => hasGrid && !grid)), WOOD),
      filled(outlines(river), WATER),
    ],
    markings: [filled(outlines(lined), "none", joints)],
  };
}

/**
 * Lines join the centres of neighbours. Of those across a river, only the outermost are drawn.
 * @param {Cell[]} cells
 * @param {Cell[]} river
 * @param {number[][][]} slabs
 * @param {number} size
 * @param {boolean} joinsNeighbours false if the board has lines of its own
 * @returns {Surface}
 */
function points(cells, river, slabs, size, joinsNeighbours) {
  /** @type {(cell: Cell) => boolean} */
  const isInRiver = (cell) => river.includes(cell) && cell.sides.every((side) => side.neighbour);
  const lines = (joinsNeighbours ? cells : []).flatMap((cell) =>
    cell.sides.flatMap(({ neighbour: other }) => {
      if (!other || other.id < cell.id) return [];
      const crosses = isInRiver(cell) && isInRiver(other) && cell.grid?.rank !== other.grid?.rank;
      return crosses ? [] : [segment(cell, other)];
    }),
  );
  const spots = cells
    .filter(({ grid }) => !grid || !joinsNeighbours)
    .map(({ x, y }) => oval(x, y, size * 0.12));
  const water = river.length > 2 ? [hullOf(river.map(({ x, y }) => [x, y]))] : [];
  const stroke = { stroke: FRAME, "stroke-width": size * 0.03, "stroke-linecap": "square" };
  return {
    ground: [filled(slabs, WOOD), filled(water, WATER)],
    markings: [
      svg("path", { d: linesPath(lines), ...stroke }),
      svg("path", { d: spots.join(""), fill: FRAME }),
    ],
  };
}

/**
 * @param {Cell[]} cells
 * @param {number[][][]} slabs
 * @returns {Surface}
 */
function pits(cells, slabs) {
  /** @type {(radius: number, drop: number, fill: string) => SVGElement} */
  const hollows = (radius, drop, fill) => {
    const circles = cells.map(({ x, y, size }) => oval(x, y + drop * size, radius * size));
    return svg("path", { d: circles.join(""), fill });
  };
  return {
    ground: [filled(slabs, DARK_WOOD)],
    markings: [hollows(0.42, 0, PIT.wall), hollows(0.385, 0.03, PIT.floor)],
  };
}
