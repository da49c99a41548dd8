// The player's game and its history. Every change can be undone, even that to another puzzle.

import { keyOf, restore, save } from "../storage.js";

/** @import { Position } from "../../ninefold/ninefold.js" */

/**
 * @typedef {object} State
 * @property {Position} position
 * @property {boolean} isSetting Whether digits go in as clues.
 * @property {boolean} trustsMarks Whether a digit that a cell's marks lack counts as eliminated.
 * @property {number[][]} [limits] The marks with which a puzzle came, if they are among its clues.
 */

/** The history holds about this many cells, to fit in the browser's storage. */
const MOST_CELLS = 40_000;

/**
 * @param {any} stored
 * @returns {stored is State}
 */
function isState(stored) {
  const { box, givens, entries, marks } = stored?.position ?? {};
  const side = box?.[0] * box?.[1];
  const isList = (/** @type {any} */ list) => Array.isArray(list) && list.length === side * side;
  return (
    side >= 4 && [givens, entries, marks, stored.limits ?? marks].every(isList) && marks.every(Array.isArray)
  );
}

/** It sends `change` events, and after one that came from another tab also `elsewhere`. */
export class Game extends EventTarget {
  /** @type {State[]} */
  #history = [];
  #place = 0;
  isSaved = true;

  /** @param {Position} example For a first visit. */
  constructor(example) {
    super();
    this.#restore({ position: example, isSetting: false, trustsMarks: true });
    addEventListener("storage", ({ key }) => {
      // Another tab has played on, and the next move here would overwrite that.
      if (key === keyOf("solve")) {
        this.#restore(this.state);
        ["change", "elsewhere"].forEach((type) => this.dispatchEvent(new Event(type)));
      }
    });
  }

  /** @param {State} fallback */
  #restore(fallback) {
    const { history, place } = restore("solve");
    const isSound =
      Array.isArray(history) && history.every(isState) && Number.isInteger(place) && history[place];
    [this.#history, this.#place] = isSound ? [history, place] : [[fallback], 0];
  }

  /** @returns {Readonly<State>} */
  get state() {
    return this.#history[this.#place];
  }

  get position() {
    return this.state.position;
  }

  /** The position as the engine is to take it. */
  get meant() {
    const { position, trustsMarks, limits } = this.state;
    const counted = (/** @type {number[]} */ own, /** @type {number} */ cell) =>
      trustsMarks && own.length > 0 ? own : (limits?.[cell] ?? []);
    return { ...position, marks: position.marks.map(counted) };
  }

  /** The clues alone. */
  get puzzle() {
    const { box, givens, rules } = this.position;
    return { box, givens, rules, marks: this.state.limits };
  }

  get side() {
    return this.position.box[0] * this.position.box[1];
  }

  /** @param {number} steps */
  canTravel(steps) {
    return this.#history[this.#place + steps] !== undefined;
  }

  /** @param {number} steps Back in the history, or forward again. */
  travel(steps) {
    if (this.canTravel(steps)) {
      this.#place += steps;
      this.#announce();
    }
  }

  /** @param {(position: Position, state: State) => void} edit It gets a copy. */
  change(edit) {
    // Unlike `structuredClone`, this parts lists that were one.
    const before = JSON.stringify(this.state);
    /** @type {State} */
    const next = JSON.parse(before);
    edit(next.position, next);
    if (JSON.stringify(next) !== before) {
      const kept = Math.floor(MOST_CELLS / next.position.givens.length);
      this.#history = [...this.#history.slice(0, this.#place + 1), next].slice(-kept);
      this.#place = this.#history.length - 1;
    }
    this.#announce();
  }

  #announce() {
    this.isSaved = save("solve", { history: this.#history, place: this.#place });
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Writes a digit or a mark; a mark that is there already goes. 0 erases the digit, or else the marks.
   * @param {number} cell
   * @param {number} digit
   * @param {boolean} isMark
   */
  write(cell, digit, isMark) {
    this.change(({ givens, entries, marks }, { isSetting }) => {
      if (isSetting) {
        [givens[cell], entries[cell], marks[cell]] = [digit, 0, []];
      } else if (givens[cell]) {
        return;
      } else if (digit === 0 && !entries[cell]) {
        marks[cell] = [];
      } else if (digit === 0 || !isMark) {
        entries[cell] = digit;
      } else if (!entries[cell]) {
        const others = marks[cell].filter((mark) => mark !== digit);
        marks[cell] = marks[cell].includes(digit) ? others : [...others, digit].sort((a, b) => a - b);
      }
    });
  }
}
