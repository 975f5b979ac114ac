// Hosts dist under a sub-path on loopback, as the plainest of file servers would, and opens it in a browser.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { after } from "node:test";
import { chromium, firefox } from "playwright-core";

const PREFIX = "/some/sub%20path/";
// No type for .wasm: many servers lack one.
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const dist = new URL("../dist/", import.meta.url);

export const BROWSER = process.env.TEST_BROWSER ?? "chromium";
export const files = new Map(readdirSync(dist).map((name) => [name, readFileSync(new URL(name, dist))]));
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: BROWSER === "chromium" };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

function onPath(...programs) {
  const folders = process.env.PATH.split(delimiter);
  const path = programs.flatMap((program) => folders.map((folder) => join(folder, program))).find(existsSync);
  assert.ok(path, `${programs[0]} is not on PATH`);
  return path;
}

const LAUNCHERS = {
  chromium: () => chromium.launch({ executablePath: onPath("chromium"), args: ["--disable-gpu", "--disable-quic"] }),
  // This channel drives a stock Firefox, over WebDriver BiDi.
  firefox: () =>
    firefox.launch({
      channel: "moz-firefox",
      executablePath: onPath("firefox-esr", "firefox"),
      firefoxUserPrefs: { "ui.prefersReducedMotion": 1 },
    }),
};

/** `troubles` maps a file's name to what becomes of requests for it: "refuse", "garble", or "hang" until `mend`. */
function makeServer() {
  const [troubles, hanging, requested] = [new Map(), [], []];
  function answer(name, response) {
    const trouble = troubles.get(name);
    if (trouble === "hang") return hanging.push([name, response]);
    if (!files.has(name)) return response.writeHead(404).end();
    response.setHeader("content-type", TYPES[extname(name)] ?? "application/octet-stream");
    if (trouble === "refuse") return response.writeHead(503).end();
    response.setHeader("cache-control", "max-age=600");
    response.end(trouble === "garble" ? "<p>Sign in to this network" : files.get(name));
  }
  const server = createServer((request, response) => {
    const [path] = request.url.split("?");
    const name = path.startsWith(PREFIX) && (path.slice(PREFIX.length) || "index.html");
    requested.push(name);
    answer(name, response);
  });
  /** Serves new requests properly, and if told to also those that hang. */
  function mend({ releasing = false } = {}) {
    troubles.clear();
    if (releasing) for (const request of hanging.splice(0)) answer(...request);
  }
  return { server, troubles, requested, mend };
}

export async function startSite() {
  assert.ok(BROWSER in LAUNCHERS, "TEST_BROWSER must be chromium or firefox");
  const browser = await LAUNCHERS[BROWSER]();

  /**
   * Runs `use` on a new page of a new server. It then fails if the page threw or asked for anything outside its
   * folder, or if it logged an error though no trouble was made.
   */
  async function visit(query, use, { troubles: made = {}, ...options } = DESKTOP) {
    const { server, troubles, ...host } = makeServer();
    for (const trouble of Object.entries(made)) troubles.set(...trouble);
    const isTroubled = troubles.size > 0;
    await once(server.listen(0, "127.0.0.1"), "listening");
    const root = `http://127.0.0.1:${server.address().port}${PREFIX}`;
    const context = await browser.newContext({ reducedMotion: "reduce", ...DESKTOP, ...options });
    try {
      const page = await context.newPage();
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => message.type() === "error" && !isTroubled && faults.push(message.text()));
      context.on("request", (request) => request.url().startsWith(root) || faults.push(request.url()));
      await page.goto(root + query, { waitUntil: isTroubled ? "commit" : "load" });
      if (!isTroubled) await settled(page);
      await use(page, host);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
      server.close();
      server.closeAllConnections();
    }
  }
  return { visit, close: () => browser.close() };
}

/** Waits until the human is to move or the game is over, and the box has its whole answer. */
export function settled(page) {
  return page.waitForFunction(() => document.querySelector("main:not(:has([data-busy], [data-turn=computer]))"));
}

/** A site for the tests of one file. Returns its `visit`. */
export async function siteForTests() {
  const { visit, close } = await startSite();
  after(close);
  return visit;
}
