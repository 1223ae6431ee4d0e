// Starts the page, and shows either the library or the open game.

import { subscribe } from "./backend.js";
import { wireControls } from "./controls.js";
import { find } from "./dom.js";
import { acceptFiles } from "./files.js";
import { showGame } from "./game-view.js";
import { listenForGestures } from "./gestures.js";
import { hostKind } from "./hosts/bundle.js";
import { addIcons } from "./icons.js";
import { LibraryView } from "./library.js";
import { revealCurrentMove } from "./move-list.js";
import { showCaption } from "./texts.js";
import { wireTools } from "./tools/menu.js";

const LIBRARY = "#library";

/** @type {import("./game-view.js").GameView | null} */
let gameView = null;
const currentGame = () => gameView?.game ?? null;
const library = new LibraryView(currentGame);

function route() {
  const [libraryPage, gamePage] = [find("library", HTMLElement), find("game", HTMLElement)];
  // The library needs an address of its own, or Back would not return to it from the first game.
  if (!gameView && location.hash !== LIBRARY) history.replaceState(null, "", LIBRARY);
  find("loading", HTMLElement).hidden = true;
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

/** @param {string | null} failure */
function showConnection(failure) {
  const banner = find("offline", HTMLElement);
  banner.hidden = failure === null;
  if (failure && hostKind !== "server")
    banner.textContent = `The game cannot run here: ${failure}.`;
}

document.body.dataset.host = hostKind;
addIcons();
wireTools(() => gameView);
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
void subscribe((game) => {
  gameView = game && showGame(game, gameView);
  document.body.classList.toggle("guest", game?.status.isGuest ?? false);
  route();
}, showConnection);
