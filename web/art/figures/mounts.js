// The tiles on which some games carry their figures: the wedges of shogi and the discs of xiangqi.

import { svg } from "../svg.js";

/** @typedef {import("./palettes.js").Palette} Palette */

const WEDGE = "M50 2 L81 14 L92 96 L8 96 L19 14 Z";
const WOOD = { fill: "#f0cf8e", stroke: "#5c3d16" };
const PROMOTED_WOOD = { fill: "#e2614a", stroke: "#5c160c" };
const BONE = "#f8ecd0";

/**
 * The wedge points away from its owner, and is red once promoted. The figure stays upright.
 * @param {SVGElement} figure
 * @param {number} facing in degrees, clockwise from the top of the screen
 * @param {boolean} isPromoted
 */
export function onWedge(figure, facing, isPromoted) {
  const wedge = svg("path", {
    d: WEDGE,
    transform: `rotate(${facing} 50 50)`,
    "stroke-width": 2.5,
    "stroke-linejoin": "round",
    ...(isPromoted ? PROMOTED_WOOD : WOOD),
  });
  // The wedge is widest behind its middle.
  const angle = (facing * Math.PI) / 180;
  return svg("g", {}, [
    wedge,
    scaled(figure, 0.72, 50 - 5 * Math.sin(angle), 50 + 5 * Math.cos(angle)),
  ]);
}

/**
 * @param {SVGElement} figure
 * @param {Palette} palette
 */
export function onDisc(figure, palette) {
  const centre = { cx: 50, cy: 50 };
  const edge = { stroke: palette.outline, "stroke-width": 2 };
  return svg("g", {}, [
    svg("circle", { ...centre, r: 47, fill: palette.body, ...edge }),
    svg("circle", { ...centre, r: 41, fill: BONE, ...edge, "stroke-width": 1 }),
    scaled(figure, 0.7, 50, 49),
  ]);
}

/** @type {(figure: SVGElement, scale: number, x: number, y: number) => SVGElement} */
const scaled = (figure, scale, x, y) =>
  svg("g", { transform: `translate(${x} ${y}) scale(${scale}) translate(-50 -50)` }, [figure]);
