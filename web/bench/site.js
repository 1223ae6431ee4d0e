// Measures the static page against its targets, and its search against that of `zrf play` in the same run.
//
// Usage: ZRF=target/release/zrf node web/bench/site.js FOLDER_OF_ZIPS

import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { launch, USUAL_DEVICE } from "../tests/support/browser.js";
import { GamePage } from "../tests/support/game-page.js";
import { serveSite } from "../tests/support/static-host.js";
import { serve } from "../tests/support/zrf.js";

const MAX_GZIPPED_BYTES = 3e6;
const MAX_FIRST_MOVE_MS = 2000;
const MIN_SEARCH_RATIO = 1 / 3;
/** Two for alpha-beta, and one for MCTS. */
const SEARCHED = ["chess.zrf", "kungfu.zrf", "native/hex.toml"];

const [browser, site] = await Promise.all([launch(), serveSite()]);

function judge(text, isMet) {
  console.log(`${text}${isMet ? "" : "  MISSED"}`);
  if (!isMet) process.exitCode = 1;
}

/** Each measurement has a new profile, so nothing is cached. */
async function onPage(url, measure) {
  const context = await browser.newContext(USUAL_DEVICE);
  const ui = new GamePage(await context.newPage());
  await ui.page.goto(url);
  await ui.page.locator("#library:visible").waitFor();
  return measure(ui).finally(() => context.close());
}

/** From the drop until the first legal move has been played, through the list of all moves. A menu has none. */
async function firstMoveMs(ui, path) {
  await ui.page.evaluate(() => {
    const element = (id) => document.getElementById(id);
    const until = async (test) => {
      while (!test()) await new Promise((resolve) => setTimeout(resolve));
    };
    window.measured = new Promise((resolve) =>
      element("file").addEventListener("change", async () => {
        const start = performance.now();
        await until(() => !element("game").hidden);
        if (element("game").dataset.mode === "menu") return resolve(null);
        await until(() => !element("list").disabled);
        element("list").click();
        await until(() => element("chooser").open);
        document.querySelector(".choice").click();
        await until(() => document.body.ariaBusy === "false");
        resolve(performance.now() - start);
      }),
    );
  });
  await ui.page.locator("#file").setInputFiles(path);
  return ui.page.evaluate(() => window.measured);
}

/** Between the first and the last report of one search, which leaves out the time to get ready. */
async function nodesPerSecond(ui, file) {
  await ui.page.locator(".game", { has: ui.page.getByText(file, { exact: true }) }).click();
  await ui.press("Settings", "tab");
  await ui.select("Thinking time", "10 s");
  await ui.page.evaluate(() => {
    window.reports = new Map();
    new MutationObserver(() => {
      const nodes = Number(document.getElementById("report")?.dataset.nodes);
      if (nodes && !window.reports.has(nodes)) window.reports.set(nodes, performance.now());
    }).observe(document.getElementById("status"), { childList: true, subtree: true });
  });
  await ui.press("Hint");
  await ui.page.getByRole("button", { name: "Play it" }).waitFor();
  const reports = await ui.page.evaluate(() => [...window.reports]);
  const [first, last] = [reports[0], reports.at(-1)];
  return (1000 * (last[0] - first[0])) / (last[1] - first[1]);
}

const size = gzipSync(await (await fetch(`${site.url}engine.wasm`)).bytes()).length;
judge(`WebAssembly, gzipped: ${(size / 1e6).toFixed(2)} MB`, size <= MAX_GZIPPED_BYTES);

for (const name of (await readdir(process.argv[2])).filter((name) => name.endsWith(".zip"))) {
  const file = {
    name,
    mimeType: "application/zip",
    buffer: await readFile(join(process.argv[2], name)),
  };
  const time = await onPage(site.url, (ui) => firstMoveMs(ui, file));
  if (time !== null)
    judge(`first move in ${name}: ${time.toFixed(0)} ms`, time <= MAX_FIRST_MOVE_MS);
}

for (const file of SEARCHED) {
  const folder = await mkdtemp(join(tmpdir(), "zrf-"));
  const server = await serve([], folder);
  const native = await onPage(server.url, (ui) => nodesPerSecond(ui, file));
  await server.stop();
  await rm(folder, { recursive: true });
  const own = await onPage(site.url, (ui) => nodesPerSecond(ui, file));
  const speeds = `${own.toFixed(0)} and ${native.toFixed(0)} positions a second`;
  judge(
    `search in ${file}: ${(own / native).toFixed(2)} of native, ${speeds}`,
    own / native >= MIN_SEARCH_RATIO,
  );
}

await Promise.all([browser.close(), site.stop()]);
