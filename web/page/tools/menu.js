// The menu of tools and exports.

import { gamePackage, runJob } from "../backend.js";
import { find } from "../dom.js";
import { dataUrlOf, download, fileName } from "../downloads.js";
import { hostKind, singleFile } from "../hosts/bundle.js";
import { enqueue } from "../requests.js";
import { openCompare } from "./compare.js";
import { openConvert } from "./convert.js";
import { pngOf, svgOf } from "./picture.js";

/** @import { GameView } from "../game-view.js" */

/** @type {Record<string, (view: GameView) => Promise<BlobPart>>} by extension */
const EXPORTS = {
  pgn: () => runJob({ job: "pgn" }),
  svg: ({ board }) => svgOf(board),
  png: ({ board }) => pngOf(board),
  zip: gamePackage,
  html: async ({ game: { scene } }) => {
    const zip = await dataUrlOf(await gamePackage());
    return singleFile({ name: fileName(scene.title, "zip"), zip, variant: scene.variant });
  },
};

const menu = find("tools", HTMLDialogElement);

/** @param {() => GameView | null} current */
export function wireTools(current) {
  /** @type {(id: string, action: (view: GameView) => unknown) => void} */
  const wire = (id, action) =>
    find(id, HTMLElement).addEventListener("click", () => {
      const view = current();
      menu.close();
      if (view) action(view);
    });

  wire("more", () => menu.showModal());
  wire("open-convert", ({ game }) => openConvert(game.scene));
  wire("open-compare", ({ game }) => openCompare(game.scene));
  for (const [extension, content] of Object.entries(EXPORTS))
    wire(`export-${extension}`, (view) =>
      enqueue(async () =>
        download(fileName(view.game.scene.title, extension), await content(view)),
      ),
    );

  find("export-html", HTMLButtonElement).disabled = hostKind !== "site";
  find("export-html-note", HTMLElement).hidden = hostKind === "site";
  for (const closer of document.querySelectorAll("dialog .closer"))
    closer.addEventListener("click", () => closer.closest("dialog")?.close());
  menu.addEventListener("click", (event) => event.target === menu && menu.close());
}
