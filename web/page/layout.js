// Where the squares lie on screen, in the pixels of the rules.

/** @import { Scene, Square } from "./types.js" */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/**
 * A square as it lies on screen, with its centre at `x` and `y`.
 * @typedef {Square & {x: number, y: number, width: number, height: number, size: number}} Place
 */
/** @typedef {{x: number, y: number}} Point */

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
    const middle = { x: left + width / 2, y: top + height / 2 };
    const sides = { left, top, right: left + width, bottom: top + height };
    return { ...square, ...sides, ...middle, width, height, size: Math.min(width, height) };
  };
  return new Map(scene.squares.map((square) => [square.id, place(square)]));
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
  const near = places.filter(
    (place) =>
      x >= place.left - reach &&
      x <= place.right + reach &&
      y >= place.top - reach &&
      y <= place.bottom + reach,
  );
  return minBy(near, (place) => Math.hypot(place.x - x, place.y - y));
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
