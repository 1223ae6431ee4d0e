// The letters on a token: the first of its name, and as many more as tell it from the others.

import { wordsOf } from "./words.js";

const MAX_LETTERS = 3;

/**
 * @param {string[]} names
 * @returns {Map<string, string>} different letters for each different name
 */
export function initialsOf(names) {
  const choices = new Map(names.map((name) => [name, choicesFor(name)]));
  /** @type {Map<string, number>} */
  const useCounts = new Map();
  for (const letters of [...choices.values()].flat())
    useCounts.set(letters.toLowerCase(), (useCounts.get(letters.toLowerCase()) ?? 0) + 1);

  const taken = new Set();
  const isFree = (/** @type {string} */ letters) => !taken.has(letters.toLowerCase());
  /** @type {Map<string, string>} */
  const initials = new Map();
  // The shortest choose first, since they have the fewest choices.
  for (const [name, own] of [...choices].sort(([a], [b]) => a.length - b.length)) {
    const unique = own.find((letters) => useCounts.get(letters.toLowerCase()) === 1);
    let letters = [unique ?? [], own].flat().find(isFree);
    for (let n = 2; !letters || !isFree(letters); n++) letters = `${[...name][0] ?? ""}${n}`;
    taken.add(letters.toLowerCase());
    initials.set(name, letters);
  }
  return initials;
}

/**
 * Best first. Each begins as the name does, and a number is never split.
 * @param {string} name
 */
function choicesFor(name) {
  const words = wordsOf(name).map((word) => (/^\d/.test(word) ? [word] : [...word]));
  if (words.length === 0) return [[...name].slice(0, MAX_LETTERS).join("")];
  const heads = words.map(([head]) => head.toUpperCase());
  const [first, last] = [words[0].slice(1), words[words.length - 1].slice(1)];
  const ends = heads[0] + heads[heads.length - 1];
  const all = [
    ...(words.length === 1 && words[0].length <= 2 ? [heads[0] + first.join("")] : []),
    heads[0],
    ...(words.length > 1 ? [ends, heads.join(""), ...last.map((letter) => ends + letter)] : []),
    ...[1, 2].map((more) => heads[0] + first.slice(0, more).join("")),
    ...first.slice(2).map((letter) => heads[0] + first[0] + letter),
  ];
  return [...new Set(all)].filter((letters) => [...letters].length <= MAX_LETTERS);
}
