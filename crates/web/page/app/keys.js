// What Solve and Set share of their input: the pad of digits, typed digits, and undo.

import { enable, make, onClick } from "./dom.js";

/** @import { Board } from "./board.js" */
/** @import { Timeline } from "./timeline.js" */

/** A second figure within this time completes a number such as 12. */
const SECOND_FIGURE_MS = 900;

/**
 * @param {HTMLElement} pad
 * @param {number} side
 * @param {(digit: number) => void} press
 */
export function offerDigits(pad, side, press) {
  if (pad.children.length !== side) {
    const key = (/** @type {number} */ digit) =>
      make("button", { onclick: () => press(digit) }, String(digit));
    pad.replaceChildren(...Array.from({ length: side }, (_, index) => key(index + 1)));
    pad.style.setProperty("--keys", String(Math.ceil(side / Math.ceil(side / 9))));
  }
}

/**
 * The figure that a key stands for, if any. It goes by the key's place too, since Shift and some layouts
 * turn a digit's key into another symbol.
 * @param {KeyboardEvent} event
 */
export const figureOf = (event) => /^\d$/.exec(event.key)?.[0] ?? /^Digit(\d)$/.exec(event.code)?.[1];

/** @param {KeyboardEvent} event */
export const isShortcut = (event) => event.ctrlKey || event.metaKey || event.altKey;

/**
 * A function that takes a typed figure, and writes a digit into the chosen cell.
 * @param {Timeline<any>} timeline
 * @param {Board} board
 * @returns {(figure: number, time: number, write: (digit: number) => void) => void}
 */
export function numberTyper(timeline, board) {
  let last = { figure: 0, cell: -1, time: 0, before: timeline.state };
  // Any other change ends a number.
  timeline.addEventListener("change", () => (last.figure = 0));
  return (figure, time, write) => {
    const [cell, number] = [board.selected, 10 * last.figure + figure];
    if (last.figure && cell === last.cell && time - last.time < SECOND_FIGURE_MS && number <= board.side) {
      if (timeline.state !== last.before) {
        timeline.travel("past");
      }
      write(number);
    } else if (figure <= board.side) {
      const before = timeline.state;
      write(figure);
      last = { figure, cell, time, before };
    }
  };
}

/**
 * @param {Timeline<any>} timeline
 * @param {HTMLElement} view The keys work while this is shown.
 * @param {string} undo A button's id.
 * @param {string} redo
 */
export function offerUndo(timeline, view, undo, redo) {
  addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    const isInText = event.target instanceof Element && event.target.matches("textarea, [inputmode]");
    if (!view.hidden && !isInText && (event.ctrlKey || event.metaKey) && (key === "z" || key === "y")) {
      event.preventDefault();
      timeline.travel(key === "y" || event.shiftKey ? "future" : "past");
    }
  });
  onClick(undo, () => timeline.travel("past"));
  onClick(redo, () => timeline.travel("future"));
  timeline.addEventListener("change", () => {
    enable(undo, timeline.canTravel("past"));
    enable(redo, timeline.canTravel("future"));
  });
}
