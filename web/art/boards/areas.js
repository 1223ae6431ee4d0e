// Marks the squares that a missing picture would have set apart: the goals, and zones that are named after colours.
// It also names the squares of a board that has no labels along its edges.

import { paletteInName } from "../figures/palettes.js";
import { centredText, oval, svg } from "../svg.js";
import { FRAME } from "./materials.js";

/** @import { Palette } from "../figures/palettes.js" */
/** @typedef {{id: number, name: string, x: number, y: number, width: number, height: number, size: number}} Place */

/** Two such zones are just the colours of a chequered board, or the homes of two players. */
const MIN_COLOURED_ZONES = 3;
/** Beyond these, the names would be too small to read. */
const MAX_NAMED_SQUARES = 150;
const MAX_NAME_LENGTH = 4;

/**
 * A dashed ring on each square, which no piece looks like. Where goals overlap, the later lies inside.
 * @param {{places: Place[], palette: Palette}[]} goals
 */
export function goalRings(goals) {
  /** @type {Map<number, number>} */
  const counts = new Map();
  return goals.flatMap(({ places, palette }) =>
    places.map(({ id, x, y, size }) => {
      const earlier = counts.get(id) ?? 0;
      counts.set(id, earlier + 1);
      return ring(x, y, size * Math.max(0.1, 0.37 - 0.15 * earlier), size * 0.1, palette);
    }),
  );
}

/** @param {Palette} palette */
export function goalKey(palette) {
  return svg("svg", { viewBox: "0 0 20 20", "aria-hidden": "true" }, [
    ring(10, 10, 7.5, 3, palette),
  ]);
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {number} width
 * @param {Palette} palette
 */
function ring(x, y, radius, width, { body, outline }) {
  const dashes = { d: oval(x, y, radius), pathLength: 48 };
  return svg("g", { class: "goal-area", fill: "none" }, [
    svg("path", {
      ...dashes,
      stroke: outline,
      "stroke-width": 1.45 * width,
      "stroke-dasharray": "5.6 2.4",
    }),
    svg("path", {
      ...dashes,
      stroke: body,
      "stroke-width": width,
      "stroke-dasharray": "0 0.4 4.8 2.8",
    }),
  ]);
}

/** @param {{name: string, places: Place[]}[]} zones */
export function colouredZones(zones) {
  const named = zones.flatMap(({ name, places }) => {
    const palette = paletteInName(name);
    return palette ? { places, fill: palette.body } : [];
  });
  if (new Set(named.map(({ fill }) => fill)).size < MIN_COLOURED_ZONES) return [];
  return named.flatMap(({ places, fill }) =>
    places.map(({ x, y, width, height }) =>
      svg("rect", {
        x: x - 0.48 * width,
        y: y - 0.48 * height,
        width: 0.96 * width,
        height: 0.96 * height,
        fill,
      }),
    ),
  );
}

/** @param {Place[]} places */
export function squareNames(places) {
  const fits =
    places.length <= MAX_NAMED_SQUARES &&
    places.every(({ name }) => name.length <= MAX_NAME_LENGTH);
  const names = places.map(({ name, x, y, size }) =>
    centredText(name, x, y + 0.27 * size, 0.2 * size, FRAME),
  );
  return fits ? [svg("g", { opacity: 0.55 }, names)] : [];
}
