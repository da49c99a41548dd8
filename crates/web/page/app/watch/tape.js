// A solver's run, one snapshot after another.
//
// A worker cannot be paused from outside. But a seeded run repeats exactly, so it is recorded ahead in
// stretches, each by running again from the start.

import { inWorker } from "../../ninefold/ninefold.js";

/** @import { Outcome, Puzzle, Snapshot, SolveOptions } from "../../ninefold/ninefold.js" */

export class Tape {
  #engine = inWorker();
  #puzzle;
  #options;
  #length;
  /** @type {Snapshot[]} */
  #ahead = [];
  #every = 0;
  /** The iterations last handed out, and last recorded. */
  #shown = 0;
  #recorded = 0;
  /** @type {object | undefined} */
  #recording;
  /** @type {{ outcome: Outcome } | { error: unknown } | undefined} */
  #end;
  #wake = () => {};

  /**
   * @param {Puzzle} puzzle
   * @param {SolveOptions} options
   * @param {number} length The snapshots in a stretch.
   */
  constructor(puzzle, options, length) {
    this.#puzzle = puzzle;
    this.#options = options;
    this.#length = length;
  }

  /**
   * The snapshot so many iterations on; or the outcome, if the run ends before.
   * @param {number} every
   * @returns {Promise<{ snapshot: Snapshot } | { outcome: Outcome }>}
   */
  async next(every) {
    if (every !== this.#every) {
      this.stop();
      [this.#every, this.#ahead, this.#recorded, this.#end] = [every, [], this.#shown, undefined];
    }
    for (;;) {
      if (!this.#end && !this.#recording && this.#ahead.length < this.#length / 2) {
        this.#record();
      }
      const snapshot = this.#ahead.shift();
      if (snapshot) {
        this.#shown = snapshot.iterations;
        return { snapshot };
      } else if (this.#end && "error" in this.#end) {
        throw this.#end.error;
      } else if (this.#end) {
        return this.#end;
      }
      await new Promise((resolve) => (this.#wake = () => resolve(null)));
    }
  }

  /** Stops, unless the run is idle or soon will be; what is recorded then serves for single steps. */
  pause() {
    if (this.#recording && (this.#every > 1 || this.#ahead.length === 0)) {
      this.stop();
    }
  }

  /** A waiting `next` rejects. A later one goes on from the same place. */
  stop() {
    this.#engine.cancel();
    [this.#recording, this.#every] = [undefined, 0];
    this.#end = { error: new DOMException("the run was stopped", "AbortError") };
    this.#wake();
  }

  async #record() {
    const recording = (this.#recording = { count: 0 });
    const window = { from: this.#recorded + this.#every, every: this.#every, limit: this.#length };
    const take = (/** @type {Snapshot} */ snapshot) => {
      this.#ahead.push(snapshot);
      [this.#recorded, recording.count] = [snapshot.iterations, recording.count + 1];
      this.#wake();
    };
    const run = this.#engine.trace(this.#puzzle, { ...this.#options, ...window }, take);
    const end = await run.then(
      (outcome) => ({ outcome }),
      (error) => ({ error }),
    );
    if (this.#recording === recording) {
      // A full stretch was cut short, so its outcome says nothing.
      [this.#recording, this.#end] = [undefined, recording.count < this.#length ? end : undefined];
      this.#wake();
    }
  }
}
