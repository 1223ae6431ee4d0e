// Where the squares lie on screen, in the pixels of the rules.

import { outlineOf } from "../art/boards/declared/cells.js";
import { median } from "../art/boards/geometry.js";

/** @import { CellShape, Scene, Square } from "./types.js" */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/**
 * A square as it lies on screen, with its centre at `x` and `y`.
 * `size` is that of a piece on it.
 * @typedef {Square & Point & {width: number, height: number, size: number, shape: CellShape, isOffBoard: boolean}} Place
 */
/** @typedef {{x: number, y: number}} Point */

/**
 * For each shape: the size of a piece and the depth of the centre, as shares of the bounding box's
 * shorter side and of its height, and the shape when it is turned half round.
 * @type {Record<CellShape, {size: number, depth: number, turned: CellShape}>}
 */
const SHAPES = {
  square: { size: 1, depth: 1 / 2, turned: "square" },
  flatHexagon: { size: 0.92, depth: 1 / 2, turned: "flatHexagon" },
  pointyHexagon: { size: 0.92, depth: 1 / 2, turned: "pointyHexagon" },
  triangleUp: { size: 0.68, depth: 2 / 3, turned: "triangleDown" },
  triangleDown: { size: 0.68, depth: 1 / 3, turned: "triangleUp" },
};

/** Growing compares all pairs of squares. */
const MAX_GROWN_SQUARES = 600;
const MAX_GROWTH = 2;
/** The boxes of hexagons overlap by less than this. */
const OVERLAP = 1.15;
/** A tray of less than this share of a square's size only shows a lamp or a bar of the picture. */
const MIN_TRAY_SHARE = 1 / 6;

/** @param {Box[]} boxes at least one */
export function enclosing(boxes) {
  return boxes.reduce((all, box) => ({
    left: Math.min(all.left, box.left),
    top: Math.min(all.top, box.top),
    right: Math.max(all.right, box.right),
    bottom: Math.max(all.bottom, box.bottom),
  }));
}

/**
 * @param {Box} box
 * @param {number} margin
 */
export function widened({ left, top, right, bottom }, margin) {
  return { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin };
}

/** @param {Box} box */
export function viewBox({ left, top, right, bottom }) {
  return `${left} ${top} ${right - left} ${bottom - top}`;
}

/**
 * @param {Scene} scene
 * @param {Box | null} pivot the box about whose middle the squares are turned, if they are
 * @returns {Map<number, Place>}
 */
export function placesOf(scene, pivot) {
  /** @param {Square} square */
  const place = (square) => {
    const [width, height] = [square.right - square.left, square.bottom - square.top];
    const left = pivot ? pivot.left + pivot.right - square.right : square.left;
    const top = pivot ? pivot.top + pivot.bottom - square.bottom : square.top;
    const upright = scene.boardLook?.grid[square.id]?.shape ?? "square";
    const shape = pivot ? SHAPES[upright].turned : upright;
    const middle = { x: left + width / 2, y: top + height * SHAPES[shape].depth };
    const size = Math.min(width, height) * SHAPES[shape].size;
    const sides = { left, top, right: left + width, bottom: top + height };
    return {
      ...square,
      ...sides,
      ...middle,
      width,
      height,
      size,
      shape,
      isOffBoard: square.role === "tray",
    };
  };
  return new Map(scene.squares.map((square) => [square.id, place(square)]));
}

/**
 * Without the author's picture, helpers have no place: they are shown as heights and scores. And squares that were
 * only targets to click, far apart on that picture, grow so that their pieces can be read. Where squares overlap, they shrink.
 * @param {Map<number, Place>} places
 */
export function fitToDrawing(places) {
  const board = [...places.values()].filter(({ role }) => role === "board");
  const usual = median(board.map(({ size }) => size));
  const nearest = (/** @type {Place} */ place) =>
    board.reduce(
      (least, other) => Math.min(least, Math.hypot(other.x - place.x, other.y - place.y) || least),
      Infinity,
    );
  const gaps = board.length > MAX_GROWN_SQUARES ? [] : board.map(nearest).filter(Number.isFinite);
  const spacing = gaps.length > 0 ? Math.min(...gaps) : usual;
  const grown = spacing > 1.4 * usual ? Math.min(0.8 * spacing, MAX_GROWTH * usual) : 0;
  const largest = gaps.length > 0 ? median(gaps) : Infinity;
  for (const place of places.values()) {
    const { id, x, y, role, size } = place;
    if (role === "helper" || (role === "tray" && size < MIN_TRAY_SHARE * usual)) places.delete(id);
    const side = size > OVERLAP * largest ? largest : Math.max(size, grown);
    if (role === "tray" || side === size) continue;
    const box = widened({ left: x, top: y, right: x, bottom: y }, side / 2);
    Object.assign(place, box, { width: side, height: side, size: side });
  }
}

/**
 * Whether the squares of the usual size stand in rows and columns, so that a square mark suits them.
 * @param {Place[]} places
 */
export function isGrid(places) {
  const usual = places.map(({ size }) => size).sort((a, b) => a - b)[places.length >> 1];
  const alike = places.filter(({ size }) => size === usual);
  /** @param {number[]} values */
  const areApart = (values) =>
    [...new Set(values)]
      .sort((a, b) => a - b)
      .every((value, i, all) => i === 0 || value - all[i - 1] > 0.8 * usual);
  return areApart(alike.map(({ x }) => x)) && areApart(alike.map(({ y }) => y));
}

/**
 * Of the places that lie within `reach` of a point, the one whose middle is nearest.
 * @param {Place[]} places
 * @param {Point} point
 * @param {number} reach
 */
export function placeAt(places, { x, y }, reach) {
  const near = places.filter((place) => isWithin(place, { x, y }, reach));
  return minBy(near, (place) => Math.hypot(place.x - x, place.y - y));
}

/**
 * @param {Place} place
 * @param {Point} point
 * @param {number} reach how far outside the outline the point may be
 */
function isWithin(place, { x, y }, reach) {
  const { left, top, right, bottom } = widened(place, reach);
  if (x < left || x > right || y < top || y > bottom) return false;
  // The boxes of hexagons and triangles overlap their neighbours.
  return outlineOf(place.shape, { left, top, right, bottom }).every(([ax, ay], i, corners) => {
    const [bx, by] = corners[(i + 1) % corners.length];
    return (bx - ax) * (y - ay) >= (by - ay) * (x - ax);
  });
}

/**
 * The next place in a direction.
 * @param {Place[]} places
 * @param {Place} start
 * @param {Point} direction
 */
export function placeInDirection(places, start, direction) {
  /** @param {Place} place */
  const ahead = (place) => (place.x - start.x) * direction.x + (place.y - start.y) * direction.y;
  /** @param {Place} place */
  const aside = (place) =>
    Math.abs((place.x - start.x) * direction.y + (place.y - start.y) * direction.x);
  return minBy(
    places.filter((place) => ahead(place) > 0),
    (place) => ahead(place) + 2 * aside(place),
  );
}

/**
 * @param {Place[]} places
 * @param {(place: Place) => number} cost
 * @returns {Place | undefined}
 */
function minBy(places, cost) {
  return places.length > 0
    ? places.reduce((best, place) => (cost(place) < cost(best) ? place : best))
    : undefined;
}
