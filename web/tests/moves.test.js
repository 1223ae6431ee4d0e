// Each way of making a move.

import assert from "node:assert/strict";
import { test } from "node:test";

import { grid } from "./support/fixtures.js";
import { openChess, openSample, openToy } from "./support/harness.js";

test("clicks play a game to mate, with targets, last move and check shown", async (t) => {
  const ui = await openChess(t);
  await ui.click("f2");
  assert.deepEqual(await ui.marked("target"), ["f3", "f4"]);
  await ui.click("f5");
  assert.deepEqual(await ui.marked("target"), []);

  await ui.play("f2 f3, e7 e5, g2 g4, d8 h4");
  await ui.sees("Checkmate: Black wins");
  assert.deepEqual(await ui.marked("last"), ["d8", "h4"]);
  assert.deepEqual(await ui.marked("check"), ["e1"]);
  assert.deepEqual(await ui.moves(), [
    "Pawn f2 - f3",
    "Pawn e7 - e5",
    "Pawn g2 - g4",
    "Queen d8 - h4",
  ]);
});

test("a drag moves a piece, and one to a wrong square puts it back", async (t) => {
  const ui = await openChess(t);
  await ui.drag("g1", "g3");
  assert.deepEqual(await ui.moves(), []);
  assert.equal(await ui.page.locator(".piece[transform]").count(), 0);
  await ui.drag("g1", "f3");
  assert.deepEqual(await ui.pieces("g1", "f3"), [null, "White Knight"]);
});

test("a finger taps and drags on a phone, whose screen the page fits", async (t) => {
  const ui = await openChess(t, [], {
    viewport: { width: 360, height: 720 },
    hasTouch: true,
    isMobile: true,
  });
  for (const square of ["e2", "e4"]) {
    const { x, y } = await ui.middleOf(square);
    await ui.page.touchscreen.tap(x, y);
  }
  await ui.sees("Black to move");

  const screen = await ui.page.context().newCDPSession(ui.page);
  const touch = (type, ...touchPoints) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", await ui.middleOf("c7"));
  await touch("touchMove", await ui.middleOf("c6"));
  await touch("touchMove", await ui.middleOf("c5"));
  await touch("touchEnd");
  await ui.sees("White to move");
  assert.deepEqual(await ui.moves(), ["Pawn e2 - e4", "Pawn c7 - c5"]);
  assert.equal(await ui.page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("the keyboard moves a piece, and picks from all the moves", async (t) => {
  const ui = await openToy(t);
  await ui.page.locator("#board").focus();
  for (const key of ["ArrowUp", "Enter", "ArrowRight", "Enter"]) await ui.page.keyboard.press(key);
  await ui.sees("Black to move");
  await ui.page.keyboard.press("m");
  await ui.choose(/d4 to c4/);
  assert.deepEqual(await ui.moves(), ["Man a1 - b1", "Man d4 - c4"]);
});

test("a long list of moves is paged and filtered", async (t) => {
  const ui = await openSample(t, "kungfu.zrf", "Kung Fu Chess");
  await ui.press("All moves");
  const firstPage = (await ui.choices()).length;
  await ui.press("Show more");
  assert.ok((await ui.choices()).length > firstPage);
  await ui.page.getByLabel("Filter").fill("monkey d4");
  await ui.settled();
  assert.deepEqual(await ui.choices(), ["Monkey c2 to d4"]);
});

test("a promotion offers its pieces, and can be cancelled", async (t) => {
  const ui = await openChess(t, ["(White Pawn b7)"]);
  await ui.drag("b7", "a8");
  assert.deepEqual((await ui.choices()).sort(), ["Bishop", "Knight", "Queen", "Rook"]);
  await ui.page.keyboard.press("Escape");
  assert.deepEqual(await ui.pieces("b7", "a8"), ["White Pawn", "Black Rook"]);
  await ui.click("a8");
  await ui.choose(/Knight/);
  assert.deepEqual(await ui.pieces("b7", "a8"), [null, "White Knight"]);
});

test("the Mantis takes two pieces, takes without moving, and passes", async (t) => {
  const edits = ["(White Praying-Mantis e5)", "(Black Crab e6)", "(Black Snake f7)"];
  const ui = await openSample(t, "kungfu.zrf", "Kung Fu Chess", edits);
  await ui.play("e5 f7");
  assert.equal((await ui.choices()).length, 2);
  assert.equal(await ui.page.locator(".choice .diagram .cross").count(), 1);
  await ui.choose(/Removes Crab on e6/);
  assert.deepEqual(await ui.pieces("e5", "e6", "f7"), [null, null, "White Praying Mantis"]);

  await ui.press("Undo");
  await ui.play("e5 e6");
  await ui.choose(/stays on e5; Removes Crab on e6/);
  assert.deepEqual(await ui.pieces("e5", "e6", "f7"), [
    "White Praying Mantis",
    null,
    "Black Snake",
  ]);

  await ui.press("Undo");
  await ui.play("e5 e5");
  await ui.choose(/^Praying Mantis stays on e5$/);
  await ui.sees("Black to move");
  assert.deepEqual(await ui.pieces("e5", "e6"), ["White Praying Mantis", "Black Crab"]);
});

test("a Wuxia bishop's ricochet is told apart from its plain capture", async (t) => {
  const ui = await openSample(t, "WuxiaChess.zrf", "Wuxia Chess");
  await ui.playInTurn("h2, h7, e2 e3, b7 b5, f1 b5");
  assert.ok((await ui.choices()).includes("Bishop f1 takes Pawn on b5"));
  await ui.choose(/Removes Pawn on c7/);
  assert.deepEqual(await ui.pieces("b5", "c7"), ["White Bishop", null]);
});

test("a fallen Wuxia Hero is asked for its answer by name", async (t) => {
  const ui = await openSample(t, "WuxiaChess.zrf", "Wuxia Chess");
  await ui.playInTurn("h2, d7, e2 e4, d7 d5, e4 d5");
  await ui.takeScreen();
  const names = (await ui.choices()).map((choice) => choice.split(";")[0]);
  assert.deepEqual(names.sort(), ["Grace of the Tiger", "No Answer", "Suicidal Qi Blast"]);
  await ui.choose(/^Grace of the Tiger/);
  await ui.sees("Black to move");
  assert.deepEqual(await ui.pieces("e4", "d5", "answer"), [
    "White Pawn",
    "Black Secret Hero",
    null,
  ]);
});

test("a click drops from the store, and the winning line is shown", async (t) => {
  const ui = await openSample(t, "four-in-a-row.zrf", "Four in a Row");
  await ui.play("a1 b1 a2 b2 a3 b3 a4");
  await ui.sees("Red wins");
  assert.deepEqual(await ui.marked("goal"), ["a1", "a2", "a3", "a4"]);
  assert.equal(await ui.page.getByLabel("Disc, 17 in store").count(), 1);
});

test("of two kinds in store, one is chosen before or after the square", async (t) => {
  const ui = await openToy(t, {
    "board-setup": "(White (Cat off 1) (Dog off 1)) (Black (Cat off 1) (Dog off 1))",
    piece: ["Cat", "Dog"].map((name) => `(name ${name}) (drops ((verify empty?) add))`),
  });
  await ui.page.locator(".store button:enabled").last().click();
  await ui.click("b2", "c3");
  await ui.choose(/Cat/);
  assert.deepEqual(await ui.pieces("b2", "c3"), ["White Dog", "Black Cat"]);
});

test("a chain goes on with the same piece, and can be stopped", async (t) => {
  const ui = await openToy(t, {
    piece: "(name Man) (moves (n add-partial) (s add))",
    option: '"pass partial" true',
  });
  await ui.play("a1 a2");
  await ui.sees("White moves again");
  assert.deepEqual(await ui.marked("selected"), ["a2"]);
  await ui.click("a3");
  await ui.press("Stop here");
  await ui.sees("Black to move");
  assert.deepEqual(await ui.pieces("a3"), ["White Man"]);
});

test("a turn can be passed", async (t) => {
  const ui = await openToy(t, { option: '"pass turn" true' });
  await ui.press("Pass");
  await ui.sees("Black to move");
  assert.deepEqual(await ui.moves(), ["Pass"]);
});

test("a forced pass plays itself, and is not listed", async (t) => {
  const ui = await openToy(t, { "board-setup": "(White (Man a1))", option: '"pass turn" forced' });
  await ui.play("a1 a2");
  await ui.sees("White to move");
  assert.deepEqual(await ui.moves(), ["Man a1 - a2"]);
  assert.deepEqual(await ui.marked("last"), ["a1", "a2"]);
});

test("moves from hidden squares and of dummy pieces can be played", async (t) => {
  const ui = await openToy(t, {
    "turn-order": "White",
    board: `${grid()} (dummy x y z)`,
    "board-setup": "(White (Man x) (Ghost y))",
    piece: [
      "(name Man) (moves (b2 add))",
      "(name Ghost) (dummy) (moves ((verify (position? y)) z add))",
    ],
  });
  await ui.press("Other moves");
  await ui.choose(/Nothing in sight/);
  assert.deepEqual(await ui.moves(), []);
  await ui.click("b2");
  assert.deepEqual(await ui.pieces("b2"), ["White Man"]);
});

test("with smart moves, one click on the target is enough", async (t) => {
  const ui = await openToy(t, { option: '"smart moves" true' });
  await ui.click("b1");
  assert.deepEqual(await ui.moves(), ["Man a1 - b1"]);
});

test("a refused move is explained on request, also for a piece that has no move", async (t) => {
  const ui = await openChess(t);
  const isTold = (text) => ui.page.getByRole("dialog").getByText(text, { exact: true }).waitFor();
  await ui.play("e2 e4, e7 e5, d1 h5");
  await ui.drag("f7", "f6");
  await ui.page.getByRole("button", { name: "Why not f7 - f6?" }).click();
  await isTold("Because Black's King on e8 would be in check from White's Queen on h5.");
  await ui.page.getByRole("button", { name: "Close" }).click();

  await ui.click("a8");
  await ui.click("a5");
  await ui.page.getByRole("button", { name: "Why not a8 - a5?" }).click();
  await isTold("Because a7 holds Black's Pawn.");
  await isTold("(while empty? (arrive) $1)");
  await ui.page.getByRole("button", { name: "Close" }).click();

  await ui.play("a7 a6");
  assert.equal(await ui.page.getByRole("button", { name: "Why not" }).count(), 0);
});
