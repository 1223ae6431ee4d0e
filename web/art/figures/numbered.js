// Pieces that stand for a number: a heap of seeds, and the face of a die.

import { centredText, oval, svg } from "../svg.js";

/** More seeds than this would hide each other. */
const MAX_DRAWN_SEEDS = 24;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const SEED_COLOURS = ["#e9dcb4", "#c9d3a2", "#dfc08a"];
const INK = "#24190e";
const IVORY = "#fffaee";

/** For each face, which of three by three places have a pip, row by row. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

/**
 * Seeds on a sunflower's spiral, so that one more never moves the others, and their number.
 * @param {number} count
 */
export function seeds(count) {
  const heap = Array.from({ length: Math.min(count, MAX_DRAWN_SEEDS) }, (_, i) => {
    const [radius, angle] = [Math.min(8.6 * Math.sqrt(i + 0.4), 28), i * GOLDEN_ANGLE];
    const [x, y] = [50 + radius * Math.cos(angle), 41 + radius * Math.sin(angle)];
    return svg("path", {
      d: oval(0, 0, 8, 6.2),
      transform: `translate(${x} ${y}) rotate(${i * 67})`,
      fill: SEED_COLOURS[i % SEED_COLOURS.length],
    });
  });
  return svg("g", { stroke: INK, "stroke-width": 1.2 }, [
    ...heap,
    svg("rect", { x: 33, y: 65, width: 34, height: 24, rx: 12, fill: IVORY }),
    centredText(String(count), 50, 77, 19, INK),
  ]);
}

/**
 * A number that no die has in pips is written out.
 * @param {number} value
 */
export function dieFace(value) {
  const pips = [...(PIPS[value] ?? "")].map(Number).map((place) => {
    const [cx, cy] = [29 + 21 * (place % 3), 29 + 21 * Math.floor(place / 3)];
    return svg("circle", { cx, cy, r: 7.5, fill: INK });
  });
  const outline = { fill: IVORY, stroke: INK, "stroke-width": 3 };
  return svg("g", {}, [
    svg("rect", { x: 10, y: 10, width: 80, height: 80, rx: 15, ...outline }),
    ...(pips.length > 0 ? pips : [centredText(String(value), 50, 50, 46, INK)]),
  ]);
}
