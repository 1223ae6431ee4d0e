// The position editor: a palette, and what taps and drags mean while it is open.

import { withSpaces } from "./appearance.js";
import { button, fill, find, html, whenChanged } from "./dom.js";
import { icon } from "./icons.js";
import { runCommand } from "./requests.js";

/** @import { CastlingRight, EditAction, Piece, Position, StoredPieces } from "./types.js" */
/** @import { Game } from "./backend.js" */
/** @import { Appearance } from "./appearance.js" */
/** @import { Board } from "./board.js" */
/** @import { Handler } from "./gestures.js" */

/** @param {EditAction} stroke */
const edit = (stroke) => runCommand({ do: "edit", stroke });

find("edit-clear", HTMLElement).addEventListener("click", () => edit({ tool: "clear" }));
find("edit-reset", HTMLElement).addEventListener("click", () => edit({ tool: "reset" }));
find("edit-cancel", HTMLElement).addEventListener("click", () =>
  runCommand({ do: "endEdit", keep: false }),
);
find("edit-done", HTMLElement).addEventListener("click", () =>
  runCommand({ do: "endEdit", keep: true }),
);

const turn = find("edit-turn", HTMLSelectElement);
turn.addEventListener("change", () => edit({ tool: "turn", player: Number(turn.value) }));
const redrawFields = whenChanged();
/** @type {{castlings: HTMLInputElement[], stores: HTMLInputElement[]}} */
const fields = { castlings: [], stores: [] };

/**
 * @param {Game} game
 * @param {Appearance} appearance
 */
export function showEditor({ scene, position: { editor, mover } }, appearance) {
  find("editor", HTMLElement).hidden = !editor;
  if (!editor) return;
  redrawFields([appearance], () => {
    const sides = scene.players.flatMap(({ label, isSide, isDice }, player) =>
      isSide || isDice ? html("option", { value: String(player) }, label) : [],
    );
    fill(turn, sides);
    fields.castlings = editor.castlings.map(castlingBox);
    fields.stores = editor.stores.map((stored) => storeField(stored, appearance));
    fillGroup(
      "edit-castlings",
      editor.castlings.map(({ label }, i) => html("label", {}, fields.castlings[i], label)),
    );
    fillGroup(
      "edit-stores",
      editor.stores.map((stored, i) =>
        html("label", {}, appearance.icon(stored), fields.stores[i]),
      ),
    );
  });
  turn.value = String(mover);
  editor.castlings.forEach(({ isOn, isPossible }, i) =>
    Object.assign(fields.castlings[i], { checked: isOn, disabled: !isPossible }),
  );
  editor.stores.forEach(({ count }, i) => {
    if (fields.stores[i] !== document.activeElement) fields.stores[i].value = String(count);
  });
  find("edit-warning", HTMLElement).textContent = editor.warnings.join(" ");
}

/**
 * @param {string} id
 * @param {HTMLElement[]} labels
 */
function fillGroup(id, labels) {
  fill(find(`${id}-fields`, HTMLElement), labels);
  find(id, HTMLElement).hidden = labels.length === 0;
}

/**
 * @param {CastlingRight} _right
 * @param {number} index
 */
function castlingBox(_right, index) {
  const box = html("input", { type: "checkbox" });
  box.addEventListener("change", () => edit({ tool: "castling", index, isOn: box.checked }));
  return box;
}

/**
 * @param {StoredPieces} stored
 * @param {Appearance} appearance
 */
function storeField({ owner, kind }, appearance) {
  const name = `${appearance.scene.players[owner].label} ${withSpaces(appearance.scene.kinds[kind].label)} in store`;
  const field = html("input", {
    type: "number",
    min: "0",
    max: "1000000",
    required: "",
    title: name,
    "aria-label": name,
  });
  field.addEventListener(
    "change",
    () =>
      field.reportValidity() && edit({ tool: "store", owner, kind, count: field.valueAsNumber }),
  );
  return field;
}

/** @implements {Handler} */
export class Editor {
  #board;
  /** @type {Piece | "erase" | "move"} */
  #tool = "move";
  /** @type {number | null} */
  #selected = null;

  /**
   * @param {Board} board
   * @param {Position} position
   */
  constructor(board, position) {
    this.#board = board;
    const { appearance } = board;
    const { players, kinds } = appearance.scene;
    const owners = new Set([...position.pieces, ...position.stores].map(({ owner }) => owner));
    const rows = players.map((player, owner) =>
      kinds.flatMap(({ label, isDummy, pictures, look }, kind) => {
        const hasPictures = Object.keys(pictures).length > 0;
        const fits = player.isDice === (look.figure === "die") || !appearance.scene.boardLook;
        const isOwn = hasPictures ? pictures[owner] : fits && (player.isSide || owners.has(owner));
        const piece = { owner, kind };
        return isOwn && !isDummy
          ? this.#toolButton(piece, `${player.label} ${label}`, appearance.icon(piece))
          : [];
      }),
    );
    const tools = [
      this.#toolButton("move", "Move", icon("hand")),
      this.#toolButton("erase", "Erase", icon("erase")),
    ];
    fill(
      find("palette", HTMLElement),
      [tools, ...rows].map((row) => row.length > 0 && html("div", {}, ...row)),
    );
    board.highlight({});
  }

  isClickable() {
    return true;
  }

  /** @param {number | null} square */
  tap(square) {
    const [tool, from, there] = [this.#tool, this.#selected, this.#board.pieceOn(square ?? -1)];
    this.#select(tool === "move" && from === null && there ? square : null);
    if (square === null) return;
    if (tool === "move") {
      if (from !== null) this.endDrag(from, square);
    } else if (tool === "erase" || (there?.owner === tool.owner && there.kind === tool.kind)) {
      void edit({ tool: "erase", square });
    } else {
      void edit({ tool: "put", square, ...tool });
    }
  }

  /** @param {number} square */
  canDrag(square) {
    return this.#board.pieceOn(square) !== undefined;
  }

  startDrag() {
    this.#select(null);
  }

  /**
   * @param {number} from
   * @param {number | null} to `null`, for a drop outside the board, removes the piece
   */
  endDrag(from, to) {
    void edit(to === null ? { tool: "erase", square: from } : { tool: "move", from, to });
  }

  /** @param {number | null} square */
  #select(square) {
    this.#selected = square;
    this.#board.highlight({ selected: square });
  }

  /**
   * @param {Piece | "erase" | "move"} tool
   * @param {string} name
   * @param {Node} picture
   */
  #toolButton(tool, name, picture) {
    const pick = () => {
      this.#tool = tool;
      this.#select(null);
      for (const other of document.querySelectorAll("#palette button"))
        other.ariaPressed = String(other === element);
    };
    const attributes = {
      title: name,
      "aria-label": name,
      "aria-pressed": String(tool === this.#tool),
    };
    const element = button(attributes, pick, picture);
    return element;
  }
}
