// A board whose shape and style a definition declares. That of a ZRF game has to be inferred.

import { svg } from "../../svg.js";
import { boundsOf, cornersOf, hullOf, median } from "../geometry.js";
import { framed } from "../materials.js";
import { BORDER_WIDTH, goalEdges, wrappedEdges } from "./borders.js";
import { cellsOf } from "./cells.js";
import { levelLabel, lineLabels } from "./labels.js";
import { arrowheads, lines, shades, stars } from "./markings.js";
import { surfaceOf } from "./surfaces.js";

/** @import { BoardLook } from "../../../page/types.js" */
/** @import { Place } from "../../../page/layout.js" */
/** @import { Palette } from "../../figures/palettes.js" */
/** @import { Box } from "../geometry.js" */
/** @import { Cell } from "./cells.js" */

// As shares of a cell.
const FRAME_WIDTH = 0.42;
const LABEL_GAP = 0.22;

/**
 * A fresh SVG group in the rules' pixel coordinates, and the box that it fills.
 * @param {BoardLook} look
 * @param {Place[]} places at least one
 * @param {Palette[]} palettes by player
 * @returns {{element: SVGElement, bounds: Box}}
 */
export function declaredBoard(look, places, palettes) {
  const byId = cellsOf(places, look);
  const cells = [...byId.values()];
  const size = median(places.map(({ width, height }) => Math.min(width, height)));
  // Stores are hollowed out of the same wood as the pits.
  const levelOfExtras = look.style === "pits" && cells.some(({ grid }) => grid) ? 0 : undefined;
  const groups = [...Map.groupBy(cells, ({ grid }) => grid?.level ?? levelOfExtras)];
  const parts = groups.map(([level, members]) => {
    const isSolid = level === undefined ? groups.length === 1 : hasSolidField(look, members);
    return { level, members, field: isSolid ? fieldUnder(members) : undefined };
  });
  const grids = parts.flatMap(({ level, ...part }) =>
    level === undefined ? [] : { level, ...part },
  );

  const hasBorder = look.edges.length > 0 || look.wrapsFiles || look.wrapsRanks;
  const border = hasBorder ? BORDER_WIDTH * size : 0;
  const gap = LABEL_GAP * size + border;
  const slabs = parts.flatMap(({ members, field }) =>
    field ? [field] : members.map(({ corners }) => corners),
  );
  const { frame, bounds } = framed(slabs, FRAME_WIDTH * size + border, size);
  const { ground, markings } = surfaceOf(look, cells, slabs, size);
  const layers = [
    ...frame,
    ...goalEdges(look, byId, palettes, size),
    ...grids.flatMap(({ members }) => wrappedEdges(look, members, size)),
    // An extra square may stand where a label would, and covers it.
    ...grids.flatMap(({ members, field }) => lineLabels(look, members, field, gap, size)),
    ...ground,
    ...shades(look, byId, palettes),
    lines(look, byId, size),
    ...markings,
    ...stars(look, byId),
    ...arrowheads(look, byId, palettes, size),
    ...(grids.length > 1 ? grids : []).map(({ level, members }) =>
      levelLabel(look.levels[level], members, gap, size),
    ),
  ];
  return { element: svg("g", {}, layers), bounds };
}

/**
 * Whether a level is one convex field. If not, its frame follows the cells, round any holes.
 * @param {BoardLook} look
 * @param {Cell[]} cells
 */
function hasSolidField({ style }, [{ corners }]) {
  return style === "points" || style === "pits" || corners.length === 3;
}

/** @param {Cell[]} cells */
function fieldUnder(cells) {
  const corners = cells.flatMap((cell) => cell.corners);
  return cells.every(({ grid }) => grid) ? hullOf(corners) : cornersOf(boundsOf(corners));
}
