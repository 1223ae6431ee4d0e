// The card that says whose turn it is, what the computer thinks, and what can be done about it.

import { withSpaces } from "./appearance.js";
import { button, fill, find, html, whenChanged } from "./dom.js";
import { errorElements } from "./notice.js";
import { tallyElement } from "./players.js";
import { lengthAndDate } from "./recent.js";
import { runCommand } from "./requests.js";
import { mayLeave } from "./saving.js";
import { ending } from "./sounds.js";

/** @import { Command, Scene, SearchReport, Step } from "./types.js" */
/** @import { Game } from "./backend.js" */
/** @import { MoveInput } from "./move-input.js" */
/** @typedef {{label: string, action: () => unknown, isPrimary?: boolean}} Offer A button of the card. */

const redrawOffers = whenChanged();
const compact = new Intl.NumberFormat("en", { notation: "compact" });

/**
 * @param {Game} game
 * @param {MoveInput | null} moveInput
 */
export function showStatus(game, moveInput) {
  const { scene, position, status } = game;
  const card = find("status", HTMLElement);
  card.dataset.state = position.outcome
    ? ending(game)
    : status.task === "think" || status.task === "advise"
      ? "busy"
      : "";
  const [heading, text] = [find("headline", HTMLElement), headline(game)];
  if (heading.textContent !== text) heading.textContent = text;

  const hint = position.steps[status.hint ?? -1];
  const isUndrawn = scene.squares.length === 0;
  fill(find("status-details", HTMLElement), [
    ...errorElements(status.error ?? status.warning ?? []),
    status.autosaveError && html("p", {}, "This game cannot save itself. Use Save to keep it."),
    ...errorElements(status.autosaveError ?? []),
    status.resumable &&
      html("p", {}, `You have an unfinished game (${lengthAndDate(status.resumable)}).`),
    isUndrawn && html("p", { class: "muted" }, "This board cannot be drawn. Play from All moves."),
    position.outcome?.reason && html("p", { id: "reason" }, position.outcome.reason),
    dropPrompt(game),
    sharedTallies(game),
    ...lostTurns(game),
    drawNotice(game),
    hint
      ? html(
          "p",
          { title: hint.text },
          `${status.isHintAGuess ? "Only a guess" : "Hint"}: ${hint.brief}`,
        )
      : lastMove(game),
    ...(status.report && !position.outcome ? reportElements(game, status.report) : []),
  ]);

  const offers = [...(moveInput ? moveOffers(game, moveInput) : []), ...otherOffers(game)];
  // While others move, Pause must not be replaced under the pointer at each step.
  const userInput = position.steps.length > 0 && moveInput;
  const inputs = [userInput, scene, status.isUnsaved, status.resumable?.id];
  redrawOffers([...inputs, ...offers.map(({ label }) => label)], () =>
    fill(
      find("status-actions", HTMLElement),
      offers.map(({ label, action, isPrimary }) =>
        button(isPrimary ? { class: "primary" } : {}, action, label),
      ),
    ),
  );
}

/** @param {Game} game */
function headline({ scene, position, status }) {
  const name = (/** @type {number} */ player) => scene.players[player].label;
  const { outcome, mover } = position;
  const isPuzzle = scene.players.filter((player) => player.isSide).length === 1;
  if (scene.isSelectionScreen) return "Choose a game";
  if (status.error) return "The game cannot go on";
  if (outcome) {
    const { players, result } = outcome;
    if (players.length === 0) return isPuzzle ? "Not solved" : "The game is a draw";
    if (isPuzzle) return result === "win" ? "Solved!" : "Not solved";
    const verb = `${result === "win" ? "win" : "lose"}${players.length > 1 ? "" : "s"}`;
    const verdict = `${players.map(name).join(" and ")} ${verb}`;
    return outcome.reason?.includes("is checkmated") ? `Checkmate: ${verdict}` : verdict;
  }
  if (status.showsSolution) return `Solution: step ${position.played} of ${position.events}`;
  if (status.isPaused) return `Paused, with ${name(mover)} to move`;
  if (status.task === "think") return `${name(mover)} is thinking`;
  if (status.task === "advise") return "Looking for a hint";
  if (scene.players[mover].isDice)
    return scene.kinds.some(({ look }) => look.figure === "die")
      ? "The dice are rolling"
      : "Chance is moving";
  if (position.isInChain) return `${name(mover)} ${nextStep(scene, position.steps)}`;
  return `${name(mover)} to move${position.checked.length > 0 ? ", in check" : ""}`;
}

/**
 * What the player does in the next step of a chain.
 * @param {Scene} scene
 * @param {Step[]} steps
 */
function nextStep({ kinds }, steps) {
  const placed = new Set(steps.filter(({ isPass }) => !isPass).map(({ places }) => places?.kind));
  const [kind] = placed;
  return placed.size === 1 && kind !== undefined
    ? `places the ${withSpaces(kinds[kind].label)}`
    : "moves again";
}

/** @param {Game} game */
function sharedTallies({ position }) {
  const shared = position.tallies.filter(({ player }) => player === null);
  return shared.length > 0 && html("p", { class: "tallies" }, ...shared.map(tallyElement));
}

/**
 * When all that can be done is to drop one of the game's types, the board does not show which.
 * @param {Game} game
 */
function dropPrompt({ scene: { kinds }, position }) {
  const drops = position.steps.filter((step) => !step.isPass).map((step) => step.drop);
  const [piece] = drops;
  if (!piece || drops.some((drop) => drop?.kind !== piece.kind)) return null;
  const { label, aliases, help, isDummy } = kinds[piece.kind];
  if (isDummy || kinds.filter((kind) => !kind.isDummy).length < 2) return null;
  const name = withSpaces(aliases[piece.owner]?.ownLabel ?? label);
  if (!help || help.toLowerCase() === name.toLowerCase()) return null;
  return html("p", { id: "prompt" }, html("strong", {}, `Place: ${name}.`), ` ${help}`);
}

/** @param {Game} game */
function lastMove({ scene, position: { lastTurn } }) {
  if (lastTurn.length === 0 || !scene.showsMoveList) return null;
  return html(
    "p",
    { class: "muted", title: lastTurn.join("\n") },
    `Last move: ${lastTurn.join(", ")}`,
  );
}

/** @param {Game} game */
function lostTurns({ scene, position }) {
  const sides = position.outcome ? [] : position.lostTurns;
  return sides.map((side) =>
    html(
      "p",
      { class: "lost-turn" },
      `${scene.players[side].label} had no move, and lost ${side === position.mover ? "a" : "the"} turn.`,
    ),
  );
}

/** @param {Game} game */
function drawNotice({ scene, status: { drawOffers, isDrawDeclined } }) {
  if (drawOffers.length > 0)
    return html("p", {}, `${scene.players[drawOffers[0]].label} offers a draw.`);
  return isDrawDeclined && html("p", {}, "The draw is declined.");
}

/**
 * @param {Game} game
 * @param {SearchReport} report
 */
function reportElements({ scene }, { player, depth, nodes, score, line }) {
  if (depth === 0) return [];
  const summary = `${scene.players[player].label}: ${score} · depth ${depth} · ${compact.format(nodes)} positions`;
  const expected = line.join(", ");
  return [
    html(
      "p",
      { id: "report", class: "muted", "data-nodes": String(nodes), title: expected },
      summary,
    ),
  ];
}

/**
 * @param {Game} game
 * @param {MoveInput} moveInput
 * @returns {Offer[]}
 */
function moveOffers({ position, status }, moveInput) {
  const { steps, isInChain } = position;
  /** @type {(label: string, step: Step | undefined, isPrimary?: boolean) => Offer[]} */
  const play = (label, step, isPrimary) =>
    step ? [{ label, action: () => moveInput.play(step), isPrimary }] : [];
  const unclickable = moveInput.unclickableSteps;
  const listed = moveInput.isOffBoardPrompt ? steps : unclickable;
  return [
    ...play("Play it", steps[status.hint ?? -1], true),
    ...play(
      steps[0]?.power ? `Use ${steps[0].power}` : "Play the only move",
      steps.length === 1 ? steps[0] : undefined,
      true,
    ),
    ...play(
      isInChain ? "Stop here" : "Pass",
      steps.find((step) => step.isPass),
    ),
    ...(listed.length > 0 && steps.length > 1
      ? [
          {
            label: listed.length === steps.length ? "Choose a move" : "Other moves",
            action: () => moveInput.offer(listed),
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
  /** @type {(label: string, command: Command, isPrimary?: boolean) => Offer} */
  const offer = (label, command, isPrimary) => ({
    label,
    action: () => runCommand(command),
    isPrimary,
  });
  /** @type {typeof offer} */
  const offerOtherGame = (label, command, isPrimary) => ({
    label,
    action: async () => (await mayLeave(game)) && runCommand(command),
    isPrimary,
  });
  const mayAnswer = status.isGuest
    ? status.viewer !== null && !status.drawOffers.includes(status.viewer)
    : !status.links.some(Boolean);
  const answers = [
    offer("Accept the draw", { do: "answerDraw", accepts: true }),
    offer("Decline", { do: "answerDraw", accepts: false }),
  ].filter(() => mayAnswer && status.drawOffers.length > 0);
  if (status.isGuest) return answers;
  if (scene.isSelectionScreen) {
    const kinds = new Map(position.pieces.map(({ kind }) => [scene.kinds[kind].opens, kind]));
    const targets = [...kinds].sort(([a], [b]) => (a ?? "").localeCompare(b ?? ""));
    return targets.flatMap(([target, kind]) =>
      target ? offer(target.replace(/\.zrf$/i, ""), { do: "follow", kind }) : [],
    );
  }
  const { resumable, task, nextLevel } = status;
  const isPuzzle = scene.players.filter((player) => player.isSide).length === 1;
  const playsByItself =
    !status.seats.includes("person") || status.showsSolution || task === "nextLevel";
  const hasLevels = nextLevel !== null && (isPuzzle || task === "nextLevel");
  const hasSolution =
    scene.hasSolution && !status.showsSolution && position.outcome?.result !== "win";
  const offers = [
    ...answers,
    resumable && offer("Resume it", { do: "reopen", id: resumable.id }, true),
    task === "think" && offer("Move now", { do: "moveNow" }),
    task === "advise" && offer("That will do", { do: "moveNow" }),
    status.isPaused && offer("Continue", { do: "pause", isPaused: false }, true),
    hasLevels && offerOtherGame("Next level", { do: "variant", variant: nextLevel }, true),
    task && playsByItself && offer("Pause", { do: "pause", isPaused: true }),
    position.outcome && offerOtherGame("Play again", { do: "restart" }, !hasLevels),
    hasSolution && offerOtherGame("Show the solution", { do: "solution" }),
  ];
  return offers.flatMap((offered) => offered || []);
}
