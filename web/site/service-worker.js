// Keeps a copy of the site, so that it works offline. A new version takes over once no tab has the old one open, so
// a page never mixes the files of two.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Other sites on the same origin have caches too. */
const PREFIX = `zrf ${worker.registration.scope} `;

async function fillCache() {
  const cache = await caches.open(PREFIX + VERSION);
  await cache.addAll(FILES.map((path) => new Request(path, { cache: "no-cache" })));
}

async function removeOldCaches() {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  await Promise.all(names.map((name) => name === PREFIX + VERSION || caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const url = new URL(request.url);
  const path = url.pathname.endsWith("/") ? `${url.pathname}index.html` : url.pathname;
  const kept = await caches.match(url.origin + path, { cacheName: PREFIX + VERSION });
  // A browser refuses a redirected response for a page, and some hosts redirect `index.html` to its folder.
  return kept ? new Response(kept.body, { headers: kept.headers }) : fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(fillCache()));
worker.addEventListener("activate", (event) => event.waitUntil(removeOldCaches()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
