// Turns the user's taps and drags into one of the legal steps.

import { choose } from "./chooser.js";
import { landings } from "./gravity.js";
import { runCommand } from "./requests.js";
import { offerWhy } from "./why.js";

/** @import { Piece, Step } from "./types.js" */
/** @import { Game } from "./backend.js" */
/** @import { Board } from "./board.js" */
/** @import { Handler } from "./gestures.js" */

/** When no more pieces than this can move, as under a forced capture, they are pointed out. */
const FEW_MOVERS = 2;
/** When a piece can be dropped on more squares than this, marking them all would not help. */
const MAX_MARKED_DROPS = 40;

/** @implements {Handler} */
export class MoveInput {
  #game;
  #board;
  #steps;
  #stamp;
  /** The steps by the square that they start on. Those of no visible piece are under `null`. */
  #stepsByOrigin = new Map(/** @type {[number | null, Step[]][]} */ ([]));
  /** The squares on which a tap would do something. */
  #clickable = new Set();
  /** Where a piece falls to from each empty square, in a game of falling pieces. */
  #landings;
  /** @type {number | null} */
  #selected = null;
  /** @type {Piece | null} */
  #fromStore = null;
  /** @type {number | null} A piece with no move, which was the last thing tapped. */
  #immobile = null;
  #isSent = false;
  /** @type {(fromStore: Piece | null) => void} Told which piece of the store is picked up, if any. */
  onSelect = () => {};

  /**
   * @param {Game} game
   * @param {Board} board
   * @param {(occasion: string) => void} sound
   */
  constructor(game, board, sound) {
    const { scene, position, status } = game;
    this.#game = game;
    this.#board = board;
    this.#steps = position.steps;
    this.#stamp = position.stamp;
    this.status = status;
    this.sound = sound;
    for (const step of position.steps.filter(({ targets }) => targets.length > 0)) {
      if (!this.#stepsByOrigin.get(step.from)?.push(step))
        this.#stepsByOrigin.set(step.from, [step]);
    }
    const [first, ...others] = this.#stepsByOrigin.keys();
    if (position.isInChain && others.length === 0) this.#selected = first ?? null;
    const empty = scene.squares.filter(({ id, role }) => role === "board" && !board.pieceOn(id));
    const drops =
      first === null && others.length === 0 ? (this.#stepsByOrigin.get(null) ?? []) : [];
    this.#landings = landings(empty, new Set(drops.map((step) => step.to)));
  }

  /** The steps that no click on the board leads to, except a pass. */
  get unclickableSteps() {
    const isVisible = (/** @type {number} */ square) => this.#board.appearance.places.has(square);
    return this.#steps.filter((step) => !step.isPass && !step.targets.some(isVisible));
  }

  /** Whether all the steps belong to one piece beside the board, which is how a game asks a question. */
  get isOffBoardPrompt() {
    const [[square, steps] = [null, []], ...others] = this.#stepsByOrigin;
    const isOffBoard = square !== null && this.#board.appearance.places.get(square)?.isOffBoard;
    return (
      Boolean(isOffBoard) &&
      others.length === 0 &&
      steps.length > 1 &&
      steps.some(({ to }) => to === square)
    );
  }

  /** Where captured pieces are dropped, a stray click on an empty square must not spend one. */
  get #mustPickFromHand() {
    const hasMovers = [...this.#stepsByOrigin.keys()].some((square) => square !== null);
    const hasManyDrops = (this.#stepsByOrigin.get(null)?.length ?? 0) > FEW_MOVERS;
    return this.#game.scene.hasHands && hasMovers && hasManyDrops && !this.#fromStore;
  }

  /** Draws the selection, its targets and the hint. */
  updateHighlights() {
    const targets = new Set(this.#candidates().flatMap((step) => step.targets));
    const movers = [...this.#stepsByOrigin.keys()].flatMap((square) => square ?? []);
    const shortcuts = this.status.hasSmartMoves ? this.#steps.map((step) => step.to) : [];
    this.#clickable = new Set([...targets, ...movers, ...shortcuts, ...this.#landings.keys()]);
    const isIdle = this.#selected === null && this.#fromStore === null;
    const hidesDrops = targets.size > MAX_MARKED_DROPS || this.#mustPickFromHand;
    const hint = this.#steps[this.status.hint ?? -1];
    this.#board.highlight({
      selected: this.#selected,
      targets: isIdle && hidesDrops ? [] : [...targets],
      special: specialTargets(this.#candidates()),
      movers: isIdle && movers.length <= FEW_MOVERS ? movers : [],
      hint: hint && { from: hint.from, to: hint.to ?? hint.targets[0] },
    });
  }

  /** @param {number} square */
  isClickable(square) {
    return this.#clickable.has(square);
  }

  /** @param {number | null} tapped */
  tap(tapped) {
    if (tapped === null) return this.#select(null);
    const from = this.#selected ?? this.#immobile;
    this.#immobile = this.#isOwn(tapped) && !this.#stepsByOrigin.has(tapped) ? tapped : null;
    const square = this.#landings.get(tapped) ?? tapped;
    const leadsHere = (/** @type {Step} */ step) => step.targets.includes(square);
    const [arriving, leaving] = [
      this.#candidates().filter(leadsHere),
      this.#stepsByOrigin.get(square) ?? [],
    ];
    const dropping = (this.#stepsByOrigin.get(null) ?? []).filter(leadsHere);
    const isSmart = this.status.hasSmartMoves;
    if (this.isOffBoardPrompt && leaving.length > 0) {
      this.offer(leaving);
    } else if (square === this.#selected) {
      // The second tap may have been meant to deselect, so nothing is played without asking.
      if (arriving.length + dropping.length > 0) this.offer([...arriving, ...dropping]);
      else if (this.#stepsByOrigin.size > 1) this.#select(null);
    } else if (
      arriving.length > 0 &&
      (this.#selected !== null || this.#fromStore || leaving.length === 0)
    ) {
      this.#playOrConfirm(arriving, square);
    } else if (leaving.length > 0) {
      const isPlain = leaving.every(leadsHere) || (isSmart && leaving.length === 1);
      if (isPlain) this.#playOrOffer([...leaving, ...dropping]);
      else this.#pickUp(square);
    } else if (this.#selected !== null || this.#fromStore) {
      this.#offerExplanation(from, square);
      this.#select(null);
    } else {
      const coming = this.#steps.filter((step) => isSmart && step.to === square);
      if (coming.length > 0 && from === null) this.#playOrOffer(coming);
      else this.#offerExplanation(from, square);
    }
  }

  /** @param {number} square */
  canDrag(square) {
    return !this.#isSent && (this.#stepsByOrigin.has(square) || this.#isOwn(square));
  }

  /** @param {number} square */
  startDrag(square) {
    if (this.#stepsByOrigin.has(square)) this.#pickUp(square);
  }

  /**
   * @param {number} from
   * @param {number | null} to
   */
  endDrag(from, to) {
    const steps = (this.#stepsByOrigin.get(from) ?? []).filter(
      (step) => to !== null && step.targets.includes(to),
    );
    if (steps.length !== 1 || steps[0].to !== to || steps[0].places || steps[0].power)
      this.#board.cancelDrag();
    if (to !== null && steps.length > 0) this.#playOrConfirm(steps, to);
    else this.sound("release");
    if (to !== null && steps.length === 0) this.#offerExplanation(from, to);
  }

  /** @param {Piece} piece */
  canDrop(piece) {
    return this.#steps.some((step) => drops(step, piece));
  }

  /**
   * Takes a piece from the store, so that a tap on a square drops that one, or puts it back.
   * @param {Piece} piece
   */
  takeFromStore(piece) {
    this.#select(null, piece === this.#fromStore ? null : piece);
    this.sound("click");
  }

  /** @param {Step[]} steps */
  offer(steps = this.#steps) {
    const options = steps.map((step) => ({ step, index: this.#steps.indexOf(step) }));
    choose(this.#board, this.#stamp, options, (step) => this.play(step));
  }

  /** @param {Step} step */
  async play(step) {
    if (this.#isSent) return;
    this.#isSent = true;
    this.#board.highlight({});
    if (await runCommand({ do: "play", position: this.#stamp, step: this.#steps.indexOf(step) }))
      return;
    this.#isSent = false;
    this.#board.cancelDrag();
    this.updateHighlights();
  }

  /**
   * Whether a piece has the same owner as those that can move, though it may have no move itself.
   * @param {number} square
   */
  #isOwn(square) {
    const owner = this.#board.pieceOn(square)?.owner;
    const starts = [...this.#stepsByOrigin.keys()].flatMap((start) => start ?? []);
    return starts.some((start) => this.#board.pieceOn(start)?.owner === owner);
  }

  /**
   * @param {number | null} from
   * @param {number} to
   */
  #offerExplanation(from, to) {
    const isDrop = from === null && this.#steps.some((step) => step.drop);
    if (from !== to && (from !== null || isDrop))
      offerWhy(this.#game, { from, to, kind: this.#fromStore?.kind ?? null });
  }

  /** The steps that a tap on one of their targets would now mean. */
  #candidates() {
    const [steps, piece] = [this.#stepsByOrigin.get(this.#selected) ?? [], this.#fromStore];
    return piece ? steps.filter((step) => drops(step, piece)) : steps;
  }

  /**
   * A step that acts on a square without going there is shown in the chooser first, and so is the
   * drop of a piece that has not been picked from the hand.
   * @param {Step[]} steps
   * @param {number} square
   */
  #playOrConfirm(steps, square) {
    const { from, to } = steps[0];
    if (from === null ? this.#mustPickFromHand : to !== square) this.offer(steps);
    else this.#playOrOffer(steps);
  }

  /**
   * A power can be used only once, so it is never spent without asking.
   * @param {Step[]} steps
   */
  #playOrOffer(steps) {
    if (steps.length === 1 && !steps[0].power) void this.play(steps[0]);
    else this.offer(steps);
  }

  /** @param {number} square */
  #pickUp(square) {
    this.#select(square);
    this.sound("click");
  }

  /**
   * @param {number | null} square
   * @param {Piece | null} fromStore
   */
  #select(square, fromStore = null) {
    [this.#selected, this.#fromStore] = [square, fromStore];
    this.onSelect(fromStore);
    this.updateHighlights();
  }
}

/**
 * The targets that only a step with a cost or a further effect leads to. What all the steps have in
 * common, as when any move of a king gives up castling, sets none apart.
 * @param {Step[]} steps
 */
function specialTargets(steps) {
  const shared = steps[0]?.lostAttributes.filter((attribute) =>
    steps.every(({ lostAttributes }) => lostAttributes.includes(attribute)),
  );
  const allHaveSideEffects = steps.every((step) => step.hasSideEffects);
  const plain = steps.filter(
    ({ lostAttributes, hasSideEffects, power }) =>
      !power &&
      (allHaveSideEffects || !hasSideEffects) &&
      lostAttributes.every((attribute) => shared.includes(attribute)),
  );
  const plainTargets = new Set(plain.flatMap((step) => step.targets));
  return steps.flatMap((step) => step.targets).filter((square) => !plainTargets.has(square));
}

/**
 * @param {Step} step
 * @param {Piece} piece
 */
function drops({ drop }, { owner, kind }) {
  return drop?.owner === owner && drop.kind === kind;
}
