// Runs the library off the page's thread. Each request is answered by "started", its events, then null.

/** @import { Event, Exports, Request } from "./protocol.js" */

const PROGRESS_INTERVAL_MS = 100;

/** @type {Promise<WebAssembly.Instance> | undefined} */
let instance;

/** @param {Exports} engine @param {Request} request @returns {Generator<Event>} */
function* answer(engine, request) {
  /** @param {number} length */
  const buffer = (length) => new Uint8Array(engine.memory.buffer, engine.buffer_address(), length);
  const bytes = new TextEncoder().encode(JSON.stringify(request));
  engine.resize_buffer(bytes.length);
  buffer(bytes.length).set(bytes);
  engine.begin();
  for (let length; (length = engine.next_event());) yield JSON.parse(new TextDecoder().decode(buffer(length)));
}

/** @param {MessageEvent<{ module: WebAssembly.Module, request: Request }>} message */
self.onmessage = async ({ data: { module, request } }) => {
  self.postMessage("started");
  try {
    instance ??= WebAssembly.instantiate(module);
    const engine = /** @type {Exports} */ (/** @type {unknown} */ ((await instance).exports));
    let lastProgress = performance.now();
    for (const event of answer(engine, request)) {
      if (event.type === "progress") {
        if (performance.now() - lastProgress < PROGRESS_INTERVAL_MS) continue;
        lastProgress = performance.now();
      }
      self.postMessage(event);
    }
  } catch (error) {
    instance = undefined;
    self.postMessage({ type: "error", value: `the engine failed (${error})` });
  }
  self.postMessage(null);
};
