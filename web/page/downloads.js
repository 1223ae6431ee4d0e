// Hands files to the user.

import { html } from "./dom.js";

/** How long the browser is given to begin a download. */
const DOWNLOAD_MS = 60_000;

/**
 * @param {string} title of the game
 * @param {string} extension
 */
export function fileName(title, extension) {
  return `${title.replace(/[\\/:*?"<>|]+/g, " ").trim() || "Game"}.${extension}`;
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  // With this type, no browser changes the extension or shows the file instead.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
export function dataUrlOf(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}
