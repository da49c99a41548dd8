// From the public calls to the engine's one function, which takes and gives JSON.

import { call, initSync } from "./engine.js";
import * as listed from "./operations.js";

/** @import { ErrorKind, NinefoldError } from "./ninefold.js" */
/** @typedef {((news: any) => void) | undefined} Listener */
/** @typedef {{ name: string, subject: string, options: string }} Request */

const NAMES = [
  ...listed.OPERATIONS,
  "solveBatch",
  "trace",
  "advance",
  "generate",
  "read",
  "print",
  "pdf",
  "solvers",
];
const ENCODER = new TextEncoder();
const SEEDED = [...listed.SEEDED, "solveBatch", "trace", "advance", "generate"];

/**
 * @param {string} message
 * @param {ErrorKind} [kind]
 * @param {string | null} [rule]
 * @returns {NinefoldError}
 */
export function refusal(message, kind = "argument", rule = null) {
  return Object.assign(new Error(message), { kind, rule });
}

/**
 * An object with a method for each call.
 * @param {(request: () => Request, listener: Listener) => unknown} send
 * @returns {any}
 */
export function methods(send) {
  /** @param {string} name */
  const method =
    (name) =>
    (/** @type {any[]} */ ...[subject, options, listener]) =>
      send(() => encode(name, subject, options), listener);
  return Object.fromEntries(NAMES.map((name) => [name, method(name)]));
}

/**
 * @param {string} name
 * @param {unknown} subject
 * @param {Record<string, unknown>} [given]
 * @returns {Request}
 */
function encode(name, subject, given = {}) {
  if (typeof given !== "object" || Array.isArray(given)) {
    throw refusal("the options must be an object");
  }
  if (name === "generate" && typeof subject === "object") {
    throw refusal("generate takes the number of puzzles first, and then the order");
  }
  const options = { ...given };
  if (name === "advance") {
    // A drawn seed would make each call another run.
    options.seed ??= 0;
  }
  if (SEEDED.includes(name)) {
    if (typeof options.seed === "number" && options.seed > Number.MAX_SAFE_INTEGER) {
      throw refusal("a seed above 2^53 must be a bigint or text");
    }
    options.seed = String(options.seed ?? Math.floor(Math.random() * 1e9));
  }
  for (const key of ["rating", "clues"].filter((key) => typeof options[key] === "number")) {
    options[key] = [options[key], options[key]];
  }
  const about = subject ?? (name === "generate" ? 1 : null);
  // A call of `plain` for each line would take longer than solving it.
  const isLines = Array.isArray(about) && about.every((own) => typeof own === "string" && own.isWellFormed());
  return {
    name,
    subject: JSON.stringify(about, isLines ? undefined : plain),
    options: JSON.stringify(options, plain),
  };
}

/**
 * JSON would make null of a number that is not finite, and an object of a typed array.
 * @param {string} key
 * @param {unknown} value
 */
function plain(key, value) {
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw refusal(`${/^\d*$/.test(key) ? "a number" : key} cannot be ${value}`);
  } else if (typeof value === "bigint") {
    return Number(value);
  } else if (typeof value === "string") {
    return value.toWellFormed();
  }
  return ArrayBuffer.isView(value) ? Array.from(/** @type {Uint8Array} */ (value)) : value;
}

/**
 * @param {WebAssembly.Module} module
 * @param {Request} request
 * @param {Listener} listener
 * @returns {unknown}
 */
export function perform(module, { name, subject, options }, listener) {
  initSync({ module });
  /** @type {unknown[]} */
  const thrown = [];
  // An exception must not pass through the engine, which could not clean up after it.
  const take = (/** @type {string} */ news) => {
    try {
      listener?.(JSON.parse(news));
    } catch (error) {
      thrown.push(error);
    }
    return thrown.length === 0;
  };
  let result;
  try {
    result = call(name, ENCODER.encode(subject), options, { take });
  } catch (error) {
    // The engine throws its own errors as JSON text. Anything else is a trap.
    const failure = typeof error === "string" && JSON.parse(error);
    throw failure ? refusal(failure.message, failure.kind, failure.rule) : error;
  }
  if (thrown.length > 0) {
    throw thrown[0];
  }
  return name === "pdf" ? Uint8Array.from(JSON.parse(result)) : JSON.parse(result);
}
