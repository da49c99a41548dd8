// One long call at a time, with a way to cancel it.

import { inWorker } from "../ninefold/ninefold.js";

/** @import { Background } from "../ninefold/ninefold.js" */

/** Quicker work shows no sign of waiting, which would only flicker. */
export const PATIENCE_MS = 250;

export class Task {
  #engine = inWorker();
  /** @type {{ isSlow: boolean } | undefined} */
  #turn;
  #onSlow;

  /** @param {(isSlow: boolean) => void} onSlow Told when work proves slow, and when that ends. */
  constructor(onSlow = () => {}) {
    this.#onSlow = onSlow;
  }

  /**
   * Takes the place of any work in hand, which rejects with an `AbortError`.
   * @template T
   * @param {(engine: Background) => Promise<T>} work
   */
  async run(work) {
    this.cancel();
    /** @type {{ isSlow: boolean }} */
    const turn = (this.#turn = { isSlow: false });
    const timer = setTimeout(() => this.#turn === turn && this.#onSlow((turn.isSlow = true)), PATIENCE_MS);
    try {
      return await work(this.#engine);
    } finally {
      clearTimeout(timer);
      if (this.#turn === turn) {
        this.settle();
      }
    }
  }

  get isSlow() {
    return this.#turn?.isSlow ?? false;
  }

  cancel() {
    if (this.#turn) {
      this.#engine.cancel();
      this.settle();
    }
  }

  /** Ends the turn and any sign of waiting. Work that shows its own result calls this first. */
  settle() {
    const wasSlow = this.isSlow;
    this.#turn = undefined;
    if (wasSlow) {
      this.#onSlow(false);
    }
  }
}
