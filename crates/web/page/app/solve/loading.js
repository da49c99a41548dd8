// Puzzles come into Solve: pasted, linked, or as an empty grid. One that was begun is resumed.

import { byId, complain, find, offerSizes, onClick, tell } from "../dom.js";
import { readPuzzle } from "../reading.js";
import { difference } from "../timeline.js";
import { newName, puzzleKey, savedGames } from "./saved.js";

/** @import { Background } from "../../ninefold/ninefold.js" */
/** @import { Game } from "./game.js" */
/** @import { Help } from "./help.js" */
/** @import { State } from "./saved.js" */

/**
 * The result loads a text, and says whether that worked. If not, the game stays as it is.
 * @param {Background} engine
 * @param {Game} game
 * @param {Help} help
 * @param {() => void} goToBoard
 */
export function offerLoading(engine, game, help, goToBoard) {
  const [field, size] = [find(HTMLTextAreaElement, "#paste"), find(HTMLSelectElement, "#blank-size")];
  const message = byId("solve-message");

  /**
   * @param {string} text
   * @param {boolean} hasPlace Whether the tab's history has a new place for the game already.
   */
  async function load(text, hasPlace = false) {
    tell(message, "");
    try {
      const { position, limits, label, notes } = await readPuzzle(engine, text);
      const { entries, marks } = position;
      const start = entries.some(Boolean) || marks.flat().length > 0 ? { entries, marks } : undefined;
      const trustsMarks = marks.flat().length > 0 || game.state.trustsMarks;
      const note = turnTo({ position, isSetting: false, trustsMarks, limits, start, label }, hasPlace);
      if (note === "resumed") {
        tell(message, ["You have begun this puzzle already; here is your game.", ...notes].join(" "));
      } else {
        report(note === "replaced" ? [...notes, "Undo brings back your own game of this puzzle."] : notes);
      }
      return true;
    } catch (error) {
      game.resume();
      complain(message, error);
      return false;
    }
  }

  /**
   * @param {State} state
   * @param {boolean} hasPlace
   */
  function turnTo(state, hasPlace) {
    const known = savedGames().find(({ saved }) => puzzleKey(saved.state) === puzzleKey(state));
    game.turnTo(known?.name ?? newName(), state, hasPlace);
    const hadWork = game.canTravel("past");
    if (state.start && difference(game.state.start, state.start).length > 0) {
      game.change((own) => Object.assign(own, state));
      return hadWork ? "replaced" : "new";
    }
    return hadWork ? "resumed" : "new";
  }

  /** @param {string[]} notes */
  async function report(notes) {
    const fault = await help.review();
    if (fault !== undefined) {
      tell(message, [fault ? `Loaded, but ${fault}.` : "Loaded.", ...notes].join(" "), fault ? "bad" : "");
    }
  }

  async function loadField() {
    if (await load(field.value)) {
      field.value = "";
      goToBoard();
    }
  }

  byId("paste-form").onsubmit = (event) => {
    event.preventDefault();
    loadField();
  };
  addEventListener("paste", ({ target, clipboardData }) => {
    const text = clipboardData?.getData("text");
    if (!byId("solve-view").hidden && target !== field && text) {
      field.value = text;
      loadField();
    }
  });
  offerSizes(size, [4, 6, 8, 9, 12, 16, 25]);
  onClick("blank", async () => {
    const { position } = await engine.describe({ givens: Array(Number(size.value) ** 2).fill(0) });
    game.turnTo(newName(), { position, isSetting: true, trustsMarks: game.state.trustsMarks });
    goToBoard();
  });
  return load;
}
