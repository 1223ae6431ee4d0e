import { svg } from "../svg.js";

/**
 * @typedef {import("./layers.js").Figure} Figure
 * @typedef {import("./layers.js").Layer} Layer
 * @typedef {import("./palettes.js").Palette} Palette
 */

const OUTLINE_WIDTH = 3;
const DETAIL_WIDTH = 2.5;

/**
 * @param {Figure} figure
 * @param {Palette} palette
 */
export function paintFigure(figure, palette) {
  const inherited = {
    fill: "none",
    stroke: palette.outline,
    "stroke-width": OUTLINE_WIDTH,
    "stroke-linejoin": "round",
    "stroke-linecap": "round",
  };
  const paths = figure.flatMap((layer) =>
    pathStyles(layer, palette).map((style) => svg("path", { d: layer.path, ...style })),
  );
  return svg("g", inherited, paths);
}

/**
 * The attributes of each path that a layer needs.
 * @param {Layer} layer
 * @param {Palette} palette
 * @returns {Record<string, string | number>[]}
 */
function pathStyles({ paint, width = 0 }, palette) {
  switch (paint) {
    case "body":
      return [{ fill: palette.body }];
    case "trim":
      return [{ fill: palette.accent }];
    case "shade":
      // In the outline's colour, so that it does not show where it overlaps the outline.
      return [{ fill: palette.outline, "fill-opacity": palette.shadow, stroke: "none" }];
    case "mark":
      return [{ fill: palette.detail, stroke: "none" }];
    case "tint":
      return [{ fill: palette.accent, stroke: "none" }];
    case "line":
      return [{ stroke: palette.detail, "stroke-width": width || DETAIL_WIDTH }];
    case "wire":
      return [{}];
    case "limb":
      return [
        { "stroke-width": width + 2 * OUTLINE_WIDTH },
        { stroke: palette.body, "stroke-width": width },
      ];
  }
}
