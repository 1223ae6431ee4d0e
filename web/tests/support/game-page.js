// A page object: drives the page as a user does.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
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

  /** Downloads the game to the test's folder. */
  async save() {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press("Save")]);
    const name = download.suggestedFilename();
    const path = join(this.folder, name);
    await download.saveAs(path);
    return { name, path, text: await readFile(path, "utf8") };
  }

  async dropFile(name, bytes) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, bytes]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
      },
      [name, [...Buffer.from(bytes)]],
    );
    await this.page.dispatchEvent("body", "drop", { dataTransfer });
    await this.settled();
  }
}
