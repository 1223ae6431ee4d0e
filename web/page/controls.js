// The buttons around the board, their keyboard shortcuts, and the variant menu.

import { isFlipped } from "./appearance.js";
import { fill, find, html, whenChanged } from "./dom.js";
import { ask } from "./notice.js";
import { runCommand } from "./requests.js";
import { mayLeave, save } from "./saving.js";

/** @import { Game } from "./backend.js" */
/** @import { MoveInput } from "./move-input.js" */

/**
 * @typedef {object} Control
 * @property {string} [key]
 * @property {(game: Game) => boolean} isEnabled
 * @property {(game: Game, moveInput: MoveInput | null) => unknown} [action]
 */

/** @param {Game} game */
const isPlayable = ({ scene, position }) => !scene.isSelectionScreen && !position.editor;

/** @param {Game} game */
const mayGiveUp = (game) =>
  isPlayable(game) &&
  game.status.viewer !== null &&
  !game.position.outcome &&
  game.position.played === game.position.events;

/** @param {Game} game */
const hasRival = ({ scene }) =>
  scene.players.filter(({ isSide, isReferee }) => isSide && !isReferee).length > 1;

/** @type {Record<string, Control>} by the id of the button */
const CONTROLS = {
  restart: {
    isEnabled: isPlayable,
    action: async (game) =>
      (await mayLeave(game, "Start a new game?")) && runCommand({ do: "restart" }),
  },
  edit: { isEnabled: isPlayable, action: () => runCommand({ do: "beginEdit" }) },
  save: { isEnabled: isPlayable, action: ({ scene }) => save(scene.title) },
  more: { isEnabled: isPlayable },
  "offer-draw": {
    isEnabled: (game) => mayGiveUp(game) && game.status.drawOffers.length === 0,
    action: () => runCommand({ do: "offerDraw" }),
  },
  resign: {
    isEnabled: mayGiveUp,
    action: async ({ scene, status }) => {
      const question = `Resign for ${scene.players[status.viewer ?? 0].label}?`;
      return (
        (await ask(question, [], ["Play on", "Resign"])) === "Resign" &&
        runCommand({ do: "resign" })
      );
    },
  },
  undo: {
    key: "u",
    isEnabled: (game) => isPlayable(game) && game.position.played > 0,
    action: () => runCommand({ do: "undo" }),
  },
  redo: {
    key: "r",
    isEnabled: (game) => isPlayable(game) && game.position.played < game.position.events,
    action: () => runCommand({ do: "redo" }),
  },
  hint: {
    key: "h",
    isEnabled: ({ position }) => position.steps.length > 0,
    action: () => runCommand({ do: "hint" }),
  },
  list: {
    key: "m",
    isEnabled: ({ position }) => position.steps.length > 0,
    action: (_, moveInput) => moveInput?.offer(),
  },
  flip: {
    key: "f",
    isEnabled: ({ scene }) => scene.flipping !== "never" && !scene.isSelectionScreen,
    action: (game) => runCommand({ do: "flip", isFlipped: !isFlipped(game) }),
  },
};

const variants = find("variants", HTMLSelectElement);
const redrawHeading = whenChanged();

/** @param {() => {game: Game, moveInput: MoveInput | null} | null} current */
export function wireControls(current) {
  for (const [id, { action }] of Object.entries(CONTROLS)) {
    find(id, HTMLElement).addEventListener("click", () => {
      const now = current();
      if (now) action?.(now.game, now.moveInput);
    });
  }
  addEventListener("keydown", (event) => {
    const isTyping =
      event.target instanceof Element && event.target.closest("input, select, dialog");
    if (
      isTyping ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      find("game", HTMLElement).hidden
    )
      return;
    const id = Object.keys(CONTROLS).find((id) => CONTROLS[id].key === event.key.toLowerCase());
    if (id && find(id, HTMLElement).checkVisibility()) find(id, HTMLElement).click();
  });
  variants.addEventListener("change", async () => {
    if (await mayLeave(current()?.game ?? null))
      await runCommand({ do: "variant", variant: variants.selectedIndex });
    variants.selectedIndex = current()?.game.scene.variant ?? 0;
  });
}

/** @param {Game} game */
export function showControls(game) {
  const { scene } = game;
  for (const [id, { isEnabled }] of Object.entries(CONTROLS))
    find(id, HTMLButtonElement).disabled = !isEnabled(game);
  find("endings", HTMLElement).hidden = !hasRival(game);
  redrawHeading([scene], () => {
    find("title", HTMLElement).textContent = scene.title;
    fill(
      variants,
      scene.variants.map((title) => html("option", {}, title)),
    );
    variants.selectedIndex = scene.variant;
    variants.hidden = scene.variants.length < 2 || game.status.isGuest;
  });
}
