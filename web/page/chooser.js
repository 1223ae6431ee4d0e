// The dialog in which the user picks one of several steps, each shown in words and in a picture.

import { withSpaces } from "./appearance.js";
import { diagram, distinctPieces } from "./diagram.js";
import { button, fill, find, html } from "./dom.js";
import { enqueue } from "./requests.js";
import { describe } from "./backend.js";

/** @import { Choice, Step } from "./types.js" */
/** @import { Board } from "./board.js" */
/** @typedef {{step: Step, index: number}} Option */

/** Options shown at a time. With more than this, they can be filtered. */
const PAGE_SIZE = 24;
/** Phrases on a card. The rest show on hover. */
const MAX_PHRASES = 4;

const dialog = find("chooser", HTMLDialogElement);
const filter = find("chooser-filter", HTMLInputElement);
const list = find("choices", HTMLElement);
const more = find("chooser-more", HTMLButtonElement);

/** Counts the times that the dialog was closed or its list begun again, so that late responses are ignored. */
let generation = 0;

find("chooser-close", HTMLElement).addEventListener("click", closeChooser);
dialog.addEventListener("click", (event) => event.target === dialog && closeChooser());

export function closeChooser() {
  generation++;
  dialog.close();
}

/**
 * @param {Board} board
 * @param {number} position
 * @param {Option[]} options
 * @param {(step: Step) => void} onChoice
 */
export function choose(board, position, options, onChoice) {
  /** @param {Option} option */
  const pick = (option) => () => {
    closeChooser();
    onChoice(option.step);
  };

  /** @param {number} start how many are listed already */
  const show = (start) => {
    const words = filter.value.toLowerCase().split(/\s+/);
    const matching = options.filter(({ step }) =>
      words.every((word) => step.text.toLowerCase().includes(word)),
    );
    const page = matching.slice(start, start + PAGE_SIZE);
    const ownGeneration = ++generation;
    return enqueue(async () => {
      if (ownGeneration !== generation) return;
      const choices = await describe(
        position,
        page.map(({ index }) => index),
      );
      if (ownGeneration !== generation) return;
      const pieces = options.length <= PAGE_SIZE ? distinctPieces(board, choices) : null;
      const shared = choices[0]?.phrases.filter((phrase) =>
        choices.every(({ phrases }) => phrases.includes(phrase)),
      );
      const cards = page.map((option, i) =>
        pieces
          ? button(
              { class: "choice" },
              pick(option),
              board.appearance.icon(pieces[i]),
              withSpaces(board.appearance.apparentType(pieces[i]).label),
            )
          : button(
              { class: "choice" },
              pick(option),
              ...card(board, option.step, choices[i], shared),
            ),
      );
      list.classList.toggle("pieces", pieces !== null);
      find("chooser-title", HTMLElement).textContent = question(board, options, pieces !== null);
      if (start === 0)
        fill(
          list,
          cards.length > 0 ? cards : [html("p", { class: "muted" }, "No move fits that.")],
        );
      else list.append(...cards);
      more.hidden = start + PAGE_SIZE >= matching.length;
      more.onclick = () => show(start + PAGE_SIZE);
      if (dialog.open) return;
      dialog.showModal();
      // On a phone, focus on the filter would bring up a keyboard that covers the list.
      (filter.hidden || matchMedia("(pointer: coarse)").matches ? cards[0] : filter).focus();
    });
  };

  filter.value = "";
  filter.hidden = options.length <= PAGE_SIZE;
  filter.oninput = () => show(0);
  void show(0);
}

/**
 * @param {Board} board
 * @param {Option[]} options
 * @param {boolean} isPromotion
 */
function question(board, [{ step }, ...others], isPromotion) {
  const waiting =
    board.appearance.places.get(step.from ?? -1)?.isOffBoard && board.pieceOn(step.from ?? -1);
  if (waiting && step.power && others.length > 0)
    return `How does your ${withSpaces(board.appearance.apparentType(waiting).label)} answer?`;
  if (others.length > 0) return isPromotion ? "Which piece?" : "Which move?";
  return step.power ? `Use ${step.power}?` : "Play this move?";
}

/**
 * A token that a step lays beside the board names what the step is, so it heads the card.
 * @param {Board} board
 * @param {Step} step
 * @param {Choice} choice
 * @param {string[]} shared the phrases that all the options have
 */
function card(board, step, choice, shared) {
  const { places, scene } = board.appearance;
  const token = choice.arrived.find(
    ({ square, kind }) =>
      places.get(square)?.isOffBoard &&
      !scene.kinds[kind].isDummy &&
      !choice.travels.some(({ to }) => to === square),
  );
  const title = token ? [withSpaces(board.appearance.apparentType(token).label)] : [];
  const phrases = [...new Set([...title, ...choice.phrases])];
  const distinctive = phrases.find((phrase) => !shared.includes(phrase)) ?? phrases[0];
  const kept = phrases.filter((phrase, i) => i < MAX_PHRASES || phrase === distinctive);
  const help = token && scene.kinds[token.kind].help;
  const text = html(
    "span",
    { class: "words", title: phrases.join("\n") },
    ...kept.map((phrase) => html(phrase === distinctive ? "strong" : "span", {}, phrase)),
    kept.length < phrases.length && html("span", {}, "…"),
    help && html("small", {}, help),
    choice.detail && html("code", {}, choice.detail),
  );
  return [!step.isPass && diagram(board, step, choice), text];
}
