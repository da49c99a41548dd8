// The game that this tab plays.

import { Timeline } from "../timeline.js";
import { isState, newName, savedGames } from "./saved.js";

/** @import { State } from "./saved.js" */

/** @extends {Timeline<State>} */
export class Game extends Timeline {
  /** @param {State} example */
  constructor(example) {
    super(isState, example);
  }

  /** Opens the game of this place in the tab's history; or else the one that was last in use. */
  resume() {
    const games = savedGames();
    const known = games.find(({ name }) => name === history.state?.game)?.name;
    const name = known ?? (this.name || games[0]?.name || newName());
    if (name !== this.name) {
      this.open(name, this.state);
    }
    history.replaceState({ game: name }, "");
  }

  /**
   * Turns to another game, from which the browser's Back leads to this one.
   * @param {string} name
   * @param {State} first The state, if the game is new.
   * @param {boolean} hasPlace Whether the tab's history has a new place for it already.
   */
  turnTo(name, first, hasPlace = false) {
    history[hasPlace || name === this.name ? "replaceState" : "pushState"]({ game: name }, "");
    this.open(name, first);
  }

  get position() {
    return this.state.position;
  }

  /** The position as the engine is to take it. */
  get meant() {
    const { position, trustsMarks, limits } = this.state;
    const counted = (/** @type {number[]} */ own, /** @type {number} */ cell) =>
      trustsMarks && own.length > 0 ? own : (limits?.[cell] ?? []);
    return { ...position, marks: position.marks.map(counted) };
  }

  /** The clues alone. */
  get puzzle() {
    const { box, givens, rules } = this.position;
    return { box, givens, rules, marks: this.state.limits };
  }

  get side() {
    return this.position.box[0] * this.position.box[1];
  }

  /**
   * Writes a digit or a mark; a mark that is there already goes. 0 erases the digit, or else the marks.
   * @param {number} cell
   * @param {number} digit
   * @param {boolean} isMark
   */
  write(cell, digit, isMark) {
    this.change((state) => {
      const { givens, entries, marks } = state.position;
      if (state.isSetting) {
        [givens[cell], entries[cell], marks[cell]] = [digit, 0, []];
        if (state.start) {
          [state.start.entries[cell], state.start.marks[cell]] = [0, []];
        }
      } else if (givens[cell]) {
        return;
      } else if (digit === 0 && !entries[cell]) {
        marks[cell] = [];
      } else if (digit === 0 || !isMark) {
        entries[cell] = digit;
      } else if (!entries[cell]) {
        const others = marks[cell].filter((mark) => mark !== digit);
        marks[cell] = marks[cell].includes(digit) ? others : [...others, digit].sort((a, b) => a - b);
      }
    });
  }
}
