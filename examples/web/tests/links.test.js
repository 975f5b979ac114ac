// Links that were released, links with faults, and engines that do not arrive.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gameIn } from "./oracle.js";
import { settled, siteForTests } from "./site.js";
import { assertInView, button, choose, gameAt, gameShown, play, press, queryOf, travel } from "./user.js";

const visit = await siteForTests();

const GAME = "?game=nim&start=3.5.7&moves=2.6-0.1";
const legal = (page) => page.locator(".legal").evaluateAll((cells) => cells.map((cell) => cell.dataset.square).sort());
const chosen = (page) =>
  page.locator("#play :checked").evaluateAll((inputs) => inputs.map(({ value }) => value).join(" "));

async function assertShows(page, query) {
  const { moves } = gameIn(new URL(query, "http://localhost"));
  assert.deepEqual(await legal(page), moves.map(({ code }) => code).sort());
}

// As every released page wrote them, or its manual did. None of these may change.
for (const [query, settings, nimber = ""] of [
  ["?start=9.11", "wythoff medium medium human 0"],
  ["?game=wythoff&start=11.10&moves=11.9-10.8&hints=1", "wythoff on medium medium human 0"],
  ["?game=chomp&size=huge&level=easy&first=computer&misere=1&start=12.12.7&moves=1.9", "chomp easy huge computer 1"],
  ["?game=nim&size=small&level=perfect&first=human&start=3.0.12&moves=2.6-0.1", "nim perfect small human 0"],
  ["?game=nim&misere=0&hints=0&start=3.5.0&utm_source=mail", "nim medium medium human 0"],
  // `misere` is the game's alone.
  ["?game=nim&level=hard&misere=1&start=2.1&position=nim+2+1", "nim hard medium human 1", "3"],
  ["?position=kayles+11+%2B+*3&game=chomp&size=large&start=4.2.1", "chomp medium large human 0", "5"],
  ["?start=9.11&position=cram+..x%2F...%2F...", "wythoff medium medium human 0", "2"],
]) {
  test(`a released link opens as it did: ${query}`, () =>
    visit(query, async (page) => {
      await assertShows(page, query);
      assert.equal(await chosen(page), settings);
      assert.deepEqual(await page.locator("#play-error, #error, #nimber").allTextContents(), ["", "", nimber]);
      await assertInView(page, nimber ? "#nimber" : "#board");
    }));
}

test("a shared link reopens the game, its settings and its undo", () =>
  visit("?start=9.11", async (page) => {
    await choose(page, "Game", "Kayles");
    await choose(page, "Last move", "Loses");
    await page.getByRole("switch", { name: "Hints" }).check();
    await settled(page);
    await play(page, ...(await gameAt(page)).moves[1].presses);
    await choose(page, "Level", "Hard");
    const seen = await gameShown(page);
    await visit(await queryOf(page), async (other) => {
      assert.equal(await gameShown(other), seen);
      await press(other, "Undo");
      assert.deepEqual((await gameAt(other)).played, []);
    });
  }));

for (const query of [
  `${GAME}.`,
  `${GAME}).`,
  `${GAME}&hints=1,`,
  GAME.replaceAll("&", "&amp;").replace("nim", "Nim"),
]) {
  test(`a link survives the text around it: ${query}`, () =>
    visit(query, async (page) => {
      await assertShows(page, GAME);
      assert.equal(await page.textContent("#play-error"), "");
    }));
}

for (const [query, position] of [
  ["?position=wythoff%209%209).", "wythoff 9 9"],
  ["?position=cram+..x/.../....", "cram ..x/.../..."],
  ["?position=treblecross+..x...", "treblecross ..x..."],
]) {
  test(`a position loses the punctuation after it, but none of its cells: ${query}`, () =>
    visit(query, async (page) => {
      assert.deepEqual([await page.inputValue("#position"), await page.textContent("#error")], [position, ""]);
    }));
}

for (const [query, cause] of [
  [`${GAME}&level=<b>`, /level must be one of beginner, easy, medium, hard, perfect/],
  [`${GAME}&size=vast&hints=yes`, /size must be .* hints must be/],
  [`${GAME}-0.2-1.1`, /move 3 .* not legal/],
]) {
  test(`a link with a fault keeps its address and all that is valid: ${query}`, () =>
    visit(query, async (page) => {
      assert.match(await page.textContent("#play-error"), cause);
      await assertShows(page, GAME);
      assert.equal(decodeURIComponent(await queryOf(page)), query);
      await press(page, "Undo");
      assert.equal(await page.textContent("#play-error"), "");
      await travel(page, -1);
      assert.equal(decodeURIComponent(await queryOf(page)), query);
    }));
}

for (const [query, cause] of [
  ["?game=chess&start=3.5", /game must be one of wythoff, chomp, nim, kayles, cram, notakto/],
  ["?game=wythoff&start=24.3", /at most 23/],
  ["?game=chomp&start=2.3", /none longer than the one before/],
  ["?game=chomp&start=3.0.2", /none longer than the one before/],
  ["?game=nim&start=1.1.1.1.1.1.1", /up to 6 heaps/],
  ["?game=nim&moves=0.0", /start must be/],
  ["?game=kayles&start=15.15", /at most 30/],
  ["?game=cram&start=ooo.oo", /equal rows/],
  ["?game=notakto&start=ooo", /boards of 9/],
]) {
  test(`a link with no valid start names the cause, and deals a game with its settings: ${query}`, () =>
    visit(`${query}&level=hard`, async (page) => {
      assert.match(await page.textContent("#play-error"), cause);
      assert.doesNotMatch(await page.textContent("#play-error"), /`/);
      assert.equal(await page.textContent("#turn"), "Your move");
      assert.match(await chosen(page), / hard /);
      assert.equal(await queryOf(page), `${query}&level=hard`);
    }));
}

const BOTH = `${GAME}&position=nim+1+3`;

for (const troubles of [
  { "grundy.wasm": "refuse" },
  { "grundy.wasm": "garble", "solver.wasm": "refuse" },
  { "grundy.wasm": "hang", "solver.wasm": "hang" },
  { "worker.js": "refuse" },
  { "worker.js": "hang" },
]) {
  test(`an engine that does not come leaves the address, and is tried again: ${JSON.stringify(troubles)}`, () =>
    visit(
      BOTH,
      async (page, { mend }) => {
        const notices = Object.keys(troubles).join() === "grundy.wasm" ? ["#play-error"] : ["#play-error", "#error"];
        const retries = notices.map((notice) => button(page.locator(notice), "Try again"));
        for (const retry of retries) await retry.waitFor();
        assert.equal(await queryOf(page), BOTH);
        assert.match(await chosen(page), /^nim/);
        mend();
        for (const retry of retries) await retry.click();
        // Less than the 20 s for which a browser queues a request behind a like one that hangs.
        page.setDefaultTimeout(15_000);
        await settled(page);
        await assertShows(page, GAME);
        assert.deepEqual(await page.locator("#play-error, #error, #nimber").allTextContents(), ["", "", "2"]);
      },
      { troubles },
    ));
}

test("slow engines are used when they do come, and a game chosen meanwhile leaves the link's behind it", () =>
  visit(
    BOTH,
    async (page, { mend }) => {
      await button(page, "Try again").nth(1).waitFor();
      await page.getByRole("radio", { name: "Cram" }).check();
      mend({ releasing: true });
      await settled(page);
      assert.deepEqual(await page.locator("#play-error, #error, #nimber").allTextContents(), ["", "", "2"]);
      assert.equal((await gameAt(page)).game, "cram");
      await travel(page, -1);
      await assertShows(page, GAME);
    },
    { troubles: { "grundy.wasm": "hang", "solver.wasm": "hang" } },
  ));

test("a page whose script does not come offers to load it again", () =>
  visit(
    GAME,
    async (page, { mend }) => {
      // Until the styles have come the link shows, and the script may not have been refused yet.
      await page.waitForLoadState();
      const retry = page.getByRole("link", { name: "Try again" });
      await retry.waitFor();
      mend();
      await retry.click();
      await page.getByText("Your move").waitFor();
      await assertShows(page, GAME);
    },
    { troubles: { "session.js": "refuse" } },
  ));
