// The games in the browser's storage. Each is a timeline under a name of its own.

import { forget, isAllSaved, namesThatStart, newId, restore, save } from "../storage.js";
import { difference, restoreTimeline, VERSION } from "../timeline.js";

/** @import { Position } from "../../ninefold/ninefold.js" */

/**
 * @typedef {object} State
 * @property {Position} position
 * @property {boolean} isSetting Whether digits go in as clues.
 * @property {boolean} trustsMarks Whether a digit that a cell's marks lack counts as eliminated.
 * @property {number[][]} [limits] The marks with which a puzzle came, if they are among its clues.
 * @property {Pick<Position, "entries" | "marks">} [start] The progress with which it came, if any.
 * @property {string} [label]
 */

const NAME_START = "game.";

export const newName = () => NAME_START + newId();
/** @param {string} name */
export const isGameName = (name) => name.startsWith(NAME_START);

/**
 * @param {any} stored
 * @returns {stored is State}
 */
export function isState(stored) {
  const { box, givens, entries, marks } = stored?.position ?? {};
  const side = box?.[0] * box?.[1];
  const isList = (/** @type {any} */ list) => Array.isArray(list) && list.length === side * side;
  return (
    side >= 3 && [givens, entries, marks, stored.limits ?? marks].every(isList) && marks.every(Array.isArray)
  );
}

/**
 * A text that all games of one puzzle share.
 * @param {State} state
 */
export function puzzleKey({ position: { box, givens, rules }, limits }) {
  return JSON.stringify([box, givens, rules?.split("+").sort(), rules?.includes("only:") ? null : limits]);
}

/** The one that was last in use comes first. */
export function savedGames() {
  const games = namesThatStart(NAME_START).flatMap((name) => {
    const saved = restoreTimeline(name, isState);
    return saved ? [{ name, saved }] : [];
  });
  return games.sort((one, other) => other.saved.time - one.saved.time);
}

/** Version 1 kept one list of states, through all puzzles. Each stretch of it becomes a game. */
export function migrateVersion1() {
  const { history, place } = restore("solve", 1);
  if (!Array.isArray(history) || !history.every(isState)) {
    return;
  }
  const starts = [...history.keys()].filter((at) => at === 0 || !isSameGame(history[at - 1], history[at]));
  starts.forEach((start, number) => {
    const states = history.slice(start, starts[number + 1]);
    const isCurrent = states[place - start] !== undefined;
    const at = isCurrent ? place - start : states.length - 1;
    save(newName(), VERSION, {
      state: states[at],
      past: states.slice(0, at).map((state, index) => difference(states[index + 1], state)),
      future: states
        .slice(at + 1)
        .map((state, index) => difference(states[at + index], state))
        .reverse(),
      time: Date.now() - (isCurrent ? 0 : 1000 * (starts.length - number)),
    });
  });
  if (isAllSaved()) {
    forget("solve");
  }
}

/**
 * While clues are typed, each step changes one of them.
 * @param {State} before
 * @param {State} after
 */
function isSameGame(before, after) {
  const [old, own] = [before.position.givens, after.position.givens];
  const isTyped = old.length === own.length && difference(old, own).length === 1;
  return puzzleKey(before) === puzzleKey(after) || (before.isSetting && after.isSetting && isTyped);
}
