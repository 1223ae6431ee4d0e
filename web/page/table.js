// The view of an open game. It hands each new state to the parts that show it.

import { Board } from "./board.js";
import { closeChooser } from "./chooser.js";
import { showControls } from "./controls.js";
import { find } from "./dom.js";
import { Editor, showEditor } from "./editor.js";
import { isFlipped, Look } from "./look.js";
import { showMoveList } from "./move-list.js";
import { showPlayers } from "./players.js";
import { selectionScreen } from "./screen.js";
import { showSettings } from "./settings.js";
import { sound, soundChange } from "./sounds.js";
import { showStatus } from "./status.js";
import { showTabs } from "./tabs.js";
import { showCaption, showPieces, showRules } from "./texts.js";
import { Turn } from "./turn.js";
import { offerWhy } from "./why.js";

/** @import { Game } from "./types.js" */
/** @import { Handler } from "./gestures.js" */
/** @typedef {{game: Game, board: Board, handler: Handler, turn: Turn | null}} Table */

/**
 * @param {Game} game
 * @param {Table | null} old what is on screen
 * @returns {Table}
 */
export function showTable(game, old) {
  const { scene, position } = game;
  if (scene !== old?.game.scene) {
    showRules(scene);
    showTabs(scene);
  }
  const board = old && looksAlike(old.game, game) ? old.board : newBoard(game);
  const isChanged = board !== old?.board || position !== old.game.position;
  if (isChanged) {
    closeChooser();
    offerWhy(game, null);
    board.show(position);
    showMoveList(game);
    showCaption(board, undefined);
  }

  const isStillEditing = board === old?.board && position.isEditing && old.game.position.isEditing;
  const handler = old && (!isChanged || isStillEditing) ? old.handler : newHandler(game, board);
  const turn = handler instanceof Turn ? handler : null;
  if (turn) {
    turn.status = game.status;
    turn.mark();
    if (isChanged && turn.isQuestion && position.played === position.events) turn.offer();
  }

  find("game", HTMLElement).dataset.mode = position.isEditing
    ? "editing"
    : scene.isSelectionScreen
      ? "menu"
      : "playing";
  showEditor(game);
  showControls(game);
  showStatus(game, turn);
  showPlayers(game, board.look, turn);
  showSettings(game);
  soundChange(old?.game ?? null, game);
  return { game, board, handler, turn };
}

/**
 * @param {Game} a
 * @param {Game} b
 */
function looksAlike(a, b) {
  return (
    a.scene === b.scene && a.status.pieceSet === b.status.pieceSet && isFlipped(a) === isFlipped(b)
  );
}

/** @param {Game} game */
function newBoard(game) {
  const board = new Board(new Look(game.scene, game.status.pieceSet, isFlipped(game)));
  showPieces(board.look);
  return board;
}

/**
 * @param {Game} game
 * @param {Board} board
 * @returns {Handler}
 */
function newHandler(game, board) {
  if (game.position.isEditing) return new Editor(board, game.position);
  if (game.scene.isSelectionScreen) return selectionScreen(board);
  /** @type {Turn} */
  const turn = new Turn(game, board, (occasion) =>
    sound({ ...game, status: turn.status }, occasion),
  );
  return turn;
}
