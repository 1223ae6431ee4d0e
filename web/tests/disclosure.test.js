// What the page reveals about pieces and moves, and what it hides.

import assert from "node:assert/strict";
import { test } from "node:test";

import { initialsOf } from "../art/figures/initials.js";
import { STEPS, toy } from "./support/fixtures.js";
import { open, openChess, openSample, openToy } from "./support/harness.js";

test("types that share a picture for one owner cannot be told apart", async (t) => {
  const secret = (name) =>
    `(name ${name}) (notation "Hidden") (image White "${name}.bmp" Black "back.bmp") (drops (add))`;
  const ui = await openToy(t, {
    piece: ["Spy", "Marshal"].map(secret),
    "board-setup": "(White (Spy a1)) (Black (Spy c4 off 2) (Marshal d4 off 3))",
  });
  assert.deepEqual(await ui.pieces("c4", "d4"), ["Black Hidden", "Black Hidden"]);
  const drawing = (square) =>
    ui.page
      .locator(`.piece[data-at=${square}] > g > g`)
      .evaluate((it) => new XMLSerializer().serializeToString(it));
  assert.equal(await drawing("c4"), await drawing("d4"));
  assert.equal(await ui.page.getByLabel("Hidden, 5 in store").count(), 1);
});

test("a card in the library has the name of its game, and says which variant it opens", async (t) => {
  const ui = await open(t, ["."], {
    "a.zrf": toy() + '(variant (title "Usual") (default))',
    "b.zrf": toy({ title: '"Other"' }),
  });
  await ui.press(/^Toy 2 variants, opens with Usual/);
  await ui.seesTitle("Usual");
});

test("a move of many parts is cut short, and its placeholder piece is not marked", async (t) => {
  const fill = ["a2", "b2", "c2", "d2"].map((square) => `(create Man ${square})`).join(" ");
  const ui = await openToy(t, {
    piece: [`(name Man) ${STEPS}`, `(name Cue) (dummy) (drops (c3 ${fill} add))`],
    "board-setup": "(White (Cue off 1)) (Black (Man d4))",
  });
  await ui.click("c3");
  assert.deepEqual(await ui.moves(), ["White Man a2 …"]);
  assert.match(await ui.page.locator("#moves .text").getAttribute("title"), /d2$/);
  assert.deepEqual(await ui.marked("last"), ["a2", "b2", "c2", "d2"]);
});

test("a piece that only sets things off and vanishes is not marked as the last move", async (t) => {
  const ui = await openToy(t, {
    piece: [`(name Man) ${STEPS}`, "(name Button) (moves ((create Man a2) capture add))"],
    "board-setup": "(White (Button c3)) (Black (Man d4))",
  });
  await ui.click("c3");
  assert.deepEqual(await ui.marked("last"), ["a2"]);
});

test("attributes are named only where they tell two moves apart", async (t) => {
  const tire = "(set-attribute fresh? false)";
  const ui = await openToy(t, {
    piece: `(name Man) (attribute fresh? true) (moves (n ${tire} add) (e add) (e ${tire} add))`,
  });
  await ui.press("All moves");
  assert.deepEqual((await ui.choices()).sort(), [
    "Man a1 to a2",
    "Man a1 to b1",
    "Man a1 to b1; Man on b1 loses “fresh”",
  ]);
});

test("Wuxia asks for the Hero, and marks the leaps that spend a technique", async (t) => {
  const ui = await openSample(t, "WuxiaChess.zrf", "Wuxia Chess");
  await ui.takeScreen();
  assert.match(await ui.page.locator("#prompt").innerText(), /Secret Hero\. A pawn that/);
  await ui.press("All moves");
  await ui.choose(/Puts Secret Hero on h2/);
  await ui.playInTurn("h7, b1");
  assert.equal(await ui.page.locator("#prompt").count(), 0);
  assert.deepEqual(await ui.marked("target:not(.special)"), ["a3", "c3"]);
  assert.ok((await ui.marked("special")).includes("d5"));
});

test("a king's steps are plain, though each gives up castling", async (t) => {
  const ui = await openChess(t);
  await ui.play("e2 e4, e7 e5, g1 f3, g8 f6, f1 c4, f8 c5, e1");
  assert.deepEqual(await ui.marked("special"), ["g1"]);
});

test("a token's letters begin as its name does", () => {
  const letters = (...names) => names.map((name) => initialsOf(names).get(name));
  assert.deepEqual(letters("Amazon", "Arrow", "Wall"), ["Am", "Ar", "W"]);
  assert.deepEqual(letters("dieRed", "dieBlue", "dieBlack"), ["DR", "DBu", "DBa"]);
  assert.deepEqual(letters("1-beans", "12-beans"), ["1", "12"]);
  assert.equal(new Set(letters("a", "A", "_a", "a_")).size, 4);
});

test("a click high in a column drops a piece that falls", async (t) => {
  const ui = await openSample(t, "four-in-a-row.zrf", "Four in a Row");
  await ui.click("c6", "c5");
  assert.deepEqual((await ui.pieces("c1", "c2", "c3")).map(Boolean), [true, true, false]);
});

test("New game loses nothing", async (t) => {
  const ui = await openChess(t);
  await ui.play("e2 e4");
  await ui.press("New game");
  await ui.page.getByText("No moves yet").waitFor();
  await ui.press("Resume it");
  await ui.sees("Black to move");
  assert.deepEqual(await ui.moves(), ["Pawn e2 - e4"]);
});

test("the editor warns of a check out of turn", async (t) => {
  const ui = await openChess(t);
  await ui.press("Edit");
  await ui.drag("d1", "e7");
  const warning = ui.page.locator("#edit-warning");
  assert.equal(await warning.innerText(), "Black is in check, but White is to move.");
  await ui.drag("e7", "h4");
  assert.equal(await warning.isVisible(), false);
});

test("a phone shows a piece's whole help, the editor's Done, and the seats", async (t) => {
  const viewport = { width: 390, height: 720 };
  const ui = await openSample(t, "WuxiaChess.zrf", "Wuxia Chess", [], { viewport });
  const bottomOf = (id) => ui.page.locator(id).evaluate((it) => it.getBoundingClientRect().bottom);
  await ui.takeScreen();
  await ui.click("c1");
  assert.ok(await ui.page.locator("#caption").evaluate((it) => it.scrollHeight <= it.clientHeight));
  await ui.playInTurn("h2, h7");
  await ui.takeScreen();
  await ui.page.locator("#edit").click();
  await ui.settled();
  assert.ok((await bottomOf("#edit-done")) <= viewport.height);
  await ui.press("Cancel");
  await ui.page.setViewportSize({ width: 800, height: 360 });
  assert.ok((await bottomOf("#players")) <= 360);
});
