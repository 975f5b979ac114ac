// Whole games, held to the oracle.

import assert from "node:assert/strict";
import { test } from "node:test";
import { isLost, nimber } from "./oracle.js";
import { DESKTOP, PHONE, settled, siteForTests } from "./site.js";
import { addressOf, button, cell, choose, click, gameAt, press, tap, type } from "./user.js";

const visit = await siteForTests();

/** Skips the pause before each reply. */
function hurry() {
  const wait = setTimeout;
  window.setTimeout = (act, delay) => wait(act, delay < 1000 ? 0 : delay);
}

async function playOut(page, input, pick) {
  await page.evaluate(hurry);
  for (let now = await gameAt(page); now.moves.length; now = await gameAt(page)) {
    const { code, presses } = await pick(now.moves);
    for (const square of presses) await input(page, square);
    await settled(page);
    assert.equal((await gameAt(page)).played[now.played.length], code);
  }
  return page.textContent("#turn");
}

/** Where moves take two presses, this checks the stars before the first, and the values after each first press. */
async function assertHints(page, moves) {
  const read = (cells) => cells.map((cell) => [cell.dataset.square, cell.textContent, cell.matches(".winning")]);
  const assertValues = async (selector, expected) =>
    assert.deepEqual((await page.locator(selector).evaluateAll(read)).sort(), expected.sort());
  if (moves[0].presses.length === 1) {
    return assertValues(
      ".legal",
      moves.map(({ code, nimber, wins }) => [code, String(nimber), wins]),
    );
  }
  const starred = (stars) =>
    stars.map((star) => {
      const [line, place] = star.closest("button").dataset.square.split(".").map(Number);
      const other = star.matches(".right") ? [[line, place + 1]] : star.matches(".down") ? [[line + 1, place]] : [];
      return [[line, place], ...other].map((square) => square.join("."));
    });
  assert.deepEqual(
    (await page.locator("#board :is(.winning, .winning-pair)").evaluateAll(starred)).sort(),
    moves.flatMap(({ wins, presses }) => (wins ? [[...new Set(presses)]] : [])).sort(),
  );
  for (const first of new Set(moves.map(({ presses }) => presses[0]))) {
    const seconds = moves.filter(({ presses }) => presses.includes(first));
    const second = ({ presses }) => presses.find((square) => square !== first) ?? first;
    await cell(page, first).dispatchEvent("click");
    await assertValues(
      ".valued",
      seconds.map((move) => [second(move), String(move.nimber), move.wins]),
    );
    await cell(page, first).dispatchEvent("keydown", { key: "Escape" });
  }
}

for (const [game, start, input, screen] of [
  ["wythoff", "6.7", type, DESKTOP],
  ["chomp", "5.5.5", click, DESKTOP],
  ["nim", "4.5.6", tap, PHONE],
  ["kayles", "7", click, DESKTOP],
  ["cram", "oooo.oooo.oooo", tap, PHONE],
  ["notakto", "xoooooooo.oxoooooox", type, DESKTOP],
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

  test(`every size and side deals a game that the human can win, and the box agrees: ${game}`, () =>
    visit(`?game=${game}&hints=1`, async (page) => {
      for (const [size, first, lastMove] of [
        ["Huge", "Computer", "Loses"],
        ["Large", "You", "Loses"],
        ["Medium", "Computer", "Wins"],
        ["Small", "You", "Wins"],
      ]) {
        await choose(page, "Size", size);
        await choose(page, "Last move", lastMove);
        await choose(page, "Who starts", first);
        assert.deepEqual(await page.locator("#play-error, #outlook").allTextContents(), ["", "You can force a win."]);
        const address = (await addressOf(page)).searchParams;
        assert.deepEqual([address.get("size"), address.has("moves")], [size.toLowerCase(), first === "Computer"]);
        await press(page, "Solve this position");
        assert.equal(await page.textContent("#winner"), "It is your turn, and you can force a win.");
      }
    }));

  test(`a small board has many starts for the computer, and the human can win each: ${game}`, () =>
    visit(`?game=${game}&size=small&first=computer&level=perfect`, async (page) => {
      const starts = new Set();
      for (let deals = 0; deals < 100 && starts.size < 8; deals++) {
        const { start, moves } = await gameAt(page);
        assert.ok(moves.some((move) => move.wins));
        starts.add(String(start));
        await page.locator("#deal").dispatchEvent("click");
        await settled(page);
      }
      assert.equal(starts.size, 8);
    }));
}

for (const start of ["oxooo.ooooo.ooxoo.ooooo", "ooxxo.ooooo.xooox.oooxo.xxooo"]) {
  for (const misere of [0, 1]) {
    test(`Cram's hints are right on a board that play does not reach: ${start}, misere=${misere}`, () =>
      visit(`?game=cram&start=${start}&misere=${misere}&hints=1`, async (page) => {
        await assertHints(page, (await gameAt(page)).moves);
      }));
  }
}

test("the heat map gives every square's nimber and rings the losing ones", () =>
  visit("?game=wythoff&start=9.11", async (page) => {
    assert.equal((await page.getByRole("gridcell").allTextContents()).join(""), "");
    assert.match(await page.textContent("#heaps"), /Heap 1: 9.*Heap 2: 11/);
    await page.getByRole("switch", { name: "Hints" }).check();
    await settled(page);
    const read = (cells) => cells.map((cell) => [cell.dataset.square, cell.textContent, cell.matches(".losing")]);
    const shown = await page.getByRole("gridcell").evaluateAll(read);
    assert.equal(shown.length, 144);
    for (const [square, ...hint] of shown) {
      const heaps = square.split(".").map(Number);
      assert.deepEqual(hint, [String(nimber("wythoff", heaps)), isLost("wythoff", heaps, false)], square);
    }
  }));

async function stopClock(page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
}

const thinking = (page) => page.getByText("Thinking…").waitFor();

for (const [query, presses] of [
  ["?game=wythoff&start=9.11", ["9.10"]],
  ["?game=nim&start=3.5.7", ["2.5"]],
  ["?game=kayles&start=7", ["0.0", "0.1"]],
]) {
  test(`no star marks the computer's move, and undo cancels it: ${query}`, () =>
    visit(`${query}&hints=1`, async (page) => {
      await stopClock(page);
      for (const square of presses) await cell(page, square).dispatchEvent("click");
      await thinking(page);
      assert.equal(await page.textContent("#outlook"), "The computer can force a win.");
      assert.equal(await page.locator("#board :is(.winning, .winning-pair)").count(), 0);
      await button(page, "Undo").dispatchEvent("click");
      await settled(page);
      await page.clock.runFor(5000);
      await settled(page);
      assert.deepEqual((await gameAt(page)).played, []);
      assert.ok(await page.locator("#board :is(.winning, .winning-pair)").count());
    }));
}

// All clicks are made in one task, so the engine has answered none before the last.
for (const [clicks, left] of [
  [['[data-square="1.0"]', "#undo"], 4],
  [["#undo", "#undo"], 0],
  [['[data-square="1.0"]', "#undo", "#undo"], 2],
  [["#undo", "#hints", "[value=hard]", "#undo", "#undo"], 0],
]) {
  test(`each undo counts once while the engine is busy: ${clicks.join(" ")}`, () =>
    visit("?game=nim&start=3.5.7&moves=2.6-2.5-2.4-2.3", async (page) => {
      const { played } = await gameAt(page);
      await page.evaluate((clicks) => clicks.forEach((selector) => document.querySelector(selector).click()), clicks);
      await settled(page);
      assert.deepEqual((await gameAt(page)).played, played.slice(0, left));
    }));
}

test("undo leaves the computer's opening", () =>
  visit("?game=nim&start=3.5.7&first=computer&moves=2.6-2.5-2.4", async (page) => {
    await page.locator("#undo").evaluate((undo) => [undo.click(), undo.click()]);
    await settled(page);
    assert.deepEqual((await gameAt(page)).played, ["2.6"]);
  }));

for (const [what, query, squares] of [
  ["the poison cannot be bitten", "?game=chomp&start=3.3", ["0.0"]],
  ["a finished board takes no mark", "?game=notakto&start=xxxoooooo.ooooooooo", ["0.4"]],
  ["a domino needs two squares that touch", "?game=cram&start=ooo.ooo", ["0.0", "1.1", "1.1", "0.1"]],
  ["pins that stand apart do not fall together", "?game=kayles&start=2.2", ["0.1", "0.3"]],
]) {
  test(what, () =>
    visit(query, async (page) => {
      for (const square of squares) await cell(page, square).click({ force: true });
      await settled(page);
      assert.deepEqual((await gameAt(page)).played, []);
    }),
  );
}
