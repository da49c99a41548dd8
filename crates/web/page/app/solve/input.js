// Keys and the pad: from what the player presses to moves.

import { announce, byId, enable, onClick } from "../dom.js";
import { figureOf, isShortcut, numberTyper, offerDigits, offerUndo } from "../keys.js";

/** @import { Board } from "../board.js" */
/** @import { Game } from "./game.js" */

/**
 * @param {Game} game
 * @param {Board} board
 */
export function takeInput(game, board) {
  const [pad, type] = [byId("pad"), numberTyper(game, board)];
  let isPencil = false;

  function refresh() {
    offerDigits(pad, game.side, (digit) => game.write(board.selected, digit, isPencil));
    pad.className = `pad ${game.state.isSetting ? "clues" : isPencil ? "pencil" : ""}`;
    byId("pencil").ariaPressed = String(isPencil && !game.state.isSetting);
    enable("pencil", !game.state.isSetting);
  }

  function switchPencil() {
    isPencil = !isPencil;
    refresh();
    announce(isPencil ? "Pencil on" : "Pencil off");
  }

  byId("board").addEventListener("keydown", (event) => {
    const figure = figureOf(event);
    if (isShortcut(event)) {
      return;
    } else if (figure) {
      const isMark = isPencil !== (event.shiftKey && figure !== event.key);
      type(Number(figure), event.timeStamp, (digit) => game.write(board.selected, digit, isMark));
    } else if (["Backspace", "Delete", "."].includes(event.key)) {
      game.write(board.selected, 0, false);
    } else if (event.key === " ") {
      switchPencil();
    } else {
      return;
    }
    event.preventDefault();
  });

  // A click on these leaves the focus in the grid, so that mouse and keys can be mixed.
  byId("controls").addEventListener("mousedown", (event) => event.preventDefault());
  onClick("pencil", switchPencil);
  onClick("erase", () => game.write(board.selected, 0, false));
  offerUndo(game, byId("solve-view"), "undo", "redo");
  game.addEventListener("change", refresh);
}
