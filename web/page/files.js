// Takes the files and folders that the user picks, or drops on the page.

import { upload } from "./backend.js";
import { find } from "./dom.js";
import { RequestError } from "./hosts/host.js";
import { enqueue } from "./requests.js";
import { mayLeave } from "./saving.js";

/** @import { Game } from "./backend.js" */
/** @typedef {{path: string, file: File}} Member */
/** @typedef {{name: string, folder: boolean, body: Blob}} Upload */

/** A folder with more than this is no folder of games, and walking it would take minutes. */
const MAX_MEMBERS = 30_000;

/**
 * @param {() => Game | null} current
 * @param {(isOpen: boolean) => void} onReceived told whether a game has been opened
 */
export function acceptFiles(current, onReceived) {
  /** @param {() => Promise<Member[]>} gather */
  const receive = async (gather) => {
    /** @type {Upload[]} */
    let uploads = [];
    await enqueue(async () => (uploads = uploadsOf(await gather())));
    for (const { body, ...query } of uploads) {
      // Nobody is asked to give up a game for a file that would not replace it.
      let replacesGame = false;
      const check = async () =>
        (replacesGame = (await upload({ ...query, purpose: "check" }, body)).isOpen);
      if (current()?.status.isUnsaved && !(await enqueue(check))) return;
      if (replacesGame && !(await mayLeave(current()))) return;
      const open = async () =>
        onReceived((await upload({ ...query, purpose: "open" }, body)).isOpen);
      if (!(await enqueue(open))) return;
    }
  };

  for (const [buttons, id] of /** @type {const} */ ([
    [["open", "library-open"], "file"],
    [["library-folder"], "folder"],
  ])) {
    const input = find(id, HTMLInputElement);
    for (const button of buttons)
      find(button, HTMLElement).addEventListener("click", () => input.click());
    input.addEventListener("change", async () => {
      await receive(async () => [...(input.files ?? [])].map(memberOf));
      input.value = "";
    });
  }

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
    // The items can be read only during the event.
    const dropped = [...(event.dataTransfer?.items ?? [])].flatMap((item) => {
      const entry = item.webkitGetAsEntry();
      return (entry?.isDirectory ? entry : item.getAsFile()) ?? [];
    });
    void receive(() => membersOf(dropped));
  });
}

/** @param {File} file */
const memberOf = (file) => ({ path: file.webkitRelativePath || file.name, file });

/** @param {(File | FileSystemEntry)[]} pending */
async function membersOf(pending) {
  /** @type {Member[]} */
  const members = [];
  for (const item of pending) {
    if (pending.length > MAX_MEMBERS)
      throw new RequestError(`that folder has more than ${MAX_MEMBERS} files`);
    if (item instanceof File) members.push(memberOf(item));
    else if (item.isDirectory)
      pending.push(...(await childrenOf(/** @type {FileSystemDirectoryEntry} */ (item))));
    else
      members.push({
        path: item.fullPath.slice(1),
        file: await fileOf(/** @type {FileSystemFileEntry} */ (item)),
      });
  }
  return members;
}

/** @param {FileSystemFileEntry} entry */
const fileOf = (entry) => new Promise((resolve, reject) => entry.file(resolve, reject));

/** @param {FileSystemDirectoryEntry} folder */
async function childrenOf(folder) {
  const [reader, children] = [folder.createReader(), /** @type {FileSystemEntry[]} */ ([])];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return children.filter(({ name }) => !name.startsWith("."));
    children.push(...batch);
  }
}

/**
 * Several files go as one folder, so that they find each other. A save among them follows its rules.
 * @param {Member[]} members
 * @returns {Upload[]}
 */
function uploadsOf(members) {
  const save = members.find(({ path }) => /^[^/]+\.zsg$/i.test(path));
  const rest = members.filter((member) => member !== save);
  const single = (/** @type {Member} */ { file }) => ({
    name: file.name,
    folder: false,
    body: file,
  });
  const isFolder = rest.length > 1 || rest.some(({ path }) => path.includes("/"));
  return [...(isFolder ? [folderOf(rest)] : rest.map(single)), ...(save ? [single(save)] : [])];
}

/** @param {Member[]} members */
function folderOf(members) {
  const main = members.find(({ path }) => /\.(zrf|toml|ini|zip)$/i.test(path)) ?? members[0];
  const name = main.path.includes("/")
    ? main.path.split("/")[0]
    : `${main.path} and ${members.length - 1} more`;
  const listing = JSON.stringify(members.map(({ path, file }) => [path, file.size]));
  return {
    name,
    folder: true,
    body: new Blob([listing, "\n", ...members.map(({ file }) => file)]),
  };
}
