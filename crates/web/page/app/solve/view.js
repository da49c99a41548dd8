// The view in which one plays: it joins the game, the board and the help.

import { inWorker } from "../../ninefold/ninefold.js";
import { Board } from "../board.js";
import { byId, complain, find, onClick, show, tell } from "../dom.js";
import { HARD } from "../examples.js";
import { RatingLine } from "../rating.js";
import { copyLink, linkTo, printPages } from "../sharing.js";
import { Game } from "./game.js";
import { Help } from "./help.js";
import { takeInput } from "./input.js";
import { listGames } from "./list.js";
import { offerLoading } from "./loading.js";
import { migrateVersion1 } from "./saved.js";

const engine = inWorker();
const message = byId("solve-message");

/** @param {(line: string, message: HTMLElement) => void} collect */
export async function startSolving(collect) {
  const { position } = await engine.describe(HARD).catch((error) => {
    complain(byId("unloaded"), error);
    throw error;
  });
  migrateVersion1();
  const game = new Game({ position, isSetting: false, trustsMarks: true });
  const board = new Board(byId("board"), byId("chosen"), byId("rules"));
  const goToBoard = () => {
    byId("board").scrollIntoView({ block: "nearest" });
    board.focus();
  };
  const load = offerLoading(engine, game, new Help(game, board), goToBoard);
  takeInput(game, board);
  offerActions(game, goToBoard, collect);
  listGames(game, goToBoard);
  game.addEventListener("change", display(game, board));
  game.addEventListener("elsewhere", () =>
    tell(message, "This game is open in another tab too, and has changed there."),
  );
  return { game, load };
}

/**
 * A function that shows the game as it stands.
 * @param {Game} game
 * @param {Board} board
 */
function display(game, board) {
  const rating = new RatingLine(byId("rating"));
  let rated = "";
  return async () => {
    const { position, puzzle } = game;
    const { isSetting, trustsMarks } = game.state;
    tell(message, "");
    board.show(position);
    byId("solve-view").classList.toggle("large", game.side > 12);
    show("setting", isSetting, () => board.focus());
    find(HTMLInputElement, "#trust-marks").checked = trustsMarks;
    if (rated !== JSON.stringify([puzzle, isSetting])) {
      rated = JSON.stringify([puzzle, isSetting]);
      rating.show(puzzle, isSetting ? "Typing clues: " : "");
    }
    const found = await engine.describe(position).catch((error) => complain(message, error));
    if (found && position === game.position) {
      board.judge(found);
      if (found.finished) {
        tell(message, "Solved: the grid keeps every rule.", "good");
      }
    }
  };
}

/**
 * @param {Game} game
 * @param {() => void} goToBoard
 * @param {(line: string, message: HTMLElement) => void} collect
 */
function offerActions(game, goToBoard, collect) {
  /** @type {(id: string, action: () => Promise<void>) => void} */
  const offer = (id, action) => onClick(id, () => action().catch((error) => complain(message, error)));
  const line = async () => (await engine.describe(game.puzzle)).puzzle;
  offer("fill-marks", async () => {
    // By the clues alone, so that a wrong digit leaves no lasting gap.
    const { candidates } = await engine.describe(game.puzzle);
    game.change(({ position }) => (position.marks = candidates));
  });
  offer("solve-share", async () =>
    copyLink(message, linkTo(await line(), game.position.box, game.state.start)),
  );
  offer("solve-collect", async () => collect(await line(), message));
  offer("solve-print", async () => {
    printPages(await engine.print([game.puzzle], { answers: false, per_page: 1, timeout: 10 }));
  });
  onClick("restart", () =>
    game.change(({ position, start, limits }) => {
      position.entries = start?.entries ?? position.entries.map(() => 0);
      position.marks = start?.marks ?? limits ?? position.marks.map(() => []);
    }),
  );
  for (const id of ["edit-clues", "set-done"]) {
    onClick(id, () => {
      game.change((state) => (state.isSetting = id === "edit-clues"));
      goToBoard();
    });
  }
  const trust = find(HTMLInputElement, "#trust-marks");
  trust.onchange = () => game.change((state) => (state.trustsMarks = trust.checked));
}
