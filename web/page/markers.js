// The markers that are drawn on a board. `style/board.css` colours them.

import { outlineOf } from "../art/boards/declared/cells.js";
import { polygon, svg } from "../art/svg.js";

/** @import { Place } from "./layout.js" */

/** The least size of a marker, so that it shows on a tiny square. */
const MIN_SIZE = 12;

/**
 * A marker that covers a whole square.
 * @param {Place} place
 * @param {string} role
 * @param {boolean} isTiled whether the squares are drawn as cells. If not, the marker is round.
 */
export function patch(place, role, isTiled) {
  const { left: x, top: y, width, height, size, shape } = place;
  const labels = { class: role, "data-at": place.name };
  if (shape === "square")
    return svg("rect", { ...labels, x, y, width, height, rx: isTiled ? 0 : size / 2 });
  if (isTiled) return svg("path", { ...labels, d: polygon(outlineOf(shape, place)) });
  return svg("circle", { ...labels, cx: place.x, cy: place.y, r: size / 2 });
}

/**
 * @param {Place} place
 * @param {string} role
 * @param {number} radius as a share of the square
 */
export function disc(place, role, radius) {
  const size = Math.max(place.size, MIN_SIZE);
  const shape = { cx: place.x, cy: place.y, r: radius * size, "stroke-width": 0.08 * size };
  return svg("circle", { class: role, ...shape, "data-at": place.name });
}

/**
 * @param {Place} place
 * @param {string} role
 */
export function diamond({ x, y, size, name }, role) {
  const arm = 0.19 * Math.max(size, MIN_SIZE);
  const d = `M${x - arm} ${y}L${x} ${y - arm}L${x + arm} ${y}L${x} ${y + arm}Z`;
  return svg("path", { class: role, d, "data-at": name });
}

/**
 * Where a piece lies beside the board.
 * @param {Place} place
 */
export function tray({ left: x, top: y, width, height, size }) {
  return svg("rect", { class: "tray", x, y, width, height, rx: size / 5, fill: "#d8cdb6" });
}

/** @param {Place} place */
export function cross({ x, y, size }) {
  const arm = 0.3 * Math.max(size, MIN_SIZE);
  const d = `M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`;
  return svg("path", { class: "cross", d, "stroke-width": 0.4 * arm });
}

/**
 * @param {Place} from
 * @param {Place} to
 * @param {number} [gap] how far short of the middle of `to` it ends, as a share of the square
 */
export function arrow(from, to, gap = 0) {
  const size = Math.max(Math.min(from.size, to.size), MIN_SIZE);
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const [tip, shaft, head] = [Math.hypot(dx, dy) - gap * size, 0.07 * size, 0.22 * size];
  const neck = tip - 1.6 * head;
  const d = `M0 ${-shaft}H${neck}V${-head}L${tip} 0L${neck} ${head}V${shaft}H0Z`;
  const transform = `translate(${from.x} ${from.y}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`;
  return svg("path", { class: "arrow", d, transform });
}
