// Hints, mistakes, the walk-through and the solution.

import { announce, byId, complain, enable, find, make, onClick, show, tell } from "../dom.js";
import { digitsOf } from "../reading.js";
import { Task } from "../task.js";
import { heading, key, reasoning } from "./lesson.js";

/** @import { Background, Cell, Diagnosis, Explanation, Mistake } from "../../ninefold/ninefold.js" */
/** @import { Board } from "../board.js" */
/** @import { Game } from "./game.js" */

const HINT_LABELS = ["Hint", "Which technique?", "Show the move", "Next hint"];
/** On a large grid, a whole diagnosis could take hours. Mistakes are found first. */
const CHECK_SECONDS = 10;
/** The check of a puzzle that has just been loaded was not asked for, so it must be brief. */
const REVIEW_SECONDS = 3;

/** @type {Record<string, string>} */
const FAULTS = {
  invalid: "its clues clash",
  none: "it has no solution",
  multiple: "it has several solutions",
  unknown: "time ran out before it was checked",
};

export class Help {
  #game;
  #board;
  #task = new Task((isSlow) => {
    show("help-cancel", isSlow, () => byId("hint").focus());
    byId("lesson").replaceChildren(isSlow ? "Working…" : "");
  });
  /** @type {Explanation | undefined} */
  #hint;
  #depth = 0;
  /** @type {Explanation | undefined} */
  #walk;
  #slider = find(HTMLInputElement, "#walk-place");

  /**
   * @param {Game} game
   * @param {Board} board
   */
  constructor(game, board) {
    this.#game = game;
    this.#board = board;
    onClick("hint", () => this.#deepen());
    onClick("check", () => this.#ask((engine) => this.#check(engine)));
    onClick("walk", () => this.#ask((engine) => this.#startWalk(engine)));
    onClick("reveal", () => this.#ask((engine) => this.#reveal(engine)));
    onClick("apply", () => this.#apply());
    onClick("walk-back", () => this.#walkTo(this.#slider.valueAsNumber - 1));
    onClick("walk-next", () => this.#walkTo(this.#slider.valueAsNumber + 1));
    this.#slider.oninput = () => this.#walkTo(this.#slider.valueAsNumber);
    ["help-cancel", "lesson-close", "picture"].forEach((id) => onClick(id, () => this.#close()));
    addEventListener("keydown", (event) => event.key === "Escape" && this.#close());
    game.addEventListener("change", () => this.#close());
  }

  #close() {
    this.#task.cancel();
    [this.#hint, this.#depth, this.#walk] = [undefined, 0, undefined];
    this.#cover(undefined);
    this.#board.flag({ wrong: [], lit: [] });
    byId("lesson").replaceChildren();
    byId("hint").textContent = HINT_LABELS[0];
    ["walking", "lesson-actions"].forEach((id) => show(id, false, () => this.#board.focus()));
  }

  /** @param {(engine: Background) => Promise<void>} work */
  async #ask(work) {
    this.#close();
    tell(byId("solve-message"), "");
    await this.#task.run(work).catch((error) => complain(byId("solve-message"), error));
  }

  /** @param {string | undefined} picture */
  #cover(picture) {
    byId("picture").innerHTML = picture ?? "";
    byId("picture").hidden = !picture;
    byId("board").inert = Boolean(picture);
  }

  /** @param {(Node | string)[]} parts */
  #say(...parts) {
    this.#task.settle();
    byId("lesson").replaceChildren(
      ...parts.map((part) => (typeof part === "string" ? make("p", {}, part) : part)),
    );
    byId("lesson-actions").hidden = false;
    byId("apply").hidden = this.#depth < 3;
    byId("words").scrollTop = 0;
  }

  /** @param {Cell[]} cells */
  #indices(cells) {
    return cells.map(({ row, column }) => (row - 1) * this.#game.side + column - 1);
  }

  /** @param {Mistake[]} mistakes */
  #blame(mistakes) {
    // The missing mark is the cell's answer, so it is not named.
    const words = (/** @type {Mistake} */ { kind, row, column, text }) =>
      kind === "entry" ? text : `The pencil marks in r${row}c${column} lack the right digit.`;
    this.#board.flag({ wrong: this.#indices(mistakes) });
    const advice = mistakes.some(({ kind }) => kind !== "entry")
      ? ["Erase such marks, or fill them in afresh."]
      : [];
    return [...mistakes.map(words), ...advice].join(" ");
  }

  /**
   * Says why, if there is no step.
   * @param {Explanation} explanation
   */
  #hasSteps({ steps, mistakes, text, status }) {
    if (mistakes.length > 0) {
      this.#say("Something must be put right first.", this.#blame(mistakes));
    } else if (steps.length === 0) {
      const advice = status === "unknown" ? "" : " “Find my mistake” says more.";
      this.#say(text ? text + advice : "The puzzle is solved.");
    }
    return steps.length > 0;
  }

  /**
   * Shows what is wrong with a game that has just been loaded. The result names that in a clause. It is
   * empty if all is well, and `undefined` if the player has gone on meanwhile.
   */
  async review() {
    /** @type {string | undefined} */
    let fault;
    await this.#ask(async (engine) => {
      const [{ meant, puzzle, state }, options] = [this.#game, { timeout: REVIEW_SECONDS }];
      const isSound = !state.start && (await engine.solve(puzzle, options)).status === "unique";
      const found = isSound ? undefined : await engine.check(meant, options);
      const isEntry = found?.mistakes.some(({ kind }) => kind === "entry");
      const mistake = found?.mistakes.length
        ? `some of its ${isEntry ? "entries" : "pencil marks"} are wrong`
        : "";
      fault = FAULTS[found?.status ?? ""] ?? mistake;
      if (found && fault && found.status !== "unknown") {
        await this.#diagnose(engine, found);
      }
    });
    return fault;
  }

  /** @param {Background} engine */
  async #check(engine) {
    await this.#diagnose(engine, await engine.check(this.#game.meant, { timeout: CHECK_SECONDS }));
  }

  /**
   * @param {Background} engine
   * @param {Diagnosis} found
   */
  async #diagnose(engine, found) {
    if (found.status === "unique") {
      this.#say(found.mistakes.length > 0 ? this.#blame(found.mistakes) : "No mistake so far.");
      return;
    }
    // The engine takes a Sukaku's marks for its clues, and so cannot tell which the player struck out.
    if (this.#game.state.limits && (await engine.solve(this.#game.puzzle)).solution) {
      this.#say(
        "The puzzle is sound, but its marks have been changed wrongly. “Fill in pencil marks” restores them.",
      );
      return;
    }
    const repairable = found.suspects.filter(({ repairs }) => repairs.length > 0);
    const suspects = [
      ...found.clashes.flat(),
      ...found.breaches.flatMap(({ cells }) => cells),
      ...(repairable.length > 0 ? repairable : found.suspects),
    ];
    this.#board.flag({
      wrong: this.#indices([...suspects, ...found.mistakes]),
      lit: this.#indices(found.doubtful_cells),
    });
    this.#say(...found.sentences);
  }

  /** @param {Background} engine */
  async #reveal(engine) {
    const { givens } = this.#game.position;
    const { solution } = await engine.solve(this.#game.puzzle);
    if (!solution) {
      return this.#check(engine);
    }
    const digits = digitsOf(solution);
    this.#task.settle();
    this.#game.change(({ position: next }) => {
      next.entries = digits.map((digit, cell) => (givens[cell] ? 0 : digit));
    });
    this.#say("Here is the solution. Undo takes you back.");
  }

  async #deepen() {
    if (this.#depth === 3) {
      this.#apply();
    }
    if (!this.#hint) {
      await this.#ask(async (engine) => {
        const hint = await engine.hint(this.#game.meant, { pictures: true });
        this.#hint = this.#hasSteps(hint) ? hint : undefined;
      });
    }
    if (!this.#hint) {
      return;
    }
    const [[step], [picture]] = [this.#hint.steps, this.#hint.pictures];
    byId("hint").textContent = HINT_LABELS[++this.#depth];
    if (this.#depth < 3) {
      this.#board.flag({ lit: this.#hint.focus[0] });
      this.#say(step.where, ...(this.#depth === 2 ? [heading(step), step.summary] : []));
    } else {
      this.#cover(picture);
      const warning = this.#replacesMarks
        ? ["Making this move puts all candidates in place of your pencil marks."]
        : [];
      this.#say(heading(step), ...reasoning(step), key(byId("picture")), ...warning);
    }
  }

  #apply() {
    if (!this.#hint) {
      return;
    }
    const {
      steps: [{ placements, eliminations }],
      next,
    } = this.#hint;
    const [struck, replacesMarks] = [this.#indices(eliminations), this.#replacesMarks];
    this.#board.selected = this.#indices([...placements, ...eliminations])[0];
    this.#game.change((state) => {
      const { position } = state;
      state.trustsMarks ||= replacesMarks;
      position.entries = next.entries;
      position.marks = position.marks.map((own, cell) =>
        replacesMarks || struck.includes(cell) ? next.marks[cell] : own,
      );
    });
    announce(
      `The move in r${[...placements, ...eliminations].map(({ row, column }) => `${row}c${column}`).join(", r")} is made.`,
    );
  }

  /** An elimination lives only in the marks, so they must count once it is made. */
  get #replacesMarks() {
    return !this.#game.state.trustsMarks && Boolean(this.#hint?.steps[0].eliminations.length);
  }

  /** @param {Background} engine */
  async #startWalk(engine) {
    const walk = await engine.explain(this.#game.meant, { pictures: true });
    if (this.#hasSteps(walk)) {
      walk.pictures.push(await engine.draw(walk.next));
      [this.#walk, this.#slider.max, byId("walking").hidden] = [walk, String(walk.pictures.length), false];
      this.#walkTo(1);
      byId("walk-next").focus({ preventScroll: true });
    }
  }

  /** @param {number} number From 1; the one after the last step shows the end. */
  #walkTo(number) {
    if (!this.#walk) {
      return;
    }
    const { steps, pictures, text } = this.#walk;
    const step = steps[number - 1];
    this.#slider.valueAsNumber = number;
    enable("walk-back", number > 1);
    enable("walk-next", number < pictures.length);
    this.#cover(pictures[number - 1]);
    if (step) {
      this.#say(heading(step, `${number} of ${steps.length}: `), ...reasoning(step), key(byId("picture")));
    } else {
      this.#say(text ?? "Solved. Your own game is as you left it.");
    }
  }
}
