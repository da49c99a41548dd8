// A state with undo and redo, which is saved after each change.

import { onSavedElsewhere, restore, save } from "./storage.js";

/** @typedef {[path: string[], value?: unknown][]} Patch Values to set. One that is left out is deleted. */

/**
 * @template State
 * @typedef {object} Saved
 * @property {State} state
 * @property {Patch[]} past Each leads one step back; the last one is the next.
 * @property {Patch[]} future Likewise, forward.
 * @property {number} time When it was last in use.
 */

export const VERSION = 2;
const MOST_STEPS = 2000;

/**
 * Unlike `structuredClone`, this parts lists that were one.
 * @template T
 * @param {T} value
 * @returns {T}
 */
const copy = (value) => JSON.parse(JSON.stringify(value));

/**
 * What turns one plain value into the other.
 * @param {any} from
 * @param {any} to
 * @param {string[]} path
 * @returns {Patch}
 */
export function difference(from, to, path = []) {
  if (from instanceof Object && to instanceof Object && from.length === to.length) {
    const keys = new Set([...Object.keys(from), ...Object.keys(to)]);
    return [...keys].flatMap((key) => difference(from[key], to[key], [...path, key]));
  }
  return from === to ? [] : [to === undefined ? [path] : [path, to]];
}

/**
 * `undefined` if the patch is damaged.
 * @param {unknown} state
 * @param {Patch} patch
 */
function patched(state, patch) {
  try {
    const next = copy(state);
    for (const [path, value] of patch) {
      const holder = path.slice(0, -1).reduce((/** @type {any} */ part, key) => part[key], next);
      holder[path[path.length - 1]] = value;
    }
    return copy(next);
  } catch {
    return undefined;
  }
}

/**
 * @template State
 * @param {string} name
 * @param {(state: any) => state is State} isState
 * @returns {Saved<State> | undefined}
 */
export function restoreTimeline(name, isState) {
  const { state, past, future, time } = restore(name, VERSION);
  const isSound = isState(state) && Array.isArray(past) && Array.isArray(future);
  return isSound ? { state, past, future, time: Number(time) || 0 } : undefined;
}

/**
 * It sends `change` events, and after one that came from another tab also `elsewhere`.
 * @template State
 */
export class Timeline extends EventTarget {
  name = "";
  #isState;
  /** @type {Saved<State>} */
  #saved;

  /**
   * @param {(state: any) => state is State} isState
   * @param {State} state It is not saved until it is given a name by `open`.
   */
  constructor(isState, state) {
    super();
    this.#isState = isState;
    this.#saved = { state, past: [], future: [], time: 0 };
    onSavedElsewhere((name) => {
      // Another tab has gone on with the same thing, and the next change here would overwrite that.
      const saved = name === this.name && restoreTimeline(name, isState);
      if (saved && difference(this.state, saved.state).length > 0) {
        this.#saved = saved;
        ["change", "elsewhere"].forEach((type) => this.dispatchEvent(new Event(type)));
      }
    });
  }

  /**
   * @param {string} name
   * @param {State} first The state, if nothing is saved under that name.
   */
  open(name, first) {
    this.name = name;
    this.#commit(restoreTimeline(name, this.#isState) ?? { state: copy(first), past: [], future: [] });
  }

  /** @returns {Readonly<State>} */
  get state() {
    return this.#saved.state;
  }

  /** @param {"past" | "future"} way */
  canTravel(way) {
    return this.#saved[way].length > 0;
  }

  /** @param {"past" | "future"} way */
  travel(way) {
    const [saved, back] = [this.#saved, way === "past" ? "future" : "past"];
    const state = patched(saved.state, saved[way].at(-1) ?? []);
    if (!this.#isState(state)) {
      this.#commit({ ...saved, [way]: [] });
    } else if (this.canTravel(way)) {
      const returns = [...saved[way === "past" ? "future" : "past"], difference(state, saved.state)];
      this.#commit({ ...saved, state, [way]: saved[way].slice(0, -1), [back]: returns });
    }
  }

  /** @param {(state: State) => void} edit It gets a copy. */
  change(edit) {
    const edited = copy(this.#saved.state);
    edit(edited);
    const state = copy(edited);
    const undo = difference(state, this.state);
    const past = [...this.#saved.past, undo].slice(-MOST_STEPS);
    this.#commit(undo.length > 0 ? { state, past, future: [] } : this.#saved);
  }

  /** @param {Omit<Saved<State>, "time">} saved */
  #commit(saved) {
    this.#saved = { ...saved, time: Date.now() };
    save(this.name, VERSION, this.#saved);
    this.dispatchEvent(new Event("change"));
  }
}
