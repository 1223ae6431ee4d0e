// A small picture of what a step would do.

import { svg } from "../art/svg.js";
import { enclosing, viewBox, widened } from "./layout.js";
import { arrow, cross, patch } from "./markers.js";

/** @import { Choice, Step } from "./types.js" */
/** @import { Board } from "./board.js" */
/** @import { Box, Place } from "./layout.js" */

/** How many squares fit across a diagram before its pieces are hard to make out. */
const READABLE_SQUARES = 4;

/**
 * The one piece that each choice ends with, if nothing else tells them apart, as in a promotion.
 * @param {Board} board
 * @param {Choice[]} choices
 */
export function distinctPieces(board, choices) {
  const isVisible = (/** @type {number} */ square) => board.appearance.places.has(square);
  const arrivals = choices.map(({ arrived }) =>
    arrived.filter(
      (piece) => isVisible(piece.square) && !board.appearance.scene.kinds[piece.kind].isDummy,
    ),
  );
  const shapes = choices.map(({ travels, emptied }, i) =>
    JSON.stringify([travels, emptied.filter(isVisible), arrivals[i].map(({ square }) => square)]),
  );
  const pieces = arrivals.flat();
  const names = new Set(pieces.map((piece) => board.appearance.name(piece)));
  const isPromotion =
    new Set(shapes).size === 1 && arrivals[0].length === 1 && names.size === choices.length;
  return isPromotion && choices.length > 1 ? pieces : null;
}

/**
 * The part of the board that a step touches, after the step.
 * @param {Board} board
 * @param {Step} step
 * @param {Choice} choice
 */
export function diagram(board, step, { travels, arrived, emptied }) {
  const { appearance } = board;
  const ends = travels.flatMap(({ from, to }) => [from, to]);
  const touched = appearance.placesOf([
    step.from,
    step.to,
    ...step.targets,
    ...ends,
    ...emptied,
    ...arrived.map(({ square }) => square),
  ]);
  // A token beside the board would make the board itself too small to read.
  const onBoard = touched.filter((place) => !place.isOffBoard);
  const shown = onBoard.length > 0 ? onBoard : touched;
  const box = shown.length > 0 ? crop(shown, step) : appearance.bounds;

  const inView = [...appearance.places.values()].filter(
    (place) =>
      place.right > box.left &&
      place.left < box.right &&
      place.bottom > box.top &&
      place.top < box.bottom,
  );
  const pieces = inView.flatMap((place) => {
    const piece = arrived.find(({ square }) => square === place.id) ?? board.pieceOn(place.id);
    const isGone = emptied.includes(place.id);
    const hasLeft = isGone && travels.some(({ from }) => from === place.id);
    if (!piece || !appearance.shows(piece) || hasLeft) return [];
    const drawing = svg("g", { opacity: shown.includes(place) ? 1 : 0.35 }, [
      appearance.piece(piece, place),
    ]);
    return isGone ? [drawing, cross(place)] : [drawing];
  });
  const arrows = travels.flatMap(({ from, to }) => {
    const [start, end] = appearance.placesOf([from, to]).filter((place) => shown.includes(place));
    return end ? arrow(start, end, 0.25) : [];
  });
  const patches = appearance
    .placesOf([...arrived.map(({ square }) => square), ...(step.power ? step.targets : [])])
    .map((place) => patch(place, "last", appearance.isTiled));
  const layers = [svg("use", { href: "#backdrop" }), ...patches, ...pieces, ...arrows];
  return svg("svg", { class: "diagram", viewBox: viewBox(box), "aria-hidden": "true" }, layers);
}

/**
 * A square box around some places. Of a long move that does more than move, the start is left out.
 * @param {Place[]} places
 * @param {Step} step
 */
function crop(places, step) {
  const { size } = places[0];
  const reach = (/** @type {Box} */ box) => Math.max(box.right - box.left, box.bottom - box.top);
  const isCrowded = places.length > 2 && reach(enclosing(places)) > READABLE_SQUARES * size;
  const box = enclosing(places.filter(({ id }) => !isCrowded || id !== step.from));
  const [x, y] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
  return widened({ left: x, top: y, right: x, bottom: y }, reach(box) / 2 + 0.4 * size);
}
