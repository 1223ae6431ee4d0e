// What the page tells, and what it keeps to itself.

import assert from "node:assert/strict";
import { test } from "node:test";

import { initialsOf } from "../art/figures/initials.js";
import { STEPS, toy } from "./support/fixtures.js";
import { open, openChess, openSample, openToy } from "./support/session.js";

test("types that share a picture for one owner cannot be told apart", async (t) => {
  const secret = (name) =>
    `(name ${name}) (notation "Hidden") (image White "${name}.bmp" Black "back.bmp") ${STEPS}`;
  const me = await openToy(t, {
    piece: ["Spy", "Marshal"].map(secret),
    "board-setup": "(White (Spy a1)) (Black (Spy c4 off 2) (Marshal d4 off 3))",
  });
  assert.deepEqual(await me.pieces("c4", "d4"), ["Black Hidden", "Black Hidden"]);
  const drawing = (square) =>
    me.page
      .locator(`.piece[data-at=${square}] > g > g`)
      .evaluate((it) => new XMLSerializer().serializeToString(it));
  assert.equal(await drawing("c4"), await drawing("d4"));
  assert.equal(await me.page.getByLabel("Hidden, 5 in store").count(), 1);
});

test("a card in the library bears the title of what it opens", async (t) => {
  const me = await open(t, ["."], {
    "a.zrf": toy() + '(variant (title "Usual") (default))',
    "b.zrf": toy({ title: '"Other"' }),
  });
  await me.press(/^Usual/);
  await me.seesTitle("Usual");
});

test("a move of many parts is cut short, and its pretext is not marked", async (t) => {
  const fill = ["a2", "b2", "c2", "d2"].map((square) => `(create Man ${square})`).join(" ");
  const me = await openToy(t, {
    piece: [`(name Man) ${STEPS}`, `(name Cue) (dummy) (drops (c3 ${fill} add))`],
    "board-setup": "(White (Cue off 1)) (Black (Man d4))",
  });
  await me.click("c3");
  assert.deepEqual(await me.moves(), ["White Man a2 …"]);
  assert.match(await me.page.locator("#moves .text").getAttribute("title"), /d2$/);
  assert.deepEqual(await me.marked("last"), ["a2", "b2", "c2", "d2"]);
});

test("a piece that only sets things off and vanishes is not marked as the last move", async (t) => {
  const me = await openToy(t, {
    piece: [`(name Man) ${STEPS}`, "(name Button) (moves ((create Man a2) capture add))"],
    "board-setup": "(White (Button c3)) (Black (Man d4))",
  });
  await me.click("c3");
  assert.deepEqual(await me.marked("last"), ["a2"]);
});

test("attributes are named only where they tell two moves apart", async (t) => {
  const tire = "(set-attribute fresh? false)";
  const me = await openToy(t, {
    piece: `(name Man) (attribute fresh? true) (moves (n ${tire} add) (e add) (e ${tire} add))`,
  });
  await me.press("All moves");
  assert.deepEqual((await me.choices()).sort(), [
    "Man a1 to a2",
    "Man a1 to b1",
    "Man a1 to b1; Man on b1 loses “fresh”",
  ]);
});

test("Wuxia asks for the Hero, and marks the leaps that spend a technique", async (t) => {
  const me = await openSample(t, "WuxiaChess.zrf", "Wuxia Chess");
  assert.match(await me.page.locator("#prompt").innerText(), /Secret Hero\. A pawn that/);
  await me.press("All moves");
  await me.choose(/Puts Secret Hero on h2/);
  await me.click("h7", "b1");
  assert.equal(await me.page.locator("#prompt").count(), 0);
  assert.deepEqual(await me.marked("target:not(.special)"), ["a3", "c3"]);
  assert.ok((await me.marked("special")).includes("d5"));
});

test("a king's steps are plain, though each gives up castling", async (t) => {
  const me = await openChess(t);
  await me.play("e2 e4, e7 e5, g1 f3, g8 f6, f1 c4, f8 c5, e1");
  assert.deepEqual(await me.marked("special"), ["g1"]);
});

test("a token's letters begin as its name does", () => {
  const letters = (...names) => names.map((name) => initialsOf(names).get(name));
  assert.deepEqual(letters("Amazon", "Arrow", "Wall"), ["Am", "Ar", "W"]);
  assert.deepEqual(letters("dieRed", "dieBlue", "dieBlack"), ["DR", "DBu", "DBa"]);
  assert.deepEqual(letters("1-beans", "12-beans"), ["1", "12"]);
  assert.equal(new Set(letters("a", "A", "_a", "a_")).size, 4);
});

test("a click high in a column drops a piece that falls", async (t) => {
  const me = await openSample(t, "four-in-a-row.zrf", "Four in a Row");
  await me.click("c6", "c5");
  assert.deepEqual((await me.pieces("c1", "c2", "c3")).map(Boolean), [true, true, false]);
});

test("New game loses nothing", async (t) => {
  const me = await openChess(t);
  await me.play("e2 e4");
  await me.press("New game");
  await me.page.getByText("No moves yet").waitFor();
  await me.press("Resume it");
  await me.sees("Black to move");
  assert.deepEqual(await me.moves(), ["Pawn e2 - e4"]);
});

test("the editor warns of a check out of turn", async (t) => {
  const me = await openChess(t);
  await me.press("Edit");
  await me.drag("d1", "e7");
  const warning = me.page.locator("#edit-warning");
  assert.equal(await warning.innerText(), "Black is in check, but White is to move.");
  await me.drag("e7", "h4");
  assert.equal(await warning.isVisible(), false);
});

test("a phone shows a piece's whole help, the editor's Done, and the seats", async (t) => {
  const viewport = { width: 390, height: 720 };
  const me = await openSample(t, "WuxiaChess.zrf", "Wuxia Chess", [], { viewport });
  const bottomOf = (id) => me.page.locator(id).evaluate((it) => it.getBoundingClientRect().bottom);
  await me.click("c1");
  assert.ok(await me.page.locator("#caption").evaluate((it) => it.scrollHeight <= it.clientHeight));
  await me.click("h2", "h7");
  await me.page.locator("#edit").click();
  await me.settled();
  assert.ok((await bottomOf("#edit-done")) <= viewport.height);
  await me.press("Cancel");
  await me.page.setViewportSize({ width: 800, height: 360 });
  assert.ok((await bottomOf("#players")) <= 360);
});
