// Talks to zrf. The game lives there, and the page only shows it.

/** @import { Attempt, Choice, Fault, Game, Library, Reason } from "./types.js" */

const RETRY_MS = 1000;

/** The server said no, or did not answer. */
export class Refusal extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(fault[0].message);
    this.fault = fault;
  }
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function request(path, options) {
  const response = await fetch(`api/${path}`, options).catch(() => null);
  if (response?.ok) return response;
  if (response?.headers.get("content-type") === "application/json")
    throw new Refusal(await response.json());
  const message = response ? await response.text() : "zrf is not answering";
  throw new Refusal([{ message, place: null, advice: null }]);
}

/**
 * @param {string} path
 * @param {object} content
 */
async function post(path, content) {
  const headers = { "content-type": "application/json" };
  return (await request(path, { method: "POST", headers, body: JSON.stringify(content) })).json();
}

/** The stamp of the snapshot on screen. */
let shown = 0;
const arrivals = new EventTarget();

/** @param {number} stamp */
async function untilShown(stamp) {
  while (shown < stamp)
    await new Promise((resolve) => arrivals.addEventListener("news", resolve, { once: true }));
}

/**
 * Reports the game whenever it changes, for ever. A part that has not changed is the same object.
 * @param {(game: Game | null) => void} onGame
 * @param {(isOnline: boolean) => void} onConnection
 */
export async function follow(onGame, onConnection) {
  /** @type {Game | null} */
  let game = null;
  let known = "";
  for (;;) {
    /** @type {Partial<Game> & {stamp: number} | null} */
    const news = await request(`news?${known}`)
      .then((response) => response.json())
      .catch(() => null);
    onConnection(news !== null);
    if (news) {
      game = updated(game, news);
      known =
        `snapshot=${news.stamp}` +
        (game ? `&scene=${game.scene.stamp}&position=${game.position.stamp}` : "");
      try {
        onGame(game);
      } catch (error) {
        reportError(error);
      }
      shown = news.stamp;
      arrivals.dispatchEvent(new Event("news"));
    } else {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/**
 * @param {Game | null} game
 * @param {Partial<Game>} news
 * @returns {Game | null}
 */
function updated(game, news) {
  const [scene, position] = [news.scene ?? game?.scene, news.position ?? game?.position];
  return scene && position && news.status ? { scene, position, status: news.status } : null;
}

/**
 * Carries out a command of `src/web/command.rs`, and waits until its result is on screen.
 * @param {{do: string} & Record<string, unknown>} command
 */
export async function send(command) {
  await untilShown(await post("command", command));
}

/**
 * @param {number} position
 * @param {number[]} steps
 * @returns {Promise<Choice[]>}
 */
export function describe(position, steps) {
  return post("choices", { position, steps });
}

/**
 * @param {number} position
 * @param {Attempt} tried
 * @returns {Promise<Reason[]>}
 */
export function whyNot(position, tried) {
  return post("why", { position, ...tried });
}

/** @returns {Promise<Library>} */
export async function library() {
  return (await request("library")).json();
}

/**
 * @param {File} file
 * @returns {Promise<boolean>} whether a game was opened
 */
export async function upload(file) {
  const response = await request(`upload?name=${encodeURIComponent(file.name)}`, {
    method: "POST",
    body: file,
  });
  const { isOpen, stamp } = await response.json();
  await untilShown(stamp);
  return isOpen;
}

export async function savedGame() {
  return (await request("save", { method: "POST" })).blob();
}

/**
 * @param {{stamp: number}} scene
 * @param {number} index
 */
export function mediaUrl(scene, index) {
  return `media/${scene.stamp}/${index}`;
}
