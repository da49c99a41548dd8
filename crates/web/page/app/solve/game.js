// The player's game and its history. Every change can be undone, even that to another puzzle.

import { keyOf, restore, save } from "../storage.js";

/** @import { Position } from "../../ninefold/ninefold.js" */

/** The history holds about this many cells, to fit in the browser's storage. */
const MOST_CELLS = 40_000;

/**
 * @param {any} stored
 * @returns {stored is Position}
 */
function isPosition(stored) {
  const side = stored?.box?.[0] * stored?.box?.[1];
  const isList = (/** @type {any} */ list) => Array.isArray(list) && list.length === side * side;
  return (
    side >= 4 &&
    [stored.givens, stored.entries, stored.marks].every(isList) &&
    stored.marks.every(Array.isArray)
  );
}

export class Game extends EventTarget {
  /** @type {Position[]} */
  #history = [];
  #place = 0;
  /** Whether digits go in as clues. */
  isSetting = false;
  /** Whether a digit that a cell's marks lack counts as eliminated. */
  trustsMarks = true;
  isSaved = true;

  /** @param {Position} example For a first visit. */
  constructor(example) {
    super();
    this.#restore(example);
    addEventListener("storage", ({ key }) => {
      // Another tab has played on, and the next move here would overwrite that.
      if (key === keyOf("solve")) {
        this.#restore(this.position);
        this.dispatchEvent(new Event("change"));
      }
    });
  }

  /** @param {Position} fallback */
  #restore(fallback) {
    const { history, place, isSetting, trustsMarks } = restore("solve");
    const isSound =
      Array.isArray(history) && history.every(isPosition) && Number.isInteger(place) && history[place];
    [this.#history, this.#place] = isSound ? [history, place] : [[fallback], 0];
    [this.isSetting, this.trustsMarks] = [isSetting === true, trustsMarks !== false];
  }

  get position() {
    return this.#history[this.#place];
  }

  /** The position as the engine is to take it. */
  get meant() {
    return this.trustsMarks ? this.position : { ...this.position, marks: undefined };
  }

  /** The clues alone; or the marks alone, which are the clues of a Sukaku. */
  get puzzle() {
    const { box, givens, marks } = this.position;
    return { box, givens, marks: givens.some(Boolean) ? undefined : marks };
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
      this.announce();
    }
  }

  /** @param {(position: Position) => void} edit It gets a copy. */
  change(edit) {
    const next = structuredClone(this.position);
    edit(next);
    if (JSON.stringify(next) !== JSON.stringify(this.position)) {
      const kept = Math.floor(MOST_CELLS / next.givens.length);
      this.#history = [...this.#history.slice(0, this.#place + 1), next].slice(-kept);
      this.#place = this.#history.length - 1;
    }
    this.announce();
  }

  announce() {
    const { isSetting, trustsMarks } = this;
    this.isSaved = save("solve", { history: this.#history, place: this.#place, isSetting, trustsMarks });
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Writes a digit or a mark; a mark that is there already goes. 0 erases the digit, or else the marks.
   * @param {number} cell
   * @param {number} digit
   * @param {boolean} isMark
   */
  write(cell, digit, isMark) {
    this.change(({ givens, entries, marks }) => {
      if (this.isSetting) {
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
