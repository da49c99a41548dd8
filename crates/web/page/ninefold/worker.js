// The other end of `inWorker`.

import { perform } from "./calls.js";

/** @import { NinefoldError } from "./ninefold.js" */

onmessage = ({ data: { module, request } }) => {
  try {
    postMessage({ result: perform(module, request, (news) => postMessage({ news })) });
  } catch (error) {
    // After a trap, as when memory runs out, the engine's state cannot be trusted.
    const isFatal = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    const cause = error instanceof Error ? error.message : String(error);
    // A message between threads would drop an error's own properties.
    const { kind, rule } = /** @type {Partial<NinefoldError>} */ (error);
    postMessage(
      isFatal ? { error: `the engine ran out of room (${cause})`, isFatal } : { error: cause, kind, rule },
    );
  }
};
