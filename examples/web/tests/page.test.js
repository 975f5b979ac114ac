import axe from "axe-core";
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { DESKTOP, files, PHONE, siteForTests } from "./site.js";

const visit = await siteForTests();

test("the whole download is at most 200 KB gzipped", (context) => {
  const bytes = [...files.values()].reduce((sum, file) => sum + gzipSync(file).length, 0);
  context.diagnostic(`${bytes} bytes`);
  assert.ok(files.has("grundy.wasm"));
  assert.ok(bytes <= 200_000, `${bytes} bytes`);
});

for (const [width, screen, colorScheme] of [
  ["phone", PHONE, "dark"],
  ["desktop", DESKTOP, "light"],
]) {
  for (const query of [
    "?game=wythoff&start=9.11&hints=1&position=nim+18446744073709551615+%2B+kayles+3",
    "?game=chomp&size=huge&position=nim+x",
    "?game=nim&start=3.0.12&hints=1&misere=1&position=nim+1+3",
  ]) {
    test(`it fits the width and passes axe: ${width}, ${colorScheme}, ${query}`, () =>
      visit(
        query,
        async (page) => {
          assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), screen.viewport.width);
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
