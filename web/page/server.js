// Talks to zrf. The game lives there, and the page only shows it.

/** @import { Choice, ChoicesRequest, Command, ErrorMessage, Explanation, Library } from "./types.js" */
/** @import { Position, Scene, Status, Update, UploadResult, WhyRequest } from "./types.js" */
/** @typedef {{scene: Scene, position: Position, status: Status}} Game */

const RETRY_MS = 1000;

/** The server rejected a request, or did not answer. */
export class ServerError extends Error {
  /** @param {ErrorMessage[]} messages */
  constructor(messages) {
    super(messages[0].message);
    this.messages = messages;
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
    throw new ServerError(await response.json());
  const message = response ? await response.text() : "zrf is not answering";
  throw new ServerError([{ message, place: null, advice: null }]);
}

/**
 * @param {string} path
 * @param {Command | ChoicesRequest | WhyRequest} content
 */
async function post(path, content) {
  const headers = { "content-type": "application/json" };
  return (await request(path, { method: "POST", headers, body: JSON.stringify(content) })).json();
}

/** The stamp of the snapshot on screen. */
let shownStamp = 0;
const updates = new EventTarget();

/** @param {number} stamp */
async function untilShown(stamp) {
  while (shownStamp < stamp)
    await new Promise((resolve) => updates.addEventListener("update", resolve, { once: true }));
}

/**
 * Long-polls for ever, and reports each change to the game. An unchanged part is the same object.
 * @param {(game: Game | null) => void} onGame
 * @param {(isOnline: boolean) => void} onConnection
 */
export async function subscribe(onGame, onConnection) {
  /** @type {Game | null} */
  let game = null;
  let known = "";
  for (;;) {
    /** @type {Update | null} */
    const update = await request(`news?${known}`)
      .then((response) => response.json())
      .catch(() => null);
    onConnection(update !== null);
    if (update) {
      game = merge(game, update);
      known =
        `snapshot=${update.stamp}` +
        (game ? `&scene=${game.scene.stamp}&position=${game.position.stamp}` : "");
      try {
        onGame(game);
      } catch (error) {
        reportError(error);
      }
      shownStamp = update.stamp;
      updates.dispatchEvent(new Event("update"));
    } else {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/**
 * @param {Game | null} game
 * @param {Update} update
 * @returns {Game | null}
 */
function merge(game, update) {
  const [scene, position] = [update.scene ?? game?.scene, update.position ?? game?.position];
  return scene && position && update.status ? { scene, position, status: update.status } : null;
}

/**
 * Sends a command, and waits until its result is on screen.
 * @param {Command} command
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
 * @param {WhyRequest} move
 * @returns {Promise<Explanation[]>}
 */
export function whyNot(move) {
  return post("why", move);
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
  /** @type {UploadResult} */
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
