// The other end of `inWorker`.

import { perform } from "./calls.js";

onmessage = ({ data: { module, request } }) => {
  try {
    postMessage({ result: perform(module, request, (snapshot) => postMessage({ snapshot })) });
  } catch (error) {
    // After a trap, as when memory runs out, the engine's state cannot be trusted.
    const isFatal = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    const cause = error instanceof Error ? error.message : String(error);
    postMessage({ error: isFatal ? `the engine ran out of room (${cause})` : cause, isFatal });
  }
};
