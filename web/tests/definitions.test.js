// Games that come from a definition: their boards, their pieces and their ways of moving.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { CATALOGUE } from "../art/figures/catalogue.js";
import { palettesOf } from "../art/figures/palettes.js";
import { openDefinition, openNative } from "./support/harness.js";

/** The words of a constant in the crate that reads definitions. */
async function wordsOf(constant) {
  const path = new URL("../../crates/definition/src/look.rs", import.meta.url);
  const [, text] = new RegExp(`${constant}: &str = "([^"]*)"`).exec(await readFile(path, "utf8"));
  return text.match(/[a-z-]+/g);
}

test("the page has every figure and colour that a definition may ask for", async () => {
  const lacking = (await wordsOf("FIGURES")).filter(
    (name) => !CATALOGUE.has(name.replace("-", "")),
  );
  // These two are not drawn from layers.
  assert.deepEqual(lacking, ["letter", "seed"]);
  const colours = await wordsOf("COLOURS");
  const alone = colours.map((name) => palettesOf([{ name, seat: 20 }])[0].body);
  assert.equal(new Set(alone).size, colours.length);
});

test("eight players and the neutral pieces have a colour each, whatever they are called", () => {
  const names = ["Black", "B", "Purple", "D", "E", "F", "G", "H", "neutral"];
  const palettes = palettesOf(names.map((name, seat) => ({ name, seat })));
  assert.equal(new Set(palettes.map(({ body }) => body)).size, names.length);
});

test("a captured piece comes to the hand, and is dropped from there", async (t) => {
  const ui = await openNative(t, "crazyhouse");
  await ui.play("e2 e4, d7 d5, e4 d5, d8 d5");
  assert.deepEqual(await ui.marked("target"), []);
  await ui.page.locator(".store button:enabled").click();
  const targets = await ui.marked("target");
  assert.ok(targets.includes("e4") && !targets.includes("d8"));
  await ui.click("e4");
  assert.deepEqual(await ui.pieces("e4"), ["White Pawn"]);
  assert.equal(await ui.page.locator(".store button").count(), 1);
});

test("an amazon moves, and a second click shoots her arrow", async (t) => {
  const ui = await openNative(t, "amazons");
  await ui.play("d1 d5");
  await ui.sees("White places the Arrow");
  await ui.click("g5");
  await ui.sees("Black to move");
  assert.deepEqual(await ui.pieces("d5", "g5"), ["White Amazon", "neutral Arrow"]);
});

test("one click sows a pit", async (t) => {
  const ui = await openNative(t, "oware");
  await ui.click("a1");
  assert.deepEqual(await ui.pieces("a1", "b1", "e1", "f1"), [
    null,
    "Seed × 5",
    "Seed × 5",
    "Seed × 4",
  ]);
  assert.deepEqual(await ui.moves(), ["Sow a1"]);
});

test("a click inside a triangle means that triangle, whichever way up the board is", async (t) => {
  const ui = await openDefinition(
    t,
    `format = 2\ntitle = "Triangles"
     board = { shape = "triangle", files = 7, ranks = 4 }
     pieces.Stone = { hand = 9, drops = "anywhere" }`,
  );
  // Near a corner of the box of c1, which points up, lies b1.
  const { x, y, width, height } = await ui.page.locator('[data-square="c1"]').boundingBox();
  await ui.page.mouse.click(x + 0.15 * width, y + 0.3 * height);
  await ui.sees("Black to move");
  await ui.press("Flip");
  await ui.click("d2");
  assert.deepEqual(await ui.pieces("b1", "c1", "d2"), ["White Stone", null, "Black Stone"]);
});

test("a team wins together, and the page says why", async (t) => {
  const ui = await openDefinition(
    t,
    `format = 2\ntitle = "Teams"
     players = ["Red", "Blue", "Yellow", "Green"]
     teams = { Warm = ["Red", "Yellow"], Cool = ["Blue", "Green"] }
     board = { files = 5, ranks = 5 }
     pieces.Rook = { start = "b1", moves = "R" }
     goals = [{ result = "win", reach = "b3" }]`,
  );
  await ui.play("b1 b3");
  await ui.sees("Red and Yellow win");
  assert.equal(await ui.page.locator("#reason").innerText(), "Red: Rook on b3.");
});
