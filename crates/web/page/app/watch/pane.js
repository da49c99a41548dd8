// One solver at work: its grid, its figures and its own state.

import { inWorker } from "../../ninefold/ninefold.js";
import { byId, capitalised, complain, find, make, tell } from "../dom.js";
import { PATIENCE_MS } from "../task.js";
import { Choice } from "./choice.js";
import { paintGrid } from "./grid.js";
import { paintPopulation, paintTemperature } from "./plots.js";
import { Tape } from "./tape.js";

/** @import { Description, Outcome, Snapshot, SolverInfo } from "../../ninefold/ninefold.js" */
/** @import { Chosen } from "./choice.js" */
/** @import { Point } from "./plots.js" */

/** A stretch of a run holds about this many shares. */
const STRETCH_SHARES = 800_000;
const MOST_POINTS = 2000;

/** @type {Record<string, string>} By the name of a part of the state. */
const LEGENDS = {
  probabilities: "A disc is a digit’s probability, in the place of its pencil mark.",
  belief: "A disc is the belief in a digit, in the place of its pencil mark.",
  pheromone: "A disc is a digit’s pheromone, in the place of its pencil mark.",
  nodes: "A cell shows its node that is on; discs, if several are.",
  zone: "Yellow cells are kept through a partial restart.",
};

/** @type {Record<string, string>} */
const ENDINGS = {
  unique: "Solved, and proved unique",
  solved: "Solved",
  multiple: "More than one solution",
  none: "No solution",
  invalid: "The clues clash",
  unknown: "Gave up",
};

const reader = inWorker();

/** @param {number} value */
const figure = (value) =>
  value.toLocaleString("en", Number.isInteger(value) ? {} : { maximumSignificantDigits: 3 });

export class Pane {
  #element = find(
    HTMLElement,
    ".pane",
    document.importNode(find(HTMLTemplateElement, "#pane").content, true),
  );
  #message = find(HTMLElement, ".message", this.#element);
  /** @type {{ puzzle: Description, tape: Tape } | undefined} */
  #run;
  /** @type {Snapshot | undefined} */
  #snapshot;
  /** @type {Outcome | undefined} */
  #outcome;
  /** @type {number[] | undefined} */
  #solution;
  /** @type {[number, number]} That of all populations so far, so that they are seen to move. */
  #range = [Infinity, -Infinity];
  /** @type {Point[]} */
  points = [];
  isOver = true;

  /**
   * @param {string} letter
   * @param {SolverInfo[]} solvers
   * @param {Chosen} chosen
   * @param {() => void} onChange
   */
  constructor(letter, solvers, chosen, onChange) {
    this.choice = new Choice(this.#element, solvers, chosen, onChange);
    this.#element.ariaLabel = find(HTMLElement, ".solver", this.#element).ariaLabel = `Solver ${letter}`;
    find(HTMLElement, ".name span", this.#element).textContent = letter;
    byId("panes").append(this.#element);
  }

  /**
   * @param {Description} puzzle
   * @param {string} seed
   */
  reset(puzzle, seed) {
    const [solver, shares] = [this.choice.spec, puzzle.position.givens.length ** 1.5];
    this.#run?.tape.stop();
    this.#run = {
      puzzle,
      tape: new Tape(puzzle.position, { solver, seed }, Math.min(2000, Math.ceil(STRETCH_SHARES / shares))),
    };
    [this.#snapshot, this.#outcome, this.#solution] = [undefined, undefined, undefined];
    [this.points, this.isOver, this.#range] = [[], false, [Infinity, -Infinity]];
    tell(this.#message, "");
    find(HTMLElement, ".lines", this.#element).innerHTML = puzzle.lines;
    const command = `ninefold solve --solver ${solver} --seed ${seed} --format json "${puzzle.puzzle}"`;
    find(HTMLElement, ".command", this.#element).textContent = command;
  }

  pause() {
    this.#run?.tape.pause();
  }

  /** @param {number} iterations */
  async advance(iterations) {
    const run = this.#run;
    if (!run || this.isOver) {
      return;
    }
    const slow = setTimeout(() => tell(this.#message, "Working…"), PATIENCE_MS);
    try {
      const next = await run.tape.next(iterations).finally(() => {
        clearTimeout(slow);
        tell(this.#message, "");
      });
      const solution = "outcome" in next && next.outcome.solution;
      const records = solution ? await reader.read(solution, { box: run.puzzle.position.box }) : [];
      if (run === this.#run && "snapshot" in next) {
        this.#take(next.snapshot);
      } else if (run === this.#run && "outcome" in next) {
        this.#finish(next.outcome, records[0]?.position.givens);
      }
    } catch (error) {
      if (run === this.#run && !(error instanceof DOMException)) {
        this.isOver = true;
        complain(this.#message, error);
      }
    }
  }

  /** @param {Snapshot} snapshot */
  #take(snapshot) {
    const { iterations: iteration, cost, best_cost: best, restarts, state } = snapshot;
    const temperature = typeof state.temperature === "number" ? state.temperature : undefined;
    this.points.push({
      iteration,
      cost,
      best,
      isRestart: restarts > (this.#snapshot?.restarts ?? 0),
      temperature,
    });
    if (this.points.length > MOST_POINTS) {
      this.points = this.points.filter((_, index) => index % 2 === 0);
    }
    this.#snapshot = snapshot;
  }

  /**
   * @param {Outcome} outcome
   * @param {number[] | undefined} solution
   */
  #finish(outcome, solution) {
    const [{ iterations }, last] = [outcome.work, this.points.at(-1)];
    [this.#outcome, this.#solution, this.isOver] = [outcome, solution, true];
    if (solution && last) {
      this.points.push({ ...last, iteration: iterations, cost: 0, best: 0, isRestart: false });
    }
    const words = `${ENDINGS[outcome.status]} after ${figure(iterations)} iteration${iterations === 1 ? "" : "s"}.`;
    tell(this.#message, words, solution ? "good" : "");
  }

  paint() {
    if (!this.#run) {
      return;
    }
    const [{ position }, snapshot, solution] = [this.#run.puzzle, this.#snapshot, this.#solution];
    const state = snapshot?.state ?? {};
    const side = position.box[0] * position.box[1];
    const cells = /** @type {string[]} */ (state.zone ?? []).map((name) =>
      name.slice(1).split("c").map(Number),
    );
    const shares = /** @type {number[][] | undefined} */ (
      Object.values(state).find((value) => Array.isArray(value) && Array.isArray(value[0]))
    );
    const zone = cells.map(([row, column]) => (row - 1) * side + column - 1);
    const scene = { digits: snapshot?.digits ?? [], clashing: snapshot?.clashing ?? [], shares, zone };
    const grid = find(HTMLCanvasElement, ".grid", this.#element);
    paintGrid(grid, position, solution ? { digits: solution, clashing: [], zone: [] } : scene);
    grid.ariaLabel = solution
      ? "The solution"
      : snapshot
        ? `The solver’s grid, with ${scene.clashing.length} cells that clash`
        : "The puzzle";

    const work = this.#outcome?.work ?? snapshot ?? { iterations: 0, evaluations: 0, restarts: 0 };
    const cost = solution ? 0 : snapshot?.cost;
    const figures = Object.entries({
      iteration: work.iterations,
      evaluations: work.evaluations,
      restarts: work.restarts,
      cost,
      ...state,
    });
    const term = (/** @type {[string, unknown]} */ [name, value]) =>
      typeof value === "number"
        ? [make("div", {}, make("dt", {}, capitalised(name)), make("dd", {}, figure(value)))]
        : [];
    find(HTMLElement, ".figures", this.#element).replaceChildren(...figures.flatMap(term));
    find(HTMLElement, ".legend", this.#element).textContent = Object.keys(LEGENDS)
      .filter((name) => name in state)
      .map((name) => LEGENDS[name])
      .join(" ");
    this.#paintInner(state);
  }

  /** @param {Snapshot["state"]} state */
  #paintInner(state) {
    const inner = find(HTMLElement, ".inner", this.#element);
    const [canvas, caption] = [find(HTMLCanvasElement, "canvas", inner), find(HTMLElement, "p", inner)];
    const population = /** @type {number[] | undefined} */ (state.population);
    inner.hidden = !population && !("temperature" in state);
    if (population) {
      this.#range = population.reduce(
        ([least, most], value) => [Math.min(least, value), Math.max(most, value)],
        this.#range,
      );
      const measure = "fitness" in state ? "fitness, where higher is better" : "cost, where lower is better";
      caption.textContent = `The population of ${figure(population.length)} by ${measure}: ${this.#range.map(figure).join(" to ")}.`;
      paintPopulation(canvas, population, this.#range);
    } else if (!inner.hidden) {
      caption.textContent = "The temperature so far.";
      paintTemperature(canvas, this.points);
    }
    canvas.ariaLabel = caption.textContent;
  }
}
