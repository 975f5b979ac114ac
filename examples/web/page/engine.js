/** @import { Event, Request } from "./protocol.js" */

/** After this long a download is called slow, but it goes on. */
const PATIENCE_MS = 4000;

/** Not `compileStreaming`: that needs a server that knows WebAssembly's media type.
 * @param {string} file @param {RequestInit} options */
async function compile(file, options) {
  const response = await fetch(new URL(file, import.meta.url), options);
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/**
 * @typedef {object} Listener
 * @property {(event: Event) => void} hear
 * @property {() => void} done After the last event.
 * @property {(message: string, hasFailed: boolean) => void} held The engine has not arrived. Unless it has failed, it
 * still may. To ask again starts its download afresh.
 * @property {() => void} arrived After it was held, and had not failed.
 */

/** The library in a worker, with one request open at a time. */
export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  #script = new URL("worker.js", import.meta.url);
  #isBusy = false;
  #file;
  /** @type {{ module: Promise<WebAssembly.Module>, abort: () => void } | undefined} */
  #download;
  #isHeld = false;
  /** @type {number | undefined} */
  #slowTimer;

  /** @param {string} file The WebAssembly, which is fetched at the first request. */
  constructor(file) {
    this.#file = file;
  }

  /** Cancels any open request.
   * @param {Request} request @param {Listener} listener */
  async ask(request, listener) {
    if (this.#isBusy) this.stop();
    this.#isBusy = true;
    // Under its old address, the script would wait for the request that hangs.
    if (this.#isHeld) this.#script.search = `retry=${Date.now()}`;
    const worker = (this.#worker ??= new Worker(this.#script, { type: "module" }));
    /** @param {string} cause */
    const fail = (cause) => {
      if (worker !== this.#worker) return;
      this.stop();
      this.#isHeld = true;
      listener.held(`The engine did not load (${cause}).`, true);
    };
    this.#slowTimer = setTimeout(() => {
      this.#isHeld = true;
      listener.held("The engine is slow to arrive.", false);
    }, PATIENCE_MS);
    worker.onerror = () => fail("its worker did not start");
    worker.onmessage = ({ data }) => {
      if (worker !== this.#worker) return;
      this.#isBusy = data !== null;
      if (data === null) return listener.done();
      if (data !== "started") return listener.hear(data);
      clearTimeout(this.#slowTimer);
      if (this.#isHeld) listener.arrived();
      this.#isHeld = false;
    };
    try {
      worker.postMessage({ module: await this.#module(), request });
    } catch (error) {
      fail(error instanceof WebAssembly.CompileError ? "its file is damaged" : String(Object(error).message));
    }
  }

  #module() {
    if (!this.#download || this.#isHeld) {
      this.#download?.abort();
      const controller = new AbortController();
      // The browser's cache may hold the very file that failed.
      const module = compile(this.#file, { signal: controller.signal, cache: this.#isHeld ? "reload" : "default" });
      this.#download = { module, abort: () => controller.abort() };
      this.#isHeld = false;
      // Also when the request was cancelled, and nobody hears of the failure.
      module.catch(() => (this.#isHeld ||= !controller.signal.aborted));
    }
    return this.#download.module;
  }

  /** Ends any work at once, and frees the engine's memory. */
  stop() {
    clearTimeout(this.#slowTimer);
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#isBusy = false;
  }
}
