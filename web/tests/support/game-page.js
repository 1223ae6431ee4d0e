// A page object: drives the page as a user does.

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

export class GamePage {
  constructor(page, folder) {
    this.folder = folder;
    this.page = page;
  }

  /** Waits until the page has its answer to all that it has asked. */
  async settled() {
    await this.page.locator("body:not([aria-busy=true])").waitFor({ state: "attached" });
  }

  async middleOf(square) {
    const { x, y, width, height } = await this.page
      .locator(`[data-square="${square}"]`)
      .boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  async click(...squares) {
    for (const square of squares) {
      const { x, y } = await this.middleOf(square);
      await this.page.mouse.click(x, y);
      await this.settled();
    }
  }

  /** Plays moves such as `"e2 e4, e7 e5"`. */
  async play(moves) {
    await this.click(...moves.split(/[, ]+/));
  }

  async takeScreen() {
    if (await this.page.locator("#hand-over").isVisible()) await this.press(/^I am /);
  }

  /** Like `play`, where the screen is handed over before each move. */
  async playInTurn(moves) {
    for (const move of moves.split(", ")) {
      await this.takeScreen();
      await this.play(move);
    }
  }

  async drag(from, to) {
    const [start, end] = [await this.middleOf(from), await this.middleOf(to)];
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 3 });
    await this.page.mouse.up();
    await this.settled();
  }

  async press(name, role = "button") {
    await this.page.getByRole(role, { name, exact: typeof name === "string" }).click();
    await this.settled();
  }

  async select(name, label) {
    await this.page.getByRole("combobox", { name }).selectOption({ label });
    await this.settled();
  }

  /** The words of each option in the chooser. */
  async choices() {
    await this.page.locator("#chooser[open]").waitFor();
    const texts = await this.page
      .locator(".choice")
      .evaluateAll((choices) =>
        choices.map(
          (choice) => choice.querySelector(".words")?.innerText ?? choice.lastChild.textContent,
        ),
      );
    return texts.map((text) => text.replaceAll("\n", "; "));
  }

  async choose(pattern) {
    const choices = await this.choices();
    const fitting = choices.filter((choice) => pattern.test(choice));
    assert.equal(fitting.length, 1, `${pattern} among:\n${choices.join("\n")}`);
    await this.page.locator(".choice").nth(choices.indexOf(fitting[0])).click();
    await this.settled();
  }

  /** Waits for the headline to say this. */
  async sees(headline) {
    await this.page.locator("#headline").getByText(headline, { exact: true }).waitFor();
  }

  async seesTitle(title) {
    await this.page.locator("#title").getByText(title, { exact: true }).waitFor();
  }

  /** What stands on these squares, such as `"White Pawn"`, or `null`. */
  async pieces(...squares) {
    const standing = await this.page
      .locator("#board .piece")
      .evaluateAll((pieces) =>
        Object.fromEntries(pieces.map(({ dataset }) => [dataset.at, dataset.piece])),
      );
    return squares.map((square) => standing[square] ?? null);
  }

  /** The squares that have a marker of this class. */
  async marked(role) {
    const marks = this.page.locator(`#board .${role}`);
    return (await marks.evaluateAll((all) => all.map(({ dataset }) => dataset.at))).sort();
  }

  moves() {
    return this.page.locator("#moves button:not(.undone) .text").allTextContents();
  }

  async notice() {
    return this.page.locator("#notice[open] #notice-text").innerText();
  }

  /** Presses a button that downloads a file, and writes that to the test's folder. */
  async download(button) {
    // Not every browser reports its downloads to the driver, so the link is caught as it is clicked.
    await this.page.evaluate(() => {
      const [blobs, create] = [new Map(), URL.createObjectURL];
      URL.createObjectURL = (blob) => {
        const url = create(blob);
        blobs.set(url, blob);
        return url;
      };
      window.downloaded = new Promise((resolve) => {
        HTMLAnchorElement.prototype.click = function () {
          const reader = new FileReader();
          reader.onload = () => resolve([this.download, reader.result.split(",")[1]]);
          reader.readAsDataURL(blobs.get(this.href));
        };
      });
    });
    await this.press(button);
    const [name, base64] = await this.page.evaluate(() => window.downloaded);
    const [path, bytes] = [join(this.folder, name), Buffer.from(base64, "base64")];
    await writeFile(path, bytes);
    return { name, path, bytes, text: bytes.toString() };
  }

  async exported(button) {
    await this.press("More");
    return this.download(button);
  }

  /** Downloads the game to the test's folder, as the browser itself does it. */
  async save() {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press("Save")]);
    const name = download.suggestedFilename();
    const path = join(this.folder, name);
    await download.saveAs(path);
    return { name, path, text: await readFile(path, "utf8") };
  }

  /** Opens a game of the library, with people in these seats too. */
  async openGame(card, ...seats) {
    await this.press(card);
    await this.page.locator("#game:visible").waitFor();
    for (const seat of seats) await this.select(`Who plays ${seat}`, "Human");
  }

  /** Waits for the page to show this text. */
  async reads(text) {
    await this.page.getByText(text).and(this.page.locator(":visible")).first().waitFor();
  }

  dropFile(name, bytes) {
    return this.dropFiles({ [name]: bytes });
  }

  async dropFiles(files) {
    const encoded = Object.entries(files).map(([name, bytes]) => [
      name,
      Buffer.from(bytes).toString("base64"),
    ]);
    await this.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, base64] of files)
        dataTransfer.items.add(
          new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name),
        );
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, encoded);
    await this.settled();
  }
}
