// The cells of a declared board as polygons, and which of their sides touch.

/** @import { BoardLook, CellShape, GridPlace } from "../../../page/types.js" */
/** @import { Place } from "../../../page/layout.js" */
/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{ends: number[][], outward: Point, neighbour?: Cell}} Side
 * @typedef {{id: number, x: number, y: number, size: number, corners: number[][], sides: Side[], grid?: GridPlace}} Cell
 */

/** The corners of each shape, clockwise, as pairs of shares of its bounding box. */
const CORNERS = {
  square: [0, 0, 1, 0, 1, 1, 0, 1],
  flatHexagon: [0.25, 0, 0.75, 0, 1, 0.5, 0.75, 1, 0.25, 1, 0, 0.5],
  pointyHexagon: [0.5, 0, 1, 0.25, 1, 0.75, 0.5, 1, 0, 0.75, 0, 0.25],
  triangleUp: [0.5, 0, 1, 1, 0, 1],
  triangleDown: [0, 0, 1, 0, 0.5, 1],
};

/**
 * @param {CellShape} shape
 * @param {import("../geometry.js").Box} box
 * @returns {number[][]} clockwise
 */
export function outlineOf(shape, { left, top, right, bottom }) {
  const shares = CORNERS[shape];
  return Array.from({ length: shares.length / 2 }, (_, i) => [
    left + shares[2 * i] * (right - left),
    top + shares[2 * i + 1] * (bottom - top),
  ]);
}

/**
 * @param {Place[]} places
 * @param {BoardLook} look
 * @returns {Map<number, Cell>} by square
 */
export function cellsOf(places, look) {
  /** @type {Map<string, {cell: Cell, side: Side}>} */
  const sidesByMiddle = new Map();
  const cells = places.map((place) => {
    const { id, x, y, size } = place;
    const corners = outlineOf(place.shape, place);
    /** @type {Cell} */
    const cell = { id, x, y, size, corners, sides: sidesOf(corners), grid: look.grid[id] };
    for (const side of cell.grid ? cell.sides : []) {
      const key = middleOf(side.ends).map(Math.round).join(" ");
      const facing = sidesByMiddle.get(key);
      if (facing) [side.neighbour, facing.side.neighbour] = [facing.cell, cell];
      else sidesByMiddle.set(key, { cell, side });
    }
    return cell;
  });
  return new Map(cells.map((cell) => [cell.id, cell]));
}

/**
 * @param {number[][]} corners clockwise
 * @returns {Side[]}
 */
function sidesOf(corners) {
  return corners.map(([x, y], i) => {
    const next = corners[(i + 1) % corners.length];
    return { ends: [[x, y], next], outward: unit({ x: next[1] - y, y: x - next[0] }) };
  });
}

/** @type {(cell: Cell) => Side[]} */
export const outerSides = (cell) => cell.sides.filter((side) => !side.neighbour);

/** @type {(a: Cell, b: Cell) => boolean} */
export const areAdjacent = (a, b) => a.sides.some((side) => side.neighbour === b);

/** @type {(ends: number[][]) => number[]} */
export const middleOf = ([[ax, ay], [bx, by]]) => [(ax + bx) / 2, (ay + by) / 2];

/** @type {(a: Point, b: Point) => number} */
export const dot = (a, b) => a.x * b.x + a.y * b.y;

/** @param {Point} vector */
export function unit({ x, y }) {
  const length = Math.hypot(x, y) || 1;
  return { x: x / length, y: y / length };
}

/** @type {(from: Point, to: Point) => Point} */
export const directionFrom = (from, to) => unit({ x: to.x - from.x, y: to.y - from.y });

/** @param {Point[]} points at least one */
export function centroidOf(points) {
  /** @param {"x" | "y"} axis */
  const mean = (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return { x: mean("x"), y: mean("y") };
}

/**
 * How far it is from a point in a convex polygon to its edge.
 * @param {number[][]} corners clockwise
 * @param {Point} start
 * @param {Point} direction of length 1
 */
export function distanceOut(corners, start, direction) {
  const distances = sidesOf(corners).map(({ ends: [[x, y]], outward }) => {
    const approach = dot(direction, outward);
    return approach > 0 ? dot({ x: x - start.x, y: y - start.y }, outward) / approach : Infinity;
  });
  return Math.min(...distances);
}

/**
 * Path data for straight lines.
 * @param {number[][][]} segments
 */
export function linesPath(segments) {
  return segments.map(([from, to]) => `M${from.join(" ")}L${to.join(" ")}`).join("");
}

/** @type {(from: Point, to: Point) => number[][]} */
export const segment = (from, to) => [
  [from.x, from.y],
  [to.x, to.y],
];
