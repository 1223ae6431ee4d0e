// Boards of points joined by lines, and the loose cells that lie beside a board.

import { oval, polygon, rounded, svg } from "../svg.js";
import { boundsOf, boxAround, cornersOf, distance, median, typicalSize } from "./geometry.js";
import { DARK, FRAME, LIGHT, MIDDLE, filled, framed } from "./materials.js";

/**
 * @typedef {import("./geometry.js").Cell} Cell
 * @typedef {import("./materials.js").Panel} Panel
 */

/** Only this many of a point's links, the shortest, can become lines. */
const MAX_LINES = 12;

/**
 * @param {Cell[]} cells
 * @returns {Panel}
 */
export function pointsPanel(cells) {
  const { width, height } = typicalSize(cells);
  const size = Math.min(width, height);
  const lines = linesBetween(cells);
  const joined = new Set(lines.flat());
  /** @type {(isJoined: boolean, radius: number) => string} */
  const spots = (isJoined, radius) =>
    cells
      .filter((cell) => joined.has(cell) === isJoined)
      .map((cell) => oval(cell.x, cell.y, radius * Math.min(cell.width, cell.height)))
      .join("");

  const field = cornersOf(boundsOf(cells.flatMap(outline), size * 0.15));
  const stroke = {
    stroke: FRAME,
    "stroke-width": rounded(size * 0.045),
    "stroke-linecap": "round",
  };
  const d = lines.map((ends) => polygon(ends.map(({ x, y }) => [x, y]))).join("");
  const surface = [
    filled([field], LIGHT),
    svg("path", { d: spots(false, 0.42), fill: MIDDLE }),
    svg("path", { d, fill: "none", "stroke-linejoin": "round", ...stroke }),
    svg("path", { d: spots(true, 0.13), fill: DARK, ...stroke }),
  ];
  return { ...framed([field], size * 0.22, size), surface };
}

/**
 * Quiet, translucent slots, which suit a light or a dark page.
 * @param {Cell[]} cells
 * @returns {Panel}
 */
export function trayPanel(cells) {
  const slots = cells.map(({ x, y, width, height }) =>
    svg("rect", {
      x: rounded(x - width * 0.47),
      y: rounded(y - height * 0.47),
      width: rounded(width * 0.94),
      height: rounded(height * 0.94),
      rx: rounded(Math.min(width, height) * 0.14),
    }),
  );
  const tray = svg("g", { fill: DARK, "fill-opacity": 0.45 }, slots);
  return { frame: [], surface: [tray], bounds: boundsOf(cells.flatMap(outline)) };
}

/** @param {Cell} cell */
function outline({ x, y, width, height }) {
  return cornersOf(boxAround(x, y, width, height));
}

/**
 * The links worth drawing: not those that leap over a neighbour or brush past it.
 * @param {Cell[]} cells
 * @returns {Cell[][]}
 */
function linesBetween(cells) {
  const order = new Map(cells.map((cell, i) => [cell, i]));
  const neighbours = cells.map((cell) =>
    [...cell.linked]
      .filter((other) => order.has(other))
      .sort((a, b) => distance(cell, a) - distance(cell, b))
      .slice(0, MAX_LINES),
  );
  const spacing = median(
    neighbours.flatMap(([nearest], i) => (nearest ? [distance(cells[i], nearest)] : [])),
  );
  return cells.flatMap((from, i) =>
    neighbours[i]
      .filter((to) => {
        const j = order.get(to) ?? i;
        const obstacles = [...neighbours[i], ...neighbours[j]];
        return i < j && !obstacles.some((cell) => liesBetween(cell, from, to, spacing * 0.46));
      })
      .map((to) => [from, to]),
  );
}

/**
 * @param {Cell} cell
 * @param {Cell} from
 * @param {Cell} to
 * @param {number} clearance
 */
function liesBetween(cell, from, to, clearance) {
  const length = distance(from, to);
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const along = (cell.x - from.x) * dx + (cell.y - from.y) * dy;
  const aside = (cell.x - from.x) * dy - (cell.y - from.y) * dx;
  return along > clearance && along < length - clearance && Math.abs(aside) < clearance;
}
