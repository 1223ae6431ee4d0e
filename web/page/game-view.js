// The view of an open game. It hands each new state to the parts that show it.

import { Appearance, isFlipped } from "./appearance.js";
import { Board } from "./board.js";
import { closeChooser } from "./chooser.js";
import { showControls } from "./controls.js";
import { find } from "./dom.js";
import { Editor, showEditor } from "./editor.js";
import { showHandOver } from "./hand-over.js";
import { MoveInput } from "./move-input.js";
import { showMoveList } from "./move-list.js";
import { showPlayers } from "./players.js";
import { selectionScreen } from "./selection-screen.js";
import { showSettings } from "./settings.js";
import { playSound, playSoundForChange } from "./sounds.js";
import { showStatus } from "./status.js";
import { showTabs } from "./tabs.js";
import { showCaption, showPieces, showRules } from "./texts.js";
import { showAnalysis } from "./tools/analysis.js";
import { offerWhy } from "./why.js";

/** @import { Game } from "./backend.js" */
/** @import { Handler } from "./gestures.js" */
/** @typedef {{game: Game, board: Board, handler: Handler, moveInput: MoveInput | null}} GameView */

/**
 * @param {Game} game
 * @param {GameView | null} old what is on screen
 * @returns {GameView}
 */
export function showGame(game, old) {
  const { scene, position } = game;
  if (scene !== old?.game.scene) {
    showRules(scene);
    showTabs(game);
  }
  const board = old && hasSameAppearance(old.game, game) ? old.board : newBoard(game);
  const isChanged = board !== old?.board || position !== old.game.position;
  if (isChanged) {
    closeChooser();
    offerWhy(game, null);
    board.show(position);
    showMoveList(game);
    showCaption(board, undefined);
  }

  const isStillEditing = board === old?.board && position.editor && old.game.position.editor;
  const handler = old && (!isChanged || isStillEditing) ? old.handler : newHandler(game, board);
  const moveInput = handler instanceof MoveInput ? handler : null;
  if (moveInput) {
    moveInput.status = game.status;
    moveInput.updateHighlights();
    if (isChanged && moveInput.isOffBoardPrompt && position.played === position.events)
      moveInput.offer();
  }

  find("game", HTMLElement).dataset.mode = position.editor
    ? "editing"
    : scene.isSelectionScreen
      ? "menu"
      : "playing";
  showEditor(game, board.appearance);
  showControls(game);
  showStatus(game, moveInput);
  showPlayers(game, board.appearance, moveInput);
  showSettings(game);
  showHandOver(game);
  showAnalysis(game);
  playSoundForChange(old?.game ?? null, game);
  return { game, board, handler, moveInput };
}

/**
 * @param {Game} a
 * @param {Game} b
 */
function hasSameAppearance(a, b) {
  return (
    a.scene === b.scene && a.status.pieceSet === b.status.pieceSet && isFlipped(a) === isFlipped(b)
  );
}

/** @param {Game} game */
function newBoard(game) {
  const appearance = new Appearance(game.scene, game.status.pieceSet, isFlipped(game));
  const board = new Board(appearance, find("board", SVGSVGElement));
  showPieces(board.appearance);
  return board;
}

/**
 * @param {Game} game
 * @param {Board} board
 * @returns {Handler}
 */
function newHandler(game, board) {
  if (game.position.editor) return new Editor(board, game.position);
  if (game.scene.isSelectionScreen) return selectionScreen(board);
  /** @type {MoveInput} */
  const moveInput = new MoveInput(game, board, (occasion) =>
    playSound({ ...game, status: moveInput.status }, occasion),
  );
  return moveInput;
}
