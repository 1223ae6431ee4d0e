// The seats, and what each player has beside the board: a team, a score, and pieces in store.

import { withSpaces } from "./appearance.js";
import { showClocks } from "./clocks.js";
import { button, fill, find, html, whenChanged } from "./dom.js";
import { runCommand } from "./requests.js";

/** @import { Piece, Seat, StoredPieces, Tally } from "./types.js" */
/** @import { Game } from "./backend.js" */
/** @import { Appearance } from "./appearance.js" */
/** @import { MoveInput } from "./move-input.js" */

/** @type {[Seat, string][]} */
const SEATS = [
  ["person", "Human"],
  ["computer", "Computer"],
  ["random", "Random"],
];

const redrawRows = whenChanged();
const redrawStores = whenChanged();
/** @type {{row: HTMLElement, tallies: HTMLElement, store: HTMLElement, seat: HTMLSelectElement, clock: HTMLElement, link: HTMLElement | null}[]} */
let rows = [];

/**
 * @param {Game} game
 * @param {Appearance} appearance
 * @param {MoveInput | null} moveInput
 */
export function showPlayers(game, appearance, moveInput) {
  const { scene, position, status } = game;
  redrawRows([appearance], () => {
    rows = scene.players.map((_, player) => playerRow(game, appearance, player));
    fill(
      find("players", HTMLElement),
      rows.map(({ row }) => row),
    );
  });
  const droppable = position.stores.filter((stored) => moveInput?.canDrop(stored));
  // A store that cannot run out is shown only if the user has to pick from it.
  const isWorthShowing = (/** @type {StoredPieces} */ stored) =>
    !stored.isInternal ||
    (droppable.length > 1 && droppable.includes(stored) && !scene.kinds[stored.kind].isDummy);
  redrawStores([appearance, position, moveInput], () =>
    rows.forEach(({ row, tallies, store }, player) => {
      fill(tallies, position.tallies.filter((tally) => tally.player === player).map(tallyElement));
      const held = position.stores.filter(
        (stored) => stored.owner === player && isWorthShowing(stored),
      );
      fill(
        store,
        mergeAliases(held, appearance, moveInput).map((piece) =>
          storeButton(piece, appearance, moveInput),
        ),
      );
      const { isSide, isReferee } = scene.players[player];
      row.hidden =
        (!isSide || (isReferee && status.seats[player] !== "person")) && held.length === 0;
      row.ariaCurrent = String(player === position.mover && !position.outcome);
    }),
  );
  if (moveInput) moveInput.onSelect = showPicked;
  rows.forEach(({ seat, link }, player) => {
    seat.value = status.seats[player];
    if (link) link.hidden = status.seats[player] !== "person";
  });
  showClocks(
    game,
    rows.map(({ clock }) => clock),
  );
}

/** @param {Tally} tally */
export function tallyElement({ label, value }) {
  return html("span", { class: "tally" }, `${label} `, html("b", {}, value));
}

/** @param {Piece | null} piece */
function showPicked(piece) {
  for (const element of document.querySelectorAll(".store button"))
    element.ariaPressed = String(piece !== null && element.getAttribute("value") === keyOf(piece));
}

/** @type {(piece: Piece) => string} */
const keyOf = ({ owner, kind }) => `${owner} ${kind}`;

/**
 * @param {Game} game
 * @param {Appearance} appearance
 * @param {number} player
 */
function playerRow({ scene, position, status }, appearance, player) {
  const name = scene.players[player].label;
  const options = SEATS.map(([value, label]) => html("option", { value }, label));
  const seat = html("select", { "aria-label": `Who plays ${name}` }, ...options);
  seat.hidden = !scene.players[player].isSide;
  seat.disabled = status.isGuest;
  seat.addEventListener("change", () =>
    runCommand({ do: "seat", player, seat: SEATS[seat.selectedIndex][0] }),
  );

  const isOwn = (/** @type {{owner: number, kind: number}} */ piece) =>
    piece.owner === player &&
    !scene.kinds[piece.kind].isDummy &&
    !scene.kinds[piece.kind].look.isWall;
  const own = [
    ...position.pieces.filter(({ square }) => appearance.places.has(square)),
    ...position.stores,
  ].filter(isOwn);
  const counts = scene.kinds.map(() => 0);
  for (const { kind } of own) counts[kind]++;
  const [commonest] = own.sort((a, b) => counts[b.kind] - counts[a.kind]);
  const emblem = commonest && appearance.icon({ owner: player, kind: commonest.kind });
  const { team } = scene.players[player];
  const partners = scene.players
    .filter((other, index) => team !== null && other.team === team && index !== player)
    .map(({ label }) => label);
  const partnership = partners.length > 0 && html("small", {}, ` with ${partners.join(" and ")}`);
  const isOwnSeat = status.isGuest && status.viewer === player;
  const title = html("strong", {}, name, isOwnSeat && html("small", {}, " (you)"), partnership);
  const [tallies, store] = [html("div", { class: "tallies" }), html("div", { class: "store" })];
  const [clock, url] = [html("span", { class: "clock", role: "timer" }), status.links[player]];
  const link = url ? seatLink(name, url) : null;
  const cells = [
    html("span", { class: "emblem" }, emblem),
    title,
    clock,
    seat,
    store,
    tallies,
    link,
  ];
  return { row: html("div", { class: "player" }, ...cells), tallies, store, seat, clock, link };
}

/**
 * @param {string} name
 * @param {string} url
 */
function seatLink(name, url) {
  const field = html("input", { readonly: "", value: url, "aria-label": `Link for ${name}` });
  field.addEventListener("focus", () => field.select());
  return html(
    "div",
    { class: "link" },
    field,
    html("a", { href: url, target: "_blank", rel: "noreferrer" }, "Open"),
  );
}

/**
 * Types that look alike are counted together, or their counts would tell which of them is on the board.
 * One that the user can drop now is kept apart, to be picked.
 * @param {StoredPieces[]} held
 * @param {Appearance} appearance
 * @param {MoveInput | null} moveInput
 */
function mergeAliases(held, appearance, moveInput) {
  /** @type {Map<string, StoredPieces>} */
  const all = new Map();
  for (const stored of held) {
    const alias = moveInput?.canDrop(stored)
      ? undefined
      : appearance.scene.kinds[stored.kind].aliases[stored.owner];
    const key = alias ? `like ${alias.kind}` : `${stored.kind}`;
    all.set(key, { ...stored, count: stored.count + (all.get(key)?.count ?? 0) });
  }
  return [...all.values()];
}

/**
 * @param {StoredPieces} piece
 * @param {Appearance} appearance
 * @param {MoveInput | null} moveInput
 */
function storeButton(piece, appearance, moveInput) {
  const { label, aliases } = appearance.scene.kinds[piece.kind];
  const alias = aliases[piece.owner];
  const shown = (moveInput?.canDrop(piece) ? alias?.ownLabel : alias?.label) ?? label;
  const name = withSpaces(shown) + (piece.isInternal ? "" : `, ${piece.count} in store`);
  const element = button(
    { title: name, "aria-label": name, value: keyOf(piece) },
    () => moveInput?.takeFromStore(piece),
    appearance.icon(piece),
    !piece.isInternal && String(piece.count),
  );
  element.disabled = !moveInput?.canDrop(piece);
  return element;
}
