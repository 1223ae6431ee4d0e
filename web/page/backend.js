// Talks to zrf, wherever that runs. The game lives there, and the page only shows it.

import { BrowserHost } from "./hosts/browser.js";
import { fileBundle, hostKind, siteBundle } from "./hosts/bundle.js";
import { RequestError } from "./hosts/host.js";
import { serverHost } from "./hosts/server.js";

/** @import { Choice, Command, Explanation, JobRequest, Library, Position, Scene } from "./types.js" */
/** @import { Status, Update, UploadQuery, UploadResult, WhyRequest } from "./types.js" */
/**
 * `clockStart` is when the running clock showed what the status says, as by `performance.now`.
 * @typedef {{scene: Scene, position: Position, status: Status, clockStart: number}} Game
 */

const RETRY_MS = 1000;

const host =
  hostKind === "server"
    ? serverHost
    : new BrowserHost(hostKind === "site" ? siteBundle() : fileBundle());

/**
 * @param {string} route
 * @param {object} content
 * @param {AbortSignal} [signal]
 */
async function post(route, content, signal) {
  return (await host.request(route, { body: JSON.stringify(content), signal })).json();
}

/** The stamp of the snapshot on screen. */
let shownStamp = 0;
const updates = new EventTarget();

/** Waits until all that has happened is on screen. */
async function untilShown() {
  const stamp = await (await host.request("stamp")).json();
  while (shownStamp < stamp)
    await new Promise((resolve) => updates.addEventListener("update", resolve, { once: true }));
}

/**
 * Long-polls for ever, and reports each change to the game. An unchanged part is the same object.
 * @param {(game: Game | null) => void} onGame
 * @param {(failure: string | null) => void} onConnection told why there is no news, or that there is
 */
export async function subscribe(onGame, onConnection) {
  /** @type {Game | null} */
  let game = null;
  let query = {};
  for (;;) {
    /** @type {Update} */
    let update;
    try {
      update = await (await host.request("news", { query })).json();
    } catch (error) {
      onConnection(error instanceof RequestError ? error.message : String(error));
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      continue;
    }
    onConnection(null);
    game = merge(game, update);
    const parts = game ? { scene: game.scene.stamp, position: game.position.stamp } : {};
    query = { snapshot: update.stamp, ...parts };
    try {
      onGame(game);
    } catch (error) {
      reportError(error);
    }
    shownStamp = update.stamp;
    updates.dispatchEvent(new Event("update"));
  }
}

/**
 * @param {Game | null} game
 * @param {Update} update
 * @returns {Game | null}
 */
function merge(game, { status, elapsed, ...parts }) {
  const [scene, position] = [parts.scene ?? game?.scene, parts.position ?? game?.position];
  const clockStart = performance.now() - elapsed;
  return scene && position && status ? { scene, position, status, clockStart } : null;
}

/**
 * Sends a command, and waits until its result is on screen.
 * @param {Command} command
 */
export async function send(command) {
  await post("command", command);
  await untilShown();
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

/**
 * The type of the result depends on the job.
 * @param {JobRequest} request
 * @param {AbortSignal} [signal]
 */
export function runJob(request, signal) {
  return post("job", request, signal);
}

/** @returns {Promise<Library>} */
export async function library() {
  return (await host.request("library")).json();
}

/**
 * @param {UploadQuery} query
 * @param {Blob} body
 * @returns {Promise<UploadResult>}
 */
export async function upload(query, body) {
  const result = await (await host.request("upload", { query, body })).json();
  await untilShown();
  return result;
}

export async function savedGame() {
  return (await host.request("save", { body: "" })).blob();
}

/** A zip of the open game's rules, pictures and sounds. */
export async function gamePackage() {
  return (await host.request("package", { body: "" })).blob();
}

/**
 * @param {{stamp: number}} scene
 * @param {number} index
 */
export function mediaUrl(scene, index) {
  return host.mediaUrl(scene.stamp, index);
}
