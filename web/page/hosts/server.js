// The host that `zrf play` starts.

import { RequestError } from "./host.js";

/** @type {import("./host.js").Host} */
export const serverHost = {
  async request(route, { query = {}, body, signal } = {}) {
    const search = new URLSearchParams(
      Object.entries(query).map(([key, value]) => [key, String(value)]),
    );
    /** @type {Record<string, string>} */
    const headers = typeof body === "string" ? { "content-type": "application/json" } : {};
    const options = { method: body === undefined ? "GET" : "POST", headers, body, signal };
    const response = await fetch(`api/${route}?${search}`, options).catch(() => null);
    signal?.throwIfAborted();
    if (response?.ok) return response;
    if (!response) throw new RequestError("zrf is not answering");
    const isJson = response.headers.get("content-type") === "application/json";
    throw new RequestError(await (isJson ? response.json() : response.text()));
  },

  mediaUrl: (scene, index) => `media/${scene}/${index}`,
};
