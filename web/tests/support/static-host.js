// Serves the built site from a subfolder on loopback, as a plain static host would.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const SITE = resolve(
  fileURLToPath(new URL("../../..", import.meta.url)),
  process.env.SITE ?? "target/site",
);
const FOLDER = "/some/folder/";
/** Not every host knows the type of WebAssembly, so this one does not. */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** Gives the page's address, and a way to stop, which returns the requests that were not for a file of the site. */
export async function serveSite() {
  const strays = [];
  const server = createServer(async ({ method, url }, response) => {
    const name = url.slice(FOLDER.length) || "index.html";
    const isOwn = method === "GET" && url.startsWith(FOLDER);
    const bytes = isOwn && (await readFile(resolve(SITE, name)).catch(() => null));
    if (!bytes) strays.push(`${method} ${url}`);
    response.writeHead(bytes ? 200 : 404, {
      "content-type": TYPES[extname(name)] ?? "application/octet-stream",
    });
    response.end(bytes || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = async () => {
    server.close();
    server.closeAllConnections();
    return strays;
  };
  return { url: `http://127.0.0.1:${server.address().port}${FOLDER}`, stop };
}
