import assert from "node:assert/strict";
import { test } from "node:test";
import { isLost, MOVES, nimber } from "./oracle.js";
import { DESKTOP, PHONE, settled, siteForTests } from "./site.js";
import { addressOf, assertInView, button, cell, gameAt, link, press, queryOf, solve, submit } from "./user.js";

const visit = await siteForTests();

const lastColumn = (page) => page.locator("#options td:last-child").allTextContents();
const optionNimbers = async (page) => (await lastColumn(page)).map((text) => parseInt(text));
const misereSwitch = (page) => page.getByRole("switch", { name: "misère" });

async function follow(page, selector) {
  await page.locator(selector).click();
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
    assert.deepEqual([...(await addressOf(page)).searchParams], [["position", "wythoff 9 9"]]);
  }));

test("a graph with a cycle is shown as drawn, with its infinite value", () =>
  visit("", async (page) => {
    await solve(page, "digraph:0-1,1-2,2-0,2-3,3-4 2");
    assert.equal(await page.textContent("#outcome"), "Drawn");
    assert.equal(await page.textContent("#nimber"), "inf(1)");
    assert.deepEqual(await lastColumn(page), ["inf()", "1"]);
    assert.equal(await page.textContent("#error"), "");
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
      ["wytoff 1 2", /did you mean wythoff\?/],
      ["", /expected/],
    ]) {
      await solve(page, position);
      assert.match(await page.textContent("#error"), cause);
      assert.doesNotMatch(await page.textContent("#error"), /`/);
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
    assert.deepEqual(await page.locator("#error, #nimber").allTextContents(), ["", "?"]);
    assert.match(await page.textContent("#note"), /Only the nimber is out of reach.*memory/);
    assert.match(await page.textContent("#winning-move"), /wythoff 0 0$/);
  }));

test("a hopeless search leaves the game playable, and can be cancelled", () =>
  visit("?game=nim&start=3.5.7", async (page) => {
    await submit(page, "cram 7x9");
    const cancel = page.getByRole("button", { name: "Cancel" });
    await cancel.waitFor();
    await cell(page, "2.6").click();
    await page.locator("#last-move", { hasText: "Computer" }).waitFor();
    assert.equal((await gameAt(page)).played.length, 2);

    const closed = Promise.any(page.workers().map((worker) => new Promise((done) => worker.once("close", done))));
    await cancel.click();
    await closed;
    assert.match(await page.textContent("#error"), /Stopped/);
    await solve(page, "nim 1 3");
    assert.equal(await page.textContent("#nimber"), "2");
  }));

test("a misère game's position gets the misère answer, which its address keeps", () =>
  visit("?game=nim&start=2.1&misere=1", async (page) => {
    await press(page, "Solve this position");
    const check = async (page) => {
      assert.ok(await misereSwitch(page).isChecked());
      assert.match(await page.textContent("#winning-move"), /nim 0 1$/);
      assert.ok(await page.locator("#nimber").isHidden());
    };
    await check(page);
    await visit(await queryOf(page), check);
    await follow(page, "#winning-move a");
    assert.equal(await page.textContent("#winner"), "The player to move loses.");
    await misereSwitch(page).uncheck();
    await settled(page);
    assert.equal(await page.textContent("#winner"), "The player to move wins.");
    assert.equal((await addressOf(page)).searchParams.get("solve"), null);
  }));

test("in misère play the box judges each option as the oracle does", () =>
  visit("?solve=misere", async (page) => {
    for (const [text, game, position] of [
      ["nim 1 1 3", "nim", [1, 1, 3]],
      ["nim 0", "nim", [0]],
      ["wythoff 2 5", "wythoff", [2, 5]],
      ["chomp 3x4", "chomp", [4, 4, 4]],
      ["cram 3x4", "cram", ["oooo", "oooo", "oooo"]],
      ["notakto x../.../... xx./.../..x", "notakto", ["xoooooooo", "xxoooooox"]],
    ]) {
      await solve(page, text);
      const expected = MOVES[game](position).map(([, option]) => (isLost(game, option, true) ? "★ wins" : "loses"));
      assert.deepEqual((await lastColumn(page)).sort(), expected.sort(), text);
      assert.equal(await page.textContent("#outcome"), isLost(game, position, true) ? "Lost" : "Won", text);
      assert.equal(await page.textContent("#error"), "");
    }
  }));

for (const [name, screen] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
  test(`the nimber comes into view, however it is asked for: ${name}`, async () => {
    const isSeen = (page) => assertInView(page, "#nimber", "#winner");
    await visit("?position=wythoff%209%209", isSeen, screen);
    const ask = async (page) => {
      await solve(page, "kayles 11 + *3");
      await isSeen(page);
      await visit(await queryOf(page), isSeen, screen);
      for (const selector of ["#options tr:last-child a", "#explain", "#games li:last-child a"]) {
        await follow(page, selector);
        await isSeen(page);
      }
      await solve(page, `nim${" 7".repeat(300)}`);
      await isSeen(page);
    };
    await visit("", ask, screen);
  });
}

test("the answer stays in view when the board arrives after it", () =>
  visit(
    link("nim 1 3"),
    async (page, { mend }) => {
      await page.locator("#mex", { hasText: "mex" }).waitFor();
      mend({ releasing: true });
      await settled(page);
      await assertInView(page, "#nimber");
    },
    { ...PHONE, troubles: { "grundy.wasm": "hang" } },
  ));

test("the library's games are listed with their rules, and every example is solved at a click", () =>
  visit("", async (page) => {
    const list = await page.textContent("#games");
    assert.match(list, /kayles 0\.77: take one pin/);
    for (const isMisere of [false, true]) {
      for (const example of await page.locator("#catalogue a").all()) {
        await misereSwitch(page).evaluate((input, isOn) => (input.checked = isOn), isMisere);
        await example.evaluate((link) => link.click());
        await settled(page);
        const text = await example.textContent();
        assert.deepEqual([await page.inputValue("#position"), await page.textContent("#error")], [text, ""]);
        assert.match(await page.textContent("#winner"), /player/, text);
        assert.equal(await misereSwitch(page).isChecked(), isMisere || text.startsWith("notakto"), text);
      }
    }
    await solve(page, "zzzzzzzzzzzz 1");
    const [, known] = (await page.textContent("#error")).match(/the games are (.*) z+ 1$/);
    const listed = await page.locator("#games b").allTextContents();
    assert.deepEqual(
      known.split(", ").filter((name) => !listed.includes(name)),
      [],
    );
  }));

test("a phone has a short way to the list of games", () =>
  visit(
    link("wythoff 9 9"),
    async (page) => {
      await button(page, "List of games").click();
      await assertInView(page, "#catalogue-title");
    },
    PHONE,
  ));

test("boards are drawn, with the cells of each move marked", () =>
  visit(
    "",
    async (page) => {
      const cellsOf = (path) =>
        [...path.getAttribute("d").matchAll(/M(\d+) (\d+)/g)].map(([, x, y]) => [+y + 1, +x + 1]);
      await solve(page, "nim 0 + cram ..x../...../.....");
      for (const row of await page.locator("#options tr").all()) {
        const [[a, b], [c, d]] = await row.locator(".fresh").evaluate(cellsOf);
        assert.ok((await row.textContent()).includes(`row ${a}, column ${b} and row ${c}, column ${d}`));
        assert.deepEqual(await row.locator(".taken").evaluate(cellsOf), [[1, 3]]);
      }
      assert.equal(await page.locator("#options svg").count(), 19);
      await follow(page, "#options tr:first-child svg");
      assert.equal(await page.inputValue("#position"), "nim 0 + cram xxx../...../.....");
      await solve(page, "notakto .../.x./... x../.../...");
      assert.equal(await page.locator("#solved svg").count(), 2);
      assert.match(await page.textContent("#note"), /usually played as misère/);
      await solve(page, "cram 1x40");
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), true);
    },
    PHONE,
  ));

test("a long position goes where no server sees it, and one that is left out is said to be", () =>
  visit("", async (page) => {
    const long = `nim${" 5".repeat(4000)} 6`;
    await solve(page, long);
    assert.equal((await addressOf(page)).search, "");
    assert.match(await page.textContent("#note"), /so long that apps may cut it/);
    await visit(await queryOf(page), async (other) => {
      assert.deepEqual([await other.inputValue("#position"), await other.textContent("#nimber")], [long, "6"]);
    });
    await solve(page, "nim 2");
    assert.deepEqual([(await addressOf(page)).hash, await page.textContent("#note")], ["", ""]);
    await solve(page, long.repeat(3));
    assert.match(await page.textContent("#note"), /too long for the address/);
  }));

test("a link with a mistyped convention gets no answer", () =>
  visit("?position=nim%201%201&solve=misre", async (page) => {
    assert.match(await page.textContent("#error"), /solve must be misere or normal/);
    assert.ok(await page.locator("#answer").isHidden());
    assert.equal(await page.inputValue("#position"), "nim 1 1");
  }));

test("the answer about the board has the board's words, and says whose turn it is", () =>
  visit("?game=kayles&start=12", async (page) => {
    await press(page, "Solve this position");
    assert.equal(await page.textContent("#winner"), "It is your turn, and you can force a win.");
    assert.match(await page.textContent("#options .wins >> nth=-1"), /knock down pins 6 and 7/);
    assert.doesNotMatch(await page.textContent("#answer"), /heap/);
  }));

test("the first screen leads to the solver", () =>
  visit(
    "",
    async (page) => {
      await assertInView(page, "#to-solver");
      await page.locator("#to-solver").click();
      await assertInView(page, "#position");
    },
    PHONE,
  ));

test("a sum shows its pieces' nimbers in binary columns, and why the move wins", () =>
  visit(link("nim 3 + kayles 5"), async (page) => {
    const columns = page.locator("#study").getByRole("group", { name: "The nim-sum" });
    const rows = (await columns.innerText()).split("\n").map((row) => row.split(/ {2,}/).join("|"));
    assert.deepEqual([rows[1], rows[2], rows[4]], ["nim 3|3|011", "kayles 5|4|100", "nim-sum|7|111"]);
    assert.match(await page.textContent("#reason"), /turns kayles 5, of nimber 4, into kayles .*, of nimber 3/);
    await solve(page, "kayles 5");
    assert.ok(await page.locator("#sum").isHidden());
  }));
