import { centredText } from "../svg.js";
import { cornersOf } from "./geometry.js";
import { parityOf } from "./lattice.js";
import { DARK, LABEL_COLOUR, LIGHT, filled, framed } from "./materials.js";

/**
 * @typedef {import("./lattice.js").Lattice} Lattice
 * @typedef {import("./lattice.js").Site} Site
 * @typedef {import("./materials.js").Panel} Panel
 */

// As shares of a cell.
const LABELLED_FRAME = 0.38;
const PLAIN_FRAME = 0.18;
const LABEL_SIZE = 0.26;

/**
 * A chequered board, whose frame follows any extra or missing squares.
 * @param {Lattice} lattice
 * @param {boolean} flipped
 */
export function squaresPanel(lattice, flipped) {
  const { sites, columns, rows } = lattice;
  const corner = flipped
    ? { column: columns.count - 1, row: 0 }
    : { column: 0, row: rows.count - 1 };
  const anchor = sites.find((site) => site.cell.name.toLowerCase() === "a1") ?? corner;
  return chequered(lattice, sites, parityOf(anchor));
}

/**
 * A board of which only the dark squares exist. The light ones are put back.
 * @param {Lattice} lattice
 */
export function draughtsPanel(lattice) {
  const { sites, columns, rows, at } = lattice;
  const dark = parityOf(sites[0]);
  const places = Array.from({ length: columns.count * rows.count }, (_, i) => ({
    column: i % columns.count,
    row: Math.floor(i / columns.count),
  }));
  return chequered(
    lattice,
    places.filter((place) => parityOf(place) !== dark || at(place.column, place.row)),
    dark,
  );
}

/**
 * @param {Lattice} lattice
 * @param {{column: number, row: number}[]} places
 * @param {number} darkParity
 * @returns {Panel}
 */
function chequered(lattice, places, darkParity) {
  const { sites, columns, rows, centre } = lattice;
  const size = Math.min(columns.pitch, rows.pitch);
  /** @type {(first: number, last: number, row: number) => number[][]} */
  const run = (first, last, row) => {
    const [left, top] = centre(first - 0.5, row - 0.5);
    const [right, bottom] = centre(last + 0.5, row + 0.5);
    return cornersOf({ left, top, right, bottom });
  };
  /** @type {(place: {column: number, row: number}) => number[][]} */
  const square = ({ column, row }) => run(column, column, row);

  const rowExtents = extents(places.map(({ column, row }) => [row, column]));
  const columnExtents = extents(places.map(({ column, row }) => [column, row]));
  const files = lineNames(sites, "column");
  const ranks = lineNames(sites, "row");
  const isLabelled = files.size > 0 && ranks.size > 0;
  const offset = size * (LABELLED_FRAME / 2 + 0.015);
  const labels = [
    ...[...files].map(([column, text]) => {
      const [x, y] = centre(column, (columnExtents.get(column)?.last ?? 0) + 0.5);
      return centredText(text, x, y + offset - size * 0.02, size * LABEL_SIZE, LABEL_COLOUR);
    }),
    ...[...ranks].map(([row, text]) => {
      const [x, y] = centre((rowExtents.get(row)?.first ?? 0) - 0.5, row);
      return centredText(
        text,
        x - offset,
        y,
        size * LABEL_SIZE * (text.length > 1 ? 0.82 : 1),
        LABEL_COLOUR,
      );
    }),
  ];

  const slabs = [...rowExtents].map(([row, { first, last }]) => run(first, last, row));
  const { frame, bounds } = framed(slabs, size * (isLabelled ? LABELLED_FRAME : PLAIN_FRAME), size);
  const surface = [
    // Light under dark too, so that no seam of the frame shows between squares.
    filled(places.map(square), LIGHT),
    filled(places.filter((place) => parityOf(place) === darkParity).map(square), DARK),
  ];
  return { frame, surface: isLabelled ? [...labels, ...surface] : surface, bounds };
}

/**
 * The first and last place on each line.
 * @param {number[][]} pairs of a line and a place along it
 */
function extents(pairs) {
  /** @type {Map<number, {first: number, last: number}>} */
  const byLine = new Map();
  for (const [line, place] of pairs) {
    const { first, last } = byLine.get(line) ?? { first: place, last: place };
    byLine.set(line, { first: Math.min(first, place), last: Math.max(last, place) });
  }
  return byLine;
}

/**
 * The part of the squares' names that is the same along each line and differs between lines.
 * @param {Site[]} sites
 * @param {"column" | "row"} axis
 * @returns {Map<number, string>} empty if the names have no such part
 */
function lineNames(sites, axis) {
  for (const pattern of [/([a-z])\d*$/i, /([a-z]{1,2})\d*$/i, /(\d{1,3})[a-z]*$/i]) {
    const names = new Map();
    const agree = sites.every((site) => {
      const part = pattern.exec(site.cell.name)?.[1];
      if (!names.has(site[axis])) names.set(site[axis], part);
      return part !== undefined && names.get(site[axis]) === part;
    });
    if (agree && new Set(names.values()).size === names.size) return names;
  }
  return new Map();
}
