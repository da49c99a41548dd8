// The grid on the screen, and the cell that is chosen.

import { make } from "../dom.js";

/** @import { Box, Description, Position } from "../../ninefold/ninefold.js" */
/** @typedef {"clashing" | "wrong" | "lit"} Flag */

/** @type {[Flag, string][]} */
const SPOKEN = [
  ["clashing", "clashes"],
  ["wrong", "at fault"],
  ["lit", "highlighted"],
];

export class Board {
  #grid;
  /** The engine's drawing of the grid's lines, which lies over the cells. */
  #lines = make("div", { className: "lines", ariaHidden: "true" });
  /** @type {HTMLElement[]} */
  #cells = [];
  /** @type {Position | undefined} */
  #position;
  #side = 0;
  /** @type {Record<Flag, number[]>} */
  #flags = { clashing: [], wrong: [], lit: [] };
  /** @type {number[][]} */
  #candidates = [];
  selected = 0;

  /** @param {HTMLElement} grid */
  constructor(grid) {
    this.#grid = grid;
    grid.addEventListener("focusin", ({ target }) => {
      this.selected = Math.max(
        0,
        this.#cells.findIndex((cell) => cell === target),
      );
      this.#paint();
    });
    grid.addEventListener("keydown", (event) => this.#move(event));
  }

  focus() {
    this.#cells[this.selected]?.focus({ preventScroll: true });
  }

  /** @param {Position} position */
  show(position) {
    if (String(position.box) !== String(this.#position?.box)) {
      this.#build(position.box);
    }
    // Until the engine has judged it, a mark that was not on show counts as a candidate.
    const before = this.#position;
    const wasRuledOut = (/** @type {number} */ cell, /** @type {number} */ mark) =>
      !before?.entries[cell] &&
      before?.marks[cell]?.includes(mark) &&
      !this.#candidates[cell]?.includes(mark);
    this.#candidates = position.marks.map((marks, cell) => marks.filter((mark) => !wasRuledOut(cell, mark)));
    this.#position = position;
    this.#paint();
  }

  /** @param {Partial<Record<Flag, number[]>>} flags For each, the indices of its cells. */
  flag(flags) {
    Object.assign(this.#flags, flags);
    this.#paint();
  }

  /**
   * Marks that the digits rule out are hidden but kept, so that they return if a digit is erased.
   * @param {Description} description
   */
  judge({ candidates, clashing, lines }) {
    this.#lines.innerHTML = lines;
    this.#candidates = candidates;
    this.flag({ clashing });
  }

  /** @param {Box} box */
  #build([height, width]) {
    const [side, hadFocus] = [height * width, this.#grid.contains(document.activeElement)];
    // The old position does not fit the new cells, and taking the focus would paint it.
    [this.#side, this.selected, this.#position] = [side, 0, undefined];
    this.#cells = Array.from({ length: side * side }, (_, index) => {
      const [row, column] = [Math.floor(index / side) + 1, (index % side) + 1];
      const cell = make("div", { role: "gridcell", className: "cell", tabIndex: -1 });
      Object.assign(cell.dataset, row === 1 && { column }, column === 1 && { row });
      return cell;
    });
    const row = (/** @type {number} */ index) =>
      make("div", { role: "row" }, ...this.#cells.slice(index * side, (index + 1) * side));
    this.#lines.replaceChildren();
    this.#grid.replaceChildren(...Array.from({ length: side }, (_, index) => row(index)), this.#lines);
    this.#grid.style.setProperty("--side", String(side));
    this.#grid.style.setProperty("--marks", String(Math.ceil(Math.sqrt(side))));
    if (hadFocus) {
      this.focus();
    }
  }

  #paint() {
    if (!this.#position) {
      return;
    }
    const [{ givens, entries, marks }, side, chosen] = [this.#position, this.#side, this.selected];
    this.#cells.forEach((cell, index) => {
      const [row, column, digit] = [Math.floor(index / side), index % side, givens[index] || entries[index]];
      const flags = SPOKEN.filter(([flag]) => cell.classList.toggle(flag, this.#flags[flag].includes(index)));
      cell.classList.toggle("given", givens[index] > 0);
      cell.classList.toggle("in-line", row === Math.floor(chosen / side) || column === chosen % side);
      cell.classList.toggle("alike", digit > 0 && digit === (givens[chosen] || entries[chosen]));
      [cell.ariaSelected, cell.tabIndex] = [String(index === chosen), index === chosen ? 0 : -1];

      const open = marks[index].filter((mark) => this.#candidates[index]?.includes(mark));
      const struck = index === chosen ? marks[index].filter((mark) => !open.includes(mark)) : [];
      const pencilled =
        [open.length > 0 && `marks ${open.join(" ")}`, struck.length > 0 && `ruled out ${struck.join(" ")}`]
          .filter(Boolean)
          .join(", ") || "empty";
      const content = digit ? `${digit}${givens[index] ? ", clue" : ""}` : pencilled;
      const label = [
        `Row ${row + 1}, column ${column + 1}: ${content}`,
        ...flags.map(([, word]) => word),
      ].join(", ");
      if (cell.ariaLabel !== label) {
        cell.ariaLabel = label;
        cell.replaceChildren(digit ? String(digit) : this.#drawMarks(open, struck));
      }
    });
  }

  /**
   * @param {number[]} open
   * @param {number[]} struck
   */
  #drawMarks(open, struck) {
    const marks = [...open, ...struck];
    const place = (/** @type {number} */ digit) =>
      make(struck.includes(digit) ? "s" : "span", {}, marks.includes(digit) ? `${digit} ` : "");
    const places = Array.from({ length: marks.length && this.#side }, (_, index) => place(index + 1));
    return make("span", { className: this.#side > 9 ? "marks wide" : "marks" }, ...places);
  }

  /** @param {KeyboardEvent} event */
  #move(event) {
    const [side, column] = [this.#side, this.selected % this.#side];
    /** @type {Record<string, number>} */
    const steps = {
      ArrowUp: -side,
      ArrowDown: side,
      ArrowLeft: -1,
      ArrowRight: 1,
      Home: -column,
      End: side - 1 - column,
    };
    if (Object.hasOwn(steps, event.key) && !event.altKey && !event.metaKey) {
      event.preventDefault();
      this.#cells[this.selected + steps[event.key]]?.focus();
    }
  }
}
