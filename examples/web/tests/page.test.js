import axe from "axe-core";
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { DESKTOP, files, PHONE, siteForTests } from "./site.js";
import { solve } from "./user.js";

const visit = await siteForTests();

test("the first download is at most 200 KB gzipped", (context) => {
  const sizes = new Map([...files].map(([name, file]) => [name, gzipSync(file).length]));
  const later = sizes.get("solver.wasm");
  const first = [...sizes.values()].reduce((sum, size) => sum + size) - later;
  context.diagnostic(`${first} bytes at first, and ${later} for the box`);
  assert.ok(files.has("grundy.wasm"));
  assert.ok(first <= 200_000, `${first} bytes`);
});

test("no two elements share an id", () =>
  visit("?position=nim+3+5", async (page) => {
    const ids = await page.locator("[id]").evaluateAll((elements) => elements.map(({ id }) => id));
    assert.deepEqual(ids, [...new Set(ids)]);
  }));

test("the box's engine is fetched once, when it is first needed", () =>
  visit("", async (page, { requested }) => {
    const engines = () => requested.filter((name) => name.endsWith(".wasm"));
    assert.deepEqual(engines(), ["grundy.wasm"]);
    for (const heap of ["5", "6"]) {
      await solve(page, `nim ${heap}`);
      assert.equal(await page.textContent("#nimber"), heap);
    }
    assert.deepEqual(engines(), ["grundy.wasm", "solver.wasm"]);
  }));

for (const [width, screen, colorScheme] of [
  ["phone", PHONE, "dark"],
  ["desktop", DESKTOP, "light"],
]) {
  for (const query of [
    "?game=wythoff&start=9.11&hints=1&position=nim+18446744073709551615+%2B+kayles+3",
    "?game=chomp&size=huge&position=nim+x",
    "?game=nim&start=3.0.12&hints=1&misere=1&position=nim+1+3",
    "?game=kayles&size=huge&hints=1&level=x&position=cram+3x3&solve=misere",
    "?game=cram&first=computer&hints=1",
    "?game=notakto&size=huge&hints=1",
  ]) {
    test(`it fits the width and passes axe: ${width}, ${colorScheme}, ${query}`, () =>
      visit(
        query,
        async (page) => {
          assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= screen.viewport.width);
          // A thousand like rows only slow axe down.
          await page.locator("#options tr:nth-child(n + 9)").evaluateAll((rows) => rows.forEach((row) => row.remove()));
          await page.evaluate(axe.source);
          const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
          assert.deepEqual(
            violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target}`)),
            [],
          );
        },
        { ...screen, colorScheme },
      ));
  }
}
