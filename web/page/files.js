// Uploads the files that the user picks, or drops on the page.

import { find } from "./dom.js";
import { enqueue } from "./requests.js";
import { mayLeave } from "./saving.js";
import { upload } from "./server.js";

/** @import { Game } from "./server.js" */

const input = find("file", HTMLInputElement);

/**
 * @param {() => Game | null} current
 * @param {(isOpen: boolean) => void} onReceived told whether the file opened a game
 */
export function acceptFiles(current, onReceived) {
  /** @param {File | undefined} file */
  const receive = async (file) => {
    if (file && (await mayLeave(current())))
      await enqueue(async () => onReceived(await upload(file)));
  };
  for (const id of ["open", "library-open"])
    find(id, HTMLElement).addEventListener("click", () => input.click());
  input.addEventListener("change", async () => {
    await receive(input.files?.[0]);
    input.value = "";
  });

  /** @param {boolean} isOver */
  const showDropTarget = (isOver) => document.body.classList.toggle("drop-target", isOver);
  addEventListener("dragover", (event) => {
    if (showDropTarget(event.dataTransfer?.types.includes("Files") ?? false))
      event.preventDefault();
  });
  addEventListener("dragleave", () => showDropTarget(false));
  addEventListener("drop", (event) => {
    event.preventDefault();
    showDropTarget(false);
    void receive(event.dataTransfer?.files[0]);
  });
}
