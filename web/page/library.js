// The searchable list of games.

import { button, fill, find, html } from "./dom.js";
import { ask, withQuotes } from "./notice.js";
import { showRecent } from "./recent.js";
import { runCommand, enqueue } from "./requests.js";
import { mayLeave } from "./saving.js";
import { library as fetchLibrary } from "./backend.js";

/** @import { Command, Library, LibraryEntry } from "./types.js" */
/** @import { Game } from "./backend.js" */

/** How often the list is fetched while zrf is still reading files. */
const REFRESH_MS = 400;
const MAX_CARDS = 600;
const MAX_VARIANTS = 5;

const search = find("search", HTMLInputElement);

export class LibraryView {
  /** @type {Library} */
  #library = { recent: [], collections: [], isStocked: false };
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
    if (!(await enqueue(async () => (this.#library = await fetchLibrary())))) return;
    if (JSON.stringify(this.#library) !== before) this.#draw();
    if (!this.#library.isStocked) this.#timer = setTimeout(() => this.refresh(), REFRESH_MS);
  }

  #draw() {
    const words = normalized(search.value).split(/\s+/).filter(Boolean);
    showRecent(
      this.#library.recent.filter(({ title, file }) => matches({ title, path: file }, "", words)),
      (id) => this.#open({ do: "reopen", id }),
      async (id) => (await runCommand({ do: "remove", id })) && this.refresh(),
    );
    let found = 0;
    const collections = this.#library.collections.map(({ id, name, games, isUpload }) => {
      const matching = games.filter((game) =>
        ["", ...game.variants].some((variant) => matches(game, variant, words)),
      );
      matching.sort((a, b) => sortKey(a).localeCompare(sortKey(b), undefined, { numeric: true }));
      found += matching.length;
      const cards = matching.slice(0, MAX_CARDS).map((game) => this.#card(game, words));
      const rest = matching.length - cards.length;
      const more =
        rest > 0 && html("p", { class: "muted" }, `${rest} more. Search to narrow the list.`);
      const forget =
        isUpload &&
        button({ "aria-label": `Remove ${name}` }, () => this.#forget(id, name), "Remove");
      return (
        cards.length > 0 &&
        html(
          "section",
          {},
          html("header", {}, html("h2", {}, name), forget),
          html("div", { class: "cards" }, ...cards),
          more,
        )
      );
    });
    fill(find("collections", HTMLElement), collections);
    const count = found === 0 ? "No games" : found === 1 ? "1 game" : `${found} games`;
    find("library-note", HTMLElement).textContent = this.#library.isStocked
      ? count
      : `${count} so far…`;
  }

  /**
   * @param {number} collection
   * @param {string} name
   */
  async #forget(collection, name) {
    const note = html(
      "p",
      {},
      "Your own copy is not touched, and the games that you have played stay.",
    );
    const answer = await ask(`Remove ${name} from the library?`, [note], ["Cancel", "Remove it"]);
    if (answer === "Remove it" && (await runCommand({ do: "forget", collection })))
      await this.refresh();
  }

  /** @param {Command} command */
  async #open(command) {
    if ((await mayLeave(this.#current())) && (await runCommand(command))) location.hash = "";
  }

  /**
   * @param {LibraryEntry} game
   * @param {string[]} words
   */
  #card(game, words) {
    /** @param {number | null} variant */
    const open = (variant) => () => this.#open({ do: "open", game: game.id, variant });
    const opening = game.opens ? `, opens with ${game.opens}` : "";
    const count = game.variants.length > 1 && `${game.variants.length} variants${opening}`;
    const about = [
      count && html("small", {}, count),
      html("small", { class: "path", title: game.path }, game.path),
    ];
    const error =
      game.error &&
      html("small", { class: "broken" }, `Cannot be played: ${withQuotes(game.error)}`);
    // A game that was found by some of its variants offers those.
    const variants = matches(game, "", words)
      ? []
      : game.variants.flatMap((title, i) =>
          matches(game, title, words) ? button({ class: "variant" }, open(i), title) : [],
        );
    const main = button(
      { class: "game" },
      open(null),
      html("strong", {}, game.title),
      ...about,
      error,
    );
    return html("div", { class: "card" }, main, ...variants.slice(0, MAX_VARIANTS));
  }
}

/**
 * @param {Pick<LibraryEntry, "title" | "path">} game
 * @param {string} variant
 * @param {string[]} words
 */
function matches({ title, path }, variant, words) {
  const text = normalized(`${title} ${path} ${variant}`);
  return words.every((word) => text.includes(word));
}

/** @param {string} text */
function normalized(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * The size of a board is no part of a game's name.
 * @param {LibraryEntry} game
 */
function sortKey({ title }) {
  return title.replace(/^\d+ ?[x×] ?\d+\s+/, "");
}
