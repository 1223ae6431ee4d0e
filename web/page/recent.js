// The autosaved games, at the top of the library.

import { button, fill, find, html } from "./dom.js";
import { ask } from "./notice.js";

/** @import { RecentGame } from "./types.js" */

/** How many are shown until all are asked for. */
const INITIAL_COUNT = 4;

const date = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {RecentGame} game */
export function lengthAndDate({ steps, modified }) {
  return `${steps} ${steps === 1 ? "step" : "steps"} · ${date.format(modified)}`;
}

/**
 * @param {RecentGame[]} games
 * @param {(id: string) => unknown} reopen
 * @param {(id: string) => unknown} remove
 */
export function showRecent(games, reopen, remove, count = INITIAL_COUNT) {
  const cards = games.slice(0, count).map((game) => card(game, reopen, remove));
  const showAll = () => showRecent(games, reopen, remove, games.length);
  fill(find("recent", HTMLElement), [
    games.length > 0 && html("h2", {}, "Recent games"),
    games.length > 0 && html("div", { class: "cards" }, ...cards),
    games.length > count && button({ class: "more" }, showAll, `Show all ${games.length}`),
  ]);
}

/**
 * @param {RecentGame} game
 * @param {(id: string) => unknown} reopen
 * @param {(id: string) => unknown} remove
 */
function card(game, reopen, remove) {
  const title = game.title || game.file;
  const removeIfSure = async () => {
    const warning = html("p", {}, `${title} (${lengthAndDate(game)}) cannot be brought back.`);
    if ((await ask("Remove this game?", [warning], ["Cancel", "Remove it"])) === "Remove it")
      remove(game.id);
  };
  return html(
    "div",
    { class: "card" },
    button(
      { class: "game", "aria-label": `${game.result ? "Reopen" : "Resume"} ${title}` },
      () => reopen(game.id),
      html("strong", {}, title),
      html("small", {}, game.result ? `Finished: ${game.result}` : "Unfinished: resume it"),
      html("small", {}, lengthAndDate(game)),
    ),
    button({ class: "variant", "aria-label": `Remove ${title}` }, removeIfSure, "Remove"),
  );
}
