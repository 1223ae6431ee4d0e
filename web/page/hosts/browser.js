// The host of the static page. One worker has the game, and others search and do jobs.

import { Database } from "./database.js";
import { EngineWorker } from "./engine-worker.js";
import { RequestError } from "./host.js";

/** @import { Command, Update } from "../types.js" */
/** @import { Host, RequestOptions } from "./host.js" */
/** @import { Bundle, Bundled } from "./bundle.js" */

/** More than the engine takes. It refuses what is cut off here, so a huge file is never read whole. */
const MAX_BODY_BYTES = 1 << 27;

/** @implements {Host} */
export class BrowserHost {
  #bundle;
  #database;
  /** The key in `sessionStorage` of the game that this tab has open, for after a reload. */
  #recentKey;
  /** @type {Promise<EngineWorker>} */
  #engine;
  /** @type {Promise<EngineWorker> | null} */
  #searcher = null;
  /** Tells that the game may have changed. */
  #changes = new EventTarget();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {string[]} */
  #mediaUrls = [];

  /** @param {Bundle} bundle */
  constructor(bundle) {
    this.#bundle = bundle;
    this.#recentKey = `${bundle.name} recent`;
    this.#database = new Database(bundle.name, (changes) => void this.#call("load", changes));
    this.#engine = this.#start();
  }

  /**
   * @param {string} route
   * @param {RequestOptions} options
   */
  async request(route, options = {}) {
    if (route === "news") return Response.json(await this.#news(options));
    const answer = await ask(await this.#engine, route, options).finally(() => this.#tickIn(0));
    return new Response(route === "job" ? await this.#runJob(answer, options.signal) : answer);
  }

  /**
   * @param {number} _scene
   * @param {number} index
   */
  mediaUrl(_scene, index) {
    return this.#mediaUrls[index];
  }

  async #start() {
    const [{ script, module }, files] = await Promise.all([
      this.#bundle.engine,
      this.#database.files(),
    ]);
    const engine = new EngineWorker(script);
    engine.onChanges = (changes) =>
      this.#database.write(changes).catch((error) => engine.call("reportLostData", String(error)));
    await engine.call("startHost", module, files);

    // It is forgotten first, so that a game on which the engine fails is not reopened for ever.
    const id = sessionStorage.getItem(this.#recentKey);
    sessionStorage.removeItem(this.#recentKey);
    const isReopened = id && (await command(engine, { do: "reopen", id }).catch(() => false));
    if (!isReopened && this.#bundle.game) await openBundled(engine, this.#bundle.game);
    engine.onCrash = () => {
      this.#cancelSearch();
      this.#engine = this.#start();
    };
    this.#tickIn(0);
    return engine;
  }

  /**
   * @param {string} method
   * @param {unknown[]} args
   */
  async #call(method, ...args) {
    return (await this.#engine).call(method, ...args);
  }

  /**
   * Waits for a snapshot other than the one that the page has.
   * @param {RequestOptions} known
   */
  async #news(known) {
    for (;;) {
      const changed = new Promise((resolve) =>
        this.#changes.addEventListener("change", resolve, { once: true }),
      );
      /** @type {Update} */
      const update = await new Response(await ask(await this.#engine, "news", known)).json();
      if (update.stamp !== known.query?.snapshot) {
        if (update.scene) await this.#loadMedia(update.scene.stamp);
        if (update.status?.recentId)
          sessionStorage.setItem(this.#recentKey, update.status.recentId);
        else sessionStorage.removeItem(this.#recentKey);
        return update;
      }
      await changed;
    }
  }

  /** @param {number} scene */
  async #loadMedia(scene) {
    const urls = [];
    for (let bytes; (bytes = await this.#call("media", String(scene), urls.length));) {
      const type = bytes[0] === "R".charCodeAt(0) ? "audio/wav" : "image/png";
      urls.push(URL.createObjectURL(new Blob([bytes], { type })));
    }
    this.#mediaUrls.forEach((url) => URL.revokeObjectURL(url));
    this.#mediaUrls = urls;
  }

  /** @param {number} milliseconds */
  #tickIn(milliseconds) {
    clearTimeout(this.#timer);
    // After a crash, the new worker begins with a tick of its own.
    this.#timer = setTimeout(() => this.#tick().catch(() => {}), milliseconds);
  }

  async #tick() {
    const timer = this.#timer;
    /** @type {{wait: number | null, cancelsSearch: boolean, beginsSearch: boolean}} */
    const { wait, cancelsSearch, beginsSearch } = JSON.parse(await this.#call("tick"));
    if (cancelsSearch) this.#cancelSearch();
    if (beginsSearch) void this.#search();
    if (wait !== null && timer === this.#timer) this.#tickIn(wait);
    this.#changes.dispatchEvent(new Event("change"));
  }

  async #search() {
    const searcher = (this.#searcher ??= this.#startHelper());
    /** @type {(method: string, ...args: unknown[]) => Promise<void>} */
    const report = async (method, ...args) => {
      if (searcher !== this.#searcher) return;
      if (method === "failSearch") this.#cancelSearch();
      await this.#call(method, ...args).catch(() => {});
      this.#tickIn(0);
    };
    try {
      const [ticket, helper] = await Promise.all([this.#call("searchTicket"), searcher]);
      helper.onProgress = (line) => void report("takeLine", line, false);
      await report("takeLine", await helper.call("run", ticket), true);
    } catch (error) {
      await report("failSearch", error instanceof Error ? error.message : String(error));
    }
  }

  #cancelSearch() {
    this.#searcher?.then((helper) => helper.terminate()).catch(() => {});
    this.#searcher = null;
  }

  async #startHelper() {
    const { script, module } = await this.#bundle.engine;
    const helper = new EngineWorker(script);
    await helper.call("startHelper", module);
    return helper;
  }

  /**
   * @param {Uint8Array} ticket
   * @param {AbortSignal | undefined} signal
   * @returns {Promise<string>}
   */
  async #runJob(ticket, signal) {
    const helper = await this.#startHelper();
    signal?.addEventListener("abort", () => helper.terminate());
    if (signal?.aborted) helper.terminate();
    return helper.call("run", ticket).finally(() => helper.terminate());
  }
}

/**
 * @param {EngineWorker} engine
 * @param {string} route
 * @param {RequestOptions} options
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
async function ask(engine, route, { query = {}, body = "" }) {
  const bytes = await new Blob([body])
    .slice(0, MAX_BODY_BYTES)
    .arrayBuffer()
    .catch(() => {
      throw new RequestError("that file cannot be read");
    });
  return engine.call("request", route, JSON.stringify(query), new Uint8Array(bytes));
}

/**
 * @param {EngineWorker} engine
 * @param {Command} content
 */
function command(engine, content) {
  return ask(engine, "command", { body: JSON.stringify(content) });
}

/**
 * @param {EngineWorker} engine
 * @param {Bundled} game
 */
async function openBundled(engine, { name, zip, variant }) {
  await ask(engine, "upload", { query: { name }, body: await (await fetch(zip)).blob() });
  await command(engine, { do: "variant", variant });
}
