// The position as a picture that needs nothing else.

import { dataUrlOf } from "../downloads.js";

/** @import { Board } from "../board.js" */

/** In pixels. */
const LONGER_SIDE = 1200;

/** @param {Board} board */
export async function svgOf(board) {
  const picture = board.withoutMarkers();
  const [, , width, height] = (picture.getAttribute("viewBox") ?? "").split(" ").map(Number);
  const scale = LONGER_SIDE / Math.max(width, height);
  picture.setAttribute("width", String(Math.ceil(width * scale)));
  picture.setAttribute("height", String(Math.ceil(height * scale)));

  /** @type {Map<string, string>} */
  const inlined = new Map();
  for (const image of picture.querySelectorAll("image")) {
    const href = image.href.baseVal;
    if (!inlined.has(href)) inlined.set(href, await dataUrlOf(await (await fetch(href)).blob()));
    image.setAttribute("href", inlined.get(href) ?? "");
  }
  return new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
}

/** @param {Board} board */
export async function pngOf(board) {
  const image = new Image();
  image.src = URL.createObjectURL(await svgOf(board));
  await image.decode();
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob({ type: "image/png" });
}
