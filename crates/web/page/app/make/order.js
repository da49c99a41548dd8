// From the form's values to the engine's order, and to the command that makes the same puzzles.

import { commandLine } from "../sharing.js";
import { newId } from "../storage.js";

/** @import { Order } from "../../ninefold/ninefold.js" */
/** @import { Batch } from "./collection.js" */

/**
 * A seed is drawn if the form has none.
 * @param {Record<string, string>} values
 * @returns {{ count: number, order: Order, batch: Batch }}
 */
export function orderOf({ count, size, variant, rules, difficulty, symmetry, seed: typed }) {
  const seed = typed || String(Math.floor(Math.random() * 1e9));
  const given = Object.entries({ size, variant, rules, difficulty, symmetry, seed }).filter(
    ([, value]) => value,
  );
  const command = commandLine([
    "generate",
    "-n",
    count,
    ...given.flatMap(([name, value]) => [`--${name}`, value]),
  ]);
  const order = { ...Object.fromEntries(given), size: Number(size) };
  return { count: Number(count), order, batch: { id: newId(), seed, command } };
}
