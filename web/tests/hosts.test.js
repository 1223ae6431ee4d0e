// What has to work alike on the page of `zrf play` and on the static page.

import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { unzipSync } from "fflate";

import { bitmap, grid, savedGame, STEPS, toy, zip } from "./support/fixtures.js";
import { HOSTS } from "./support/harness.js";
import { run } from "./support/zrf.js";

const PICTURED = {
  "toy.zrf": toy({
    board: `(image "b.bmp") ${grid()}`,
    piece: `(name Man) (image White "m.bmp" Black "m.bmp") ${STEPS}`,
  }),
  "b.bmp": bitmap(200, () => [200, 0, 0]),
  "m.bmp": bitmap(40, () => [0, 0, 200]),
};
const leaper = (title, moves) => toy({ title: `"${title}"`, piece: `(name Man) (moves ${moves})` });
const step = (direction) => `(${direction} (verify not-friend?) add)`;
const WAZIR = ["n", "e", "s", "w"].map(step).join(" ");

for (const [host, open] of HOSTS) {
  describe(host, () => {
    test("a dropped zip is played against the computer, with its pictures", async (t) => {
      const ui = await open(t);
      await ui.dropFile("toy.zip", zip(PICTURED));
      await ui.seesTitle("Toy");
      await ui.play("a1 a2");
      await ui.page.locator("#moves .text").nth(1).waitFor();
      assert.match((await ui.moves())[1], /^Man d4 - (c4|d3)$/);
      assert.equal(await ui.page.locator("#board image").count(), 3);
      await ui.page.goBack();
      await ui.reads("Recent games");
    });

    test("files that are dropped together find each other, and a save among them opens", async (t) => {
      const ui = await open(t);
      await ui.dropFiles({
        ...PICTURED,
        "game.zsg": savedGame("toy.zrf", "Toy", ["1. Man a1 - b1"]),
      });
      await ui.sees("Black to move");
      assert.deepEqual(await ui.pieces("b1"), ["White Man"]);
      assert.equal(await ui.page.locator("#board image").count(), 3);
    });

    test("a long think ends at Move now, and at an undo", async (t) => {
      const ui = await open(t);
      await ui.openGame(/^Chess .*chess.zrf/);
      await ui.press("Settings", "tab");
      await ui.select("Thinking time", "180 s");
      await ui.play("e2 e4");
      await ui.page.locator("#report").waitFor();
      await ui.press("Undo");
      await ui.play("d2 d4");
      await ui.sees("Black is thinking");
      await ui.press("Move now");
      await ui.sees("White to move");
      assert.equal((await ui.moves()).length, 2);
    });

    test("a game is converted, and the download is the same game", async (t) => {
      const ui = await open(t, { "one.zrf": leaper("One", WAZIR) });
      await ui.dropFile("one.zrf", leaper("One", WAZIR));
      await ui.press("More");
      await ui.press(/^Convert/);
      await ui.select("Format", "Native definition");
      await ui.press("Convert");
      await ui.reads("Converted, and proved to be the same game");
      const { name } = await ui.download(/^Download/);
      assert.match(run(["equiv", "one.zrf", name], ui.folder), /^equivalent/i);
    });

    test("a difference is stepped through on two boards", async (t) => {
      const ui = await open(t);
      await ui.dropFile("other.zrf", leaper("Other", `${WAZIR} ((verify (position? a2)) c3 add)`));
      await ui.dropFile("one.zrf", leaper("One", WAZIR));
      await ui.seesTitle("One");
      await ui.press("More");
      await ui.press(/^Compare/);
      await ui.select("With", "Other");
      await ui.press("Compare");
      await ui.reads("They are different games");
      const whiteMen = () =>
        ui.page
          .locator('.boards [data-piece="White Man"]')
          .evaluateAll((all) => all.map(({ dataset }) => dataset.at));
      assert.deepEqual(await whiteMen(), ["a2", "a2"]);
      assert.equal(await ui.page.locator(".boards .arrow").count(), 1);
      await ui.press("First");
      assert.deepEqual(await whiteMen(), ["a1", "a1"]);
      await ui.select("With", "One");
      await ui.press("Compare");
      await ui.reads("Proved to be the same game");
    });

    test("a game is analysed, and exported as PGN", async (t) => {
      const ui = await open(t);
      await ui.openGame(/^Chess .*chess.zrf/, "Black");
      await ui.play("f2 f3, e7 e5, g2 g4, d8 h4");
      assert.match((await ui.exported(/^Game as PGN/)).text, /1\. f3 e5 2\. g4 Qh4# 0-1/);
      await ui.press("Analysis", "tab");
      await ui.select("Time for each move", "1 s a move");
      await ui.press("Analyse");
      await ui.press(/^2\. Pawn g2 - g4 blunder/);
      assert.equal(await ui.page.locator(".graph .step").count(), 4);
      assert.deepEqual(await ui.pieces("g2", "e5"), ["White Pawn", "Black Pawn"]);
    });

    test("a position is exported as SVG and PNG, and the rules as a zip", async (t) => {
      const ui = await open(t);
      await ui.dropFile("toy.zip", zip({ ...PICTURED, "private.txt": "not named by the rules" }));
      const { text } = await ui.exported(/^Position as SVG/);
      assert.equal(text.match(/href="data:image\/png/g).length, 3);
      const { bytes } = await ui.exported(/^Position as PNG/);
      const colours = await ui.page.evaluate(
        async (bytes) => {
          const canvas = new OffscreenCanvas(4, 4).getContext("2d");
          canvas.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0, 4, 4);
          return [0, 3].map((x) => [...canvas.getImageData(x, 3, 1, 1).data]);
        },
        [...bytes],
      );
      assert.deepEqual(
        colours.map(([red, , blue]) => red > blue),
        [false, true],
      );
      const packed = unzipSync((await ui.exported(/^Rules as a zip/)).bytes);
      assert.deepEqual(Object.keys(packed).sort(), Object.keys(PICTURED).sort());
    });

    test("two people pass the screen, and each sees only their own Hero", async (t) => {
      const ui = await open(t);
      await ui.openGame(/^Wuxia Chess .*WuxiaChess.zrf/, "Black");
      const marked = () =>
        ui.page
          .locator('#board .piece[data-piece$="Hero"]:has(.mark)')
          .evaluateAll((all) => all.map(({ dataset }) => dataset.at));
      await ui.press("I am White");
      await ui.click("h2");
      await ui.reads("Pass the screen to Black");
      assert.deepEqual(
        [await marked(), await ui.marked("last"), await ui.moves()],
        [[], [], ["A secret choice"]],
      );
      await ui.press("I am Black");
      await ui.click("b7");
      await ui.press("I am White");
      assert.deepEqual(await marked(), ["h2"]);
    });

    test("the computer answers in a game with secrets", async (t) => {
      const ui = await open(t);
      await ui.openGame(/^Wuxia Chess .*WuxiaChess.zrf/);
      await ui.click("h2");
      await ui.page.locator("#moves .text").nth(1).waitFor();
      await ui.play("e2 e4");
      await ui.page.locator("#moves .text").nth(3).waitFor();
      assert.deepEqual((await ui.moves()).slice(0, 3), [
        "Secret Hero @ h2",
        "A secret choice",
        "Pawn e2 - e4",
      ]);
      assert.equal(await ui.page.locator("#report").count(), 0);
    });
  });
}
