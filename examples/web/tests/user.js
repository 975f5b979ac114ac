// What a user does on the page, and sees of it.

import assert from "node:assert/strict";
import { gameIn } from "./oracle.js";
import { BROWSER, settled } from "./site.js";

export const cell = (page, square) => page.locator(`[data-square="${square}"]`);
export const button = (page, name) => page.getByRole("button", { name });
export const link = (position) => `?position=${encodeURIComponent(position)}`;

/** The page's own word for its address: the driver's may lag behind a change of history. */
export const addressOf = async (page) => new URL(await page.evaluate(() => location.href));

export const gameAt = async (page) => gameIn(await addressOf(page));

/** All that the game's section says. */
export const gameShown = async (page) => (await page.locator("#play").ariaSnapshot()).replace(/.*Resume.*\n/, "");

/** What follows the page's folder in its address. */
export async function queryOf(page) {
  const { search, hash } = await addressOf(page);
  return search + hash;
}

export const click = (page, square) => cell(page, square).click();

/** The driver cannot tap in Firefox, so there the page is sent a tap's events. */
export async function tap(page, square) {
  if (BROWSER === "chromium") return cell(page, square).tap({ force: true });
  await cell(page, square).evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const touch = { bubbles: true, pointerType: "touch", clientX: x + width / 2, clientY: y + height / 2 };
    for (const type of ["pointerdown", "pointerup", "click"]) element.dispatchEvent(new PointerEvent(type, touch));
  });
}

/** Tabs to the board, walks to the square with the arrow keys and presses Enter. */
export async function type(page, square) {
  const towards = (target) => {
    if (!document.activeElement.matches("#board *")) return "Tab";
    if (document.activeElement === target) return "Enter";
    const [from, to] = [document.activeElement, target].map((element) => element.getBoundingClientRect());
    const down = to.top + to.bottom - from.top - from.bottom;
    if (Math.abs(down) > to.height) return down > 0 ? "ArrowDown" : "ArrowUp";
    return to.left > from.left ? "ArrowRight" : "ArrowLeft";
  };
  for (let key, presses = 0; key !== "Enter"; presses++) {
    assert.ok(presses < 60, `the keys do not lead to ${square}`);
    await page.keyboard.press((key = await cell(page, square).evaluate(towards)));
  }
}

export async function play(page, ...squares) {
  for (const square of squares) await click(page, square);
  await settled(page);
}

/** Scrolls to a control at a person's pace. It may come under the last click, where the page ignores a quick second. */
async function reach(page, control) {
  const scrolled = () => page.evaluate(() => scrollY);
  const before = await scrolled();
  await control.scrollIntoViewIfNeeded();
  if ((await scrolled()) !== before) await page.waitForTimeout(500);
  return control;
}

export async function press(page, name) {
  await (await reach(page, button(page, name))).click();
  await settled(page);
}

export async function choose(page, group, name) {
  const radio = page.getByRole("group", { name: group }).getByRole("radio", { name });
  await (await reach(page, radio)).check();
  await settled(page);
}

export async function submit(page, position) {
  await page.getByRole("textbox", { name: "Position" }).fill(position);
  await page.keyboard.press("Enter");
}

export async function solve(page, position) {
  await submit(page, position);
  await settled(page);
}

/** Goes Back (-1) or Forward (1) within the page. */
export async function travel(page, steps) {
  const go = (steps) =>
    new Promise((done) => {
      addEventListener("popstate", () => done(), { once: true });
      history.go(steps);
    });
  await page.evaluate(go, steps);
  await settled(page);
}

/** Each element must be wholly on the screen, with nothing over it. */
export async function assertInView(page, ...selectors) {
  const findUnseen = async (selectors) => {
    // The page scrolls in answer to a change of layout, which the next frame brings.
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    return selectors.filter((selector) => {
      const elements = [...document.querySelectorAll(selector)];
      const isSeen = (element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        const isOnScreen = left >= 0 && top >= -1 && right <= innerWidth && bottom <= innerHeight + 1;
        return isOnScreen && element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
      };
      return elements.length === 0 || !elements.every(isSeen);
    });
  };
  assert.deepEqual(await page.evaluate(findUnseen, selectors), [], "out of view");
}
