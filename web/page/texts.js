// What the author wrote: about the game, about each piece, and about the square pointed at.

import { goalKey } from "../art/boards/areas.js";
import { markKey } from "../art/pieces.js";
import { withSpaces } from "./appearance.js";
import { fill, find, html } from "./dom.js";

/** @import { Board } from "./board.js" */
/** @import { Place } from "./layout.js" */
/** @import { Appearance } from "./appearance.js" */
/** @import { Scene } from "./types.js" */

/** @param {Scene} scene */
export function showRules({ description, history, strategy, boardLook }) {
  const joined = [boardLook?.wrapsFiles && "files", boardLook?.wrapsRanks && "ranks"].filter(
    Boolean,
  );
  const sections = Object.entries({
    "": description,
    Board: joined.length > 0 && `The ${joined.join(" and ")} wrap round, over the dashed edges.`,
    History: history,
    Strategy: strategy,
  }).flatMap(([heading, text]) =>
    text ? [heading && html("h3", {}, heading), ...paragraphs(text)] : [],
  );
  const nothing = html("p", { class: "muted" }, "The rule file has no description.");
  fill(find("rules", HTMLElement), sections.length > 0 ? sections : [nothing]);
}

/** @param {Appearance} appearance */
export function showPieces(appearance) {
  const { kinds, players } = appearance.scene;
  const firstSide = Math.max(
    0,
    players.findIndex(({ colour }) => colour === 0),
  );
  const entries = kinds.flatMap(
    ({ label, isDummy, help, description, pictures, representative, look }, kind) => {
      // Authors keep state in copies of a type, which need no entry unless their help differs.
      const isCopy = representative !== kind && (!help || help === kinds[representative].help);
      if (isDummy || isCopy || look.isGenerated) return [];
      const owner = pictures[firstSide] ? firstSide : Number(Object.keys(pictures)[0] ?? firstSide);
      const text = html(
        "div",
        {},
        html("h3", {}, withSpaces(label)),
        ...paragraphs(description ?? help ?? ""),
      );
      return html("div", { class: "entry" }, appearance.icon({ owner, kind }), text);
    },
  );
  fill(find("pieces", HTMLElement), entries);
}

/**
 * @param {Board} board
 * @param {Place | undefined} place
 */
export function showCaption(board, place) {
  const piece = place && board.pieceOn(place.id);
  const kind = piece && board.appearance.scene.kinds[piece.kind];
  const caption = find("caption", HTMLElement);
  if (!place) return fill(caption, legend(board));
  if (!piece || !kind || kind.isDummy) return fill(caption, [place.name]);
  if (kind.opens !== null) return fill(caption, [kind.help ?? kind.opens]);
  const help = board.appearance.apparentType(piece).help;
  const marks = piece.marks.map((mark) => withSpaces(board.appearance.scene.marks[mark]));
  fill(caption, [
    html("strong", {}, `${board.appearance.name(piece)} on ${place.name}`),
    marks.length > 0 && ` (${marks.join(", ")})`,
    help && ` · ${help}`,
  ]);
}

/**
 * What the marks on the pieces and on the board mean.
 * @param {Board} board
 */
function legend({ marks, appearance }) {
  const { scene, goals } = appearance;
  /** @type {(key: SVGElement, meaning: string) => HTMLElement} */
  const entry = (key, meaning) => html("span", { class: "key" }, key, meaning);
  return [
    ...marks.map((mark) => entry(markKey(mark), scene.marks[mark])),
    ...goals.map(({ owner, palette }) =>
      entry(goalKey(palette), `${scene.players[owner].label}'s goal`),
    ),
  ];
}

/** @param {string} text */
function paragraphs(text) {
  return text.split(/\n+/).flatMap((paragraph) => (paragraph ? html("p", {}, paragraph) : []));
}
