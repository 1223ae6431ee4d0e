import { median, typicalSize } from "./geometry.js";

/** @typedef {import("./geometry.js").Cell} Cell */

/** The widest step, in cells, at which a spaced-out grid is still one board. */
const MAX_STEP = 1.8;
/** Bounds the work where thousands of cells are heaped together. */
const BUCKET_LIMIT = 40;

/**
 * Groups cells of one size that lie side by side. The largest group comes first.
 * @param {Cell[]} cells
 * @returns {Cell[][]}
 */
export function clustersOf(cells) {
  const nearby = nearbyCells(cells);
  const steps = cells.map((cell) =>
    Math.min(...nearby(cell).map((other) => stepBetween(cell, other))),
  );
  const usualStep = median(steps);
  const reach = 1.25 * (usualStep <= MAX_STEP ? Math.max(usualStep, 1) : 1);

  const unvisited = new Set(cells);
  const clusters = [];
  for (const seed of unvisited) {
    unvisited.delete(seed);
    const cluster = [seed];
    for (const cell of cluster) {
      for (const other of nearby(cell)) {
        if (stepBetween(cell, other) <= reach && unvisited.delete(other)) cluster.push(other);
      }
    }
    clusters.push(cluster);
  }
  return clusters.sort((a, b) => b.length - a.length);
}

/**
 * The distance in king steps, which is infinite between cells of unlike size.
 * @param {Cell} a
 * @param {Cell} b
 */
function stepBetween(a, b) {
  const alike = Math.abs(a.width / b.width - 1) < 0.2 && Math.abs(a.height / b.height - 1) < 0.2;
  if (a === b || !alike) return Infinity;
  return Math.max(Math.abs(a.x - b.x) / a.width, Math.abs(a.y - b.y) / a.height);
}

/**
 * @param {Cell[]} cells
 * @returns {(cell: Cell) => Cell[]} the cells within about two steps of one
 */
function nearbyCells(cells) {
  const { width, height } = typicalSize(cells);
  /** @type {(cell: Cell) => number} */
  const keyOf = ({ x, y }) => Math.floor(x / width / 2) * 2 ** 20 + Math.floor(y / height / 2);
  const offsets = [-1, 0, 1].flatMap((across) => [-1, 0, 1].map((down) => across * 2 ** 20 + down));

  /** @type {Map<number, Cell[]>} */
  const buckets = new Map();
  for (const cell of cells) {
    const bucket = buckets.get(keyOf(cell)) ?? [];
    if (bucket.length < BUCKET_LIMIT) bucket.push(cell);
    buckets.set(keyOf(cell), bucket);
  }
  const blocks = new Map(
    [...buckets.keys()].map((key) => [
      key,
      offsets.flatMap((offset) => buckets.get(key + offset) ?? []),
    ]),
  );
  return (cell) => blocks.get(keyOf(cell)) ?? [];
}
