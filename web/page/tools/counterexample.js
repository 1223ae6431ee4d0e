// The games at whose ends two rule sets differ, to step through on two boards.

import { svg } from "../../art/svg.js";
import { Appearance } from "../appearance.js";
import { Board } from "../board.js";
import { button, fill, html } from "../dom.js";
import { download, fileName } from "../downloads.js";
import { withQuotes } from "../notice.js";
import { noteList } from "./job.js";

/** @import { ComparisonReport, Difference, Scene } from "../types.js" */

/** As the reports call the two rule sets. */
const SIDES = ["A", "B"];

/** @param {ComparisonReport} report */
export function counterexamples({ scenes, differences }) {
  const options = differences.map(({ rule }, i) => html("option", {}, `${i + 1}. ${rule}`));
  const [menu, body] = [
    html("select", { "aria-label": "Difference" }, ...options),
    html("div", { class: "stack" }),
  ];
  const show = () => fill(body, player(scenes, differences[menu.selectedIndex]));
  menu.addEventListener("change", show);
  menu.hidden = differences.length < 2;
  show();
  return html("div", { class: "stack" }, menu, body);
}

/**
 * It begins at the end, where the difference is.
 * @param {Scene[]} scenes
 * @param {Difference} difference
 */
function player(scenes, { summary, citations, positions, unmatched, saves }) {
  const last = Math.max(...positions.map(({ length }) => length)) - 1;
  const sides = scenes.map((scene, side) => {
    const board = new Board(new Appearance(scene, 0, false), svg("svg", { role: "img" }));
    const [title, move] = [`${SIDES[side]}: ${scene.title}`, html("p", { class: "muted" })];
    const save = () =>
      download(fileName(`${scene.title} ${SIDES[side]}`, "zsg"), new Uint8Array(saves[side]));
    const heading = html(
      "figcaption",
      {},
      html("strong", {}, title),
      button({ "aria-label": `Save ${title}` }, save, "Save"),
    );
    return { board, move, element: html("figure", {}, heading, board.element, move) };
  });

  let shown = last;
  const back = [button({}, () => goTo(0), "First"), button({}, () => goTo(shown - 1), "Previous")];
  const forward = [button({}, () => goTo(shown + 1), "Next"), button({}, () => goTo(last), "Last")];
  const counter = html("span", { role: "status" });
  /** @param {number} index */
  const goTo = (index) => {
    shown = Math.max(0, Math.min(last, index));
    sides.forEach(({ board, move }, side) => {
      const position = positions[side][Math.min(shown, positions[side].length - 1)];
      const [from, to] = (shown === last && unmatched[side]) || [];
      board.show(position);
      board.highlight({ hint: to === undefined ? null : { from: from ?? null, to } });
      const held = position.stores.filter(({ isInternal }) => !isInternal);
      const stores = held
        .map((piece) => `${board.appearance.name(piece)} × ${piece.count}`)
        .join(", ");
      const facts = [
        position.lastTurn.join(", ") || "Start",
        stores && `In store: ${stores}`,
        position.outcome?.reason,
      ];
      move.textContent = facts.filter(Boolean).join(". ");
    });
    const steps = (/** @type {number} */ at) => (positions[0][at] ?? positions[1][at]).played;
    for (const control of back) control.disabled = shown === 0;
    for (const control of forward) control.disabled = shown === last;
    counter.textContent = `Step ${steps(shown)} of ${steps(last)}`;
  };
  goTo(last);

  return [
    html(
      "p",
      { class: "summary" },
      `${last > 0 ? "After the last step" : "At the start"}, ${withQuotes(summary)}.`,
    ),
    last > 0 && html("div", { class: "row stepper" }, ...back, counter, ...forward),
    html("div", { class: "boards" }, ...sides.map(({ element }) => element)),
    noteList(citations),
  ];
}
