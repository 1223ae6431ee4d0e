// One headless browser for each test file: Chromium, or Firefox if BROWSER says so.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium, firefox } from "playwright-core";

export const isFirefox = process.env.BROWSER === "firefox";

export const USUAL_DEVICE = { viewport: { width: 1100, height: 760 } };

function program(variable, names) {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  const path = process.env[variable] ?? onPath.find(existsSync);
  if (!path) throw new Error(`${names[0]} is not on PATH. Install it, or name it in ${variable}.`);
  return path;
}

export function launch() {
  // This channel drives an ordinary Firefox, over WebDriver BiDi. Playwright is pinned, since later versions
  // send a command that Firefox ESR lacks.
  if (isFirefox)
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: program("FIREFOX", ["firefox-esr", "firefox"]),
    });
  const executablePath = program("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
