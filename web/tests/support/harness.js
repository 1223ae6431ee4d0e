// Gives each test a folder, a server and a page of its own.

import assert from "node:assert/strict";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";

import { isFirefox, launch, USUAL_DEVICE } from "./browser.js";
import { savedGame, toy } from "./fixtures.js";
import { GamePage } from "./game-page.js";
import { serveSite } from "./static-host.js";
import { sample, serve } from "./zrf.js";

const browser = await launch();
after(() => browser.close());

async function folderWith(test, files) {
  const folder = await mkdtemp(join(tmpdir(), "zrf-"));
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), content);
  }
  test.after(() => rm(folder, { recursive: true, maxRetries: 5 }));
  return folder;
}

/**
 * Opens an address in a profile of its own. The test fails if the page throws, breaks its content security
 * policy or asks another host for anything.
 */
export async function visit(test, url, folder, device = {}) {
  const context = await browser.newContext({ ...USUAL_DEVICE, ...device });
  const page = await context.newPage();
  page.setDefaultTimeout(Number(process.env.TIMEOUT ?? 60_000));
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.stack));
  page.on(
    "console",
    (message) => /Content.Security.Policy/.test(message.text()) && errors.push(message.text()),
  );
  const isOwn = (asked) => asked.startsWith(url) || /^(blob|data):/.test(asked);
  page.on("request", (request) => isOwn(request.url()) || errors.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url);
  await page.locator("#game:visible, #library:visible").waitFor();
  return new GamePage(page, folder);
}

/** Runs `zrf play` in a folder with these files, and opens its page. The test fails if the server panics. */
export async function open(test, args, files = {}, device = {}) {
  const folder = await folderWith(test, files);
  const server = await serve(args, folder);
  test.after(async () => assert.doesNotMatch(await server.stop(), /panicked/));
  return Object.assign(await visit(test, server.url, folder, device), { server });
}

/** Opens the static page. The test fails if that sends its host anything. */
export async function openSite(test, files = {}) {
  const [folder, server] = [await folderWith(test, files), await serveSite()];
  test.after(async () => assert.deepEqual(await server.stop(), []));
  return Object.assign(await visit(test, server.url, folder), { server });
}

/** The ways to run the page that this run tests. Each opens the library, with these files in the test's folder. */
export const HOSTS = Object.entries({
  "zrf play": (test, files) => open(test, [], files),
  "static page": openSite,
}).filter(([name]) => !isFirefox || name === "static page");

/** Two people play a built-in sample, from the end of these lines of a saved game. */
export function openSample(test, file, variant, lines = [], device = {}) {
  return open(
    test,
    ["game.zsg"],
    { "game.zsg": savedGame(`zrf-samples\\${file}`, variant, lines) },
    device,
  );
}

/** People play a native definition with this text, from its start. */
export function openDefinition(test, text) {
  const [, title] = /^title = "(.*)"/m.exec(text);
  return open(test, ["game.zsg"], {
    "game.toml": text,
    "game.zsg": savedGame("game.toml", title, [], "HHHHHHHH"),
  });
}

/** People play a native sample. */
export async function openNative(test, name) {
  return openDefinition(test, await readFile(sample(`native/${name}.toml`), "utf8"));
}

export function openChess(test, lines, device) {
  return openSample(test, "chess.zrf", "Chess", lines, device);
}

/** Two people play a toy game. */
export function openToy(test, sections, { files = {}, after = "", args = [] } = {}) {
  const game = {
    "toy.zrf": toy(sections) + after,
    "game.zsg": savedGame("toy.zrf", "Toy", [], "HHH"),
  };
  return open(test, ["game.zsg", ...args], { ...game, ...files });
}
