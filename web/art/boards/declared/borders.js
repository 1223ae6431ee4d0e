// What is drawn along the edges of a declared board: the sides to connect, and the edges that wrap.

import { svg } from "../../svg.js";
import { LIGHT } from "../materials.js";
import { centroidOf, directionFrom, dot, linesPath, outerSides, unit } from "./cells.js";

/** @import { BoardLook } from "../../../page/types.js" */
/** @import { Palette } from "../../figures/palettes.js" */
/** @import { Cell, Point, Side } from "./cells.js" */

/** How far a border reaches beyond the cells, as a share of one. */
export const BORDER_WIDTH = 0.16;
const WRAP_COLOUR = "#6fd5de";

/**
 * A band in its player's colour along each edge that a goal asks to connect.
 * @param {BoardLook} look
 * @param {Map<number, Cell>} cells
 * @param {Palette[]} palettes
 * @param {number} size of a cell
 */
export function goalEdges(look, cells, palettes, size) {
  const centre = centroidOf([...cells.values()]);
  const edges = look.edges.flatMap(({ owner, squares }) => {
    const members = squares.flatMap((id) => cells.get(id) ?? []);
    if (members.length === 0) return [];
    const colour = owner === null ? LIGHT : palettes[owner].body;
    return [{ members, colour, outward: outwardOf(members, centre) }];
  });
  const bands = edges.map((edge) => {
    // A corner belongs to two edges, and each of its sides goes to the one that it faces more.
    const sides = edge.members.flatMap((cell) => {
      const rivals = edges.filter(({ members }) => members.includes(cell));
      return outerSides(cell).filter(({ outward }) =>
        rivals.every((rival) => dot(outward, rival.outward) <= dot(outward, edge.outward) + 1e-6),
      );
    });
    return { sides, colour: edge.colour };
  });
  const width = 2 * BORDER_WIDTH * size;
  return [
    ...bands.map(({ sides }) => band(sides, LIGHT, width + 0.05 * size, {})),
    ...bands.map(({ sides, colour }) => band(sides, colour, width, { class: "edge" })),
  ];
}

/**
 * A dashed band along each edge over which a piece comes back on the other side.
 * @param {BoardLook} look
 * @param {Cell[]} cells
 * @param {number} size of a cell
 */
export function wrappedEdges(look, cells, size) {
  const centre = centroidOf(cells);
  /** @type {(axis: "file" | "rank", last: number) => Side[]} */
  const sidesAtEnds = (axis, last) =>
    [0, last].flatMap((end) => {
      const members = cells.filter(({ grid }) => grid?.[axis] === end);
      if (members.length === 0) return [];
      const outward = outwardOf(members, centre);
      return members.flatMap(outerSides).filter((side) => dot(side.outward, outward) > 0.3);
    });
  const sides = [
    ...(look.wrapsFiles ? sidesAtEnds("file", look.files.length - 1) : []),
    ...(look.wrapsRanks ? sidesAtEnds("rank", look.ranks.length - 1) : []),
  ];
  const dashes = { class: "wrap", "stroke-dasharray": size / 8, "stroke-linecap": "butt" };
  return sides.length > 0 ? [band(sides, WRAP_COLOUR, 2 * BORDER_WIDTH * size, dashes)] : [];
}

/**
 * At right angles to a row of cells, and away from the centre of the board.
 * @param {Cell[]} row
 * @param {Point} centre
 */
function outwardOf(row, centre) {
  const away = directionFrom(centre, centroidOf(row));
  const along = directionFrom(row[0], row[row.length - 1]);
  const parallel = dot(away, along);
  return unit({ x: away.x - parallel * along.x, y: away.y - parallel * along.y });
}

/**
 * It is drawn under the cells, so that only its outer half shows.
 * @param {Side[]} sides
 * @param {string} stroke
 * @param {number} width
 * @param {Record<string, string | number>} attributes
 */
function band(sides, stroke, width, attributes) {
  const d = linesPath(sides.map(({ ends }) => ends));
  return svg("path", {
    d,
    stroke,
    "stroke-width": width,
    "stroke-linecap": "round",
    ...attributes,
  });
}
