// Boards and moves of games that have no pictures.

import assert from "node:assert/strict";
import { test } from "node:test";

import { grid, STEPS } from "./support/fixtures.js";
import { openChess, openNative, openToy } from "./support/harness.js";

const drawing = (ui, square) =>
  ui.page
    .locator(`.piece[data-at=${square}] > g > g`)
    .first()
    .evaluate((it) => new XMLSerializer().serializeToString(it));

test("a stone that becomes a dummy stays in sight, and the goal is marked", async (t) => {
  const ui = await openToy(t, {
    board: `${grid()} (zone (name far) (players White) (positions a4 b4 c4 d4))`,
    piece: [
      '(name Man) (image White "w.bmp" Black "b.bmp") (moves (n (add Linked)) (s add))',
      '(name Linked) (dummy) (image White "w.bmp" Black "b.bmp")',
      '(name Flag) (dummy) (image White "invisible.bmp")',
    ],
    "board-setup": "(White (Man a1) (Flag c1)) (Black (Man d3))",
    "win-condition": "(White) (absolute-config Linked (far))",
  });
  await ui.play("a1 a2");
  assert.deepEqual(await ui.pieces("a2", "c1"), ["White Man", null]);
  assert.equal(await ui.page.locator("#board .goal-area").count(), 4);
});

test("types that differ look different, in the colours of their names", async (t) => {
  const names = ["RedGem", "BlueGem", "Checker", "Draught"];
  const ui = await openToy(t, {
    piece: names.map((name) => `(name ${name}) (image White "chess\\${name}\\wpawn.bmp") ${STEPS}`),
    "board-setup": "(White (RedGem a1) (BlueGem b1) (Checker c1) (Draught d1))",
  });
  const drawings = await Promise.all(["a1", "b1", "c1", "d1"].map((square) => drawing(ui, square)));
  assert.equal(new Set(drawings).size, 4);
  assert.match(drawings[0], /#cf4436/);
});

test("a die looks like one, its roll is not the last move, and a lost turn is announced", async (t) => {
  const face = (name) => `(name ${name}) (drops (die add))`;
  const ui = await openToy(t, {
    players: "White Black ?D",
    "turn-order": "White ?D Black",
    board: `${grid()} (positions (die 250 0 300 50))`,
    piece: [`(name Man) ${STEPS}`, "(name Rock)", face("d1"), face("d2")],
    "board-setup": "(White (Man a1)) (Black (Rock d4)) (?D (d1 off 99) (d2 off 99))",
    option: '"pass turn" forced',
  });
  await ui.play("a1 a2");
  await ui.sees("White to move");
  await ui.reads("Black had no move, and lost the turn.");
  assert.match((await ui.moves())[1], /^Roll [12]$/);
  assert.match(await drawing(ui, "die"), /<rect.*<circle/);
  assert.deepEqual(await ui.marked("last"), ["a1", "a2"]);
});

test("the whole of a turn is marked", async (t) => {
  const ui = await openNative(t, "amazons");
  await ui.play("d1 d5 g5");
  assert.deepEqual(await ui.marked("last"), ["d1", "d5", "g5"]);
});

test("two moves with the same result are one", async (t) => {
  const ui = await openToy(t, {
    piece: "(name Man) (moves (n add) (e n w add))",
  });
  await ui.play("a1 a2");
  assert.deepEqual(await ui.pieces("a2"), ["White Man"]);
});

test("the editor sets the side to move, castling rights and stores", async (t) => {
  const ui = await openChess(t);
  await ui.press("Edit");
  await ui.press("Erase");
  await ui.click("b8", "c8", "d8", "f8", "g8");
  await ui.select("To move", "Black");
  await ui.page.getByText("Castling rights").click();
  await ui.press("Black with the Rook on h8", "checkbox");
  await ui.press("Done");
  await ui.sees("Black to move");
  await ui.click("e8");
  assert.deepEqual(await ui.marked("target"), ["c8", "d8", "f8"]);

  const house = await openNative(t, "crazyhouse");
  await house.press("Edit");
  await house.page.getByText("Pieces in store").click();
  await house.page.getByLabel("White Knight in store").fill("2");
  await house.press("Done");
  await house.page.getByLabel("Knight, 2 in store").waitFor();
});
