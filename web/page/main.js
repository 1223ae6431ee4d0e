// Starts the page, and shows either the library or the open game.

import { wireControls } from "./controls.js";
import { find } from "./dom.js";
import { acceptFiles } from "./files.js";
import { showGame } from "./game-view.js";
import { listenForGestures } from "./gestures.js";
import { addIcons } from "./icons.js";
import { LibraryView } from "./library.js";
import { revealCurrentMove } from "./move-list.js";
import { subscribe } from "./server.js";
import { showCaption } from "./texts.js";

const LIBRARY = "#library";

/** @type {import("./game-view.js").GameView | null} */
let gameView = null;
const currentGame = () => gameView?.game ?? null;
const library = new LibraryView(currentGame);

function route() {
  const [libraryPage, gamePage] = [find("library", HTMLElement), find("game", HTMLElement)];
  const game = location.hash === LIBRARY ? null : currentGame();
  const wasHidden = (game ? gamePage : libraryPage).hidden;
  libraryPage.hidden = game !== null;
  gamePage.hidden = game === null;
  find("back", HTMLElement).hidden = gameView === null;
  document.title = game ? `${game.scene.title} · zrf` : "zrf";
  if (!wasHidden) return;
  scrollTo(0, 0);
  if (game) revealCurrentMove();
  else void library.refresh();
}

addIcons();
wireControls(() => gameView);
listenForGestures(
  () => gameView,
  (place) => gameView && showCaption(gameView.board, place),
);
acceptFiles(currentGame, (isOpen) => {
  location.hash = isOpen ? "" : LIBRARY;
  void library.refresh();
});
addEventListener("hashchange", route);
void subscribe(
  (game) => {
    gameView = game && showGame(game, gameView);
    route();
  },
  (isOnline) => (find("offline", HTMLElement).hidden = isOnline),
);
