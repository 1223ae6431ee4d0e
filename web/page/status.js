// The card that says whose turn it is, what the computer thinks, and what can be done about it.

import { act } from "./actions.js";
import { button, fill, find, html, whenChanged } from "./dom.js";
import { spaced } from "./look.js";
import { faultElements } from "./notice.js";
import { progress } from "./recent.js";
import { mayLeave } from "./saving.js";
import { ending } from "./sounds.js";

/** @import { Game, Report, Step } from "./types.js" */
/** @import { Turn } from "./turn.js" */
/** @typedef {{label: string, action: () => unknown, isMain?: boolean}} Offer */

const redrawOffers = whenChanged();
const compact = new Intl.NumberFormat("en", { notation: "compact" });

/**
 * @param {Game} game
 * @param {Turn | null} turn
 */
export function showStatus(game, turn) {
  const { scene, position, status } = game;
  const card = find("status", HTMLElement);
  card.dataset.mood = position.outcome
    ? ending(game)
    : status.task === "think" || status.task === "advise"
      ? "busy"
      : "";
  const [heading, text] = [find("headline", HTMLElement), headline(game)];
  if (heading.textContent !== text) heading.textContent = text;

  const hint = position.steps[status.hint ?? -1];
  const isUndrawn = scene.squares.length === 0;
  fill(find("remarks", HTMLElement), [
    ...faultElements(status.fault ?? status.warning ?? []),
    status.autosaveFault && html("p", {}, "This game cannot save itself. Use Save to keep it."),
    ...faultElements(status.autosaveFault ?? []),
    status.resumable &&
      html("p", {}, `You have an unfinished game (${progress(status.resumable)}).`),
    isUndrawn && html("p", { class: "faint" }, "This board cannot be drawn. Play from All moves."),
    dropPrompt(game),
    hint ? html("p", { title: hint.text }, `Hint: ${hint.brief}`) : lastMove(game),
    ...(status.report && !position.outcome ? reportElements(game, status.report) : []),
  ]);

  const offers = [...(turn ? moveOffers(game, turn) : []), ...otherOffers(game)];
  // While others move, Pause must not be replaced under the pointer at each step.
  const ownTurn = position.steps.length > 0 && turn;
  const inputs = [ownTurn, scene, status.isUnsaved, status.resumable?.id];
  redrawOffers([...inputs, ...offers.map(({ label }) => label)], () =>
    fill(
      find("offers", HTMLElement),
      offers.map(({ label, action, isMain }) =>
        button(isMain ? { class: "primary" } : {}, action, label),
      ),
    ),
  );
}

/** @param {Game} game */
function headline({ scene, position, status }) {
  const name = (/** @type {number} */ player) => spaced(scene.players[player].label);
  const { outcome, mover } = position;
  const isPuzzle = scene.players.filter((player) => player.isSide).length === 1;
  if (scene.isSelectionScreen) return "Choose a game";
  if (status.fault) return "The game cannot go on";
  if (outcome) {
    if (outcome.player === null) return isPuzzle ? "Not solved" : "The game is a draw";
    if (isPuzzle) return outcome.result === "win" ? "Solved!" : "Not solved";
    const verdict = `${name(outcome.player)} ${outcome.result === "win" ? "wins" : "loses"}`;
    const isMate =
      position.checked.length > 0 && (outcome.player === mover) === (outcome.result === "loss");
    return isMate ? `Checkmate: ${verdict}` : verdict;
  }
  if (status.showsSolution) return `Solution: step ${position.played} of ${position.events}`;
  if (status.isPaused) return `Paused, with ${name(mover)} to move`;
  if (status.task === "think") return `${name(mover)} is thinking`;
  if (status.task === "advise") return "Looking for a hint";
  if (scene.players[mover].isDice) return "Chance is moving";
  if (position.isInChain) return `${name(mover)} moves again`;
  return `${name(mover)} to move${position.checked.length > 0 ? ", in check" : ""}`;
}

/**
 * When all that can be done is to drop one of the game's types, the board does not show which.
 * @param {Game} game
 */
function dropPrompt({ scene: { kinds }, position }) {
  const drops = position.steps.filter((step) => !step.isPass).map((step) => step.drop);
  const [figure] = drops;
  if (!figure || drops.some((drop) => drop?.kind !== figure.kind)) return null;
  const { label, guises, help, isDummy } = kinds[figure.kind];
  if (isDummy || kinds.filter((kind) => !kind.isDummy).length < 2) return null;
  const name = spaced(guises[figure.owner]?.ownLabel ?? label);
  if (!help || help.toLowerCase() === name.toLowerCase()) return null;
  return html("p", { id: "prompt" }, html("strong", {}, `Place: ${name}.`), ` ${help}`);
}

/** @param {Game} game */
function lastMove({ scene, position: { lines, played, firstLine } }) {
  const line = lines.slice(0, played - firstLine).findLast(({ isDummy }) => !isDummy);
  if (!line || line.player === null || !scene.showsMoveList) return null;
  return html("p", { class: "faint", title: line.text }, `Last move: ${line.brief}`);
}

/**
 * @param {Game} game
 * @param {Report} report
 */
function reportElements({ scene }, { player, depth, nodes, score, line }) {
  if (depth === 0) return [];
  const figures = `${spaced(scene.players[player].label)}: ${score} · depth ${depth} · ${compact.format(nodes)} positions`;
  const expected = line.join(", ");
  return [html("p", { id: "report", class: "faint", title: expected }, figures)];
}

/**
 * @param {Game} game
 * @param {Turn} turn
 * @returns {Offer[]}
 */
function moveOffers({ position, status }, turn) {
  const { steps, isInChain } = position;
  /** @type {(label: string, step: Step | undefined, isMain?: boolean) => Offer[]} */
  const play = (label, step, isMain) =>
    step ? [{ label, action: () => turn.play(step), isMain }] : [];
  const unseen = turn.unseenSteps;
  const listed = turn.isQuestion ? steps : unseen;
  return [
    ...play("Play it", steps[status.hint ?? -1], true),
    ...play("Play the only move", steps.length === 1 ? steps[0] : undefined, true),
    ...play(
      isInChain ? "Stop here" : "Pass",
      steps.find((step) => step.isPass),
    ),
    ...(listed.length > 0 && steps.length > 1
      ? [
          {
            label: listed.length === steps.length ? "Choose a move" : "Other moves",
            action: () => turn.offer(listed),
          },
        ]
      : []),
  ];
}

/**
 * @param {Game} game
 * @returns {Offer[]}
 */
function otherOffers(game) {
  const { scene, position, status } = game;
  /** @type {(isOffered: unknown, label: string, command: Parameters<typeof act>[0], isMain?: boolean) => Offer[]} */
  const offer = (isOffered, label, command, isMain) =>
    isOffered ? [{ label, action: () => act(command), isMain }] : [];
  if (scene.isSelectionScreen) {
    const kinds = new Map(position.pieces.map(({ kind }) => [scene.kinds[kind].opens, kind]));
    const targets = [...kinds].sort(([a], [b]) => (a ?? "").localeCompare(b ?? ""));
    return targets.flatMap(([target, kind]) =>
      offer(target, (target ?? "").replace(/\.zrf$/i, ""), { do: "follow", kind }),
    );
  }
  const isPuzzle = scene.players.filter((player) => player.isSide).length === 1;
  const runsAlone =
    !status.seats.includes("person") || status.showsSolution || status.task === "nextLevel";
  const hasLevels = status.nextLevel !== null && (isPuzzle || status.task === "nextLevel");
  /** @type {typeof offer} */
  const offerInstead = (isOffered, label, command, isMain) =>
    isOffered
      ? [{ label, action: async () => (await mayLeave(game)) && act(command), isMain }]
      : [];
  const hasSolution =
    scene.hasSolution && !status.showsSolution && position.outcome?.result !== "win";
  return [
    ...offer(status.resumable, "Resume it", { do: "reopen", id: status.resumable?.id }, true),
    ...offer(status.task === "think", "Move now", { do: "moveNow" }),
    ...offer(status.task === "advise", "That will do", { do: "moveNow" }),
    ...offer(status.isPaused, "Continue", { do: "pause", isPaused: false }, true),
    ...offerInstead(hasLevels, "Next level", { do: "variant", variant: status.nextLevel }, true),
    ...offer(status.task && runsAlone, "Pause", { do: "pause", isPaused: true }),
    ...offerInstead(position.outcome, "Play again", { do: "restart" }, !hasLevels),
    ...offerInstead(hasSolution, "Show the solution", { do: "solution" }),
  ];
}
