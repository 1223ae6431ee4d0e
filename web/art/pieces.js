import { chooseFigure } from "./figures/selection.js";
import { token } from "./figures/counters.js";
import { paintFigure } from "./figures/paint.js";
import { paletteFor } from "./figures/palettes.js";
import { centredText, svg } from "./svg.js";

/**
 * @typedef {object} Piece
 * @property {string} name the type's name in the rules
 * @property {string | null} picture the file name that the rules give for this owner
 * @property {string} letters one to three characters, unique in the game
 * @property {string} owner the player's name
 * @property {number} seat the player's place in the game's list, from 0
 * @property {readonly string[]} typeNames the names of all the game's visible types
 */

/**
 * A fresh SVG group, drawn in a 100 x 100 box.
 * @param {Piece} piece
 */
export function pieceFigure({ name, picture, letters, owner, seat, typeNames }) {
  const palette = paletteFor(owner, seat);
  const choice = chooseFigure(name, picture, typeNames);
  const group = paintFigure(choice?.figure ?? token, palette);
  if (!choice) {
    group.append(centredText(letters, 50, 50, Math.min(50, 62 / emWidth(letters)), palette.detail));
  } else if (choice.badged) {
    group.append(...badge(letters, palette));
  }
  return group;
}

/**
 * @param {string} letters
 * @param {import("./figures/palettes.js").Palette} palette
 */
function badge(letters, palette) {
  const width = 14 + 23 * emWidth(letters);
  return [
    svg("rect", { x: 97 - width, y: 66, width, height: 31, rx: 12, fill: palette.body }),
    centredText(letters, 97 - width / 2, 81.5, 23, palette.detail),
  ];
}

/**
 * A generous guess at the width of bold text, which cannot be measured before it is on the page.
 * @param {string} text
 */
function emWidth(text) {
  return [...text].reduce((sum, letter) => sum + (/[MWmw]|[^ -~]/.test(letter) ? 1.05 : 0.72), 0);
}
