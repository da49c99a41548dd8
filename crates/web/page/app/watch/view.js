// The view in which two solvers work on one puzzle, iteration by iteration.

import { inWorker } from "../../ninefold/ninefold.js";
import { byId, enable, fill, find, onClick, valuesOf } from "../dom.js";
import { EASY, HARD } from "../examples.js";
import { restore, save } from "../storage.js";
import { Pane } from "./pane.js";
import { paintCurves } from "./plots.js";

/** @import { Game } from "../solve/game.js" */

const FRAMES_A_SECOND = 30;

/**
 * @param {Game} game
 * @returns {(isShown: boolean) => void}
 */
export function startWatching(game) {
  const [engine, form, stored] = [inWorker(), find(HTMLFormElement, "#show"), restore("watch")];
  /** @type {Pane[]} */
  let panes = [];
  let isPlaying = false;
  /** What is asked for waits its turn, so that no pane is advanced twice at once. */
  let turns = Promise.resolve();
  let [hasStarted, watched] = [false, ""];

  /** @param {() => Promise<void>} work */
  const inTurn = (work) => (turns = turns.then(work).catch(reportError));
  const isOver = () => panes.every((pane) => pane.isOver);
  const puzzle = () => ({ easy: EASY, hard: HARD })[valuesOf(form).puzzle] ?? game.puzzle;

  function paint() {
    panes.forEach((pane) => pane.paint());
    paintCurves(
      find(HTMLCanvasElement, "#curves"),
      panes.map((pane) => pane.points),
    );
    byId("play").textContent = isPlaying ? "Pause" : "Play";
    ["play", "step"].forEach((id) => enable(id, !isOver()));
  }

  function pause() {
    isPlaying = false;
    panes.forEach((pane) => pane.pause());
    paint();
  }

  function remember() {
    save("watch", { show: valuesOf(form), solvers: panes.map((pane) => pane.choice.chosen) });
  }

  function reset() {
    pause();
    inTurn(async () => {
      watched = JSON.stringify(puzzle());
      const described = await engine.describe(puzzle());
      panes.forEach((pane) => pane.reset(described, valuesOf(form).seed));
      remember();
      paint();
    });
  }

  /** @param {number} iterations */
  async function advance(iterations) {
    await Promise.all(panes.map((pane) => pane.advance(iterations)));
    isPlaying &&= !isOver();
    paint();
  }

  async function play() {
    while (isPlaying) {
      const speed = Number(valuesOf(form).speed);
      const iterations = Math.ceil(speed / FRAMES_A_SECOND);
      const due = new Promise((resolve) => setTimeout(resolve, (1000 * iterations) / speed));
      await advance(iterations);
      await due;
    }
  }

  async function start() {
    const solvers = await engine.solvers();
    const chosen = (/** @type {string} */ name, /** @type {number} */ index) =>
      stored.solvers?.[index] ?? { name };
    panes = ["reseda", "boltzmann"].map(
      (name, index) => new Pane("AB"[index], solvers, chosen(name, index), reset),
    );
    reset();
  }

  fill(form, stored.show);
  form.onsubmit = (event) => event.preventDefault();
  form.onchange = ({ target }) => (target === form.elements.namedItem("speed") ? remember() : reset());
  onClick("play", () => {
    if (isPlaying) {
      pause();
    } else {
      isPlaying = true;
      paint();
      inTurn(play);
    }
  });
  onClick("step", () => {
    isPlaying = false;
    inTurn(() => advance(1));
  });
  onClick("reset", reset);
  addEventListener("resize", paint);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", paint);

  return (isShown) => {
    if (isShown && !hasStarted) {
      hasStarted = true;
      inTurn(start);
    } else if (isShown && watched !== JSON.stringify(puzzle())) {
      reset();
    } else {
      pause();
    }
  };
}
