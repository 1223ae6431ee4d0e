// Turns the mouse, a finger and the keyboard into taps and drags on squares.

import { find } from "./dom.js";
import { placeAt, placeInDirection } from "./layout.js";

/** @import { Board } from "./board.js" */
/** @import { Place, Point } from "./layout.js" */

/**
 * @typedef {object} Handler Gives the gestures their meaning: moving, editing or picking a game.
 * @property {(square: number) => boolean} isClickable whether a tap on the square would do something
 * @property {(square: number | null) => void} tap
 * @property {(square: number) => boolean} canDrag
 * @property {(square: number) => void} startDrag
 * @property {(from: number, to: number | null) => void} endDrag
 */

/** Screen pixels that the pointer must travel before a press is a drag. */
const DRAG_DISTANCE = 6;
/** Screen pixels by which a tap may miss a square. */
const TAP_TOLERANCE = 10;

const element = find("board", SVGSVGElement);

/** @type {Record<string, Point | undefined>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/**
 * @param {() => {board: Board, handler: Handler} | null} current
 * @param {(place: Place | undefined) => void} onPoint told which square the user points at
 */
export function listenForGestures(current, onPoint) {
  /** @type {{place: Place, x: number, y: number, handler: Handler, isDrag: boolean} | null} */
  let press = null;
  let endedDrag = false;
  /** @type {number | undefined} */
  let cursor;

  /**
   * @template {keyof SVGElementEventMap} Type
   * @param {Type} type
   * @param {(event: SVGElementEventMap[Type], board: Board, handler: Handler) => void} react
   */
  const on = (type, react) =>
    element.addEventListener(type, (event) => {
      const now = current();
      if (now) react(event, now.board, now.handler);
    });

  on("pointerdown", (event, board, handler) => {
    const place = placeUnder(event, board, handler);
    const isDraggable = place && event.isPrimary && event.button === 0 && handler.canDrag(place.id);
    press = isDraggable
      ? { place, x: event.clientX, y: event.clientY, handler, isDrag: false }
      : null;
    endedDrag = false;
    board.cancelDrag();
    board.showCursor(undefined);
    onPoint(place);
  });

  on("pointermove", (event, board, handler) => {
    if (press?.handler !== handler) press = null;
    if (
      press &&
      !press.isDrag &&
      Math.hypot(event.clientX - press.x, event.clientY - press.y) > DRAG_DISTANCE
    ) {
      press.isDrag = true;
      element.setPointerCapture(event.pointerId);
      handler.startDrag(press.place.id);
    }
    if (press?.isDrag) return board.dragTo(press.place, pointOf(event));
    const place = placeUnder(event, board, handler);
    element.classList.toggle("clickable", Boolean(place && handler.isClickable(place.id)));
    onPoint(place);
  });

  on("pointerup", (event, board, handler) => {
    if (press?.isDrag && press.handler === handler) {
      const to = placeUnder(event, board, handler)?.id ?? null;
      if (to === press.place.id) board.cancelDrag();
      else handler.endDrag(press.place.id, to);
      endedDrag = true;
    }
    press = null;
  });

  on("pointercancel", (_, board) => {
    press = null;
    board.cancelDrag();
  });

  // A tap is taken from `click`, which comes last, so that a dialog that it opens is not clicked as well.
  on("click", (event, board, handler) => {
    if (!endedDrag) handler.tap(placeUnder(event, board, handler)?.id ?? null);
  });

  on("keydown", (event, board, handler) => {
    const [places, direction] = [board.places, ARROWS[event.key]];
    let place = places.find(({ id }) => id === cursor);
    if (direction) {
      const first = places.find(({ id }) => handler.isClickable(id)) ?? places[0];
      place = place ? (placeInDirection(places, place, direction) ?? place) : first;
    } else if (event.key === "Enter" || event.key === " ") {
      handler.tap(place?.id ?? null);
    } else if (event.key === "Escape") {
      handler.tap(null);
    } else {
      return;
    }
    event.preventDefault();
    cursor = place?.id;
    board.showCursor(place);
    onPoint(place);
  });

  on("blur", (_, board) => board.showCursor(undefined));
}

/** @param {MouseEvent} event */
function pointOf(event) {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(
    element.getScreenCTM()?.inverse(),
  );
}

/**
 * Where squares overlap, or the pointer is just off them all, one that would do something is preferred.
 * @param {MouseEvent} event
 * @param {Board} board
 * @param {Handler} handler
 */
function placeUnder(event, board, handler) {
  const [point, places] = [pointOf(event), board.places];
  const clickable = places.filter(({ id }) => handler.isClickable(id));
  const reach = TAP_TOLERANCE / (element.getScreenCTM()?.a ?? 1);
  return (
    placeAt(clickable, point, 0) ?? placeAt(places, point, 0) ?? placeAt(clickable, point, reach)
  );
}
