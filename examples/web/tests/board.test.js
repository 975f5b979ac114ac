// How the boards are seen and worked: on a phone, and by keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, settled, siteForTests } from "./site.js";
import { assertInView, button, choose, gameAt, press, tap, type } from "./user.js";

const visit = await siteForTests();

const played = async (page) => (await gameAt(page)).played;
const focused = (page) => page.evaluate(() => document.activeElement.dataset.square);

const TABLET = { viewport: { width: 820, height: 700 } };

for (const [name, screen] of Object.entries({ phone: PHONE, tablet: TABLET, desktop: DESKTOP })) {
  test(`the first screen has the rules, the turn, all of a huge board and the buttons: ${name}`, () =>
    visit(
      "?size=huge&hints=1&first=computer",
      async (page) => {
        for (const game of ["Wythoff", "Chomp", "Nim", "Kayles", "Cram", "Notakto"]) {
          await choose(page, "Game", game);
          assert.match(await page.textContent("#how"), /Press .* Whoever/s);
          await assertInView(page, ".games input", "#how", "#turn", "#board button", "#deal", "#undo");
        }
      },
      screen,
    ));
}

test("on small squares a tap only proposes a move, which can be mended, dismissed or played", () =>
  visit(
    "?game=wythoff&size=huge&start=21.23",
    async (page) => {
      const proposal = page.locator("#confirm");
      await tap(page, "20.10");
      assert.equal(await proposal.textContent(), "take 13 from heap 2");
      await assertInView(page, "#proposal button");
      await button(page, "Dismiss").click();
      assert.ok(await proposal.isHidden());
      await tap(page, "21.10");
      await button(page, "Next move").click();
      await settled(page);
      assert.deepEqual(await played(page), []);
      await press(page, "take 14 from heap 2");
      assert.equal((await played(page))[0], "21.9");
    },
    PHONE,
  ));

test("a second tap plays the proposal, also of two pins", () =>
  visit(
    "?game=kayles&start=30",
    async (page) => {
      for (const square of ["0.20", "0.21"]) await tap(page, square);
      await settled(page);
      assert.deepEqual(await played(page), []);
      await tap(page, "0.21");
      await settled(page);
      assert.equal((await played(page))[0], "20.21");
    },
    PHONE,
  ));

test("the result is in view when the page is scrolled down to the corner", () =>
  visit(
    "?game=wythoff&size=huge&start=23.23",
    async (page) => {
      await page.evaluate(() => scrollTo(0, 350));
      await tap(page, "0.0");
      await press(page, "take 23 from both heaps");
      assert.equal(await page.textContent("#turn"), "You win!");
      await assertInView(page, "#turn");
    },
    PHONE,
  ));

test("the focus follows the queen, and does not hide her", () =>
  visit("?game=wythoff&start=9.11&level=perfect", async (page) => {
    await type(page, "9.10");
    await settled(page);
    assert.equal(await focused(page), (await gameAt(page)).position.join("."));
    const topmost = await page.locator("#queen").evaluate((queen) => {
      queen.style.pointerEvents = "auto";
      const { x, y, width, height } = queen.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2).id;
    });
    assert.equal(topmost, "queen");
  }));

test("elsewhere the focus goes on to a square that has a move, and passes an empty heap", () =>
  visit("?game=nim&start=3.0.7.6", async (page) => {
    await type(page, "2.0");
    await settled(page);
    assert.ok((await gameAt(page)).moves.map(({ code }) => code).includes(await focused(page)));
  }));

test("rows and columns have the numbers that the moves' words use", async () => {
  for (const [query, rows, columns] of [
    ["?game=nim&start=3.0.2", ["Heap 1", "Heap 2", "Heap 3"], 3],
    ["?game=chomp&start=4.2", ["Row 1", "Row 2"], 4],
    ["?game=cram&start=ooo.ooo", ["Row 1", "Row 2"], 3],
  ]) {
    await visit(query, async (page) => {
      assert.deepEqual(await page.getByRole("rowheader").allTextContents(), rows);
      await assertInView(page, "[role=rowheader]", "#columns span");
      const centres = (elements) =>
        elements.map((element) => element.getBoundingClientRect()).map(({ x, width }) => x + width / 2);
      const numbers = await page.locator("#columns span").evaluateAll(centres);
      const squares = await page.locator('[data-square^="0."]').evaluateAll(centres);
      assert.deepEqual(await page.locator("#columns span").allTextContents(), ["1", "2", "3", "4"].slice(0, columns));
      assert.ok(squares.every((x, column) => Math.abs(x - numbers[column]) < 1));
    });
  }
});
