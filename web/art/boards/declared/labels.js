// The labels of the files, ranks and levels of a declared board.

import { centredText } from "../../svg.js";
import { boundsOf } from "../geometry.js";
import { LABEL_COLOUR } from "../materials.js";
import { directionFrom, distanceOut, dot } from "./cells.js";

/** @import { BoardLook } from "../../../page/types.js" */
/** @import { Cell, Point } from "./cells.js" */

/** As a share of a cell. */
const LABEL_SIZE = 0.25;
const SOUTH = { x: 0, y: 1 };
const WEST = { x: -1, y: 0 };

/**
 * Files are labelled at their lower ends, and ranks at their left ends.
 * @param {BoardLook} look
 * @param {Cell[]} cells of one level
 * @param {number[][] | undefined} field the convex polygon under them, if there is one
 * @param {number} gap between a cell and the middle of a label
 * @param {number} size of a cell
 */
export function lineLabels(look, cells, field, gap, size) {
  /** @type {(axis: "file" | "rank", names: string[], towards: Point) => SVGElement[]} */
  const along = (axis, names, towards) => {
    const lines = names.map((_, index) =>
      cells
        .filter(({ grid }) => grid?.[axis] === index)
        .sort((a, b) => dot(b, towards) - dot(a, towards)),
    );
    const [longest] = lines.toSorted((a, b) => b.length - a.length);
    const direction =
      longest.length > 1
        ? directionFrom(middleOfBox(longest[1]), middleOfBox(longest[0]))
        : towards;
    return lines.flatMap(([end], index) => {
      if (!end) return [];
      const distance = distanceOut(field ?? end.corners, end, direction) + gap;
      const [x, y] = [end.x + distance * direction.x, end.y + distance * direction.y];
      const shrunk = names[index].length > 1 ? 0.85 : 1;
      return centredText(names[index], x, y, size * LABEL_SIZE * shrunk, LABEL_COLOUR);
    });
  };
  return [...along("file", look.files, SOUTH), ...along("rank", look.ranks, WEST)];
}

/**
 * The centres of a line of triangles zigzag, and these do not.
 * @param {Cell} cell
 */
function middleOfBox({ corners }) {
  const { left, top, right, bottom } = boundsOf(corners);
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

/**
 * @param {string} name
 * @param {Cell[]} cells of one level
 * @param {number} gap between the cells and the middle of the label
 * @param {number} size of a cell
 */
export function levelLabel(name, cells, gap, size) {
  const { left, top, right } = boundsOf(cells.flatMap(({ corners }) => corners));
  const x = (left + right) / 2;
  return centredText(`Level ${name}`, x, top - gap, size * LABEL_SIZE * 1.1, LABEL_COLOUR);
}
