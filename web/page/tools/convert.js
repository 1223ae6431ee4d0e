// The dialog that converts the open game to another format.

import { button, find, html } from "../dom.js";
import { download, fileName } from "../downloads.js";
import { errorElements } from "../notice.js";
import { JobOutput, noteList, onSubmit, proofLimits } from "./job.js";

/** @import { ConversionReport, Scene } from "../types.js" */

const dialog = find("convert", HTMLDialogElement);
const form = find("convert-form", HTMLFormElement);
const output = new JobOutput(find("convert-result", HTMLElement));
let title = "";

dialog.addEventListener("close", () => output.clear());
form.addEventListener("change", () => output.clear());
onSubmit(form, (data) => {
  const choices = {
    format: String(data.get("format")),
    isLossy: data.has("lossy"),
    allowsUnproved: data.has("unproved"),
  };
  return output.run(
    { job: "convert", ...choices, limits: proofLimits(data) },
    "Converting and proving",
    reportElements,
  );
});

/** @param {Scene} scene */
export function openConvert(scene) {
  title = scene.title;
  find("convert-title", HTMLElement).textContent = `Convert ${title}`;
  dialog.showModal();
}

/** @param {ConversionReport} report */
function reportElements({ headline, text, extension, notes, reasons }) {
  const name = fileName(title, extension);
  return [
    html("h3", {}, headline),
    text !== null && button({ class: "primary" }, () => download(name, text), `Download ${name}`),
    ...errorElements(reasons),
    noteList(notes),
    text !== null && html("pre", { tabindex: "0" }, text),
  ];
}
