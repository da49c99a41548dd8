// The grid on the screen, and the cell that is chosen.

import { make } from "./dom.js";

/** @import { Description, Position } from "../ninefold/ninefold.js" */
/** @typedef {"clashing" | "wrong" | "lit" | "picked"} Flag */

/** @type {[Flag, string][]} */
const SPOKEN = [
  ["clashing", "clashes"],
  ["wrong", "at fault"],
  ["lit", "highlighted"],
  ["picked", "chosen for the clue"],
];

export class Board {
  #grid;
  #readout;
  #rules;
  /** The engine's drawing of the grid's lines, which lies over the cells. */
  #lines = make("div", { className: "lines", ariaHidden: "true" });
  /** @type {HTMLElement[]} */
  #cells = [];
  /** @type {Position | undefined} */
  #position;
  #side = 0;
  /** @type {Record<Flag, number[]>} */
  #flags = { clashing: [], wrong: [], lit: [], picked: [] };
  /** @type {number[][]} */
  #candidates = [];
  selected = 0;

  /**
   * @param {HTMLElement} grid
   * @param {HTMLElement} readout It repeats the chosen cell's marks, which may be too small to read.
   * @param {HTMLElement} rules It states a variant's rules.
   */
  constructor(grid, readout, rules) {
    this.#grid = grid;
    this.#readout = readout;
    this.#rules = rules;
    grid.addEventListener("focusin", ({ target }) => {
      this.selected = Math.max(
        0,
        this.#cells.findIndex((cell) => cell === target),
      );
      this.#paint();
    });
    grid.addEventListener("keydown", (event) => this.#move(event));
  }

  get side() {
    return this.#side;
  }

  /**
   * The cell under the pointer, if that is within this share of its width around its middle.
   * @param {PointerEvent} event
   * @param {number} share
   */
  cellAt({ clientX, clientY }, share) {
    const { left, top, width } = this.#grid.getBoundingClientRect();
    const places = [clientY - top, clientX - left].map((length) => (length / width) * this.#side);
    const isNear = (/** @type {number} */ place) =>
      place >= 0 && place < this.#side && Math.abs((place % 1) - 0.5) <= share / 2;
    return places.every(isNear) ? Math.floor(places[0]) * this.#side + Math.floor(places[1]) : undefined;
  }

  /** @param {number[] | undefined} regions For each cell a number, which gives it a colour. */
  tint(regions) {
    this.#grid.classList.toggle("tinted", Boolean(regions));
    // The golden angle keeps the hues far apart, however many there are.
    regions?.forEach((region, cell) => this.#cells[cell].style.setProperty("--hue", String(137.5 * region)));
  }

  focus() {
    this.#cells[this.selected]?.focus({ preventScroll: true });
  }

  /** @param {Position} position */
  show(position) {
    if (position.givens.length !== this.#cells.length) {
      this.#build(Math.sqrt(position.givens.length));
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
  judge({ candidates, clashing, broken, lines, margin, captions }) {
    this.#lines.innerHTML = lines;
    this.#grid.style.setProperty("--margin", String(margin));
    this.#rules.textContent = captions.join(" ");
    this.#candidates = candidates;
    this.flag({ clashing: [...clashing, ...broken] });
  }

  /** @param {number} side */
  #build(side) {
    const hadFocus = this.#grid.contains(document.activeElement);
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
      if (index === chosen) {
        this.#readout.textContent = `r${row + 1}c${column + 1}: ${content}`;
      }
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
