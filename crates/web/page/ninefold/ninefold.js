// Ninefold for JavaScript. `ninefold.d.ts` describes it.

import { methods, perform, refusal } from "./calls.js";

/** @import { Listener } from "./calls.js" */
/** @import { Background, Ninefold } from "./ninefold.js" */

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** Once for all workers, so that a cancelled one is soon replaced. */
function compile() {
  compiled ??= download()
    .then(WebAssembly.compile)
    .catch((error) => {
      compiled = undefined;
      throw new Error(`cannot load the engine, which needs WebAssembly with SIMD: ${error.message}`);
    });
  return compiled;
}

/** @returns {Promise<BufferSource>} */
async function download() {
  const address = new URL("./engine_bg.wasm", import.meta.url);
  if (address.protocol === "file:") {
    // By a variable, so that bundlers for the browser leave it alone.
    const files = "node:fs/promises";
    return (await import(/* @vite-ignore */ /* webpackIgnore: true */ files)).readFile(address);
  }
  const response = await fetch(address);
  if (!response.ok) {
    throw new Error(`${address} gave status ${response.status}`);
  }
  return response.arrayBuffer();
}

/** @returns {Promise<Ninefold>} */
export async function load() {
  const module = await compile();
  return methods((request, listener) => perform(module, request(), listener));
}

/** @returns {Background} */
export function inWorker() {
  /** @type {Worker | undefined} */
  let worker;
  /** @type {{ resolve(result: unknown): void, reject(error: unknown): void, listener: Listener }[]} */
  let open = [];

  /** @param {unknown} reason */
  function end(reason) {
    worker?.terminate();
    open.forEach((call) => call.reject(reason));
    [worker, open] = [undefined, []];
  }

  function start() {
    const own = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    own.onerror = (event) =>
      own === worker && end(new Error(event.message || "cannot start the engine's worker"));
    own.onmessage = ({ data }) => {
      if (own !== worker) {
        return;
      } else if ("news" in data) {
        open[0].listener?.(data.news);
      } else if (data.isFatal) {
        end(refusal(data.error, "limit"));
      } else if ("error" in data) {
        open.shift()?.reject(refusal(data.error, data.kind, data.rule));
      } else {
        open.shift()?.resolve(data.result);
      }
    };
    return own;
  }

  const calls = methods(
    (encode, listener) =>
      new Promise((resolve, reject) => {
        const [request, own] = [encode(), (worker ??= start())];
        open.push({ resolve, reject, listener });
        compile().then(
          (module) => own.postMessage({ module, request }),
          (error) => own === worker && end(error),
        );
      }),
  );
  return { ...calls, cancel: () => end(new DOMException("the call was cancelled", "AbortError")) };
}
