// The course of a game: seats, history, the editor, puzzles and menus.

import assert from "node:assert/strict";
import { test } from "node:test";

import { toy } from "./support/fixtures.js";
import { open, openChess, openSample, openToy } from "./support/harness.js";
import { sample } from "./support/zrf.js";

const RACE = {
  players: "White",
  "turn-order": "White",
  "board-setup": "(White (Man a1))",
  "win-condition": "(White) (absolute-config Man (a2))",
};

test("the computer replies, reports its search, and is taken back with the person's move", async (t) => {
  const ui = await open(t, [sample("draughts.zrf"), "--move-time", "400"]);
  await ui.play("c3 d4");
  await ui.sees("Black to move");
  assert.equal((await ui.moves()).length, 2);
  assert.match(
    await ui.page.locator("#report").innerText(),
    /^White: .+ · depth \d+ · .+ positions$/,
  );

  const played = await ui.moves();
  await ui.press("Undo");
  assert.deepEqual(await ui.moves(), []);
  await ui.press("Redo");
  assert.deepEqual(await ui.moves(), played);
});

test("a long think ends at Move now, and the person's side is at the bottom", async (t) => {
  const ui = await open(t, [sample("chess.zrf"), "--computer", "white", "--move-time", "3600000"]);
  await ui.sees("White is thinking");
  await ui.click("e2", "e4");
  assert.deepEqual(await ui.moves(), []);
  await ui.press("Move now");
  await ui.sees("Black to move");
  assert.ok((await ui.middleOf("e8")).y > (await ui.middleOf("e1")).y);
});

test("taking over a seat stops the search, and a hint finds the win", async (t) => {
  const ui = await openSample(t, "four-in-a-row.zrf", "Four in a Row");
  await ui.press("Settings", "tab");
  await ui.select("Thinking time", "180 s");
  await ui.select("Who plays Red", "Computer");
  await ui.sees("Red is thinking");
  await ui.select("Who plays Red", "Human");
  await ui.select("Thinking time", "2 s");
  await ui.play("a1 b1 a2 b2 a3 c1");
  await ui.press("Hint");
  await ui.page.getByText("Hint: Disc @ a4").waitFor();
  assert.deepEqual(await ui.marked("hint"), ["a4"]);
  await ui.press("Play it");
  await ui.sees("Red wins");
});

test("random seats play a game out", async (t) => {
  const ui = await open(t, [
    sample("four-in-a-row.zrf"),
    "--variant",
    "#2",
    "--random",
    "all",
    "--seed",
    "1",
  ]);
  await ui.press("Play again");
  await ui.press("Pause");
  assert.match(await ui.page.locator("#headline").innerText(), /^Paused/);
});

test("dice roll by themselves", async (t) => {
  const ui = await openToy(t, {
    players: "White ?Die",
    "turn-order": "White ?Die",
    "board-setup": "(White (Man a1)) (?Die (Man d4))",
  });
  await ui.play("a1 a2");
  await ui.sees("White to move");
  assert.match((await ui.moves())[1], /^Man d4 - (c4|d3)$/);
  assert.equal(await ui.page.locator("#players select:visible").count(), 1);
});

test("looking back pauses the other seats, and a new move replaces what followed", async (t) => {
  const ui = await openChess(t, ["1. Pawn e2 - e4", "1. Pawn e7 - e5", "2. Knight g1 - f3"]);
  await ui.press(/Pawn e2 - e4/);
  await ui.select("Who plays Black", "Random");
  await ui.sees("Paused, with Black to move");
  assert.equal(await ui.page.locator("#moves .undone").count(), 2);
  await ui.select("Who plays Black", "Human");
  await ui.play("c7 c5");
  assert.deepEqual(await ui.page.locator("#moves .text").allTextContents(), [
    "Pawn e2 - e4",
    "Pawn c7 - c5",
  ]);
});

test("the editor puts, moves and erases pieces, and its work can be undone", async (t) => {
  const ui = await openChess(t);
  await ui.press("Edit");
  await ui.drag("g8", "c5");
  await ui.press("White Queen");
  await ui.click("d4");
  await ui.press("Erase");
  await ui.click("a2");
  await ui.press("Done");
  assert.deepEqual(await ui.pieces("g8", "c5", "d4", "a2"), [
    null,
    "Black Knight",
    "White Queen",
    null,
  ]);
  await ui.play("d4 c5");
  assert.deepEqual(await ui.moves(), ["The board is edited", "Queen d4 x c5"]);

  await ui.press("Undo");
  await ui.press("Undo");
  await ui.press("Edit");
  await ui.press("Clear");
  assert.equal(await ui.page.locator("#board .piece").count(), 0);
  await ui.press("Cancel");
  assert.deepEqual(await ui.pieces("g8", "d4", "a2"), ["Black Knight", null, "White Pawn"]);
});

test("a reload loses nothing", async (t) => {
  const ui = await openChess(t);
  await ui.play("e2 e4, e7 e5, d2 d4");
  await ui.press("Undo");
  await ui.press("Flip");
  await ui.select("Who plays Black", "Random");
  await ui.press("Settings", "tab");
  await ui.select("Strength", "3");
  await ui.press("Edit");
  await ui.drag("a1", "a5");

  await ui.page.reload();
  await ui.page.locator("#editor").waitFor();
  assert.deepEqual(await ui.pieces("a1", "a5", "e4"), [null, "White Rook", "White Pawn"]);
  assert.ok((await ui.middleOf("a1")).y < (await ui.middleOf("a8")).y);
  await ui.press("Cancel");
  assert.equal(await ui.page.getByLabel("Who plays Black").inputValue(), "random");
  assert.equal(await ui.page.getByLabel("Strength").inputValue(), "3");
  assert.equal(await ui.page.locator("#moves .undone .text").textContent(), "Pawn d2 - d4");
});

test("a puzzle's solution is played through", async (t) => {
  const ui = await openSample(t, "peg-triangle.zrf", "Peg Triangle");
  await ui.press("Show the solution");
  // The button is drawn anew at each step, so a click from outside the page may never find it standing still.
  await ui.page.waitForFunction(() => {
    const withText = (selector, text) =>
      [...document.querySelectorAll(selector)].find((button) => button.textContent.includes(text));
    if (withText("#moves button:not(.undone)", "Peg c1 - a1 x b1"))
      withText("button", "Pause")?.click();
    return withText("button", "Continue") !== undefined;
  });
  await ui.page.locator("#moves button").nth(12).click();
  await ui.press("Continue");
  await ui.sees("Solved!");
  assert.equal(await ui.page.locator("#board .piece").count(), 1);
});

test("winning a progressive level opens the next", async (t) => {
  const after = '(variant (title "Level 2") (board-setup (White (Man d4))))';
  const ui = await openToy(t, { ...RACE, option: '"progressive levels" true' }, { after });
  await ui.play("a1 a2");
  await ui.seesTitle("Level 2");
  assert.deepEqual(await ui.pieces("a2", "d4"), [null, "White Man"]);
});

test("the variant menu asks before it gives up a game that could not save itself", async (t) => {
  // A file stands where the data folder would be.
  const files = { ".data": "" };
  const ui = await openToy(t, {}, { files, after: '(variant (title "Second"))' });
  await ui.play("a1 a2");
  await ui.select("Variant", "Second");
  await ui.press("Cancel");
  assert.deepEqual(await ui.moves(), ["Man a1 - a2"]);
  await ui.select("Variant", "Second");
  await ui.press("Discard it");
  await ui.seesTitle("Second");
  assert.equal(await ui.page.getByLabel("Who plays Black").inputValue(), "person");
});

test("a click on a selection screen opens a game", async (t) => {
  const menu = toy({ title: '"Menu"', piece: '(name Man) (open "GAMES\\two.zrf>Second")' });
  const two = toy() + '(variant (title "Second"))';
  const ui = await open(t, ["menu.zrf"], { "menu.zrf": menu, "games/Two.zrf": two });
  await ui.sees("Choose a game");
  await ui.click("d4");
  await ui.seesTitle("Second");
  await ui.sees("White to move");
});

test("an error in the rules is shown, and the game can still be saved", async (t) => {
  const piece = "(name Man) (moves ((while (position? a2) mark) n add) (w add))";
  const ui = await openToy(t, { piece }, { args: ["--random", "Black"] });
  await ui.play("a1 a2");
  await ui.sees("The game cannot go on");
  assert.match(await ui.page.locator("#status .error").innerText(), /toy\.zrf:\d+/);
  assert.match((await ui.save()).text, /1\. Man a1 - a2/);
});
