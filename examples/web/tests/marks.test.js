// What the board marks, and what a second tap may not press.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, settled, siteForTests } from "./site.js";
import { button, cell, gameAt, tap } from "./user.js";

const visit = await siteForTests();

const squaresOf = (page, selector) =>
  page.locator(selector).evaluateAll((cells) => cells.map((cell) => cell.dataset.square));

/** Clicks twice at one place on the screen, a share of the way along the element. */
async function clickTwice(page, locator, share) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  await page.mouse.dblclick(x + share * width, y + height / 2, { delay: 30 });
  await settled(page);
}

for (const share of [0.1, 0.5]) {
  test(`a double tap on the confirm button plays one move: ${share} of the way along`, () =>
    visit(
      "?game=kayles&start=29",
      async (page) => {
        await tap(page, "0.3");
        await clickTwice(page, page.locator("#confirm"), share);
        const { played } = await gameAt(page);
        assert.deepEqual([played.length, played[0]], [2, "3"]);
      },
      PHONE,
    ));
}

test("a double click on Solve this position presses nothing else", () =>
  visit("?game=nim&start=3.5.7", async (page) => {
    await page.evaluate(() => {
      window.clicked = [];
      document.body.addEventListener("click", ({ target }) => window.clicked.push(target.id));
    });
    await clickTwice(page, button(page, "Solve this position"), 0.3);
    assert.deepEqual(await page.evaluate(() => window.clicked), ["explain"]);
    assert.equal(await page.inputValue("#position"), "nim 3 5 7");
  }));

test("a pair of pins that wins has one star, and neither pin has its own", () =>
  visit("?game=kayles&hints=1&start=12", async (page) => {
    assert.deepEqual(await squaresOf(page, "#board .winning"), []);
    assert.deepEqual(await squaresOf(page, "#board button:has(.winning-pair)"), ["0.5"]);
  }));

test("a star stands over its own pin on a narrow screen", () =>
  visit(
    "?game=kayles&hints=1&start=29",
    async (page) => {
      const offCentre = await cell(page, "0.14").evaluate((pin) => {
        const { left, width } = getComputedStyle(pin, "::after");
        return parseFloat(left) + parseFloat(width) / 2 - pin.offsetWidth / 2;
      });
      assert.ok(Math.abs(offCentre) < 1, `${offCentre}`);
    },
    PHONE,
  ));

test("Notakto marks the line that ended a board, and explains the Xs that were dealt", () =>
  visit("?game=notakto&start=xxooxooox.ooooxoooo", async (page) => {
    assert.deepEqual(await squaresOf(page, "#board .in-line"), ["0.0", "0.4", "0.8"]);
    assert.match(await page.textContent("#last-move"), /The grey Xs were dealt/);
  }));
