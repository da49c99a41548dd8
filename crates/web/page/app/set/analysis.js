// What the engine finds in the draft. It all runs in workers, and a change cancels it.

import { byId, complain, counted, onClick, tell } from "../dom.js";
import { RatingLine } from "../rating.js";
import { Task } from "../task.js";
import { cellsOf, puzzleOf, regionFault } from "./draft.js";

/** @import { Count, Position } from "../../ninefold/ninefold.js" */
/** @import { Board } from "../board.js" */
/** @import { Draft } from "./draft.js" */

const MOST_SOLUTIONS = 100_000;
/** In seconds: after each change, and on request. */
const [BRIEF, THOROUGH] = [5, 30];

/** @param {Count} found */
function countWords({ status, count, complete }) {
  if (status === "invalid") {
    return "No solution: the clues clash";
  } else if (complete) {
    return count === 0 ? "No solution" : count === 1 ? "Exactly one solution" : counted(count, "solution");
  }
  return count === 0 ? `No solution found in ${BRIEF} seconds` : `At least ${counted(count, "solution")}`;
}

export class Analysis {
  #draft;
  #board;
  #message = byId("set-message");
  #counting = new Task((isSlow) => isSlow && (byId("solutions").textContent = "Counting…"));
  #narrowing = new Task();
  #asking = new Task((isSlow) => tell(byId("findings"), isSlow ? "Working…" : ""));
  #rating = new RatingLine(byId("set-rating"));

  /**
   * @param {Draft} draft
   * @param {Board} board
   */
  constructor(draft, board) {
    this.#draft = draft;
    this.#board = board;
    /** @type {(id: string, action: () => Promise<void> | void) => void} */
    const offer = (id, action) =>
      onClick(id, async () => {
        const fault = regionFault(draft.state);
        await Promise.resolve(fault ? tell(byId("findings"), fault, "bad") : action()).catch(this.#complain);
      });
    offer("set-rate", () => this.#rating.show(puzzleOf(draft.state)));
    offer("set-needless", () => this.#findNeedless());
  }

  #complain = (/** @type {unknown} */ error) => complain(this.#message, error);

  /** Takes away all that was found, since it may no longer be true. */
  clear() {
    [this.#counting, this.#narrowing, this.#asking].forEach((task) => task.cancel());
    this.#rating.clear();
    this.#board.flag({ lit: [] });
    tell(byId("findings"), "");
    byId("solutions").textContent = "";
  }

  /** @param {Position} position The draft as the board shows it. */
  start(position) {
    const puzzle = puzzleOf(this.#draft.state);
    this.#narrowing
      .run((engine) => engine.candidates(puzzle, { timeout: BRIEF }))
      .then(({ candidates, undecided, complete }) => {
        const marks = candidates.map((own, cell) => [...own, ...undecided[cell]].sort((a, b) => a - b));
        this.#board.show({ ...position, marks });
        if (!complete) {
          tell(
            this.#message,
            `After ${BRIEF} seconds, ${undecided.flat().length} of the candidates shown are still in doubt.`,
          );
        }
      }, this.#complain);
    this.#counting
      .run((engine) => engine.count(puzzle, { limit: MOST_SOLUTIONS, timeout: BRIEF }))
      .then((found) => (byId("solutions").textContent = countWords(found)), this.#complain);
  }

  async #findNeedless() {
    const { side, state } = this.#draft;
    const found = await this.#asking.run((engine) => engine.needless(puzzleOf(state), { timeout: THOROUGH }));
    const givens = found.givens.map(({ row, column, digit }) => `the ${digit} in r${row}c${column}`);
    const spare = [...givens, ...found.rules];
    this.#board.flag({ lit: spare.flatMap((clue) => cellsOf(clue, side)) });
    const words =
      spare.length > 0
        ? `Any one of these could go: ${spare.join(", ")}.`
        : found.complete
          ? "Every clue is needed."
          : "";
    const isImproper = !["unique", "unknown"].includes(found.status);
    const late = found.complete ? "" : ` Some clues were not tried within ${THOROUGH} seconds.`;
    tell(byId("findings"), isImproper ? "First the puzzle needs exactly one solution." : words + late);
    byId("findings").scrollIntoView({ block: "nearest" });
  }
}
