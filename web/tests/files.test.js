// Games that come from files and go to them.

import assert from "node:assert/strict";
import { test } from "node:test";

import { savedGame, toy, zip } from "./support/fixtures.js";
import { open, openChess } from "./support/harness.js";
import { run } from "./support/zrf.js";

const titles = (ui) => ui.page.locator("#collections strong").allTextContents();

test("a sample is saved, and the save opens again in the page and in `zrf replay`", async (t) => {
  const ui = await open(t, []);
  await ui.press(/^Kung Fu Chess kungfu.zrf/);
  await ui.select("Who plays Black", "Human");
  await ui.play("e3 e5, e8 e6");
  const { name, path } = await ui.save();
  assert.equal(name, "Kung Fu Chess.zsg");
  assert.equal(
    run(["replay", path], ui.folder),
    "1. Disciple e3 - e5\n1. Disciple e8 - e6\nongoing\n",
  );

  await ui.press("Games", "link");
  await ui.press(/^English Draughts 2 variants/);
  await ui.seesTitle("English Draughts");
  const picker = ui.page.waitForEvent("filechooser");
  await ui.press("Open");
  await (await picker).setFiles(path);
  await ui.seesTitle("Kung Fu Chess");
  assert.deepEqual(await ui.moves(), ["Disciple e3 - e5", "Disciple e8 - e6"]);
  assert.equal(await ui.page.getByLabel("Who plays Black").inputValue(), "person");
});

test("the library reopens and removes recent games", async (t) => {
  const ui = await openChess(t);
  await ui.play("f2 f3, e7 e5, g2 g4, d8 h4");
  await ui.press("Play again");
  await ui.press("Games", "link");
  await ui.press("Reopen Chess");
  await ui.sees("Checkmate: Black wins");
  await ui.press("Games", "link");
  await ui.press("Remove Chess");
  await ui.press("Remove it");
  await ui.page.getByText("Recent games").waitFor({ state: "detached" });
});

test("a folder is a library, searched by title, variant and file", async (t) => {
  const ui = await open(t, ["games"], {
    "games/one.zrf": toy({ title: '"Épervier"' }) + '(variant (title "Hawk on ice"))',
    "games/parts/whole.zrf": '(include "part.zrf")',
    "games/parts/part.zrf": toy({ title: '"Whole"' }),
    "games/packed.zip": zip({ "inner/three.zrf": toy({ title: '"Zipped"' }) }),
    "games/broken.zrf": "(game",
  });
  await ui.page.getByText(/^\d+ games$/).waitFor();
  assert.deepEqual((await titles(ui)).slice(0, 4), ["broken.zrf", "Épervier", "Whole", "Zipped"]);
  await ui.press(/^broken.*Cannot be played/);
  assert.match(await ui.notice(), /broken\.zrf:1/);
  await ui.press("Close");

  for (const [typed, found] of Object.entries({
    packed: ["Zipped"],
    xyzzy: [],
    "eperv ICE": ["Épervier"],
  })) {
    await ui.page.getByLabel("Search").fill(typed);
    assert.deepEqual(await titles(ui), found);
  }
  await ui.press("Hawk on ice");
  await ui.seesTitle("Hawk on ice");
});

test("a dropped zip opens, and its save finds it again", async (t) => {
  const bytes = zip({ "Game/game.zrf": toy({ title: '"Dropped"' }) });
  const ui = await open(t, [], { "game.zip": bytes });
  await ui.dropFile("game.zip", bytes);
  await ui.seesTitle("Dropped");
  await ui.select("Who plays Black", "Human");
  await ui.play("a1 a2");
  const { path, text } = await ui.save();
  assert.equal(run(["replay", path], ui.folder), "1. Man a1 - a2\nongoing\n");

  await ui.press("Games", "link");
  await ui.press(/^I-Chess IChess.zrf/);
  await ui.dropFile("again.zsg", text);
  await ui.seesTitle("Dropped");
  assert.deepEqual(await ui.pieces("a2"), ["White Man"]);
});

test("a dropped zip of several games joins the library", async (t) => {
  const ui = await openChess(t);
  await ui.dropFile(
    "pair.zip",
    zip({ "a.zrf": toy({ title: '"Ay"' }), "b.zrf": toy({ title: '"Bee"' }) }),
  );
  await ui.page.getByRole("heading", { name: "pair.zip" }).waitFor();
  assert.deepEqual((await titles(ui)).slice(0, 2), ["Ay", "Bee"]);
  await ui.press("Back to the game", "link");
  await ui.sees("White to move");
});

test("a file that cannot be opened says why, and leaves the game alone", async (t) => {
  const ui = await openChess(t, ["1. Pawn e2 - e4"]);
  const cases = [
    ["cut.zip", zip({ "a.zrf": toy() }).slice(0, 40), /Cannot open cut\.zip as a zip/],
    ["empty.zip", zip({ "read.ui": "" }), /holds no rule file/],
    ["notes.txt", "Dear diary", /is not a ZRF file/],
    ["lost.zsg", savedGame("lost.zrf", "Lost", []), /lost\.zrf.*not at hand/],
    [
      "wrong.zsg",
      savedGame("zrf-samples\\chess.zrf", "Chess", ["1. Pawn e2 - e5"]),
      /Pawn e2 - e5.*wrong\.zsg:4/s,
    ],
  ];
  for (const [name, bytes, message] of cases) {
    await ui.dropFile(name, bytes);
    assert.match(await ui.notice(), message);
    await ui.press("Close");
  }
  assert.deepEqual(await ui.moves(), ["Pawn e2 - e4"]);
});

test("the page says so when the program has ended", async (t) => {
  const ui = await openChess(t);
  await ui.server.stop();
  assert.match(await ui.page.getByRole("alert").innerText(), /not answering/);
});
