// A person's turn: from taps and drags to one of the legal steps.

import { act } from "./actions.js";
import { choose } from "./chooser.js";
import { landings } from "./columns.js";
import { offerWhy } from "./why.js";

/** @import { Figure, Game, Step } from "./types.js" */
/** @import { Board } from "./board.js" */
/** @import { Handler } from "./gestures.js" */

/** When no more pieces than this can move, as under a forced capture, they are pointed out. */
const FEW_MOVERS = 2;
/** When a piece can be dropped on more squares than this, marks on them all would say nothing. */
const MOST_MARKED_DROPS = 40;

/** @implements {Handler} */
export class Turn {
  #game;
  #board;
  #steps;
  #stamp;
  /** The steps by the square that they start on. Those of no piece in sight are under `null`. */
  #starts = new Map(/** @type {[number | null, Step[]][]} */ ([]));
  /** The squares on which a tap would do something. */
  #live = new Set();
  /** Where a piece falls to from each empty square, in a game of falling pieces. */
  #landings;
  /** @type {number | null} */
  #selected = null;
  /** @type {Figure | null} */
  #fromStore = null;
  /** @type {number | null} A piece with no move, which was the last thing tapped. */
  #stuck = null;
  #isOver = false;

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
      if (!this.#starts.get(step.from)?.push(step)) this.#starts.set(step.from, [step]);
    }
    const [first, ...others] = this.#starts.keys();
    if (position.isInChain && others.length === 0) this.#selected = first ?? null;
    const empty = scene.squares.filter(({ id, isLoose }) => !isLoose && !board.pieceOn(id));
    const drops = first === null && others.length === 0 ? (this.#starts.get(null) ?? []) : [];
    this.#landings = landings(empty, new Set(drops.map((step) => step.to)));
  }

  /** The steps that no click on the board leads to, passing aside. */
  get unseenSteps() {
    const isSeen = (/** @type {number} */ square) => this.#board.look.places.has(square);
    return this.#steps.filter((step) => !step.isPass && !step.targets.some(isSeen));
  }

  /** Whether the turn is a question put to one piece beside the board, and not a move on it. */
  get isQuestion() {
    const [[square, steps] = [null, []], ...others] = this.#starts;
    const isAside = square !== null && this.#board.look.places.get(square)?.isLoose;
    return (
      Boolean(isAside) &&
      others.length === 0 &&
      steps.length > 1 &&
      steps.some(({ to }) => to === square)
    );
  }

  /** Draws the selection, its targets and the hint. */
  mark() {
    const targets = new Set(this.#open().flatMap((step) => step.targets));
    const movers = [...this.#starts.keys()].flatMap((square) => square ?? []);
    const shortcuts = this.status.hasSmartMoves ? this.#steps.map((step) => step.to) : [];
    this.#live = new Set([...targets, ...movers, ...shortcuts, ...this.#landings.keys()]);
    const isIdle = this.#selected === null && this.#fromStore === null;
    const hint = this.#steps[this.status.hint ?? -1];
    this.#board.mark({
      selected: this.#selected,
      targets: isIdle && targets.size > MOST_MARKED_DROPS ? [] : [...targets],
      special: specialTargets(this.#open()),
      movers: isIdle && movers.length <= FEW_MOVERS ? movers : [],
      hint: hint && { from: hint.from, to: hint.to ?? hint.targets[0] },
    });
  }

  /** @param {number} square */
  isLive(square) {
    return this.#live.has(square);
  }

  /** @param {number | null} tapped */
  tap(tapped) {
    if (tapped === null) return this.#select(null);
    const from = this.#selected ?? this.#stuck;
    this.#stuck = this.#isOwn(tapped) && !this.#starts.has(tapped) ? tapped : null;
    const square = this.#landings.get(tapped) ?? tapped;
    const leadsHere = (/** @type {Step} */ step) => step.targets.includes(square);
    const [arriving, leaving] = [this.#open().filter(leadsHere), this.#starts.get(square) ?? []];
    const dropping = (this.#starts.get(null) ?? []).filter(leadsHere);
    const isSmart = this.status.hasSmartMoves;
    if (this.isQuestion && leaving.length > 0) {
      this.offer(leaving);
    } else if (square === this.#selected) {
      // The second tap may have been meant to let go, so nothing is played unasked.
      if (arriving.length + dropping.length > 0) this.offer([...arriving, ...dropping]);
      else if (this.#starts.size > 1) this.#select(null);
    } else if (
      arriving.length > 0 &&
      (this.#selected !== null || this.#fromStore || leaving.length === 0)
    ) {
      this.#reach(arriving, square);
    } else if (leaving.length > 0) {
      const isPlain = leaving.every(leadsHere) || (isSmart && leaving.length === 1);
      if (isPlain) this.#settle([...leaving, ...dropping]);
      else this.#pickUp(square);
    } else if (this.#selected !== null || this.#fromStore) {
      this.#refuse(from, square);
      this.#select(null);
    } else {
      const coming = this.#steps.filter((step) => isSmart && step.to === square);
      if (coming.length > 0 && from === null) this.#settle(coming);
      else this.#refuse(from, square);
    }
  }

  /** @param {number} square */
  canLift(square) {
    return !this.#isOver && (this.#starts.has(square) || this.#isOwn(square));
  }

  /** @param {number} square */
  lift(square) {
    if (this.#starts.has(square)) this.#pickUp(square);
  }

  /**
   * @param {number} from
   * @param {number | null} to
   */
  put(from, to) {
    const steps = (this.#starts.get(from) ?? []).filter(
      (step) => to !== null && step.targets.includes(to),
    );
    if (steps.length !== 1 || steps[0].to !== to) this.#board.release();
    if (to !== null && steps.length > 0) this.#reach(steps, to);
    else this.sound("release");
    if (to !== null && steps.length === 0) this.#refuse(from, to);
  }

  /** @param {Figure} figure */
  canDrop(figure) {
    return this.#steps.some((step) => drops(step, figure));
  }

  /**
   * Takes a piece from the store, so that a tap on a square drops that one.
   * @param {Figure} figure
   */
  takeFromStore(figure) {
    this.#select(null, figure);
    this.sound("click");
  }

  /** @param {Step[]} steps */
  offer(steps = this.#steps) {
    const options = steps.map((step) => ({ step, index: this.#steps.indexOf(step) }));
    choose(this.#board, this.#stamp, options, (step) => this.play(step));
  }

  /** @param {Step} step */
  async play(step) {
    if (this.#isOver) return;
    this.#isOver = true;
    this.#board.mark({});
    if (await act({ do: "play", position: this.#stamp, step: this.#steps.indexOf(step) })) return;
    this.#isOver = false;
    this.#board.release();
    this.mark();
  }

  /**
   * Whether a piece is of those that move in this turn, though it may have no move.
   * @param {number} square
   */
  #isOwn(square) {
    const owner = this.#board.pieceOn(square)?.owner;
    const starts = [...this.#starts.keys()].flatMap((start) => start ?? []);
    return starts.some((start) => this.#board.pieceOn(start)?.owner === owner);
  }

  /**
   * @param {number | null} from
   * @param {number} to
   */
  #refuse(from, to) {
    const isDrop = from === null && this.#steps.some((step) => step.drop);
    if (from !== to && (from !== null || isDrop))
      offerWhy(this.#game, { from, to, kind: this.#fromStore?.kind });
  }

  /** The steps that a tap on one of their targets would now mean. */
  #open() {
    const [steps, figure] = [this.#starts.get(this.#selected) ?? [], this.#fromStore];
    return figure ? steps.filter((step) => drops(step, figure)) : steps;
  }

  /**
   * A piece that acts on a square without going there does so only when the person has seen how.
   * @param {Step[]} steps
   * @param {number} square
   */
  #reach(steps, square) {
    if (steps[0].from !== null && steps[0].to !== square) this.offer(steps);
    else this.#settle(steps);
  }

  /** @param {Step[]} steps */
  #settle(steps) {
    if (steps.length === 1) void this.play(steps[0]);
    else this.offer(steps);
  }

  /** @param {number} square */
  #pickUp(square) {
    this.#select(square);
    this.sound("click");
  }

  /**
   * @param {number | null} square
   * @param {Figure | null} fromStore
   */
  #select(square, fromStore = null) {
    [this.#selected, this.#fromStore] = [square, fromStore];
    this.mark();
  }
}

/**
 * The targets that only a step with a cost or a further effect leads to. What all the steps have in
 * common, as when any move of a king gives up castling, sets none apart.
 * @param {Step[]} steps
 */
function specialTargets(steps) {
  const shared = steps[0]?.spends.filter((it) => steps.every(({ spends }) => spends.includes(it)));
  const allDoMore = steps.every((step) => step.doesMore);
  const plain = steps.filter(
    ({ spends, doesMore }) => (allDoMore || !doesMore) && spends.every((it) => shared.includes(it)),
  );
  const plainTargets = new Set(plain.flatMap((step) => step.targets));
  return steps.flatMap((step) => step.targets).filter((square) => !plainTargets.has(square));
}

/**
 * @param {Step} step
 * @param {Figure} figure
 */
function drops({ drop }, { owner, kind }) {
  return drop?.owner === owner && drop.kind === kind;
}
