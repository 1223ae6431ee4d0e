// The vocabulary in which figures are drawn. A figure is a list of layers, back to front, in a
// 100 x 100 box. Paths use only the absolute commands M, L, Q, C and Z, so that every pair of
// numbers is a point.

import { polygon, rounded } from "../svg.js";

/**
 * @typedef {"body" | "trim" | "shade" | "mark" | "tint" | "line" | "wire" | "limb"} Paint
 * @typedef {{paint: Paint, path: string, width?: number}} Layer
 * @typedef {Layer[]} Figure
 */

/** @type {(paint: Paint) => (...paths: string[]) => Figure} */
const painted =
  (paint) =>
  (...paths) => [{ paint, path: paths.join("") }];

/** An outlined shape in the owner's colour. */
export const body = painted("body");
/** An outlined shape in the accent colour. */
export const trim = painted("trim");
/** A shadow over what is already drawn. */
export const shade = painted("shade");
/** A filled detail that contrasts with the body. */
export const mark = painted("mark");
/** A filled detail in the accent colour. */
export const tint = painted("tint");
/** A stroked detail that contrasts with the body. */
export const line = painted("line");
/** A stroke in the outline's colour, for thin things that stand against the board. */
export const wire = painted("wire");

/**
 * An outlined tube along a path.
 * @param {number} width
 * @param {string[]} paths
 * @returns {Figure}
 */
export function limb(width, ...paths) {
  return [{ paint: "limb", path: paths.join(""), width }];
}

/**
 * A `line` of some width.
 * @param {number} width
 * @param {string[]} paths
 * @returns {Figure}
 */
export function boldLine(width, ...paths) {
  return [{ paint: "line", path: paths.join(""), width }];
}

/** @param {Figure[]} parts */
export function figure(...parts) {
  return parts.flat();
}

/**
 * A symmetrical body with a shadow down its right side, as if turned on a lathe.
 * @param {string} profile the right half, from the axis x = 50 back to it
 * @param {typeof body} [paint]
 */
export function turned(profile, paint = body) {
  const inner = mapPoints(profile, (x, y) => [50 + (x - 50) * 0.55, y]);
  return figure(paint(symmetric(profile)), shade(profile, retraced(inner), "Z"));
}

/**
 * The closed path of which this is the right half.
 * @param {string} profile
 */
export function symmetric(profile) {
  return `${profile}${retraced(mirrored(profile))}Z`;
}

/**
 * Paths together with their mirror images.
 * @param {string[]} paths
 */
export function pair(...paths) {
  return paths.join("") + mirrored(paths.join(""));
}

/**
 * A figure scaled about the middle of the box and then moved. Outlines keep their weight.
 * @param {Figure} layers
 * @param {number} scale
 * @param {number} right
 * @param {number} down
 * @returns {Figure}
 */
export function placed(layers, scale, right, down) {
  return layers.map(({ paint, path, width }) => ({
    paint,
    path: mapPoints(path, (x, y) => [50 + (x - 50) * scale + right, 50 + (y - 50) * scale + down]),
    width: width && width * scale,
  }));
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} points
 * @param {number} outer radius of the tips
 * @param {number} inner radius of the notches
 */
export function star(x, y, points, outer, inner) {
  return polygon(around(x, y, points * 2, (i) => (i % 2 ? inner : outer)));
}

/**
 * Points at equal angles round a centre, clockwise from the top.
 * @param {number} x
 * @param {number} y
 * @param {number} count
 * @param {(index: number) => number} radius
 */
export function around(x, y, count, radius) {
  return Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * i) / count;
    return [x + radius(i) * Math.sin(angle), y - radius(i) * Math.cos(angle)];
  });
}

const POINT = /(-?[\d.]+) (-?[\d.]+)/g;

/**
 * @param {string} path
 * @param {(x: number, y: number) => number[]} move
 */
function mapPoints(path, move) {
  return path.replace(POINT, (_, x, y) => move(Number(x), Number(y)).map(rounded).join(" "));
}

/** @param {string} path */
function mirrored(path) {
  return mapPoints(path, (x, y) => [100 - x, y]);
}

/**
 * The commands that lead from the end of an open path back along it to its start.
 * @param {string} path
 */
function retraced(path) {
  const points = path.match(POINT) ?? [];
  const commands = (path.match(/[LQC]/g) ?? []).reverse();
  const backwards = points.slice(0, -1).reverse();
  return commands
    .map((command) => command + backwards.splice(0, "LQC".indexOf(command) + 1).join(" "))
    .join("");
}
