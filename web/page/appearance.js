// How one game looks with one piece set, from one side: its own bitmaps, or else our drawings.

import { drawnBoard } from "../art/board.js";
import { declaredBoard } from "../art/boards/declared/board.js";
import { initialsOf } from "../art/figures/initials.js";
import { palettesOf } from "../art/figures/palettes.js";
import { pieceFigure } from "../art/pieces.js";
import { svg } from "../art/svg.js";
import { enclosing, isGrid, placesOf } from "./layout.js";
import { mediaUrl } from "./server.js";

/** @import { Bitmap, Piece, PieceType, Scene } from "./types.js" */
/** @import { Game } from "./server.js" */
/** @import { Box, Place } from "./layout.js" */
/** @typedef {Piece & {marks?: number[]}} MarkedPiece */

/**
 * Until the user flips it, the board is flipped if all the humans start at its top.
 * @param {Game} game
 */
export function isFlipped({ scene, status }) {
  const humans = scene.players.filter((_, player) => status.seats[player] === "person");
  const isWanted = humans.length > 0 && humans.every((player) => player.wantsFlip);
  return scene.flipping !== "never" && (status.isFlipped ?? isWanted);
}

/**
 * A name from the rules as it is shown: a hyphen or underscore there stands for a space.
 * @param {string} name
 */
export function withSpaces(name) {
  return name.replace(/(?<=\S)[-_](?=\S)/g, " ");
}

export class Appearance {
  #set;
  #typeNames;
  #initials;
  #palettes;
  #isFlipped;
  /** Pixels of the rules to one pixel of this set's bitmaps, across and down. */
  #scale;

  /**
   * @param {Scene} scene
   * @param {number} set
   * @param {boolean} flipped
   */
  constructor(scene, set, flipped) {
    this.scene = scene;
    this.#set = set;
    this.#isFlipped = flipped;
    this.#palettes = palettesOf(
      scene.players.map(({ name, chosenColour, colour }) => ({
        name: chosenColour ?? name,
        seat: colour,
      })),
    );
    this.#typeNames = scene.kinds
      .filter((kind, index) => hasOwnFigure(kind) && kind.representative === index)
      .map(({ name }) => name);
    const pieces = scene.kinds.flatMap((type, kind) =>
      !hasOwnFigure(type) ? [] : this.#owners(kind).map((owner) => ({ owner, kind })),
    );
    this.#initials = initialsOf(pieces.map((piece) => this.#tokenText(piece)));

    const bitmap = scene.boards[set]?.bitmap;
    const squares = scene.squares.filter((square) => !square.isOffBoard);
    const frame = bitmap && pictureFrame(scene, squares);
    this.#scale =
      bitmap && frame ? [frame.right / bitmap.width, frame.bottom / bitmap.height] : [1, 1];
    const turnsPicture = flipped && scene.flipping === "whole";
    const middle = (turnsPicture && frame) || (squares.length > 0 ? enclosing(squares) : null);
    this.places = placesOf(scene, flipped ? middle : null);
    const onBoard = [...this.places.values()].filter((place) => !place.isOffBoard);
    const look = scene.boardLook;
    /** Whether the squares are drawn as cells that a marker can fill. */
    this.isTiled = look ? ["chequered", "plain"].includes(look.style) : isGrid(onBoard);
    this.hasBitmap = Boolean(frame);

    const { element, bounds } =
      bitmap && frame
        ? { element: this.#image(bitmap, 0, 0, frame.right, frame.bottom), bounds: frame }
        : this.#drawnBoard(onBoard);
    if (frame && turnsPicture)
      element.setAttribute("transform", `rotate(180 ${frame.right / 2} ${frame.bottom / 2})`);
    this.backdrop = element;
    this.bounds = bounds;
  }

  /**
   * Those of these squares that can be seen, each once.
   * @param {(number | null | undefined)[]} squares
   */
  placesOf(squares) {
    return [...new Set(squares)].flatMap((square) => this.places.get(square ?? -1) ?? []);
  }

  /**
   * A dummy is seen only by its own bitmap: that is how games show scores and the heights of stacks.
   * @param {Piece} piece
   */
  shows(piece) {
    return !this.scene.kinds[piece.kind].isDummy || this.#bitmap(piece) !== null;
  }

  /**
   * A piece on its square. A bitmap is centred there, and not fitted to it.
   * @param {MarkedPiece} piece
   * @param {Place} place
   */
  piece(piece, { x, y, size }) {
    const bitmap = this.#bitmap(piece);
    if (bitmap) {
      const [width, height] = [bitmap.width * this.#scale[0], bitmap.height * this.#scale[1]];
      return this.#image(bitmap, x - width / 2, y - height / 2, width, height);
    }
    const transform = `translate(${x - size / 2} ${y - size / 2}) scale(${size / 100})`;
    return svg("g", { transform }, [this.#drawing(piece)]);
  }

  /**
   * A piece as an inline icon.
   * @param {Piece} piece
   */
  icon(piece) {
    const bitmap = this.#bitmap(piece);
    const viewBox = `0 0 ${bitmap?.width ?? 100} ${bitmap?.height ?? 100}`;
    const picture = bitmap
      ? this.#image(bitmap, 0, 0, bitmap.width, bitmap.height)
      : this.#drawing(piece);
    return svg("svg", { class: "figure", viewBox, "aria-hidden": "true" }, [picture]);
  }

  /** @param {Piece} piece */
  name(piece) {
    const owner = withSpaces(this.scene.players[piece.owner].label).replace(/^\?/, "");
    const kind = withSpaces(this.apparentType(piece).label);
    const { number, stackOf } = this.scene.kinds[piece.kind].look;
    const isOwnerless = number !== null && !this.scene.players[piece.owner].isSide;
    const name = isOwnerless || kind.startsWith(owner) ? kind : `${owner} ${kind}`;
    return stackOf === null ? name : `${name} × ${number}`;
  }

  /**
   * The type that a piece appears to be. Types that look alike get one name, to keep a disguise.
   * @param {Piece} piece
   */
  apparentType({ owner, kind }) {
    const { kinds } = this.scene;
    const alias = kinds[kind].aliases[owner];
    return alias ? { ...kinds[alias.kind], label: alias.label } : kinds[kinds[kind].representative];
  }

  /** @param {Place[]} places */
  #drawnBoard(places) {
    const { boardLook, links } = this.scene;
    return boardLook && places.length > 0
      ? declaredBoard(boardLook, places, this.#palettes)
      : drawnBoard({ squares: places, links: linksAmong(places, links), flipped: this.#isFlipped });
  }

  /**
   * The players who have a picture of a kind, or any one if none has.
   * @param {number} kind
   */
  #owners(kind) {
    const owners = Object.keys(this.scene.kinds[kind].pictures).map(Number);
    return owners.length > 0 ? owners : [0];
  }

  /**
   * What a token's letters are taken from: its letter, a short notation, or else the name.
   * @param {Piece} piece
   */
  #tokenText(piece) {
    const { notation, label, look } = this.apparentType(piece);
    if (look.letter) return look.letter;
    return notation && /^[\p{L}\d]{1,3}$/u.test(notation) ? notation : label;
  }

  /** @param {Piece} piece */
  #bitmap({ owner, kind }) {
    const { pictures, isDummy } = this.scene.kinds[kind];
    return (
      (pictures[owner]?.[this.#set] ?? (isDummy ? pictures[owner]?.[0] : null))?.bitmap ?? null
    );
  }

  /** @param {MarkedPiece} piece */
  #drawing(piece) {
    const { owner, marks = [] } = piece;
    const { promotedFrom, figure } = this.apparentType(piece).look;
    const plain = { owner, kind: figure ? piece.kind : (promotedFrom ?? piece.kind) };
    const [type, text] = [this.apparentType(plain), this.#tokenText(plain)];
    return pieceFigure({
      name: type.name,
      look: type.look.figure,
      picture: type.pictures[owner]?.[0]?.file ?? null,
      letters: this.#initials.get(text) ?? text.slice(0, 1),
      palette: this.#palettes[owner],
      typeNames: this.#typeNames,
      style: this.scene.pieceStyle,
      facing: this.scene.players[owner].facing + (this.#isFlipped ? 180 : 0),
      isPromoted: promotedFrom !== null,
      number: this.scene.kinds[piece.kind].look.number,
      marks,
    });
  }

  /**
   * @param {Bitmap} bitmap
   * @param {number} x
   * @param {number} y
   * @param {number} width
   * @param {number} height
   */
  #image({ index }, x, y, width, height) {
    const href = mediaUrl(this.scene, index);
    return svg("image", { href, x, y, width, height, preserveAspectRatio: "none" });
  }
}

/**
 * A promoted form borrows the figure of another type, and so does a stack.
 * @param {PieceType} type
 */
function hasOwnFigure({ isDummy, look }) {
  return !isDummy && !look.isGenerated && (look.promotedFrom === null || look.figure !== null);
}

/**
 * The squares are measured on the first set's board, and the boards of other sets may be of any size.
 * If the first is missing, the squares are taken to lie in its middle.
 * @param {Scene} scene
 * @param {Box[]} squares
 */
function pictureFrame(scene, squares) {
  const first = scene.boards[0].bitmap;
  if (first) return { left: 0, top: 0, right: first.width, bottom: first.height };
  if (squares.length === 0) return null;
  const { left, top, right, bottom } = enclosing(squares);
  return { left: 0, top: 0, right: Math.max(1, left + right), bottom: Math.max(1, top + bottom) };
}

/**
 * @param {Place[]} places
 * @param {[number, number][]} links pairs of ids
 * @returns {number[][]} pairs of indices into `places`
 */
function linksAmong(places, links) {
  const indices = new Map(places.map((place, index) => [place.id, index]));
  return links
    .map((ends) => ends.flatMap((id) => indices.get(id) ?? []))
    .filter((ends) => ends.length === 2);
}
