import assert from "node:assert/strict";
import { test } from "node:test";
import { gameAt, isLost, nimber } from "./oracle.js";
import { cell, DESKTOP, PHONE, settled, siteForTests } from "./site.js";

const visit = await siteForTests();

const click = (page, square) => cell(page, square).click();
const tap = (page, square) => cell(page, square).tap();

/** Tabs to the board, walks to the square with the arrow keys and presses Enter. */
async function type(page, square) {
  const focused = page.locator("#board :focus");
  for (let tabs = 0; tabs < 9 && !(await focused.count()); tabs++) await page.keyboard.press("Tab");
  const place = (element) => [element.parentNode, element].map((node) => [...node.parentNode.children].indexOf(node));
  const [[from], [row, column]] = [await focused.evaluate(place), await cell(page, square).evaluate(place)];
  const vertical = Array(Math.abs(row - from)).fill(row < from ? "ArrowUp" : "ArrowDown");
  for (const key of [...vertical, "Home", ...Array(column).fill("ArrowRight"), "Enter"]) await page.keyboard.press(key);
}

async function playOut(page, input, pick) {
  for (let now = gameAt(page); now.moves.length; now = gameAt(page)) {
    const { square } = await pick(now.moves);
    await input(page, square);
    await settled(page);
    assert.equal(gameAt(page).played[now.played.length], square);
  }
  return page.textContent("#turn");
}

async function assertHints(page, moves) {
  const read = (cells) => cells.map((cell) => [cell.dataset.square, cell.textContent, cell.ariaLabel]);
  const shown = await page.locator("#board [aria-disabled=false]").evaluateAll(read);
  assert.deepEqual(
    shown.map(([square, text, label]) => [square, text, label.includes("winning move")]).sort(),
    moves.map(({ square, nimber, wins }) => [square, String(nimber), wins]).sort(),
  );
}

async function choose(page, group, name) {
  await page.getByRole("group", { name: group }).getByRole("radio", { name }).check();
  await settled(page);
}

for (const [game, start, input, screen] of [
  ["wythoff", "6.7", type, DESKTOP],
  ["chomp", "5.5.5", click, DESKTOP],
  ["nim", "4.5.6", tap, PHONE],
]) {
  for (const [misere, first] of [
    [0, "human"],
    [1, "computer"],
  ]) {
    const query = `?game=${game}&size=small&level=perfect&hints=1&misere=${misere}&first=${first}`;
    test(`best play beats the perfect opponent, and each hint is right: ${input.name} ${query}`, () =>
      visit(
        query,
        async (page) => {
          const best = (moves) => assertHints(page, moves).then(() => moves.find((move) => move.wins));
          assert.equal(await playOut(page, input, best), "You win!");
        },
        screen,
      ));
  }

  test(`the perfect opponent punishes a slip: ${game}`, () =>
    visit(`?game=${game}&start=${start}&level=perfect`, async (page) => {
      const worst = (moves) => moves.findLast((move) => !move.wins);
      assert.equal(await playOut(page, click, worst), "The computer wins.");
    }));

  test(`every size and side deals a game, and one that the human can win: ${game}`, () =>
    visit(`?game=${game}`, async (page) => {
      for (const size of ["Huge", "Large", "Medium", "Small"]) {
        await choose(page, "Size", size);
        for (const [first, lastMove] of [
          ["Computer", "Loses"],
          ["You", "Wins"],
        ]) {
          await choose(page, "Last move", lastMove);
          await choose(page, "Who starts", first);
          assert.equal(await page.textContent("#play-error"), "");
          const address = new URL(page.url()).searchParams;
          assert.deepEqual([address.get("size"), address.has("moves")], [size.toLowerCase(), first === "Computer"]);
          // Past these sizes the oracle is too slow.
          if (size === "Medium" || size === "Small") assert.ok(gameAt(page).moves.some((move) => move.wins));
        }
      }
    }));
}

test("the heat map gives every square's nimber and rings the losing ones", () =>
  visit("?game=wythoff&start=9.11", async (page) => {
    assert.equal(await page.textContent("#board"), "");
    assert.match(await page.textContent("#heaps"), /Heap 1: 9.*Heap 2: 11/);
    await page.getByRole("switch", { name: "Hints" }).check();
    const read = (cells) => cells.map((cell) => [cell.dataset.square, cell.textContent, cell.matches(".losing")]);
    const shown = await page.getByRole("gridcell").evaluateAll(read);
    assert.equal(shown.length, 144);
    for (const [square, ...hint] of shown) {
      const heaps = square.split(".").map(Number);
      assert.deepEqual(hint, [String(nimber("wythoff", heaps)), isLost("wythoff", heaps, false)], square);
    }
  }));

test("a shared link reopens the game, its settings and its undo", () =>
  visit("?start=9.11", async (page) => {
    await choose(page, "Game", "Nim");
    await choose(page, "Last move", "Loses");
    await page.getByRole("switch").check();
    await click(page, gameAt(page).moves.at(-1).square);
    await settled(page);
    const { played } = gameAt(page);
    await choose(page, "Level", "Hard");
    assert.deepEqual(gameAt(page).played, played);
    const seen = await page.locator("#play").ariaSnapshot();
    await visit(new URL(page.url()).search, async (other) => {
      assert.equal(await other.locator("#play").ariaSnapshot(), seen);
      await other.getByRole("button", { name: "Undo" }).click();
      await settled(other);
      assert.deepEqual(gameAt(other).position, gameAt(page).start);
    });
  }));

test("undo cancels a reply that is on its way", () =>
  visit("?game=nim&start=3.5.7", async (page) => {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
    await click(page, "2.6");
    await page.getByText("Thinking…").waitFor();
    await page.getByRole("button", { name: "Undo" }).click();
    await settled(page);
    await page.clock.runFor(5000);
    await settled(page);
    assert.deepEqual(gameAt(page).played, []);
  }));

test("the poisoned square cannot be bitten", () =>
  visit("?game=chomp&start=3.3", async (page) => {
    await cell(page, "0.0").click({ force: true });
    await settled(page);
    assert.deepEqual(gameAt(page).played, []);
  }));

for (const [query, cause] of [
  ["?game=chess", /`game` must be one of wythoff, chomp, nim/],
  ["?level=<b>", /`level` must be one of/],
  ["?game=wythoff&start=24.3", /at most 23/],
  ["?game=chomp&start=2.3", /none longer than the one before/],
  ["?game=nim&start=1.1.1.1.1.1.1", /up to 6 heaps/],
  ["?game=nim&moves=0.0", /`start` must be/],
  ["?game=nim&start=2.2&moves=0.1-0.1", /move 2 .* not legal/],
]) {
  test(`a broken link names the cause and deals a game: ${query}`, () =>
    visit(query, async (page) => {
      assert.match(await page.textContent("#play-error"), cause);
      assert.equal(await page.textContent("#turn"), "Your move");
    }));
}
