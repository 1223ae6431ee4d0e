// How one game looks with one piece set, from one side: its own bitmaps, or else our drawings.

import { drawnBoard } from "../art/board.js";
import { colouredZones, goalRings, squareNames } from "../art/boards/areas.js";
import { declaredBoard } from "../art/boards/declared/board.js";
import { pieceOverlay } from "../art/pieces.js";
import { svg } from "../art/svg.js";
import { mediaUrl } from "./backend.js";
import { enclosing, fitToDrawing, isGrid, placesOf } from "./layout.js";
import { PieceDrawings, apparentType } from "./piece-drawings.js";

/** @import { Bitmap, Piece, Scene } from "./types.js" */
/** @import { Game } from "./backend.js" */
/** @import { Box, Place } from "./layout.js" */
/** @typedef {Piece & {marks?: number[], height?: number | null}} MarkedPiece */

/**
 * Until the user flips it, the board is flipped if all the humans start at its top.
 * @param {Game} game
 */
export function isFlipped({ scene, status }) {
  const isAtScreen = (/** @type {number} */ player) =>
    status.isGuest ? player === status.viewer : status.seats[player] === "person";
  const humans = scene.players.filter((_, player) => isAtScreen(player));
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
  #drawings;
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
    this.#drawings = new PieceDrawings(scene, flipped);

    const bitmap = scene.boards[set]?.bitmap;
    const squares = scene.squares.filter(({ role }) => role === "board");
    const frame = bitmap && pictureFrame(scene, squares);
    this.#scale =
      bitmap && frame ? [frame.right / bitmap.width, frame.bottom / bitmap.height] : [1, 1];
    const turnsPicture = flipped && scene.flipping === "whole";
    const middle = (turnsPicture && frame) || (squares.length > 0 ? enclosing(squares) : null);
    this.places = placesOf(scene, flipped ? middle : null);
    if (!frame && !scene.boardLook) fitToDrawing(this.places);
    const onBoard = [...this.places.values()].filter(({ role }) => role === "board");
    const look = scene.boardLook;
    /** Whether the squares are drawn as cells that a marker can fill. */
    this.isTiled = look ? ["chequered", "plain"].includes(look.style) : isGrid(onBoard);
    this.hasBitmap = Boolean(frame);
    /** The goals that are marked on the board. */
    this.goals = (frame ? [] : scene.goals).flatMap(({ owner, squares }) => {
      const places = this.placesOf(squares).filter(({ role }) => role === "board");
      return owner === null || places.length === 0
        ? []
        : { owner, places, palette: this.#drawings.palettes[owner] };
    });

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
   * A dummy without a bitmap is drawn only if it was meant to be seen.
   * @param {Piece} piece
   */
  shows(piece) {
    return this.scene.kinds[piece.kind].isDrawn || this.#bitmap(piece) !== null;
  }

  /**
   * A piece on its square. A bitmap is centred there, and not fitted to it.
   * @param {MarkedPiece} piece
   * @param {Place} place
   */
  piece(piece, { x, y, size }) {
    const bitmap = this.#bitmap(piece);
    const transform = `translate(${x - size / 2} ${y - size / 2}) scale(${size / 100})`;
    const stackHeight = piece.height && !this.hasBitmap ? String(piece.height) : null;
    const overlay = pieceOverlay(
      piece.marks ?? [],
      this.#isDisguisedBy(bitmap, piece) ? this.#drawings.letters(piece) : stackHeight,
    );
    if (!bitmap) return svg("g", { transform }, [this.#drawings.of(piece), ...overlay]);
    const [width, height] = [bitmap.width * this.#scale[0], bitmap.height * this.#scale[1]];
    const image = this.#image(bitmap, x - width / 2, y - height / 2, width, height);
    return svg("g", {}, [image, svg("g", { transform }, overlay)]);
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
      : this.#drawings.of(piece);
    return svg("svg", { class: "figure", viewBox, "aria-hidden": "true" }, [picture]);
  }

  /** @param {MarkedPiece} piece */
  name(piece) {
    const owner = this.scene.players[piece.owner].label;
    const kind = withSpaces(this.apparentType(piece).label);
    const { number, stackOf } = this.scene.kinds[piece.kind].look;
    const isOwnerless = number !== null && !this.scene.players[piece.owner].isSide;
    const name = isOwnerless || kind.startsWith(owner) ? kind : `${owner} ${kind}`;
    const height = stackOf === null ? piece.height : number;
    return height ? `${name} × ${height}` : name;
  }

  /** @param {Piece} piece */
  apparentType(piece) {
    return apparentType(this.scene, piece);
  }

  /** @param {Place[]} places */
  #drawnBoard(places) {
    const { boardLook, links, zones } = this.scene;
    if (boardLook && places.length > 0)
      return declaredBoard(boardLook, places, this.#drawings.palettes);
    const board = drawnBoard({
      squares: places,
      links: linksAmong(places, links),
      flipped: this.#isFlipped,
    });
    const coloured = colouredZones(
      zones.map(({ name, squares }) => ({ name, places: this.placesOf(squares) })),
    );
    const names = board.element.querySelector("text") ? [] : squareNames(places);
    board.element.append(...coloured, ...goalRings(this.goals), ...names);
    return board;
  }

  /**
   * Whether a secret piece has the bitmap of its disguise, by which its owner could not tell it.
   * @param {Bitmap | null} bitmap
   * @param {Piece} piece
   */
  #isDisguisedBy(bitmap, { owner, kind }) {
    const { seenAs } = this.scene.kinds[kind];
    return (
      bitmap !== null &&
      seenAs !== null &&
      this.#bitmap({ owner, kind: seenAs })?.index === bitmap.index
    );
  }

  /** @param {Piece} piece */
  #bitmap({ owner, kind }) {
    const { pictures, isDummy } = this.scene.kinds[kind];
    return (
      (pictures[owner]?.[this.#set] ?? (isDummy ? pictures[owner]?.[0] : null))?.bitmap ?? null
    );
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
