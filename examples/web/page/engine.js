/** @import { Event, Request } from "./protocol.js" */

/** Not `compileStreaming`: that needs a server that knows WebAssembly's media type.
 * @param {string} file */
async function compile(file) {
  const response = await fetch(new URL(file, import.meta.url));
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** The library in a worker, with one request open at a time. */
export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  #isBusy = false;
  #file;
  /** @type {Promise<WebAssembly.Module> | undefined} */
  #compiled;

  /** @param {string} file The WebAssembly, which is fetched at the first request. */
  constructor(file) {
    this.#file = file;
  }

  /**
   * Cancels any open request. `listen` gets each event, then null.
   * @param {Request} request
   * @param {(event: Event | null) => void} listen
   */
  async ask(request, listen) {
    if (this.#isBusy) this.stop();
    this.#isBusy = true;
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    /** @param {unknown} cause */
    const fail = (cause) => {
      if (worker !== this.#worker) return;
      this.stop();
      listen({ type: "error", value: `the engine did not load (${cause})` });
      listen(null);
    };
    worker.onerror = () => fail("its worker did not start");
    worker.onmessage = ({ data }) => {
      if (worker !== this.#worker) return;
      this.#isBusy = data !== null;
      listen(data);
    };
    try {
      worker.postMessage({ module: await (this.#compiled ??= compile(this.#file)), request });
    } catch (error) {
      this.#compiled = undefined;
      fail(error);
    }
  }

  /** Ends any work at once, and frees the engine's memory. */
  stop() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#isBusy = false;
  }
}
