// The colours and the frame that all boards share.

import { polygon, rounded, svg } from "../svg.js";
import { boundsOf } from "./geometry.js";

/**
 * One board among those in a picture. All frames go behind all surfaces, so close boards merge.
 * @typedef {{frame: SVGElement[], surface: SVGElement[], bounds: import("./geometry.js").Box}} Panel
 */

export const LIGHT = "#e8dec1";
export const MIDDLE = "#bac2a3";
export const DARK = "#87a289";
export const FRAME = "#31443e";
export const BRASS = "#cdb277";
export const LABEL_COLOUR = "#ddd0a8";

/**
 * A frame with a brass inlay round the union of some polygons, which must all run clockwise.
 * @param {number[][][]} polygons
 * @param {number} width
 * @param {number} cellSize
 */
export function framed(polygons, width, cellSize) {
  const d = polygons.map(polygon).join("");
  /** @type {(colour: string, reach: number) => SVGElement} */
  const spread = (colour, reach) =>
    svg("path", {
      d,
      fill: FRAME,
      stroke: colour,
      "stroke-width": rounded(2 * reach),
      "stroke-linejoin": "round",
    });
  return {
    frame: [
      spread("#5d7369", width),
      spread(FRAME, width - cellSize * 0.02),
      spread(BRASS, cellSize * 0.05),
      spread(FRAME, cellSize * 0.028),
    ],
    bounds: boundsOf(polygons.flat(), width),
  };
}

/**
 * Many polygons as one element, which keeps huge boards quick.
 * @param {number[][][]} polygons
 * @param {string} fill
 * @param {Record<string, string | number>} [attributes]
 */
export function filled(polygons, fill, attributes = {}) {
  return svg("path", { d: polygons.map(polygon).join(""), fill, ...attributes });
}
