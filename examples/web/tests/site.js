// Hosts dist under a sub-path on loopback, as the plainest of file servers would, and opens it in Chromium.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

const PREFIX = "/some/sub%20path/";
// No type for .wasm: many servers lack one.
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const dist = new URL("../dist/", import.meta.url);

export const files = new Map(readdirSync(dist).map((name) => [name, readFileSync(new URL(name, dist))]));
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1100, height: 820 } };

function serve(request, response) {
  const [path] = request.url.split("?");
  const name = path.startsWith(PREFIX) && (path.slice(PREFIX.length) || "index.html");
  if (!files.has(name)) return response.writeHead(404).end();
  response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" }).end(files.get(name));
}

export async function startSite() {
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  assert.ok(executablePath, "chromium is not on PATH");
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const server = createServer(serve).listen(0, "127.0.0.1");
  await once(server, "listening");
  const root = `http://127.0.0.1:${server.address().port}${PREFIX}`;

  /** Runs `use` on a new page, then fails if the page logged an error or asked for anything outside its folder. */
  async function visit(query, use, options = DESKTOP) {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    try {
      const page = await context.newPage();
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      context.on("request", (request) => request.url().startsWith(root) || faults.push(request.url()));
      await page.goto(root + query);
      await settled(page);
      await use(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  }

  async function close() {
    await browser.close();
    server.close();
  }
  return { visit, close };
}

/** Waits until the human is to move or the game is over, and the box has its whole answer. */
export function settled(page) {
  return page.locator("main:not(:has([data-busy], [data-turn=computer]))").waitFor();
}

/** A site for the tests of one file. Returns its `visit`. */
export async function siteForTests() {
  const { visit, close } = await startSite();
  after(close);
  return visit;
}

export const cell = (page, square) => page.locator(`[data-square="${square}"]`);
