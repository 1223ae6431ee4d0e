// Clocks, resigning, draws, powers, and seats over a network.

import assert from "node:assert/strict";
import { test } from "node:test";

import { STEPS } from "./support/fixtures.js";
import { open, openChess, openSample, openToy, visit } from "./support/harness.js";
import { sample } from "./support/zrf.js";

test("a side resigns once it has confirmed", async (t) => {
  const ui = await openChess(t);
  await ui.press("Resign");
  await ui.page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await ui.sees("Black wins");
  await ui.reads("White has resigned.");
});

test("a draw is declined, and then agreed", async (t) => {
  const ui = await openChess(t);
  for (const answer of ["Decline", "Accept the draw"]) {
    await ui.press("Offer a draw");
    await ui.reads("White offers a draw.");
    await ui.press(answer);
  }
  await ui.sees("The game is a draw");
});

test("a clock starts with the first move, and loses the game when it runs out", async (t) => {
  const ui = await open(t, [sample("chess.zrf"), "--clock", "0.02+0"]);
  await ui.select("Who plays Black", "Human");
  assert.deepEqual(await ui.page.getByRole("timer").allInnerTexts(), ["0:01.2", "0:01.2"]);
  await ui.play("e2 e4");
  await ui.reads("Black has run out of time.");
  await ui.sees("White wins");
});

test("one click never spends a power", async (t) => {
  const ui = await openSample(t, "WuxiaChess.zrf", "Wuxia Chess");
  await ui.playInTurn("h2, h7");
  await ui.takeScreen();
  await ui.play("b1 d5");
  await ui.reads("Use Qinggong Master?");
  assert.deepEqual(await ui.pieces("b1"), ["White Knight"]);
  await ui.choose(/Qinggong Master/);
  assert.equal(await ui.page.locator('.piece[data-at="d5"] .mark').count(), 0);
  assert.equal(await ui.page.locator('.piece[data-at="g1"] .mark').count(), 1);
});

test("each guest plays their own seat from their own link", async (t) => {
  const host = await open(t, [sample("chess.zrf"), "--listen", "127.0.0.1"]);
  const seat = async (name) =>
    visit(t, await host.page.getByLabel(`Link for ${name}`).inputValue());
  const [white, black] = [await seat("White"), await seat("Black")];
  await black.play("e2 e4");
  await white.play("d2 d4");
  await black.sees("Black to move");
  assert.deepEqual(await black.moves(), ["Pawn d2 - d4"]);
  assert.ok((await black.middleOf("e8")).y > (await black.middleOf("e1")).y);
  assert.equal(await black.page.getByRole("button", { name: /Undo|Hint|Save|Edit/ }).count(), 0);
  await black.press("Offer a draw");
  await white.press("Accept the draw");
  await host.sees("The game is a draw");
});

test("the strike names its victim, who is then marked", async (t) => {
  const ui = await openSample(t, "WuxiaChess.zrf", "Wuxia Chess");
  await ui.playInTurn("e2, h7, e2 e4, d7 d5, a2 a3, f7 f5, e4 e4");
  await ui.choose(/Three Point Strike; Pawn on f5 gains “Frozen”/);
  assert.equal(await ui.page.locator('.piece[data-at="f5"] .mark').count(), 1);
});

test("an owner tells their secret pieces apart, and the editor moves another's without losing it", async (t) => {
  const kinds = ["Unknown", "Spy", "Marshal"].map((name) => `(name ${name}) ${STEPS}`);
  const sections = {
    piece: kinds,
    "board-setup": "(White (Spy a1) (Marshal b1)) (Black (Spy d4))",
  };
  const ui = await openToy(t, sections, { after: "\n; zrf: secret Spy Marshal as Unknown" });
  await ui.select("Who plays Black", "Random");
  await ui.press("Edit");
  await ui.drag("d4", "c4");
  await ui.press("Done");
  assert.deepEqual(await ui.pieces("a1", "b1", "c4"), [
    "White Spy",
    "White Marshal",
    "Black Unknown",
  ]);
  assert.match((await ui.save()).text, /\(Black Spy c4\)/);
});
