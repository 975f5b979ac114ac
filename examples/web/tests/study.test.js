import assert from "node:assert/strict";
import { test } from "node:test";
import { gameAt, MOVES, nimber } from "./oracle.js";
import { cell, settled, siteForTests } from "./site.js";

const visit = await siteForTests();

const link = (position) => `?position=${encodeURIComponent(position)}`;
const optionNimbers = async (page) =>
  (await page.locator("#options td:last-child").allTextContents()).map((text) => parseInt(text));

async function submit(page, position) {
  await page.getByRole("textbox", { name: "Position" }).fill(position);
  await page.keyboard.press("Enter");
}

async function solve(page, position) {
  await submit(page, position);
  await settled(page);
}

test("a link shows the nimber, the winner, each option and the mex", () =>
  visit("?position=wythoff%209%209", async (page) => {
    assert.equal(await page.textContent("#nimber"), "16");
    assert.equal(await page.textContent("#winner"), "The player to move wins.");
    const expected = MOVES.wythoff([9, 9]).map(([, option]) => nimber("wythoff", option));
    assert.deepEqual((await optionNimbers(page)).sort(), expected.sort());
    const distinct = [...new Set(expected)].sort((a, b) => a - b);
    assert.ok((await page.textContent("#mex")).startsWith(`mex {${distinct.join(", ")}} = 16`));
    assert.deepEqual([...new URL(page.url()).searchParams], [["position", "wythoff 9 9"]]);
  }));

test("the box takes the whole notation", () =>
  visit("", async (page) => {
    for (const [position, value] of [
      ["nim 3 5 6", 0],
      ["chomp 4x7", nimber("chomp", [7, 7, 7, 7])],
      ["wythoff 70 3", nimber("wythoff", [70, 3])],
      ["nim 1 3 + wythoff 4 6", 1 ^ 3 ^ nimber("wythoff", [4, 6])],
      ["*4 + *6", 4 ^ 6],
      ["{0, *, {*2}}", 2],
      ["subtract:1,2,3 21", 21 % 4],
      // From Guy and Smith's table.
      ["kayles 27", 8],
      // The second player mirrors.
      ["cram 4x4", 0],
      // Every move takes the whole triangle.
      ["node-kayles 0-1,1-2,0-2", 1],
      ["0", 0],
    ]) {
      await solve(page, position);
      assert.equal(await page.textContent("#nimber"), String(value), position);
      assert.match(await page.textContent("#mex"), new RegExp(`} = ${value},`), position);
      assert.match(await page.textContent("#winner"), value ? /wins/ : /loses/, position);
    }
  }));

test("two-row Chomp past the built-in table agrees with the oracle", () =>
  visit(link("chomp 2x11"), async (page) => {
    assert.equal(await page.textContent("#nimber"), String(nimber("chomp", [11, 11])));
    const expected = MOVES.chomp([11, 11]).map(([, option]) => nimber("chomp", option));
    assert.deepEqual(await optionNimbers(page), expected);
  }));

test("an option and the game's own position open in the box", () =>
  visit("?game=chomp&start=4.2.1&position=nim+1+3", async (page) => {
    assert.deepEqual(await optionNimbers(page), [3, 3, 0, 1]);
    await page.locator("#winning-move a").click();
    await settled(page);
    assert.equal(await page.inputValue("#position"), "nim 1 1");
    await page.getByRole("button", { name: "Solve this position" }).click();
    await settled(page);
    assert.equal(await page.textContent("#nimber"), String(nimber("chomp", [4, 2, 1])));
  }));

test("bad input gets the library's error, and the box works again", () =>
  visit(link("nim 1"), async (page) => {
    for (const [position, cause] of [
      ["octal:0.78 5", /only the digits 0 to 7/],
      ["chomp 2,3", /cannot be longer than the row before/],
      ["{0 | *}", /partizan/],
      ["nim 18446744073709551616", /18446744073709551615/],
      ["{".repeat(10_000), /unbalanced braces/],
      ["nim" + " 1".repeat(10_000), /at most 20000 bytes/],
      ["wytoff 1 2", /did you mean `wythoff`/],
      ["", /expected/],
    ]) {
      await solve(page, position);
      assert.match(await page.textContent("#error"), cause);
      assert.equal(await page.getAttribute("#position", "aria-invalid"), "true");
      assert.equal(await page.textContent("#nimber"), "");
    }
    await solve(page, "chomp 2×2 + nim é");
    assert.equal(await page.textContent("#error mark"), "é");
    await solve(page, "nim 4");
    assert.deepEqual([await page.textContent("#nimber"), await page.textContent("#error")], ["4", ""]);
  }));

test("markup stays text, typed or in a link", async () => {
  const markup = '<img src="x" id="planted"><script>document.title = "planted"</script>';
  const check = async (page) => {
    assert.ok((await page.textContent("#error")).includes("<img src="));
    assert.equal(await page.locator("#planted, #study script").count(), 0);
    assert.equal(await page.inputValue("#position"), markup);
  };
  await visit("", (page) => solve(page, markup).then(() => check(page)));
  await visit(link(markup), check);
});

test("billions of options are cut short, and the nimber is exact", () =>
  visit(link("nim 18446744073709551615 2"), async (page) => {
    assert.equal(await page.textContent("#nimber"), String((2n ** 64n - 1n) ^ 2n));
    assert.match(await page.textContent("#winning-move"), /nim 2 2$/);
    assert.equal(await page.locator("#options tr").count(), 1000);
    assert.match(await page.textContent("#mex"), /more than 1000 moves/);
  }));

test("a nimber out of reach is not guessed, and the winner is still given", () =>
  visit(link("wythoff 1000000000000 1000000000000"), async (page) => {
    assert.equal(await page.textContent("#nimber"), "");
    assert.match(await page.textContent("#error"), /Out of reach.*memory/);
    assert.match(await page.textContent("#winning-move"), /wythoff 0 0$/);
  }));

test("a hopeless search leaves the game playable, and can be cancelled", () =>
  visit("?game=nim&start=3.5.7", async (page) => {
    await submit(page, "cram 7x9");
    const cancel = page.getByRole("button", { name: "Cancel" });
    await cancel.waitFor();
    await cell(page, "2.6").click();
    await page.locator("#last-move", { hasText: "Computer" }).waitFor();
    assert.equal(gameAt(page).played.length, 2);

    const closed = Promise.any(page.workers().map((worker) => new Promise((done) => worker.once("close", done))));
    await cancel.click();
    await closed;
    assert.match(await page.textContent("#error"), /Stopped/);
    await solve(page, "nim 1 3");
    assert.equal(await page.textContent("#nimber"), "2");
  }));
