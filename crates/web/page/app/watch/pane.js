// One solver at work: its grid, its figures and its own state.

import { byId, capitalised, complain, counted, find, make, tell } from "../dom.js";
import { digitsOf } from "../reading.js";
import { commandLine } from "../sharing.js";
import { Task } from "../task.js";
import { Choice } from "./choice.js";
import { paintGrid } from "./grid.js";
import { paintPopulation, paintTemperature } from "./plots.js";

/** @import { Description, Outcome, Snapshot, SolveOptions, SolverInfo, Standing } from "../../ninefold/ninefold.js" */
/** @import { Chosen } from "./choice.js" */
/** @import { Point } from "./plots.js" */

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
  unique: "Solved",
  solved: "Solved",
  none: "No solution",
  invalid: "The clues clash",
  unknown: "Gave up",
};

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
  #task = new Task((isSlow) => tell(this.#message, isSlow ? "Working…" : ""));
  /** @type {{ puzzle: Description, options: SolveOptions } | undefined} */
  #run;
  /** @type {Snapshot | undefined} */
  #snapshot;
  /** @type {Outcome | undefined} */
  #outcome;
  /** @type {number[] | undefined} */
  #solution;
  /** @type {Point[]} */
  points = [];
  /** @type {number[]} For each restart, the iteration that followed it. */
  restarts = [];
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
   * @param {string} timeout In seconds.
   */
  reset(puzzle, seed, timeout) {
    const solver = this.choice.spec;
    // Stopping at the first solution makes that the last iteration.
    this.#run = { puzzle, options: { solver, seed, timeout: Number(timeout), first: true } };
    [this.#snapshot, this.#outcome, this.#solution] = [undefined, undefined, undefined];
    [this.points, this.restarts, this.isOver] = [[], [], false];
    tell(this.#message, "");
    find(HTMLElement, ".lines", this.#element).innerHTML = puzzle.lines;
    this.#element.style.setProperty(
      "--outside",
      String(puzzle.margin / (Math.sqrt(puzzle.position.givens.length) + 2 * puzzle.margin)),
    );
    const words = ["--solver", solver, "--seed", seed, "--timeout", timeout, "--first", "--format", "json"];
    find(HTMLElement, ".command", this.#element).textContent = commandLine([
      "solve",
      ...words,
      puzzle.puzzle,
    ]);
  }

  /** Breaks off the run. Only `reset` starts another. */
  stop() {
    this.#task.cancel();
    this.isOver = true;
  }

  /**
   * The worker keeps the run between calls, so that it goes on from where it was.
   * @param {number} to The iteration.
   */
  async advance(to) {
    const run = this.#run;
    if (!run || this.isOver) {
      return;
    }
    try {
      const stride = { to, after: this.#snapshot?.iterations };
      const standing = await this.#task.run((engine) =>
        engine.advance(run.puzzle.position, { ...run.options, ...stride }),
      );
      this.#take(standing, Number(run.options.timeout));
    } catch (error) {
      this.isOver = true;
      complain(this.#message, error);
    }
  }

  /**
   * @param {Standing} standing
   * @param {number} timeout
   */
  #take({ snapshot, restarts, outcome, out_of_time: isLate }, timeout) {
    if (this.points.length >= MOST_POINTS) {
      this.points = this.points.filter((_, index) => index % 2 === 0);
    }
    if (snapshot) {
      const { iterations: iteration, cost, best_cost: best, state } = snapshot;
      const temperature = typeof state.temperature === "number" ? state.temperature : undefined;
      this.points.push({ iteration, cost, best, temperature });
      [this.#snapshot, this.restarts] = [snapshot, this.restarts.concat(restarts)];
    }
    if (outcome) {
      const { status, solution, work } = outcome;
      [this.#outcome, this.#solution, this.isOver] = [
        outcome,
        solution ? digitsOf(solution) : undefined,
        true,
      ];
      const cause = isLate
        ? `its ${counted(timeout, "second")} ran out`
        : "it has reached a limit, or has no move left";
      const words = `${ENDINGS[status]} after ${counted(work.iterations, "iteration")}`;
      tell(this.#message, status === "unknown" ? `${words}: ${cause}.` : `${words}.`, solution ? "good" : "");
    }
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

    const work = snapshot ?? this.#outcome?.work ?? { iterations: 0, evaluations: 0, restarts: 0 };
    const cost = snapshot?.cost ?? (solution && 0);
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
      /** @type {[number, number]} */
      const range = [
        population.reduce((a, b) => Math.min(a, b)),
        population.reduce((a, b) => Math.max(a, b)),
      ];
      const name = ["fitness", "objective"].find((own) => own in state) ?? "cost";
      const measure = `${name}, where ${name === "fitness" ? "higher" : "lower"} is better`;
      caption.textContent = `This population of ${figure(population.length)} by ${measure}: ${range.map(figure).join(" to ")}.`;
      paintPopulation(canvas, population, range);
    } else if (!inner.hidden) {
      caption.textContent = "The temperature so far.";
      paintTemperature(canvas, this.points);
    }
    canvas.ariaLabel = caption.textContent;
  }
}
