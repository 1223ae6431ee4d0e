// What is drawn on a declared board: shaded zones, stars, lines, and the links of tracks and graphs.

import { star } from "../../figures/layers.js";
import { oval, svg } from "../../svg.js";
import { FRAME, filled } from "../materials.js";
import { areAdjacent, directionFrom, linesPath, middleOf, segment } from "./cells.js";

/** @import { BoardLook } from "../../../page/types.js" */
/** @import { Palette } from "../../figures/palettes.js" */
/** @import { Cell } from "./cells.js" */

const SHADE = "#b5652a";
const ROSETTE = { fill: "#c4502e", heart: "#f3d27a" };

/**
 * @param {BoardLook} look
 * @param {Map<number, Cell>} cells
 * @param {Palette[]} palettes
 */
export function shades(look, cells, palettes) {
  return look.shades.map(({ owner, squares }) => {
    const outlines = squares.flatMap((id) => cells.get(id) ?? []).map(({ corners }) => corners);
    const colour = owner === null ? SHADE : palettes[owner].body;
    return filled(outlines, colour, { class: "shade", "fill-opacity": 0.4 });
  });
}

/**
 * Dots on a board of points, as in Go, and rosettes on any other.
 * @param {BoardLook} look
 * @param {Map<number, Cell>} cells
 */
export function stars(look, cells) {
  const starred = look.stars.flatMap((id) => cells.get(id) ?? []);
  /** @type {(radius: number, fill: string) => SVGElement} */
  const dots = (radius, fill) =>
    svg("path", { d: starred.map(({ x, y, size }) => oval(x, y, radius * size)).join(""), fill });
  if (look.style === "points") return [dots(0.09, FRAME)];
  const petals = starred.map(({ x, y, size }) => star(x, y, 8, 0.44 * size, 0.2 * size));
  return [
    svg("path", { d: petals.join(""), fill: ROSETTE.fill, "fill-opacity": 0.8 }),
    dots(0.09, ROSETTE.heart),
  ];
}

/**
 * The lines that the definition asks for, and the links that do not just join neighbours.
 * @param {BoardLook} look
 * @param {Map<number, Cell>} cells
 * @param {number} size of a cell
 */
export function lines(look, cells, size) {
  const far = linksOf(look, cells).filter(({ from, to }) => !areAdjacent(from, to));
  const asked = look.lines.flatMap(([a, b]) => {
    const [from, to] = [cells.get(a), cells.get(b)];
    return from && to ? [{ from, to }] : [];
  });
  const d = linesPath([...asked, ...far].map(({ from, to }) => segment(from, to)));
  const opacity = look.style === "points" ? 1 : 0.45;
  return svg("path", { d, stroke: FRAME, "stroke-width": size * 0.03, opacity });
}

/**
 * An arrowhead half way along each link that leads one way only, in the colour of a player who has it alone.
 * @param {BoardLook} look
 * @param {Map<number, Cell>} cells
 * @param {Palette[]} palettes
 * @param {number} size of a cell
 */
export function arrowheads(look, cells, palettes, size) {
  const links = linksOf(look, cells);
  const keys = new Set(links.map(({ from, to, owner }) => `${from.id} ${to.id} ${owner}`));
  const oneWay = links.filter(({ from, to, owner }) => !keys.has(`${to.id} ${from.id} ${owner}`));
  return oneWay.map(({ from, to, owner }) => {
    const ahead = directionFrom(from, to);
    // Players who go opposite ways along a link each keep to their right.
    const isOpposed = oneWay.some((other) => other.from === to && other.to === from);
    const [x, y] = middleOf(segment(from, to));
    const angle = (Math.atan2(ahead.y, ahead.x) * 180) / Math.PI;
    return svg("path", {
      class: "track",
      d: `M-6 ${isOpposed ? 4 : -8}l14 8l-14 8Z`,
      transform: `translate(${x} ${y}) rotate(${angle}) scale(${size / 75})`,
      fill: owner === null ? "#fbf3df" : palettes[owner].body,
      stroke: FRAME,
      "stroke-width": 2,
      "stroke-linejoin": "round",
    });
  });
}

/**
 * @param {BoardLook} look
 * @param {Map<number, Cell>} cells
 */
function linksOf(look, cells) {
  return look.links.flatMap((link) => {
    const [from, to] = [cells.get(link.from), cells.get(link.to)];
    return from && to ? [{ from, to, owner: link.owner }] : [];
  });
}
