// Where the static page finds its engine: beside it on a site, or inside it in an exported file.

import { dataUrlOf } from "../downloads.js";
import { RequestError } from "./host.js";

/** @typedef {{name: string, zip: string, variant: number}} Bundled a game, with its zip as a data URL */

/**
 * @typedef {object} Bundle
 * @property {string} name keeps its data apart from that of other copies with the same origin
 * @property {Promise<{script: string, module: WebAssembly.Module}>} engine
 * @property {Bundled | null} game
 */

const GAME_PLACEHOLDER = "<!-- game -->";

/** @param {string} name */
const meta = (name) => document.querySelector(`meta[name="zrf-${name}"]`)?.getAttribute("content");

/** `cargo xtask site` says which. */
export const hostKind = meta("host") ?? "server";

/** @param {string} url */
async function load(url) {
  const response = await fetch(url).catch(() => null);
  if (!response?.ok) throw new RequestError(`the page cannot load ${url.slice(0, 40)}`);
  return response.blob();
}

/**
 * @param {Blob} blob
 * @param {CompressionStream | DecompressionStream} stream
 */
const piped = (blob, stream) => new Response(blob.stream().pipeThrough(stream)).blob();

/** @param {Blob} module A static host may not know its media type, which streaming would need. */
const compiled = async (module) => WebAssembly.compile(await module.arrayBuffer());

/** @returns {Bundle} */
export function siteBundle() {
  const engine = load("engine.wasm").then(async (module) => ({
    script: "engine.js",
    module: await compiled(module),
  }));
  // It waits for the engine, so as not to compete with that. Without HTTPS there is none, and the page needs a network.
  engine.then(() => navigator.serviceWorker?.register("service-worker.js")).catch(() => {});
  return { name: `zrf ${new URL(".", location.href).pathname}`, engine, game: null };
}

/** @returns {Bundle} */
export function fileBundle() {
  const { module, game } = JSON.parse(document.getElementById("bundled")?.textContent ?? "");
  const engine = async () => ({
    script: URL.createObjectURL(await load(meta("engine-script") ?? "")),
    module: await compiled(await piped(await load(module), new DecompressionStream("gzip"))),
  });
  return { name: `zrf ${location.pathname}`, engine: engine(), game };
}

/**
 * The page as one file, which opens with this game. Only the site has the parts for that.
 * @param {Bundled} game
 */
export async function singleFile(game) {
  const [template, engine] = await Promise.all([load("single-file.html"), load("engine.wasm")]);
  const module = await dataUrlOf(await piped(engine, new CompressionStream("gzip")));
  // The game's name must not be able to end the element.
  const json = JSON.stringify({ module, game }).replaceAll("<", "\\u003c");
  const [before, after] = (await template.text()).split(GAME_PLACEHOLDER);
  const element = ['<script id="bundled" type="application/json">', json, "</script>"];
  return new Blob([before, ...element, after], { type: "text/html" });
}
