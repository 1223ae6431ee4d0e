// Which figure stands for a type of piece.

import { CATALOGUE } from "./catalogue.js";
import { bishop, king, knight, pawn, queen, rook } from "./chess.js";
import { crownedMan, disc, man, stone } from "./counters.js";
import { readPicture } from "./pictures.js";
import { wordsOf } from "./words.js";

/**
 * @typedef {import("./layers.js").Figure} Figure
 * @typedef {object} GameStyle what follows from the names of all a game's types together
 * @property {(figure: Figure) => Figure} adapt turns the king of a draughts game into a crowned man
 * @property {Map<Figure, string>} bestNames for each figure, the name that fits it best, which needs no badge
 */

const COUNTERS = new Set([man, crownedMan, stone, disc]);
/** A type with the plain picture of one of these is disguised as it, and gets no badge. */
const DISGUISES = new Set([king, queen, rook, bishop, knight, pawn, man, crownedMan]);

/** @type {(a: Figure, b: Figure) => boolean} */
const isSameCategory = (a, b) => COUNTERS.has(a) === COUNTERS.has(b);

/**
 * @param {string} name
 * @param {string | null} picture
 * @param {readonly string[]} typeNames the names of all the game's visible types
 * @returns {{figure: Figure, badged: boolean} | undefined}
 *   badged if letters must tell it from another type; nothing if no figure suits
 */
export function chooseFigure(name, picture, typeNames) {
  const { adapt, bestNames } = cachedStyleOf(typeNames);
  const named = CATALOGUE.get(stemOf(name));
  const pictured = picture ? readPicture(picture) : undefined;

  // Names such as Man, King and Dame are used in chess and draughts alike; the picture settles it.
  if (pictured?.isPlain && !(named && isSameCategory(adapt(named), adapt(pictured.figure)))) {
    const figure = adapt(pictured.figure);
    // Discs and stones of different types differ only in their pictures' colours.
    const isAmbiguous =
      figure === disc || figure === stone ? typeNames.length > 1 : bestNames.has(figure);
    return { figure, badged: isAmbiguous && !DISGUISES.has(figure) };
  }
  if (named) {
    const figure = adapt(named);
    return { figure, badged: (bestNames.get(figure) ?? stemOf(name)) !== stemOf(name) };
  }
  const similar = figureOfLastKnownWord(name) ?? pictured?.figure;
  if (similar) return { figure: adapt(similar), badged: typeNames.length > 1 };
  // A game's only type has nothing to be told from.
  return typeNames.length === 1 ? { figure: disc, badged: false } : undefined;
}

/**
 * Whether a name has a figure of its own, as the Gold General has, whose colour is then no colour.
 * @param {string} name
 */
export function isCatalogued(name) {
  return CATALOGUE.has(stemOf(name));
}

/**
 * A name as the catalogue spells it, without the prefix that marks a copy of a type: `aRook`, `_Rook`.
 * @param {string} name
 */
function stemOf(name) {
  const whole = wordsOf(name).join("");
  return CATALOGUE.has(whole)
    ? whole
    : wordsOf(name.replace(/^_?[a-z]{1,2}(?=[A-Z][a-z])/, "")).join("");
}

/** @param {string} name */
function figureOfLastKnownWord(name) {
  const words = wordsOf(name).filter((word) => word.length > 2);
  return words
    .map((word) => CATALOGUE.get(word))
    .filter(Boolean)
    .pop();
}

/** @type {{key: string, style: GameStyle} | undefined} */
let cache;

/**
 * Every piece on the board asks about the same names, so the last answer is kept.
 * @param {readonly string[]} typeNames
 */
function cachedStyleOf(typeNames) {
  const key = typeNames.join("\n");
  if (cache?.key !== key) cache = { key, style: styleOf(typeNames) };
  return cache.style;
}

/**
 * @param {readonly string[]} typeNames
 * @returns {GameStyle}
 */
function styleOf(typeNames) {
  const stems = new Set(typeNames.map(stemOf));
  const known = [...CATALOGUE].filter(([stem]) => stems.has(stem));
  const figures = new Set(known.map(([, figure]) => figure));
  const isDraughts = figures.has(man) && ![pawn, knight, rook].some((piece) => figures.has(piece));
  /** @type {GameStyle["adapt"]} */
  const adapt = (figure) => (isDraughts && figure === king ? crownedMan : figure);
  // Reversed, so that the catalogue's first name for a figure is the one that stays.
  return {
    adapt,
    bestNames: new Map(known.reverse().map(([stem, figure]) => [adapt(figure), stem])),
  };
}
