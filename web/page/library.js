// The searchable list of games.

import { act, attempt } from "./actions.js";
import { button, fill, find, html } from "./dom.js";
import { showRecent } from "./recent.js";
import { mayLeave } from "./saving.js";
import { library as fetchLibrary } from "./server.js";

/** @import { Entry, Game, Library } from "./types.js" */

/** How often the list is fetched while the server is still reading files. */
const REFRESH_MS = 400;
const MOST_CARDS = 600;
const MOST_VARIANTS = 5;

const search = find("search", HTMLInputElement);

export class LibraryView {
  /** @type {Library} */
  #library = { recent: [], shelves: [], isStocked: false };
  #current;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {() => Game | null} current */
  constructor(current) {
    this.#current = current;
    search.addEventListener("input", () => this.#draw());
  }

  async refresh() {
    clearTimeout(this.#timer);
    const before = JSON.stringify(this.#library);
    if (!(await attempt(async () => (this.#library = await fetchLibrary())))) return;
    if (JSON.stringify(this.#library) !== before) this.#draw();
    if (!this.#library.isStocked) this.#timer = setTimeout(() => this.refresh(), REFRESH_MS);
  }

  #draw() {
    const words = folded(search.value).split(/\s+/).filter(Boolean);
    showRecent(
      this.#library.recent.filter(({ title, file }) => fits({ title, path: file }, "", words)),
      (id) => this.#open({ do: "reopen", id }),
      async (id) => (await act({ do: "remove", id })) && this.refresh(),
    );
    let found = 0;
    const shelves = this.#library.shelves.map(({ name, games }) => {
      const fitting = games.filter((game) =>
        ["", ...game.variants].some((variant) => fits(game, variant, words)),
      );
      fitting.sort((a, b) => a.title.localeCompare(b.title, undefined, { numeric: true }));
      found += fitting.length;
      const cards = fitting.slice(0, MOST_CARDS).map((game) => this.#card(game, words));
      const rest = fitting.length - cards.length;
      const more =
        rest > 0 && html("p", { class: "faint" }, `${rest} more. Search to narrow the list.`);
      return (
        cards.length > 0 &&
        html("section", {}, html("h2", {}, name), html("div", { class: "cards" }, ...cards), more)
      );
    });
    fill(find("shelves", HTMLElement), shelves);
    const count = found === 0 ? "No games" : found === 1 ? "1 game" : `${found} games`;
    find("library-note", HTMLElement).textContent = this.#library.isStocked
      ? count
      : `${count} so far…`;
  }

  /** @param {Parameters<typeof act>[0]} command */
  async #open(command) {
    if ((await mayLeave(this.#current())) && (await act(command))) location.hash = "";
  }

  /**
   * @param {Entry} game
   * @param {string[]} words
   */
  #card(game, words) {
    /** @param {number | null} variant */
    const open = (variant) => () => this.#open({ do: "open", game: game.id, variant });
    const count = game.variants.length > 1 && `${game.variants.length} variants`;
    const about = [
      count && html("small", {}, count),
      html("small", { class: "path", title: game.path }, game.path),
    ];
    const fault = game.fault && html("small", { class: "broken" }, "Cannot be read");
    // A game that was found by some of its variants offers those.
    const variants = fits(game, "", words)
      ? []
      : game.variants.flatMap((title, i) =>
          fits(game, title, words) ? button({ class: "variant" }, open(i), title) : [],
        );
    const main = button(
      { class: "game" },
      open(null),
      html("strong", {}, game.title),
      ...about,
      fault,
    );
    return html("div", { class: "card" }, main, ...variants.slice(0, MOST_VARIANTS));
  }
}

/**
 * @param {Pick<Entry, "title" | "path">} game
 * @param {string} variant
 * @param {string[]} words
 */
function fits({ title, path }, variant, words) {
  const text = folded(`${title} ${path} ${variant}`);
  return words.every((word) => text.includes(word));
}

/** @param {string} text */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}
