// Games that come from files and go to them.

import assert from "node:assert/strict";
import { test } from "node:test";

import { savedGame, toy, zip } from "./support/fixtures.js";
import { open, openChess } from "./support/session.js";
import { run } from "./support/zrf.js";

const titles = (me) => me.page.locator("#shelves strong").allTextContents();

test("a sample is saved, and the save opens again in the page and in `zrf replay`", async (t) => {
  const me = await open(t, []);
  await me.press(/^Kung Fu Chess/);
  await me.select("Who plays Black", "Human");
  await me.play("e3 e5, e8 e6");
  const { name, path } = await me.save();
  assert.equal(name, "Kung Fu Chess.zsg");
  assert.equal(
    run(["replay", path], me.folder),
    "1. Disciple e3 - e5\n1. Disciple e8 - e6\nongoing\n",
  );

  await me.press("Games", "link");
  await me.press(/^English Draughts/);
  await me.seesTitle("English Draughts");
  const picker = me.page.waitForEvent("filechooser");
  await me.press("Open");
  await (await picker).setFiles(path);
  await me.seesTitle("Kung Fu Chess");
  assert.deepEqual(await me.moves(), ["Disciple e3 - e5", "Disciple e8 - e6"]);
  assert.equal(await me.page.getByLabel("Who plays Black").inputValue(), "person");
});

test("the library reopens and removes recent games", async (t) => {
  const me = await openChess(t);
  await me.play("f2 f3, e7 e5, g2 g4, d8 h4");
  await me.press("Play again");
  await me.press("Games", "link");
  await me.press("Reopen Chess");
  await me.sees("Checkmate: Black wins");
  await me.press("Games", "link");
  await me.press("Remove Chess");
  await me.press("Remove it");
  await me.page.getByText("Recent games").waitFor({ state: "detached" });
});

test("a folder is a library, searched by title, variant and file", async (t) => {
  const me = await open(t, ["games"], {
    "games/one.zrf": toy({ title: '"Épervier"' }) + '(variant (title "Hawk on ice"))',
    "games/parts/whole.zrf": '(include "part.zrf")',
    "games/parts/part.zrf": toy({ title: '"Whole"' }),
    "games/packed.zip": zip({ "inner/three.zrf": toy({ title: '"Zipped"' }) }),
    "games/broken.zrf": "(game",
  });
  await me.page.getByText(/^\d+ games$/).waitFor();
  assert.deepEqual((await titles(me)).slice(0, 4), ["broken.zrf", "Épervier", "Whole", "Zipped"]);
  await me.press(/^broken/);
  assert.match(await me.notice(), /broken\.zrf:1/);
  await me.press("Close");

  for (const [typed, found] of Object.entries({
    packed: ["Zipped"],
    xyzzy: [],
    "eperv ICE": ["Épervier"],
  })) {
    await me.page.getByLabel("Search").fill(typed);
    assert.deepEqual(await titles(me), found);
  }
  await me.press("Hawk on ice");
  await me.seesTitle("Hawk on ice");
});

test("a dropped zip opens, and its save finds it again", async (t) => {
  const bytes = zip({ "Game/game.zrf": toy({ title: '"Dropped"' }) });
  const me = await open(t, [], { "game.zip": bytes });
  await me.dropFile("game.zip", bytes);
  await me.seesTitle("Dropped");
  await me.select("Who plays Black", "Human");
  await me.play("a1 a2");
  const { path, text } = await me.save();
  assert.equal(run(["replay", path], me.folder), "1. Man a1 - a2\nongoing\n");

  await me.press("Games", "link");
  await me.press(/^I-Chess/);
  await me.dropFile("again.zsg", text);
  await me.seesTitle("Dropped");
  assert.deepEqual(await me.pieces("a2"), ["White Man"]);
});

test("a dropped zip of several games joins the library", async (t) => {
  const me = await openChess(t);
  await me.dropFile(
    "pair.zip",
    zip({ "a.zrf": toy({ title: '"Ay"' }), "b.zrf": toy({ title: '"Bee"' }) }),
  );
  await me.page.getByRole("heading", { name: "pair.zip" }).waitFor();
  assert.deepEqual((await titles(me)).slice(0, 2), ["Ay", "Bee"]);
  await me.press("Back to the game", "link");
  await me.sees("White to move");
});

test("a file that cannot be opened says why, and leaves the game alone", async (t) => {
  const me = await openChess(t, ["1. Pawn e2 - e4"]);
  const cases = [
    ["cut.zip", zip({ "a.zrf": toy() }).slice(0, 40), /Cannot open cut\.zip as a zip/],
    ["empty.zip", zip({ "read.me": "" }), /holds no rule file/],
    ["notes.txt", "Dear diary", /is not a ZRF file/],
    ["lost.zsg", savedGame("lost.zrf", "Lost", []), /lost\.zrf.*not at hand/],
    [
      "wrong.zsg",
      savedGame("zrf-samples\\chess.zrf", "Chess", ["1. Pawn e2 - e5"]),
      /Pawn e2 - e5.*wrong\.zsg:4/s,
    ],
  ];
  for (const [name, bytes, message] of cases) {
    await me.dropFile(name, bytes);
    assert.match(await me.notice(), message);
    await me.press("Close");
  }
  assert.deepEqual(await me.moves(), ["Pawn e2 - e4"]);
});

test("the page says so when the program has ended", async (t) => {
  const me = await openChess(t);
  await me.server.stop();
  assert.match(await me.page.getByRole("alert").innerText(), /not answering/);
});
