// The view in which two solvers work on one puzzle, iteration by iteration.

import { inWorker } from "../../ninefold/ninefold.js";
import { byId, enable, fill, find, onClick, valuesOf } from "../dom.js";
import { EASY, HARD, JIGSAW, KILLER } from "../examples.js";
import { restore, save } from "../storage.js";
import { Pane } from "./pane.js";
import { paintCurves } from "./plots.js";

/** @import { Game } from "../solve/game.js" */

const FRAMES_A_SECOND = 30;
const VERSION = 1;

/**
 * @param {Game} game
 * @returns {(isShown: boolean) => void}
 */
export function startWatching(game) {
  const [engine, form, stored] = [inWorker(), find(HTMLFormElement, "#show"), restore("watch", VERSION)];
  /** @type {Pane[]} */
  let panes = [];
  let isPlaying = false;
  /** Both panes stand at this iteration, unless their runs have ended before. */
  let iteration = 0;
  /** What is asked for waits its turn, so that no pane is advanced twice at once. */
  let turns = Promise.resolve();
  let [hasStarted, watched] = [false, ""];
  /** While a reset waits its turn, the old runs are over, but new ones can be played. */
  let resetsDue = 0;

  /** @param {() => Promise<void>} work */
  const inTurn = (work) => (turns = turns.then(work).catch(reportError));
  const isOver = () => panes.every((pane) => pane.isOver);
  const puzzle = () =>
    ({ easy: EASY, hard: HARD, killer: KILLER, jigsaw: JIGSAW })[valuesOf(form).puzzle] ?? game.puzzle;

  function paint() {
    panes.forEach((pane) => pane.paint());
    paintCurves(find(HTMLCanvasElement, "#curves"), panes);
    byId("play").textContent = isPlaying ? "Pause" : "Play";
    ["play", "step"].forEach((id) => enable(id, resetsDue > 0 || !isOver()));
  }

  function pause() {
    isPlaying = false;
    inTurn(async () => paint());
  }

  function remember() {
    save("watch", VERSION, { show: valuesOf(form), solvers: panes.map((pane) => pane.choice.chosen) });
  }

  function reset() {
    isPlaying = false;
    panes.forEach((pane) => pane.stop());
    resetsDue += 1;
    inTurn(async () => {
      watched = JSON.stringify(puzzle());
      const described = await engine.describe(puzzle()).finally(() => (resetsDue -= 1));
      const { seed, timeout } = valuesOf(form);
      iteration = 0;
      panes.forEach((pane) => pane.reset(described, seed, timeout));
      byId("watch-rules").textContent = described.captions.join(" ");
      remember();
      paint();
    });
  }

  /** @param {number} iterations */
  async function advance(iterations) {
    iteration += iterations;
    await Promise.all(panes.map((pane) => pane.advance(iteration)));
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
