// What only the static page has: the browser's storage, working offline, and the export as one file.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { isFirefox } from "./support/browser.js";
import { bitmap, grid, toy, zip } from "./support/fixtures.js";
import { openSite, visit } from "./support/harness.js";

const TITLE = "</script><!-- game -->";
const GAME = {
  "Game/toy.zrf":
    toy({ board: `(image "Images\\b.bmp") ${grid()}` }) + `(variant (title "${TITLE}"))`,
  "Game/images/b.bmp": bitmap(200, () => [200, 0, 0]),
};

test("a game and a dropped file outlast a reload, without the network", async (t) => {
  const ui = await openSite(t);
  await ui.dropFile("toy.zip", zip(GAME));
  await ui.select("Who plays Black", "Human");
  await ui.play("a1 a2");
  await ui.page.waitForFunction(() => navigator.serviceWorker.controller);
  await ui.server.stop();

  await ui.page.reload();
  await ui.sees("Black to move");
  assert.equal(await ui.page.locator("#board image").count(), 1);
  await ui.select("Who plays Black", "Computer");
  await ui.sees("White to move");
  await ui.press("Games", "link");
  await ui.press("Remove toy.zip");
  await ui.press("Remove it");
  await ui.page.reload();
  await ui.reads(/^\d+ games$/);
  assert.equal(await ui.page.getByRole("heading", { name: "toy.zip" }).count(), 0);
  await ui.press("Resume Toy");
  await ui.sees("White to move");
});

test("a game is exported as one file, which plays from the disk", async (t) => {
  const ui = await openSite(t);
  await ui.dropFile("toy.zip", zip(GAME));
  await ui.select("Variant", TITLE);
  const { path } = await ui.exported(/^One HTML file/);
  await ui.server.stop();

  const local = await visit(t, pathToFileURL(path).href, ui.folder);
  await local.seesTitle(TITLE);
  assert.equal(await local.page.locator("#board image").count(), 1);
  await local.play("a1 a2");
  await local.page.locator("#moves .text").nth(1).waitFor();
});

test("a folder is opened", { skip: isFirefox && "its driver cannot pick a folder" }, async (t) => {
  const ui = await openSite(t, GAME);
  await ui.page.locator("#folder").setInputFiles(join(ui.folder, "Game"));
  await ui.seesTitle("Toy");
  assert.equal(await ui.page.locator("#board image").count(), 1);
});

test("a full storage is reported, and a broken file is refused before the game would be left", async (t) => {
  const ui = await openSite(t);
  await ui.dropFile("toy.zrf", toy());
  await ui.select("Who plays Black", "Human");
  await ui.page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("It is full.", "QuotaExceededError");
    };
  });
  await ui.play("a1 a2");
  await ui.reads("This game cannot save itself");
  await ui.dropFile("broken.zrf", "(game");
  assert.match(await ui.notice(), /broken\.zrf:1/);
  await ui.press("Close");
  await ui.dropFile("other.zrf", toy({ title: '"Other"' }));
  await ui.press("Cancel");
  assert.deepEqual(await ui.moves(), ["Man a1 - a2"]);
});

test("two files of one name are both kept", async (t) => {
  const ui = await openSite(t);
  for (const title of ["One", "Two"]) await ui.dropFile("game.zrf", toy({ title: `"${title}"` }));
  await ui.page.reload();
  await ui.reads(/^\d+ games$/);
  assert.equal(await ui.page.getByRole("heading", { name: "game.zrf" }).count(), 2);
});

test("a position that was set up outlasts a reload, and New game leaves it", async (t) => {
  const ui = await openSite(t);
  await ui.dropFile("toy.zrf", toy());
  await ui.select("Who plays Black", "Human");
  await ui.press("Edit");
  await ui.drag("a1", "b2");
  await ui.select("To move", "Black");
  await ui.press("Done");
  await ui.page.reload();
  await ui.sees("Black to move");
  assert.equal(await ui.page.getByRole("button", { name: "Resume it" }).count(), 0);
  await ui.press("New game");
  assert.deepEqual(await ui.pieces("a1", "b2"), ["White Man", null]);
});
