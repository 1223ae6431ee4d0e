// Each way of making a move.

import assert from "node:assert/strict";
import { test } from "node:test";

import { grid } from "./support/fixtures.js";
import { openChess, openSample, openToy } from "./support/session.js";

test("clicks play a game to mate, with targets, last move and check shown", async (t) => {
  const me = await openChess(t);
  await me.click("f2");
  assert.deepEqual(await me.marked("target"), ["f3", "f4"]);
  await me.click("f5");
  assert.deepEqual(await me.marked("target"), []);

  await me.play("f2 f3, e7 e5, g2 g4, d8 h4");
  await me.sees("Checkmate: Black wins");
  assert.deepEqual(await me.marked("last"), ["d8", "h4"]);
  assert.deepEqual(await me.marked("check"), ["e1"]);
  assert.deepEqual(await me.moves(), [
    "Pawn f2 - f3",
    "Pawn e7 - e5",
    "Pawn g2 - g4",
    "Queen d8 - h4",
  ]);
});

test("a drag moves a piece, and one to a wrong square puts it back", async (t) => {
  const me = await openChess(t);
  await me.drag("g1", "g3");
  assert.deepEqual(await me.moves(), []);
  assert.equal(await me.page.locator(".piece[transform]").count(), 0);
  await me.drag("g1", "f3");
  assert.deepEqual(await me.pieces("g1", "f3"), [null, "White Knight"]);
});

test("a finger taps and drags on a phone, whose screen the page fits", async (t) => {
  const me = await openChess(t, [], {
    viewport: { width: 360, height: 720 },
    hasTouch: true,
    isMobile: true,
  });
  for (const square of ["e2", "e4"]) {
    const { x, y } = await me.middleOf(square);
    await me.page.touchscreen.tap(x, y);
  }
  await me.sees("Black to move");

  const screen = await me.page.context().newCDPSession(me.page);
  const touch = (type, ...touchPoints) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", await me.middleOf("c7"));
  await touch("touchMove", await me.middleOf("c6"));
  await touch("touchMove", await me.middleOf("c5"));
  await touch("touchEnd");
  await me.sees("White to move");
  assert.deepEqual(await me.moves(), ["Pawn e2 - e4", "Pawn c7 - c5"]);
  assert.equal(await me.page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("the keyboard moves a piece, and picks from all the moves", async (t) => {
  const me = await openToy(t);
  await me.page.locator("#board").focus();
  for (const key of ["ArrowUp", "Enter", "ArrowRight", "Enter"]) await me.page.keyboard.press(key);
  await me.sees("Black to move");
  await me.page.keyboard.press("m");
  await me.choose(/d4 to c4/);
  assert.deepEqual(await me.moves(), ["Man a1 - b1", "Man d4 - c4"]);
});

test("a long list of moves is paged and filtered", async (t) => {
  const me = await openSample(t, "kungfu.zrf", "Kung Fu Chess");
  await me.press("All moves");
  const firstPage = (await me.choices()).length;
  await me.press("Show more");
  assert.ok((await me.choices()).length > firstPage);
  await me.page.getByLabel("Filter").fill("monkey d4");
  await me.settled();
  assert.deepEqual(await me.choices(), ["Monkey c2 to d4"]);
});

test("a promotion offers its pieces, and can be cancelled", async (t) => {
  const me = await openChess(t, ["(White Pawn b7)"]);
  await me.drag("b7", "a8");
  assert.deepEqual((await me.choices()).sort(), ["Bishop", "Knight", "Queen", "Rook"]);
  await me.page.keyboard.press("Escape");
  assert.deepEqual(await me.pieces("b7", "a8"), ["White Pawn", "Black Rook"]);
  await me.click("a8");
  await me.choose(/Knight/);
  assert.deepEqual(await me.pieces("b7", "a8"), [null, "White Knight"]);
});

test("the Mantis takes two pieces, takes without moving, and passes", async (t) => {
  const edits = ["(White Praying-Mantis e5)", "(Black Crab e6)", "(Black Snake f7)"];
  const me = await openSample(t, "kungfu.zrf", "Kung Fu Chess", edits);
  await me.play("e5 f7");
  assert.equal((await me.choices()).length, 2);
  assert.equal(await me.page.locator(".choice .diagram .cross").count(), 1);
  await me.choose(/Removes Crab on e6/);
  assert.deepEqual(await me.pieces("e5", "e6", "f7"), [null, null, "White Praying Mantis"]);

  await me.press("Undo");
  await me.play("e5 e6");
  await me.choose(/stays on e5; Removes Crab on e6/);
  assert.deepEqual(await me.pieces("e5", "e6", "f7"), [
    "White Praying Mantis",
    null,
    "Black Snake",
  ]);

  await me.press("Undo");
  await me.play("e5 e5");
  await me.choose(/^Praying Mantis stays on e5$/);
  await me.sees("Black to move");
  assert.deepEqual(await me.pieces("e5", "e6"), ["White Praying Mantis", "Black Crab"]);
});

test("a Wuxia bishop's ricochet is told apart from its plain capture", async (t) => {
  const me = await openSample(t, "WuxiaChess.zrf", "Wuxia Chess");
  await me.play("h2, h7, e2 e3, b7 b5, f1 b5");
  assert.ok((await me.choices()).includes("Bishop f1 takes Pawn on b5"));
  await me.choose(/Removes Pawn on c7/);
  assert.deepEqual(await me.pieces("b5", "c7"), ["White Bishop", null]);
});

test("a fallen Wuxia Hero is asked for its answer by name", async (t) => {
  const me = await openSample(t, "WuxiaChess.zrf", "Wuxia Chess");
  await me.play("h2, d7, e2 e4, d7 d5, e4 d5");
  const names = (await me.choices()).map((choice) => choice.split(";")[0]);
  assert.deepEqual(names.sort(), ["Grace of the Tiger", "No Answer", "Suicidal Qi Blast"]);
  await me.choose(/^Grace of the Tiger/);
  await me.click("answer");
  await me.sees("Black to move");
  assert.deepEqual(await me.pieces("e4", "d5", "answer"), ["White Pawn", "Black Pawn", null]);
});

test("a click drops from the store, and the winning line is shown", async (t) => {
  const me = await openSample(t, "four-in-a-row.zrf", "Four in a Row");
  await me.play("a1 b1 a2 b2 a3 b3 a4");
  await me.sees("Red wins");
  assert.deepEqual(await me.marked("goal"), ["a1", "a2", "a3", "a4"]);
  assert.equal(await me.page.getByLabel("Disc, 17 in store").count(), 1);
});

test("of two kinds in store, one is chosen before or after the square", async (t) => {
  const me = await openToy(t, {
    "board-setup": "(White (Cat off 1) (Dog off 1)) (Black (Cat off 1) (Dog off 1))",
    piece: ["Cat", "Dog"].map((name) => `(name ${name}) (drops ((verify empty?) add))`),
  });
  await me.page.locator(".store button:enabled").last().click();
  await me.click("b2", "c3");
  await me.choose(/Cat/);
  assert.deepEqual(await me.pieces("b2", "c3"), ["White Dog", "Black Cat"]);
});

test("a chain goes on with the same piece, and can be stopped", async (t) => {
  const me = await openToy(t, {
    piece: "(name Man) (moves (n add-partial) (s add))",
    option: '"pass partial" true',
  });
  await me.play("a1 a2");
  await me.sees("White moves again");
  assert.deepEqual(await me.marked("selected"), ["a2"]);
  await me.click("a3");
  await me.press("Stop here");
  await me.sees("Black to move");
  assert.deepEqual(await me.pieces("a3"), ["White Man"]);
});

test("a turn can be passed", async (t) => {
  const me = await openToy(t, { option: '"pass turn" true' });
  await me.press("Pass");
  await me.sees("Black to move");
  assert.deepEqual(await me.moves(), ["Pass"]);
});

test("a forced pass plays itself, and is not listed", async (t) => {
  const me = await openToy(t, { "board-setup": "(White (Man a1))", option: '"pass turn" forced' });
  await me.play("a1 a2");
  await me.sees("White to move");
  assert.deepEqual(await me.moves(), ["Man a1 - a2"]);
  assert.deepEqual(await me.marked("last"), ["a1", "a2"]);
});

test("moves from hidden squares and of dummy pieces can be played", async (t) => {
  const me = await openToy(t, {
    "turn-order": "White",
    board: `${grid()} (dummy x y z)`,
    "board-setup": "(White (Man x) (Ghost y))",
    piece: [
      "(name Man) (moves (b2 add))",
      "(name Ghost) (dummy) (moves ((verify (position? y)) z add))",
    ],
  });
  await me.press("Other moves");
  await me.choose(/Nothing in sight/);
  assert.deepEqual(await me.moves(), []);
  await me.click("b2");
  assert.deepEqual(await me.pieces("b2"), ["White Man"]);
});

test("with smart moves, one click on the target is enough", async (t) => {
  const me = await openToy(t, { option: '"smart moves" true' });
  await me.click("b1");
  assert.deepEqual(await me.moves(), ["Man a1 - b1"]);
});

test("a refused move is explained on request, also for a piece that has no move", async (t) => {
  const me = await openChess(t);
  const isTold = (text) => me.page.getByRole("dialog").getByText(text, { exact: true }).waitFor();
  await me.play("e2 e4, e7 e5, d1 h5");
  await me.drag("f7", "f6");
  await me.page.getByRole("button", { name: "Why not f7 - f6?" }).click();
  await isTold("Because Black's King on e8 would be in check from White's Queen on h5.");
  await me.page.getByRole("button", { name: "Close" }).click();

  await me.click("a8");
  await me.click("a5");
  await me.page.getByRole("button", { name: "Why not a8 - a5?" }).click();
  await isTold("Because a7 holds Black's Pawn.");
  await isTold("(while empty? (arrive) $1)");
  await me.page.getByRole("button", { name: "Close" }).click();

  await me.play("a7 a6");
  assert.equal(await me.page.getByRole("button", { name: "Why not" }).count(), 0);
});
