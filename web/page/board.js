// The board on screen: one SVG whose units are the pixels of the rules.

import { svg } from "../art/svg.js";
import { fill } from "./dom.js";
import { enclosing, viewBox, widened } from "./layout.js";
import { arrow, diamond, disc, patch, tray } from "./markers.js";

/** @import { PlacedPiece, Position, Travel } from "./types.js" */
/** @import { Place, Point } from "./layout.js" */
/** @import { Appearance } from "./appearance.js" */

/**
 * @typedef {object} Highlights What shows the move that the user is making.
 * @property {number | null} [selected]
 * @property {number[]} [targets]
 * @property {number[]} [special] those of the targets that cost something or have further effects
 * @property {number[]} [movers] the few pieces that can move
 * @property {{from: number | null, to: number | undefined} | null} [hint]
 */

const ANIMATION = { duration: 200, easing: "ease-out" };
const prefersReducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {(a: PlacedPiece, b: PlacedPiece) => boolean} */
const looksAlike = (a, b) =>
  a.owner === b.owner &&
  a.kind === b.kind &&
  a.height === b.height &&
  a.marks.join() === b.marks.join();

export class Board {
  #backdrop;
  #trays = svg("g");
  #positionMarkers = svg("g");
  #selection = svg("g");
  #pieces = svg("g");
  #outlines = svg("g", { class: "haloed" });
  #markers = svg("g", { class: "haloed" });
  #cursor = svg("g", { class: "haloed" });
  /** @type {Map<number, {piece: PlacedPiece, element: SVGElement}>} */
  #piecesBySquare = new Map();
  /** Squares beside the board. Each appears when something first happens on it. */
  #offBoardInUse = new Set();
  /** @type {Position | null} */
  #position = null;
  /** @type {number | null} */
  #draggedFrom = null;

  /**
   * @param {Appearance} appearance
   * @param {SVGElement} element
   */
  constructor(appearance, element) {
    this.element = element;
    this.appearance = appearance;
    const squares = svg("g", { class: "squares", "aria-hidden": "true" });
    fill(
      squares,
      [...appearance.places.values()].map(({ name, left: x, top: y, width, height }) =>
        svg("rect", { "data-square": name, x, y, width, height }),
      ),
    );
    this.#backdrop = svg("g", {}, [appearance.backdrop, this.#trays]);
    // The chooser's diagrams refer to that of the main board.
    if (element.id) this.#backdrop.id = "backdrop";
    fill(this.element, [
      this.#backdrop,
      this.#positionMarkers,
      this.#selection,
      this.#pieces,
      this.#outlines,
      this.#markers,
      this.#cursor,
      squares,
    ]);
  }

  /** The squares that are on screen. */
  get places() {
    const isShown = (/** @type {Place} */ place) =>
      !place.isOffBoard || this.#offBoardInUse.has(place);
    return [...this.appearance.places.values()].filter(isShown);
  }

  /** The marks that some piece on screen carries. */
  get marks() {
    return [
      ...new Set([...this.#piecesBySquare.values()].flatMap(({ piece }) => piece.marks)),
    ].sort((a, b) => a - b);
  }

  /** A copy of the board and the pieces, which needs no style sheet. It is in a document that loads nothing. */
  withoutMarkers() {
    const copy = document.implementation.createDocument("http://www.w3.org/2000/svg", "svg");
    copy.documentElement.setAttribute("viewBox", this.element.getAttribute("viewBox") ?? "");
    copy.documentElement.append(
      ...[this.#backdrop, this.#pieces].map((layer) => copy.importNode(layer, true)),
    );
    return copy.documentElement;
  }

  /** @param {number} square */
  pieceOn(square) {
    return this.#piecesBySquare.get(square)?.piece;
  }

  /** @param {Position} position */
  show(position) {
    const before = this.#piecesBySquare;
    const isNextStep =
      position.played - 1 === this.#position?.played && !prefersReducedMotion.matches;
    this.#position = position;
    this.#piecesBySquare = new Map();
    for (const piece of position.pieces) {
      const [place, old] = [this.appearance.places.get(piece.square), before.get(piece.square)];
      if (!place || !this.appearance.shows(piece)) continue;
      const isSame = old && looksAlike(old.piece, piece);
      this.#piecesBySquare.set(
        piece.square,
        isSame ? old : { piece, element: this.#pieceElement(piece, place) },
      );
    }
    this.#resetDrag();
    fill(
      this.#pieces,
      [...this.#piecesBySquare.values()].map(({ element }) => element),
    );
    if (isNextStep && position.last) this.#animate(before, position.last.travels);
    this.#draggedFrom = null;

    this.#updateViewBox([
      ...this.#piecesBySquare.keys(),
      ...position.steps.flatMap((step) => step.to ?? []),
    ]);
    const last = position.editor ? [] : this.appearance.placesOf(position.lastSquares);
    const checked = position.editor ? [] : this.appearance.placesOf(position.checked);
    const goal = position.editor ? [] : this.appearance.placesOf(position.outcome?.squares ?? []);
    fill(this.#positionMarkers, [
      ...last.map((place) => patch(place, "last", this.appearance.isTiled)),
      ...goal.map((place) => patch(place, "goal", this.appearance.isTiled)),
      ...checked.map((place) => disc(place, "check", 0.46)),
    ]);
    fill(
      this.#outlines,
      last.map((place) => patch(place, "last-outline", this.appearance.isTiled)),
    );
  }

  /** @param {Highlights} highlights */
  highlight({ selected = null, targets = [], special = [], movers = [], hint = null }) {
    fill(
      this.#selection,
      this.appearance
        .placesOf([selected])
        .map((place) => patch(place, "selected", this.appearance.isTiled)),
    );
    const [first, second] = this.appearance.placesOf([hint?.from, hint?.to]);
    fill(this.#markers, [
      ...this.appearance.placesOf(movers).map((place) => disc(place, "mover", 0.47)),
      ...this.appearance.placesOf(targets).map((place) => {
        const isSpecial = special.includes(place.id);
        if (this.pieceOn(place.id))
          return disc(place, isSpecial ? "target ring special" : "target ring", 0.45);
        return isSpecial ? diamond(place, "target dot special") : disc(place, "target dot", 0.14);
      }),
      second ? arrow(first, second) : first && disc(first, "hint", 0.42),
    ]);
  }

  /** @param {Place | undefined} place where the keyboard points */
  showCursor(place) {
    fill(this.#cursor, [place && patch(place, "cursor", this.appearance.isTiled)]);
  }

  /**
   * Holds the piece of a square under the pointer.
   * @param {Place} from
   * @param {Point} point
   */
  dragTo(from, { x, y }) {
    const element = this.#piecesBySquare.get(from.id)?.element;
    if (element && this.#draggedFrom !== from.id) this.#pieces.append(element);
    element?.setAttribute("transform", `translate(${x - from.x} ${y - from.y})`);
    this.#draggedFrom = from.id;
  }

  #resetDrag() {
    for (const { element } of this.#piecesBySquare.values()) element.removeAttribute("transform");
  }

  /** Ends a drag that made no move. */
  cancelDrag() {
    this.#resetDrag();
    this.#draggedFrom = null;
  }

  /**
   * @param {PlacedPiece} piece
   * @param {Place} place
   */
  #pieceElement(piece, place) {
    const labels = { "data-at": place.name, "data-piece": this.appearance.name(piece) };
    return svg("g", { class: "piece", ...labels }, [this.appearance.piece(piece, place)]);
  }

  /**
   * @param {Map<number, {piece: PlacedPiece, element: SVGElement}>} before
   * @param {Travel[]} travels
   */
  #animate(before, travels) {
    const { animatesCaptures, animatesDrops } = this.appearance.scene;
    for (const [square, old] of before) {
      const isCaptured =
        this.#piecesBySquare.get(square) !== old && !travels.some(({ from }) => from === square);
      if (!isCaptured || !animatesCaptures) continue;
      const fading = svg("g", { opacity: 0 }, [...old.element.children]);
      this.#pieces.prepend(fading);
      fading
        .animate({ opacity: [1, 0] }, ANIMATION)
        .addEventListener("finish", () => fading.remove());
    }
    for (const [square, now] of this.#piecesBySquare) {
      const travel = travels.find(({ to }) => to === square);
      const [from, to] = this.appearance.placesOf([travel?.from, travel?.to]);
      if (to && from.id !== this.#draggedFrom) {
        this.#pieces.append(now.element);
        now.element.animate(
          { transform: [`translate(${from.x - to.x}px, ${from.y - to.y}px)`, "none"] },
          ANIMATION,
        );
      } else if (!travel && before.get(square) !== now && animatesDrops) {
        now.element.animate({ opacity: [0, 1] }, ANIMATION);
      }
    }
  }

  /** @param {number[]} squaresInUse */
  #updateViewBox(squaresInUse) {
    for (const place of this.appearance.placesOf(squaresInUse))
      if (place.isOffBoard) this.#offBoardInUse.add(place);
    /** @type {Place[]} */
    const trays = this.appearance.hasBitmap ? [] : [...this.#offBoardInUse];
    fill(this.#trays, trays.map(tray));
    const bounds = enclosing([
      this.appearance.bounds,
      ...trays.map((place) => widened(place, place.size / 10)),
    ]);
    this.element.setAttribute("viewBox", viewBox(bounds));
  }
}
