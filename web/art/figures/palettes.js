import { wordsOf } from "./words.js";

/** @typedef {{body: string, outline: string, detail: string, accent: string, shadow: number}} Palette */

const GOLD = "#e9b340";
const CREAM = "#fbf3df";

/** @type {(body: string, outline: string, accent?: string) => Palette} */
const pale = (body, outline, accent = GOLD) => ({
  body,
  outline,
  detail: outline,
  accent,
  shadow: 0.14,
});

/** @type {(body: string, outline: string, accent?: string) => Palette} */
const deep = (body, outline, accent = GOLD) => ({
  body,
  outline,
  detail: CREAM,
  accent,
  shadow: 0.36,
});

const COLOURS = new Map([
  ["white", pale("#fffaee", "#35281c")],
  ["black", deep("#3b3a42", "#111015", "#d9553d")],
  ["red", deep("#cf4436", "#43100c")],
  ["blue", deep("#3873c4", "#0e2145")],
  ["yellow", pale("#f7cd3f", "#47320a", CREAM)],
  ["green", deep("#2a8549", "#0a2a16")],
  ["purple", deep("#8752b5", "#28113d")],
  ["orange", pale("#f2903a", "#4a2206", CREAM)],
  ["cyan", pale("#6fd5de", "#0d373c", CREAM)],
  ["pink", pale("#f5a6c4", "#4d1730", CREAM)],
  ["brown", deep("#86552f", "#29160a")],
  ["grey", pale("#b7bcc4", "#272a30", CREAM)],
]);

/** After the first two come colours that another player is unlikely to be named after. */
const SEAT_COLOURS = ["white", "black", "cyan", "purple", "orange", "pink", "brown", "grey"];

const SYNONYMS = new Map([
  ["light", "white"],
  ["dark", "black"],
  ["gold", "yellow"],
  ["violet", "purple"],
  ["magenta", "pink"],
  ["gray", "grey"],
  ["silver", "grey"],
  ["neutral", "grey"],
]);

/**
 * A palette for each player: the colour that its name has, or else its seat's if nobody has that.
 * @param {{name: string, seat: number}[]} players with `seat` counted from 0
 * @returns {Palette[]}
 */
export function palettesOf(players) {
  const named = players.map(({ name }) => paletteInName(name));
  const taken = new Set(named);
  const ofSeat = players.map(({ seat }, player) => {
    const own = COLOURS.get(SEAT_COLOURS[seat]);
    return named[player] ?? (taken.has(own) ? undefined : own);
  });
  const spare = [...COLOURS.values()].filter((palette) => !ofSeat.includes(palette));
  return players.map(({ seat }, player) => {
    const unused = () => (seat < SEAT_COLOURS.length ? spare.shift() : undefined);
    return ofSeat[player] ?? unused() ?? paletteOfLateSeat(seat);
  });
}

/**
 * For the types of a puzzle, which all have one owner: the colour that each name has, or else one that is unused.
 * @param {string[]} names
 */
export function palettesOfTypes(names) {
  const named = names.map(paletteInName);
  const spare = [...COLOURS.values()].filter((palette) => !named.includes(palette));
  return named.map((palette, type) => palette ?? spare.shift() ?? paletteOfLateSeat(type));
}

/** @param {string} name */
export function paletteInName(name) {
  const named = wordsOf(name).flatMap((word) => COLOURS.get(SYNONYMS.get(word) ?? word) ?? []);
  // Light-Blue and Dark-Blue name two colours each, and must not both be blue.
  return named.length === 1 ? named[0] : undefined;
}

/**
 * The colour in a file's name, where it may be only a last letter, as in `ring_r.bmp`.
 * @param {string} path
 */
export function paletteInPicture(path = "") {
  const name = (path.split(/[\\/]/).pop() ?? "").replace(/\.\w*$/, "");
  const initial = /[-_]([rgy])$/i.exec(name)?.[1].toLowerCase();
  return paletteInName(["red", "green", "yellow"].find((colour) => colour[0] === initial) ?? name);
}

/** @param {number} seat */
function paletteOfLateSeat(seat) {
  // Steps of the golden angle never bring a hue back.
  const hue = Math.round(seat * 137.5) % 360;
  const outline = `hsl(${hue} 60% 11%)`;
  return seat % 2 ? deep(`hsl(${hue} 55% 34%)`, outline) : pale(`hsl(${hue} 70% 76%)`, outline);
}
