// The dialog that compares the open game with another of the library.

import { library, upload } from "../backend.js";
import { fill, find, html } from "../dom.js";
import { enqueue } from "../requests.js";
import { counterexamples } from "./counterexample.js";
import { JobOutput, noteList, onSubmit, proofLimits } from "./job.js";

/** @import { ComparisonReport, LibraryEntry, Scene } from "../types.js" */

/** How often the library is fetched while its files are still being read. */
const REFRESH_MS = 400;

const dialog = find("compare", HTMLDialogElement);
const form = find("compare-form", HTMLFormElement);
const games = find("compare-game", HTMLSelectElement);
const variants = find("compare-variant", HTMLSelectElement);
const picker = find("compare-file", HTMLInputElement);
const output = new JobOutput(find("compare-result", HTMLElement));
/** @type {LibraryEntry[]} */
let entries = [];

dialog.addEventListener("close", () => output.clear());
form.addEventListener("change", () => output.clear());
games.addEventListener("change", listVariants);
find("compare-open", HTMLElement).addEventListener("click", () => picker.click());
picker.addEventListener("change", async () => {
  const [file] = picker.files ?? [];
  const add = async () =>
    listGames((await upload({ name: file.name, purpose: "add", folder: false }, file)).game);
  if (file) await enqueue(add);
  picker.value = "";
});
onSubmit(form, (data) => {
  const other = {
    game: Number(games.value),
    variant: variants.value ? Number(variants.value) : null,
  };
  return output.run(
    { job: "compare", ...other, limits: proofLimits(data) },
    "Comparing",
    reportElements,
  );
});

/** @param {Scene} scene */
export function openCompare(scene) {
  find("compare-title", HTMLElement).textContent = `Compare ${scene.title}`;
  dialog.showModal();
  void enqueue(() => listGames(null));
}

/** @param {number | null} wanted the game to select, or else the selection stays */
async function listGames(wanted) {
  const { collections, isStocked } = await library();
  const [before, chosen] = [games.value, String(wanted ?? games.value)];
  const option = (/** @type {LibraryEntry} */ { id, title, path }) =>
    html("option", { value: String(id) }, path ? `${title} (${path})` : title);
  const groups = collections.map(({ name, games }) => {
    const playable = games
      .filter(({ error }) => !error)
      .sort((a, b) => a.title.localeCompare(b.title));
    return html("optgroup", { label: name }, ...playable.map(option));
  });
  entries = collections.flatMap(({ games }) => games);
  fill(games, groups);
  if (entries.some(({ id }) => String(id) === chosen)) games.value = chosen;
  if (games.value !== before) listVariants();
  if (!isStocked) setTimeout(() => dialog.open && enqueue(() => listGames(null)), REFRESH_MS);
}

function listVariants() {
  const titles = entries.find(({ id }) => String(id) === games.value)?.variants ?? [];
  const options = titles.map((title, index) => html("option", { value: String(index) }, title));
  fill(variants, [html("option", { value: "" }, "Its default"), ...options]);
  find("compare-variant-row", HTMLElement).hidden = titles.length < 2;
}

/** @param {ComparisonReport} report */
function reportElements(report) {
  return [
    html("h3", {}, report.headline),
    report.matching.length > 0 && matchingElement(report),
    report.differences.length > 0 && counterexamples(report),
    noteList(report.notes),
  ];
}

/** @param {ComparisonReport} report */
function matchingElement({ matching, differences }) {
  const summary = html(
    "summary",
    {},
    "Some names in A stand for other names in B. The result is about this matching.",
  );
  const element = html("details", { id: "matching" }, summary, noteList(matching));
  element.open = differences.length === 0 || matching.some((line) => line.startsWith("Squares"));
  return element;
}
