// The course of a game: seats, history, the editor, puzzles and menus.

import assert from "node:assert/strict";
import { test } from "node:test";

import { toy } from "./support/fixtures.js";
import { open, openChess, openSample, openToy } from "./support/session.js";
import { sample } from "./support/zrf.js";

const RACE = {
  players: "White",
  "turn-order": "White",
  "board-setup": "(White (Man a1))",
  "win-condition": "(White) (absolute-config Man (a2))",
};

test("the computer replies, reports its search, and is taken back with the person's move", async (t) => {
  const me = await open(t, [sample("draughts.zrf"), "--move-time", "400"]);
  await me.play("c3 d4");
  await me.sees("Black to move");
  assert.equal((await me.moves()).length, 2);
  assert.match(
    await me.page.locator("#report").innerText(),
    /^White: .+ · depth \d+ · .+ positions$/,
  );

  const played = await me.moves();
  await me.press("Undo");
  assert.deepEqual(await me.moves(), []);
  await me.press("Redo");
  assert.deepEqual(await me.moves(), played);
});

test("a long think ends at Move now, and the person's side is at the bottom", async (t) => {
  const me = await open(t, [sample("chess.zrf"), "--computer", "white", "--move-time", "3600000"]);
  await me.sees("White is thinking");
  await me.click("e2", "e4");
  assert.deepEqual(await me.moves(), []);
  await me.press("Move now");
  await me.sees("Black to move");
  assert.ok((await me.middleOf("e8")).y > (await me.middleOf("e1")).y);
});

test("taking over a seat stops the search, and a hint finds the win", async (t) => {
  const me = await openSample(t, "four-in-a-row.zrf", "Four in a Row");
  await me.press("Settings", "tab");
  await me.select("Thinking time", "180 s");
  await me.select("Who plays Red", "Computer");
  await me.sees("Red is thinking");
  await me.select("Who plays Red", "Human");
  await me.select("Thinking time", "2 s");
  await me.play("a1 b1 a2 b2 a3 c1");
  await me.press("Hint");
  await me.page.getByText("Hint: Red Disc a4").waitFor();
  assert.deepEqual(await me.marked("advice"), ["a4"]);
  await me.press("Play it");
  await me.sees("Red wins");
});

test("random seats play a game out", async (t) => {
  const me = await open(t, [
    sample("four-in-a-row.zrf"),
    "--variant",
    "#2",
    "--random",
    "all",
    "--seed",
    "1",
  ]);
  await me.press("Play again");
  await me.press("Pause");
  assert.match(await me.page.locator("#headline").innerText(), /^Paused/);
});

test("dice roll by themselves", async (t) => {
  const me = await openToy(t, {
    players: "White ?Die",
    "turn-order": "White ?Die",
    "board-setup": "(White (Man a1)) (?Die (Man d4))",
  });
  await me.play("a1 a2");
  await me.sees("White to move");
  assert.match((await me.moves())[1], /^Man d4 - (c4|d3)$/);
  assert.equal(await me.page.locator("#players select:visible").count(), 1);
});

test("looking back pauses the other seats, and a new move replaces what followed", async (t) => {
  const me = await openChess(t, ["1. Pawn e2 - e4", "1. Pawn e7 - e5", "2. Knight g1 - f3"]);
  await me.press(/Pawn e2 - e4/);
  await me.select("Who plays Black", "Random");
  await me.sees("Paused, with Black to move");
  assert.equal(await me.page.locator("#moves .undone").count(), 2);
  await me.select("Who plays Black", "Human");
  await me.play("c7 c5");
  assert.deepEqual(await me.page.locator("#moves .text").allTextContents(), [
    "Pawn e2 - e4",
    "Pawn c7 - c5",
  ]);
});

test("the editor puts, moves and erases pieces, and its work can be undone", async (t) => {
  const me = await openChess(t);
  await me.press("Edit");
  await me.drag("g8", "c5");
  await me.press("White Queen");
  await me.click("d4");
  await me.press("Erase");
  await me.click("a2");
  await me.press("Done");
  assert.deepEqual(await me.pieces("g8", "c5", "d4", "a2"), [
    null,
    "Black Knight",
    "White Queen",
    null,
  ]);
  await me.play("d4 c5");
  assert.deepEqual(await me.moves(), ["The board is edited", "Queen d4 x c5"]);

  await me.press("Undo");
  await me.press("Undo");
  await me.press("Edit");
  await me.press("Clear");
  assert.equal(await me.page.locator("#board .piece").count(), 0);
  await me.press("Cancel");
  assert.deepEqual(await me.pieces("g8", "d4", "a2"), ["Black Knight", null, "White Pawn"]);
});

test("a reload loses nothing", async (t) => {
  const me = await openChess(t);
  await me.play("e2 e4, e7 e5, d2 d4");
  await me.press("Undo");
  await me.press("Flip");
  await me.select("Who plays Black", "Random");
  await me.press("Settings", "tab");
  await me.select("Strength", "3");
  await me.press("Edit");
  await me.drag("a1", "a5");

  await me.page.reload();
  await me.page.locator("#editor").waitFor();
  assert.deepEqual(await me.pieces("a1", "a5", "e4"), [null, "White Rook", "White Pawn"]);
  assert.ok((await me.middleOf("a1")).y < (await me.middleOf("a8")).y);
  await me.press("Cancel");
  assert.equal(await me.page.getByLabel("Who plays Black").inputValue(), "random");
  assert.equal(await me.page.getByLabel("Strength").inputValue(), "3");
  assert.equal(await me.page.locator("#moves .undone .text").textContent(), "Pawn d2 - d4");
});

test("a puzzle's solution is played through", async (t) => {
  const me = await openSample(t, "peg-triangle.zrf", "Peg Triangle");
  await me.press("Show the solution");
  await me.page.locator("#moves button:not(.undone)").getByText("Peg c1 - a1 x b1").waitFor();
  await me.press("Pause");
  await me.page.locator("#moves button").nth(12).click();
  await me.press("Continue");
  await me.sees("Solved!");
  assert.equal(await me.page.locator("#board .piece").count(), 1);
});

test("winning a progressive level opens the next", async (t) => {
  const after = '(variant (title "Level 2") (board-setup (White (Man d4))))';
  const me = await openToy(t, { ...RACE, option: '"progressive levels" true' }, { after });
  await me.play("a1 a2");
  await me.seesTitle("Level 2");
  assert.deepEqual(await me.pieces("a2", "d4"), [null, "White Man"]);
});

test("the variant menu asks before it gives up a game that could not save itself", async (t) => {
  // A file stands where the data folder would be.
  const files = { ".data": "" };
  const me = await openToy(t, {}, { files, after: '(variant (title "Second"))' });
  await me.play("a1 a2");
  await me.select("Variant", "Second");
  await me.press("Cancel");
  assert.deepEqual(await me.moves(), ["Man a1 - a2"]);
  await me.select("Variant", "Second");
  await me.press("Discard it");
  await me.seesTitle("Second");
  assert.equal(await me.page.getByLabel("Who plays Black").inputValue(), "person");
});

test("a click on a selection screen opens a game", async (t) => {
  const menu = toy({ title: '"Menu"', piece: '(name Man) (open "GAMES\\two.zrf>Second")' });
  const two = toy() + '(variant (title "Second"))';
  const me = await open(t, ["menu.zrf"], { "menu.zrf": menu, "games/Two.zrf": two });
  await me.sees("Choose a game");
  await me.click("d4");
  await me.seesTitle("Second");
  await me.sees("White to move");
});

test("a fault in the rules is shown, and the game can still be saved", async (t) => {
  const piece = "(name Man) (moves ((while (position? a2) mark) n add) (w add))";
  const me = await openToy(t, { piece }, { args: ["--random", "Black"] });
  await me.play("a1 a2");
  await me.sees("The game cannot go on");
  assert.match(await me.page.locator("#status .fault").innerText(), /toy\.zrf:\d+/);
  assert.match((await me.save()).text, /1\. Man a1 - a2/);
});
