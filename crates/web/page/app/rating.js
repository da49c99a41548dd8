// The line above a grid that says how hard its puzzle is.

import { capitalised, make } from "./dom.js";
import { Task } from "./task.js";

/** @import { Puzzle, Rating } from "../ninefold/ninefold.js" */

const TIMEOUT_SECONDS = 30;

/** @type {Record<string, string>} */
const FAULTS = { multiple: "More than one solution", none: "No solution", invalid: "The clues clash" };

export class RatingLine {
  #line;
  #task;

  /** @param {HTMLElement} line */
  constructor(line) {
    this.#line = line;
    this.#task = new Task((isSlow) => isSlow && line.replaceChildren("Rating…"));
  }

  /**
   * @param {Puzzle} puzzle
   * @param {string} [prefix]
   */
  show(puzzle, prefix = "") {
    this.#line.replaceChildren();
    const work = this.#task.run((engine) => engine.rate(puzzle, { timeout: TIMEOUT_SECONDS }));
    // Whatever is wrong with the puzzle is said below the grid.
    work.then(
      (rating) => this.#line.replaceChildren(prefix, ...words(rating)),
      () => {},
    );
  }

  clear() {
    this.#task.cancel();
    this.#line.replaceChildren();
  }
}

/** @param {Rating} rating */
function words({ status, er, grade, lower_bound: bound, human_seconds: seconds, scale }) {
  const head = FAULTS[status] ?? (grade ? capitalised(grade) : "Not rated in time");
  const figure = er?.toFixed(1) ?? (bound ? `${bound.toFixed(1)} or more` : "");
  const details = [
    figure && (scale === "explainer" ? `SE rating ${figure}` : `rating ${figure}`),
    seconds && `about ${Math.max(1, Math.round(seconds / 60))} min`,
  ];
  const rest = details.filter(Boolean).map((detail) => ` · ${detail}`);
  return [make("strong", {}, head), make("span", { className: "quiet" }, ...rest)];
}
