// From a pasted text or a link to a puzzle.

import { readLink } from "./sharing.js";

/** @import { Background, Position } from "../ninefold/ninefold.js" */

const LARGEST_SIDE = 25;

/**
 * The first puzzle in a text, with what the user should know of how it was read.
 * @param {Background} engine
 * @param {string} text
 * @returns {Promise<{ position: Position, limits?: number[][], label?: string, notes: string[] }>}
 */
export async function readPuzzle(engine, text) {
  const { puzzle, box } = readLink(text) ?? { puzzle: text };
  const [first] = await engine.read(puzzle, { limit: 1, box });
  if (!first) {
    throw new Error("the text holds no puzzle");
  }
  const { position } = first;
  if (position.givens.length > LARGEST_SIDE ** 2) {
    throw new Error(
      `the page takes grids up to ${LARGEST_SIDE}x${LARGEST_SIDE}; the command takes larger ones`,
    );
  }
  const rest = await engine.read(puzzle, { limit: 2, box }).then(
    (records) => (records.length > 1 ? ["The text holds several puzzles; this is the first."] : []),
    (error) => [`The text after this puzzle cannot be read: ${error.message}.`],
  );
  // Without givens, marks may be the clues, as in a Sukaku. The puzzle's own line has only those.
  const hasOnly = Boolean(position.rules?.includes("only:"));
  const own =
    hasOnly || position.givens.some(Boolean) ? [] : (await engine.describe(first.puzzle)).position.marks;
  const limits = own.flat().length > 0 ? own : undefined;
  return {
    position,
    limits,
    label: first.label ?? undefined,
    notes: [...rest, ...(hasOnly ? markNotes(position) : [])],
  };
}

/** @param {Position} position One whose marks are among its clues. */
function markNotes({ box, marks }) {
  const side = box[0] * box[1];
  const lone = [...marks.keys()].filter((cell) => marks[cell].length === 1);
  const named = lone.map(
    (cell) => `${marks[cell][0]} in r${Math.floor(cell / side) + 1}c${(cell % side) + 1}`,
  );
  const few = named.length > 0 && named.length <= 3;
  return [`Its pencil marks count as clues${few ? `, and fix the ${named.join(" and the ")}` : ""}.`];
}

/**
 * The digits of a full grid, as the engine writes it.
 * @param {string} solution
 */
export const digitsOf = (solution) => solution.split(solution.includes(" ") ? " " : "").map(Number);
