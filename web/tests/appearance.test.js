// Pictures, sounds and texts.

import assert from "node:assert/strict";
import { test } from "node:test";

import { bitmap, grid, STEPS, toy, wave } from "./support/fixtures.js";
import { open, openToy } from "./support/harness.js";

const [RED, GREEN, BLUE] = [
  [200, 0, 0],
  [0, 255, 0],
  [0, 0, 200],
];
const plain = (side, colour) => bitmap(side, () => colour);

/** The colour and opacity of the top left pixel of a bitmap on the board. */
function cornerOf(ui, selector) {
  return ui.page.locator(`#board ${selector} image`).evaluate(async (element) => {
    const image = await createImageBitmap(await (await fetch(element.href.baseVal)).blob());
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    canvas.drawImage(image, 0, 0);
    return [...canvas.getImageData(0, 0, 1, 1).data];
  });
}

test("green is transparent in a piece, and a missing or corrupt bitmap is drawn instead", async (t) => {
  const ui = await openToy(
    t,
    {
      board: `(image "Images\\board.bmp") ${grid()}`,
      "board-setup": "(White (Man a1) (Other b1)) (Black (Man d4))",
      piece: [
        `(name Man) (image White "IMAGES\\White.BMP" Black "images\\cut.bmp") ${STEPS}`,
        '(name Other) (image White "images\\lost.bmp")',
      ],
    },
    {
      files: {
        "images/board.bmp": plain(200, GREEN),
        "images/white.bmp": bitmap(40, (x) => (x < 10 ? GREEN : RED)),
        "images/cut.bmp": plain(40, RED).subarray(0, 200),
      },
    },
  );
  assert.deepEqual(await cornerOf(ui, "#backdrop"), [...GREEN, 255]);
  assert.deepEqual(await cornerOf(ui, '[data-at="a1"]'), [0, 0, 0, 0]);
  assert.equal(await ui.page.locator("#board .piece image").count(), 1);
  assert.equal(await ui.page.locator("#board .piece:has(path, circle)").count(), 2);
});

test("a piece set on a smaller board is scaled to the squares, and outlasts a reload", async (t) => {
  const files = {
    "big.bmp": plain(200, RED),
    "small.bmp": plain(100, BLUE),
    "a.bmp": plain(40, BLUE),
    "b.bmp": plain(20, RED),
  };
  const board = `(image "big.bmp" "small.bmp") ${grid()}`;
  const ui = await openToy(
    t,
    { board, piece: `(name Man) (image White "a.bmp" "b.bmp") ${STEPS}` },
    { files },
  );
  const pieceBox = () => ui.page.locator('#board [data-at="a1"] image').boundingBox();
  const box = await pieceBox();
  await ui.press("Settings", "tab");
  await ui.select("Piece set", "The game's set 2");
  await ui.page.reload();
  assert.deepEqual(await cornerOf(ui, "#backdrop"), [...BLUE, 255]);
  assert.deepEqual(await pieceBox(), box);
  await ui.select("Piece set", "Drawn by zrf");
  assert.equal(await ui.page.locator("#board image").count(), 0);
});

test("--assets is looked in before the game's own folder", async (t) => {
  const files = {
    "images/board.bmp": plain(200, RED),
    "Zillions/Images/Board.bmp": plain(200, BLUE),
  };
  const board = `(image "images\\board.bmp") ${grid()}`;
  const ui = await openToy(t, { board }, { files, args: ["--assets", "Zillions"] });
  assert.deepEqual(await cornerOf(ui, "#backdrop"), [...BLUE, 255]);
});

test("flipping turns the picture, or only the squares, or is forbidden", async (t) => {
  const after = [2, true]
    .map((value) => `(variant (title "${value}") (option "prevent flipping" ${value}))`)
    .join("");
  const ui = await openToy(
    t,
    { board: `(image "b.bmp") ${grid()}` },
    { after, files: { "b.bmp": plain(200, RED) } },
  );
  const turn = () => ui.page.locator("#backdrop image").getAttribute("transform");
  const [bottomLeft, topRight] = [await ui.middleOf("a1"), await ui.middleOf("d4")];
  await ui.press("Flip");
  assert.deepEqual([await ui.middleOf("a1"), await turn()], [topRight, "rotate(180 100 100)"]);
  await ui.select("Variant", "2");
  assert.deepEqual([await ui.middleOf("a1"), await turn()], [topRight, null]);
  await ui.select("Variant", "true");
  assert.deepEqual(await ui.middleOf("a1"), bottomLeft);
  assert.ok(await ui.page.getByRole("button", { name: "Flip" }).isDisabled());
});

test("sounds are played, and one in an old encoding fails quietly", async (t) => {
  const files = { "click.wav": wave(0x22), "move.wav": wave(1) };
  const ui = await openToy(
    t,
    { "click-sound": '"click.wav"', "move-sound": '"move.wav"' },
    { files },
  );
  await ui.page.evaluate(() => {
    const { play } = HTMLMediaElement.prototype;
    window.attempts = [];
    HTMLMediaElement.prototype.play = function () {
      const playing = play.call(this);
      window.attempts.push(
        playing.then(
          () => "played",
          ({ name }) => name,
        ),
      );
      return playing;
    };
  });
  await ui.play("a1 a2");
  await ui.press("Settings", "tab");
  await ui.press("Sounds", "checkbox");
  await ui.play("d4 d3");
  assert.deepEqual(await ui.page.evaluate(() => Promise.all(window.attempts)), [
    "NotSupportedError",
    "played",
  ]);
  assert.equal(await ui.page.locator("dialog[open]").count(), 0);
});

test("texts and piece help are shown, with names translated", async (t) => {
  const ui = await openToy(
    t,
    {
      description: '"First\\Second"',
      history: '"Old"',
      strategy: '"Wait"',
      piece: `(name Man) (help "Steps") ${STEPS}`,
    },
    { after: '(translate ("Toy" "Jouet") ("White" "Blanc") ("Man" "Pion"))' },
  );
  await ui.seesTitle("Jouet");
  await ui.sees("Blanc to move");
  await ui.click("a1");
  assert.equal(await ui.page.locator("#caption").innerText(), "Blanc Pion on a1 · Steps");
  await ui.press("Rules", "tab");
  assert.deepEqual(await ui.page.locator("#rules > *").allInnerTexts(), [
    "First",
    "Second",
    "History",
    "Old",
    "Strategy",
    "Wait",
  ]);
  await ui.press("Pieces", "tab");
  assert.match(await ui.page.locator("#pieces").innerText(), /Pion\s+Steps/);
});

test("hostile text stays text", async (t) => {
  const attack = "<img src=x onerror=alert(1)><script>alert(1)</script>";
  const text = `"${attack}"`;
  const sections = { title: text, description: text, piece: `(name <b>) (help ${text}) ${STEPS}` };
  const rules = toy({ ...sections, "board-setup": "(White (<b> a1))" });
  const files = {
    "games/<i>.zrf": `${rules} (variant (title ${text})) (translate ("White" ${text}))`,
  };
  const ui = await open(t, ["games"], files);
  const markup = ui.page.locator("body :is(script, b, i, img[src=x])");
  await ui.page.getByText(/^\d+ games$/).waitFor();
  assert.equal(await markup.count(), 0);
  await ui.press(/<i>\.zrf/);
  await ui.seesTitle(attack);
  await ui.click("a1");
  await ui.press("All moves");
  assert.match((await ui.choices())[0], /^<b> a1/);
  assert.equal(await ui.page.locator("#rules").textContent(), attack);
  assert.equal(await markup.count(), 0);
});
