// Our own drawings of one game's pieces: which figure, colour and letters each type has.

import { initialsOf } from "../art/figures/initials.js";
import {
  paletteInName,
  paletteInPicture,
  palettesOf,
  palettesOfTypes,
} from "../art/figures/palettes.js";
import { isCatalogued } from "../art/figures/selection.js";
import { pieceFigure } from "../art/pieces.js";

/** @import { Piece, PieceType, Scene } from "./types.js" */
/** @import { Palette } from "../art/figures/palettes.js" */

/** Finding types that look alike takes a drawing of each. */
const MAX_COMPARED_TYPES = 300;

/**
 * The type that a piece appears to be. Types that look alike get one name, to keep a disguise.
 * @param {Scene} scene
 * @param {Piece} piece
 */
export function apparentType({ kinds }, { owner, kind }) {
  const alias = kinds[kind].aliases[owner];
  return alias ? { ...kinds[alias.kind], label: alias.label } : kinds[kinds[kind].representative];
}

export class PieceDrawings {
  #scene;
  #isFlipped;
  /** The types that have a figure of their own, and are no copy of another. */
  #types;
  #initials;
  /** @type {Map<string, Palette>} by name, in a puzzle */
  #typePalettes = new Map();
  /** @type {Map<number, Set<string>>} For each owner, the names of the types that only a badge sets apart. */
  #lookAlikes = new Map();

  /**
   * @param {Scene} scene
   * @param {boolean} isFlipped
   */
  constructor(scene, isFlipped) {
    this.#scene = scene;
    this.#isFlipped = isFlipped;
    /** By player. */
    this.palettes = palettesOf(
      scene.players.map(({ name, label, chosenColour, colour }) => ({
        name: chosenColour ?? (paletteInName(label) ? label : name),
        seat: colour,
      })),
    );
    const drawn = scene.kinds.flatMap((type, kind) =>
      hasOwnFigure(type) ? { ...type, kind } : [],
    );
    this.#types = drawn.filter(({ representative, kind }) => representative === kind);
    const pieces = drawn.flatMap((type) =>
      ownersOf(type).map((owner) => ({ owner, kind: type.kind })),
    );
    this.#initials = initialsOf(pieces.map((piece) => this.#tokenText(piece)));

    const isPuzzle = scene.players.filter(({ isSide }) => isSide).length === 1;
    if (isPuzzle && !scene.boardLook && new Set(pieces.map(({ owner }) => owner)).size === 1) {
      const names = this.#types.filter(({ look }) => !look.isWall).map(({ name }) => name);
      this.#typePalettes = new Map(palettesOfTypes(names).map((palette, i) => [names[i], palette]));
    }
  }

  /**
   * A fresh SVG group, in a 100 x 100 box.
   * @param {Piece} piece
   */
  of(piece) {
    const { name, seenAs } = apparentType(this.#scene, piece);
    return this.#drawing(piece, seenAs !== null || this.#lookAlikesOf(piece.owner).has(name));
  }

  /** @param {Piece} piece */
  letters(piece) {
    const text = this.#tokenText(piece);
    return this.#initials.get(text) ?? text.slice(0, 1);
  }

  /**
   * Of those that are drawn alike, the one with the shortest name stays plain.
   * @param {number} owner
   */
  #lookAlikesOf(owner) {
    const known = this.#lookAlikes.get(owner);
    if (known) return known;
    const [names, firstWith] = [new Set(), new Map()];
    const own = this.#types.filter(
      (type) => !this.#scene.boardLook && ownersOf(type).includes(owner),
    );
    for (const { kind } of own
      .slice(0, MAX_COMPARED_TYPES)
      .sort((a, b) => a.name.length - b.name.length)) {
      const { name } = apparentType(this.#scene, { owner, kind });
      const drawing = new XMLSerializer().serializeToString(this.#drawing({ owner, kind }, false));
      if (!firstWith.has(drawing)) firstWith.set(drawing, name);
      if (firstWith.get(drawing) !== name) names.add(name);
    }
    this.#lookAlikes.set(owner, names);
    return names;
  }

  /**
   * @param {Piece} piece
   * @param {boolean} needsBadge
   */
  #drawing(piece, needsBadge) {
    const [scene, { owner }] = [this.#scene, piece];
    const { promotedFrom, figure } = apparentType(scene, piece).look;
    const plain = { owner, kind: figure ? piece.kind : (promotedFrom ?? piece.kind) };
    const type = apparentType(scene, plain);
    // A secret piece keeps the figure of its disguise, unless it has one of its own, and its letters tell its owner what it is.
    const model = type.seenAs === null || isCatalogued(type.name) ? type : scene.kinds[type.seenAs];
    return pieceFigure({
      name: model.name,
      notation: type.notation,
      look: type.look.isWall ? "wall" : model.look.figure,
      picture: type.pictures[owner]?.[0]?.file ?? null,
      letters: this.letters(plain),
      ...this.#coloursOf(type, owner),
      needsBadge,
      typeNames: this.#types.map(({ name }) => name),
      style: scene.pieceStyle,
      facing: scene.players[owner].facing + (this.#isFlipped ? 180 : 0),
      isPromoted: promotedFrom !== null,
      number: scene.kinds[piece.kind].look.number,
    });
  }

  /**
   * A type that is named after a colour has it. If several sides have the type, it stands on a base of that colour.
   * @param {PieceType} type
   * @param {number} owner
   */
  #coloursOf(type, owner) {
    const [{ boardLook, players }, own] = [this.#scene, this.palettes[owner]];
    if (type.look.isWall) return { palette: paletteInName("grey") ?? own, base: null };
    const named = boardLook || isCatalogued(type.name) ? undefined : paletteInName(type.label);
    const isShared = ownersOf(type).filter((player) => players[player].isSide).length > 1;
    if (named && isShared) return { palette: own, base: named };
    const pictured = players[owner].isSide
      ? undefined
      : paletteInPicture(type.pictures[owner]?.[0]?.file);
    return { palette: this.#typePalettes.get(type.name) ?? named ?? pictured ?? own, base: null };
  }

  /**
   * What a token's letters are taken from: its letter, a short notation, or else the name.
   * @param {Piece} piece
   */
  #tokenText(piece) {
    const { notation, label, look, seenAs } = apparentType(this.#scene, piece);
    if (seenAs !== null) return label;
    if (look.letter) return look.letter;
    return notation && /^[\p{L}\d]{1,3}$/u.test(notation) ? notation : label;
  }
}

/**
 * The players who have a picture of a type, or any one if none has.
 * @param {PieceType} type
 */
function ownersOf({ pictures }) {
  const owners = Object.keys(pictures).map(Number);
  return owners.length > 0 ? owners : [0];
}

/**
 * A promoted form borrows the figure of another type, and so does a stack.
 * @param {PieceType} type
 */
function hasOwnFigure({ isDrawn, look }) {
  return isDrawn && !look.isGenerated && (look.promotedFrom === null || look.figure !== null);
}
