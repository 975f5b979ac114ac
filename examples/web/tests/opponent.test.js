// The opponent's strength and sight.

import assert from "node:assert/strict";
import { test } from "node:test";
import { settled, siteForTests } from "./site.js";
import { addressOf, choose, gameAt, play, press } from "./user.js";

const visit = await siteForTests();

const parameter = async (page, name) => (await addressOf(page)).searchParams.get(name);

test("the named levels are points on the slider, and a link keeps both sliders", () =>
  visit("?game=nim&start=3.5.7&level=9", async (page) => {
    await page.getByText("Tune the opponent").click();
    const [strength, sight] = [/Strength/, /It sees/].map((name) => page.getByRole("slider", { name }));
    assert.ok(await page.getByRole("radio", { name: "Hard" }).isChecked());
    await choose(page, "Level", "Beginner");
    assert.deepEqual([await strength.inputValue(), await parameter(page, "level")], ["0", "beginner"]);
    await strength.fill("5");
    await sight.fill("6");
    await settled(page);
    await page.reload();
    await settled(page);
    await press(page, "New game");
    assert.deepEqual([await parameter(page, "level"), await parameter(page, "sight")], ["5", "6"]);
    assert.equal(await page.locator("[name=level]:checked").count(), 0);
    assert.equal(await page.textContent("#sight-shown"), "only the last 6 moves");
  }));

/** The opponent's replies, in as many tries, to the move of this code. */
async function repliesTo(page, code, tries) {
  const replies = new Set();
  while (tries-- > 0) {
    await play(page, ...(await gameAt(page)).moves.find((move) => move.code === code).presses);
    replies.add((await parameter(page, "moves")).split("-")[1]);
    await press(page, "Undo");
  }
  return [...replies];
}

test("a beginner passes over a win at once", () =>
  visit("?game=nim&start=1.2&level=beginner", async (page) =>
    assert.deepEqual(await repliesTo(page, "0.0", 3), ["1.1"]),
  ));

test("a short sight finds the one winning move only near the end", async () => {
  await visit("?game=nim&start=2.9.4&level=perfect&sight=11", async (page) =>
    assert.deepEqual(await repliesTo(page, "2.0", 2), ["1.2"]),
  );
  await visit("?game=nim&start=11.12.4&level=perfect&sight=11", async (page) =>
    assert.notDeepEqual(await repliesTo(page, "2.0", 5), ["1.11"]),
  );
});
