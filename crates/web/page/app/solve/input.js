// Keys and the pad: from what the player presses to moves.

import { announce, byId, enable, make, onClick } from "../dom.js";

/** @import { Board } from "./board.js" */
/** @import { Game } from "./game.js" */

/** A second figure within this time completes a number such as 12. */
const SECOND_FIGURE_MS = 900;

/**
 * @param {Game} game
 * @param {Board} board
 */
export function takeInput(game, board) {
  const pad = byId("pad");
  let isPencil = false;
  let last = { figure: 0, cell: -1, time: 0, before: game.position };

  function refresh() {
    // Any other change ends a number.
    last.figure = 0;
    if (pad.children.length !== game.side) {
      const key = (/** @type {number} */ digit) =>
        make("button", { onclick: () => game.write(board.selected, digit, isPencil) }, String(digit));
      pad.replaceChildren(...Array.from({ length: game.side }, (_, index) => key(index + 1)));
      pad.style.setProperty("--keys", String(Math.ceil(game.side / Math.ceil(game.side / 9))));
    }
    pad.className = game.state.isSetting ? "clues" : isPencil ? "pencil" : "";
    byId("pencil").ariaPressed = String(isPencil && !game.state.isSetting);
    enable("pencil", !game.state.isSetting);
    enable("undo", game.canTravel(-1));
    enable("redo", game.canTravel(1));
  }

  function switchPencil() {
    isPencil = !isPencil;
    refresh();
    announce(isPencil ? "Pencil on" : "Pencil off");
  }

  /**
   * @param {number} figure
   * @param {boolean} isMark
   * @param {number} time
   */
  function type(figure, isMark, time) {
    const [cell, number] = [board.selected, 10 * last.figure + figure];
    if (last.figure && cell === last.cell && time - last.time < SECOND_FIGURE_MS && number <= game.side) {
      game.travel(game.position === last.before ? 0 : -1);
      game.write(cell, number, isMark);
    } else if (figure <= game.side) {
      const before = game.position;
      game.write(cell, figure, isMark);
      last = { figure, cell, time, before };
    }
  }

  byId("board").addEventListener("keydown", (event) => {
    // By its place, since Shift and some layouts turn a digit's key into another symbol.
    const figure = /^\d$/.exec(event.key)?.[0] ?? /^Digit(\d)$/.exec(event.code)?.[1];
    if (event.ctrlKey || event.metaKey || event.altKey) {
      return;
    } else if (figure) {
      type(Number(figure), isPencil !== (event.shiftKey && figure !== event.key), event.timeStamp);
    } else if (["Backspace", "Delete", "."].includes(event.key)) {
      game.write(board.selected, 0, false);
    } else if (event.key === " ") {
      switchPencil();
    } else {
      return;
    }
    event.preventDefault();
  });

  addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    const isOurs = !byId("solve-view").hidden && !(event.target instanceof HTMLTextAreaElement);
    if (isOurs && (event.ctrlKey || event.metaKey) && (key === "z" || key === "y")) {
      event.preventDefault();
      game.travel(key === "y" || event.shiftKey ? 1 : -1);
    }
  });

  // A click on these leaves the focus in the grid, so that mouse and keys can be mixed.
  byId("controls").addEventListener("mousedown", (event) => event.preventDefault());
  onClick("pencil", switchPencil);
  onClick("erase", () => game.write(board.selected, 0, false));
  onClick("undo", () => game.travel(-1));
  onClick("redo", () => game.travel(1));
  game.addEventListener("change", refresh);
  refresh();
}
