// Back, Forward and Reload, and games that are set aside.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, settled, siteForTests } from "./site.js";
import { assertInView, button, choose, click, gameAt, gameShown, play, press, queryOf, solve, travel } from "./user.js";

const visit = await siteForTests();

const MID_GAME = "?game=nim&start=3.5.7&moves=2.6-0.1";

test("Back returns from each change of game, and Forward makes it again", () =>
  visit(MID_GAME, async (page) => {
    const seen = [await gameShown(page)];
    for (const change of [
      () => choose(page, "Size", "Large"),
      () => choose(page, "Who starts", "Computer"),
      () => choose(page, "Last move", "Loses"),
      () => choose(page, "Game", "Cram"),
      () => press(page, "New game"),
    ]) {
      const before = await queryOf(page);
      // A deal can repeat, and is then no step.
      do await change();
      while ((await queryOf(page)) === before);
      seen.push(await gameShown(page));
    }
    for (const earlier of seen.toReversed().slice(1)) {
      await travel(page, -1);
      assert.equal(await gameShown(page), earlier);
    }
    await travel(page, 4);
    assert.equal(await gameShown(page), seen[4]);
    await page.reload();
    await settled(page);
    assert.equal(await gameShown(page), seen[4]);
    await travel(page, -4);
    assert.equal(await gameShown(page), seen[0]);
  }));

test("moves, undo, the level and hints add no steps", () =>
  visit(MID_GAME, async (page) => {
    const steps = () => page.evaluate(() => history.length);
    const before = await steps();
    await play(page, "1.4");
    await choose(page, "Level", "Hard");
    await page.getByRole("switch", { name: "Hints" }).check();
    await press(page, "Undo");
    assert.deepEqual([await steps(), (await gameAt(page)).played], [before, ["2.6", "0.1"]]);
  }));

test("an unfinished game comes back with its tab, its setting or the Resume button", () =>
  visit(MID_GAME, async (page) => {
    const game = await gameShown(page);
    assert.ok(await button(page, "Resume").isHidden());
    await page.getByRole("radio", { name: "Nim" }).focus();
    for (const key of [...Array(3).fill("ArrowRight"), ...Array(3).fill("ArrowLeft")]) await page.keyboard.press(key);
    await settled(page);
    assert.equal(await gameShown(page), game);
    await choose(page, "Size", "Huge");
    await choose(page, "Size", "Medium");
    assert.equal(await gameShown(page), game);
    await press(page, "New game");
    await press(page, "Resume Nim");
    assert.equal(await gameShown(page), game);
  }));

test("Notakto's tab brings misère play, and takes it away again", () =>
  visit("", async (page) => {
    await choose(page, "Game", "Notakto");
    assert.match(await page.textContent("#goal"), /loses/);
    await choose(page, "Game", "Cram");
    assert.match(await page.textContent("#goal"), /wins/);
  }));

test("a game that is left before the reply gets one on return", () =>
  visit(MID_GAME, async (page) => {
    await page.evaluate(() =>
      ['[data-square="1.4"]', "[value=chomp]"].forEach((it) => document.querySelector(it).click()),
    );
    await settled(page);
    assert.deepEqual([(await gameAt(page)).game, (await gameAt(page)).played], ["chomp", []]);
    await travel(page, -1);
    const { played } = await gameAt(page);
    assert.deepEqual([played.slice(0, 3), played.length], [["2.6", "0.1", "1.4"], 4]);
  }));

test("Back leads through the box's positions to the game, and shows each", () =>
  visit(
    MID_GAME,
    async (page) => {
      const box = async () => [await page.inputValue("#position"), await page.textContent("#nimber")];
      await solve(page, "nim 1 3");
      await solve(page, "nim 1 3");
      await page.locator("#winning-move a").click();
      await settled(page);
      await click(page, "1.4");
      await settled(page);
      await visit(await queryOf(page), (other) => assertInView(other, "#turn", "#board"), PHONE);
      for (const expected of [
        ["nim 1 1", "0"],
        ["nim 1 3", "2"],
      ]) {
        await travel(page, -1);
        assert.deepEqual(await box(), expected);
        await assertInView(page, "#nimber");
      }
      await travel(page, -1);
      assert.deepEqual(await box(), ["", ""]);
      await assertInView(page, "#board");
      await travel(page, 3);
      assert.equal((await gameAt(page)).played.length, 4);
    },
    PHONE,
  ));

test("a link to a position alone stays one, and Back to it keeps the game that was begun", () =>
  visit("?position=nim+1+3", async (page) => {
    await play(page, await page.locator(".legal").first().getAttribute("data-square"));
    const game = await gameShown(page);
    await travel(page, -1);
    assert.deepEqual([await queryOf(page), await gameShown(page)], ["?position=nim+1+3", game]);
  }));

test("Back, past an answer, loses no move that was made since", () =>
  visit("?game=nim&level=perfect&start=12.11.10.9.8.7", async (page) => {
    const takeOne = () =>
      page
        .locator("#board .legal")
        .last()
        .click()
        .then(() => settled(page));
    await takeOne();
    await press(page, "Solve this position");
    for (let turn = 0; turn < 3; turn++) await takeOne();
    const { played } = await gameAt(page);
    assert.equal(played.length, 8);
    await travel(page, -1);
    await choose(page, "Game", "Chomp");
    await choose(page, "Game", "Nim");
    assert.deepEqual((await gameAt(page)).played, played);
  }));

test("a reload forgets no unfinished game", () =>
  visit(MID_GAME, async (page) => {
    await choose(page, "Game", "Chomp");
    await page.reload();
    await settled(page);
    await choose(page, "Game", "Nim");
    assert.deepEqual((await gameAt(page)).played, ["2.6", "0.1"]);
  }));

test("a visit to Notakto leaves the other games' convention alone", () =>
  visit("?game=nim&misere=1", async (page) => {
    await choose(page, "Game", "Notakto");
    await choose(page, "Game", "Chomp");
    assert.match(await queryOf(page), /game=chomp.*misere=1/);
  }));
