import { CATALOGUE } from "./figures/catalogue.js";
import { token } from "./figures/counters.js";
import { onDisc, onWedge } from "./figures/mounts.js";
import { dieFace, seeds } from "./figures/numbered.js";
import { paintFigure } from "./figures/paint.js";
import { chooseFigure } from "./figures/selection.js";
import { centredText, svg } from "./svg.js";

/**
 * @typedef {import("./figures/palettes.js").Palette} Palette
 * @typedef {object} Piece
 * @property {string} name the name in the rules of its type, or of the type that it is a form of
 * @property {string | null} notation
 * @property {string | null} look the figure that a definition asks for
 * @property {string | null} picture the file name that the rules give for this owner
 * @property {string} letters one to three characters, unique in the game
 * @property {Palette} palette
 * @property {Palette | null} base the colour of its type, where its body has that of its owner
 * @property {boolean} needsBadge whether it would look like another type without its letters
 * @property {readonly string[]} typeNames the names of all the game's visible types
 * @property {"figures" | "wedges" | "discs"} style
 * @property {number} facing in degrees, clockwise from the top of the screen
 * @property {boolean} isPromoted
 * @property {number | null} number the height of a stack, or the value of a die
 */

/** A heap may have its size in its name. */
const SEEDS = /^(\d+)?[-_ ]?(?:seed|bean|pebble)s?[-_ ]?(\d+)?$/i;
/** The name of a custom piece of Fairy-Stockfish. */
const LETTERED = /^Piece-[A-Z]$/;
const PROMOTED = { fill: "#c8281c", text: "#ffffff" };
const LABEL = { body: "#fffaee", outline: "#24190e", detail: "#24190e" };
const MARK_COLOURS = ["#e5352b", "#2d6fe0", "#f7cd3f", "#8a3fc7", "#2a9d55", "#f2903a"];
/** As many as fit down the side of a piece. */
const MAX_MARKS = 4;

/**
 * A fresh SVG group, drawn in a 100 x 100 box.
 * @param {Piece} piece
 */
export function pieceFigure(piece) {
  const { name, look, number, palette } = piece;
  if (look === "die") return dieFace(number ?? 1);
  const heap = SEEDS.exec(look ?? name) ?? SEEDS.exec(look ?? piece.notation ?? "");
  if (heap) return seeds(number ?? Number(heap[1] ?? heap[2] ?? 1));
  return svg("g", {}, [
    piece.base ? onBase(mounted(piece), piece.base) : mounted(piece),
    ...(piece.isPromoted ? promotionBadge() : []),
    ...(number !== null && number > 1 ? badge(String(number), palette) : []),
  ]);
}

/**
 * What goes over a figure or a bitmap, in the same box.
 * @param {readonly number[]} marks each by its place in the game's list of them
 * @param {string | null} text such as the height of its stack
 */
export function pieceOverlay(marks, text) {
  const label = text ? badge(text, LABEL, text.length > 2 ? 1 : 1.2) : [];
  return [...marks.slice(0, MAX_MARKS).map(markDot), ...label];
}

/** @param {number} mark */
export function markKey(mark) {
  return svg("svg", { viewBox: "0 0 28 28", "aria-hidden": "true" }, [markDot(mark, 0)]);
}

/**
 * @param {SVGElement} figure
 * @param {Palette} palette
 */
function onBase(figure, { body, outline }) {
  const base = svg("circle", {
    cx: 50,
    cy: 50,
    r: 44,
    fill: body,
    stroke: outline,
    "stroke-width": 3,
  });
  return svg("g", {}, [base, svg("g", { transform: "translate(17 17) scale(0.66)" }, [figure])]);
}

/** @param {Piece} piece */
function mounted(piece) {
  switch (piece.style) {
    case "figures":
      return bareFigure(piece);
    case "wedges":
      return onWedge(bareFigure(piece), piece.facing, piece.isPromoted);
    case "discs":
      return onDisc(bareFigure(piece), piece.palette);
  }
}

/** @param {Piece} piece */
function bareFigure({ name, look, picture, letters, palette, typeNames, needsBadge }) {
  const asked = look && CATALOGUE.get(look.replaceAll("-", ""));
  if (asked)
    return svg("g", {}, [
      paintFigure(asked, palette),
      ...(needsBadge ? badge(letters, palette) : []),
    ]);
  const isLetter = look === "letter" || LETTERED.test(name);
  const choice = isLetter ? undefined : chooseFigure(name, picture, typeNames);
  const group = paintFigure(choice?.figure ?? token, palette);
  if (!choice) {
    group.append(centredText(letters, 50, 50, Math.min(50, 62 / emWidth(letters)), palette.detail));
  } else if (choice.badged || needsBadge) {
    group.append(...badge(letters, palette));
  }
  return group;
}

/**
 * @param {string} letters
 * @param {Pick<Palette, "body" | "outline" | "detail">} palette
 */
function badge(letters, palette, scale = 1) {
  const [width, height] = [(14 + 23 * emWidth(letters)) * scale, 31 * scale];
  const paint = { fill: palette.body, stroke: palette.outline, "stroke-width": 3 };
  return [
    svg("rect", { x: 97 - width, y: 97 - height, width, height, rx: 12 * scale, ...paint }),
    centredText(letters, 97 - width / 2, 97 - height / 2, 23 * scale, palette.detail),
  ];
}

function promotionBadge() {
  const stroke = { stroke: PROMOTED.text, "stroke-linecap": "round" };
  return [
    svg("circle", { cx: 83, cy: 17, r: 13, fill: PROMOTED.fill, ...stroke, "stroke-width": 2 }),
    svg("path", { d: "M76 17H90M83 10V24", ...stroke, "stroke-width": 4 }),
  ];
}

/**
 * @param {number} mark
 * @param {number} place from the top
 */
function markDot(mark, place) {
  const paint = { fill: MARK_COLOURS[mark % MARK_COLOURS.length], stroke: "#fff" };
  const centre = { cx: 14, cy: 14 + 24 * place };
  return svg("g", { class: "mark" }, [
    svg("circle", { ...centre, r: 13, fill: LABEL.outline }),
    svg("circle", { ...centre, r: 10, ...paint, "stroke-width": 2.5 }),
  ]);
}

/**
 * A generous guess at the width of bold text, which cannot be measured before it is on the page.
 * @param {string} text
 */
function emWidth(text) {
  return [...text].reduce((sum, letter) => sum + (/[MWmw]|[^ -~]/.test(letter) ? 1.05 : 0.72), 0);
}
