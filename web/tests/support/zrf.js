// Runs the program under test.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const PROGRAM = resolve(ROOT, process.env.ZRF ?? "target/debug/zrf");

export function sample(name) {
  return resolve(ROOT, "zrf-samples", name);
}

/** Each test's folder has a data folder of its own. */
function environment(cwd) {
  return { ...process.env, ZRF_ASSETS: undefined, ZRF_DATA_DIR: resolve(cwd ?? ".", ".data") };
}

export function run(args, cwd) {
  return execFileSync(PROGRAM, args, { cwd, encoding: "utf8", env: environment(cwd) });
}

/** Starts `zrf play`, and gives the page's address and a way to stop it. */
export async function serve(args, cwd) {
  const child = spawn(PROGRAM, ["play", ...args, "--no-open"], { cwd, env: environment(cwd) });
  const [diagnostics, ended] = [text(child.stderr), once(child, "close")];
  const stop = async () => {
    child.kill();
    await ended;
    return diagnostics;
  };
  for await (const url of createInterface(child.stdout)) return { url, stop };
  throw new Error(await diagnostics);
}
