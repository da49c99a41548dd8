// The view in which one plays: it joins the game, the board and the help, and loads puzzles.

import { inWorker } from "../../ninefold/ninefold.js";
import { byId, complain, find, offerSizes, onClick, show, tell } from "../dom.js";
import { HARD } from "../examples.js";
import { RatingLine } from "../rating.js";
import { copyLink, printPages, readLink } from "../sharing.js";
import { Board } from "./board.js";
import { Game } from "./game.js";
import { Help } from "./help.js";
import { takeInput } from "./input.js";

/** @import { Position } from "../../ninefold/ninefold.js" */

const LARGEST_SIDE = 25;

const engine = inWorker();
const message = byId("solve-message");

export async function startSolving() {
  const example = await engine.describe(HARD).catch((error) => {
    complain(byId("unloaded"), error);
    throw error;
  });
  const [game, board] = [new Game(example.position), new Board(byId("board"))];
  const refresh = display(game, board);
  new Help(game, board);
  takeInput(game, board);
  offerActions(game, board);
  offerLoading(game, board);
  game.addEventListener("change", refresh);
  game.addEventListener("elsewhere", () =>
    tell(message, "The game was changed in another tab. Undo takes that back."),
  );
  refresh();
  return { game, load: (/** @type {string} */ text) => load(game, text) };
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
    tell(message, game.isSaved ? "" : "This browser does not let the page save your game.");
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
        tell(message, "Solved: every row, column and box is right.", "good");
      }
    }
  };
}

/**
 * @param {Game} game
 * @param {Board} board
 */
function offerActions(game, board) {
  /** @type {(id: string, action: () => Promise<void>) => void} */
  const offer = (id, action) => onClick(id, () => action().catch((error) => complain(message, error)));
  offer("fill-marks", async () => {
    // By the clues alone, so that a wrong digit leaves no lasting gap.
    const { candidates } = await engine.describe(game.puzzle);
    game.change((next) => (next.marks = candidates));
  });
  offer("solve-share", async () => {
    await copyLink(message, (await engine.describe(game.puzzle)).puzzle, game.position.box);
    message.scrollIntoView({ block: "nearest" });
  });
  offer("solve-print", async () => {
    printPages(await engine.print([game.puzzle], { answers: false, per_page: 1, timeout: 10 }));
  });
  onClick("restart", () =>
    game.change((next) => {
      next.entries.fill(0);
      next.marks = game.puzzle.marks ?? next.marks.map(() => []);
    }),
  );
  for (const id of ["edit-clues", "set-done"]) {
    onClick(id, () => {
      game.change((_, state) => (state.isSetting = id === "edit-clues"));
      goToBoard(board);
    });
  }
  const trust = find(HTMLInputElement, "#trust-marks");
  trust.onchange = () => game.change((_, state) => (state.trustsMarks = trust.checked));
}

/** @param {Board} board */
function goToBoard(board) {
  byId("board").scrollIntoView({ block: "nearest" });
  board.focus();
}

/**
 * @param {Game} game
 * @param {Board} board
 */
function offerLoading(game, board) {
  const [field, size] = [find(HTMLTextAreaElement, "#paste"), find(HTMLSelectElement, "#blank-size")];
  const loadField = async () => {
    if (await load(game, field.value)) {
      field.value = "";
      goToBoard(board);
    }
  };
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
  offerSizes(size);
  onClick("blank", async () => {
    const { position } = await engine.describe({ givens: Array(Number(size.value) ** 2).fill(0) });
    replace(game, position, true);
    goToBoard(board);
  });
}

/**
 * The marks of a puzzle that has just been read, if they are among its clues.
 * @param {Position} position
 */
function limitsOf({ givens, marks, rules }) {
  return marks.flat().length > 0 && (rules || !givens.some(Boolean)) ? marks : undefined;
}

/**
 * @param {Game} game
 * @param {Position} position
 * @param {boolean} isSetting
 */
function replace(game, position, isSetting) {
  const trustsMarks = position.marks.flat().length > 0 || game.state.trustsMarks;
  const limits = limitsOf(position);
  game.change((_, state) => Object.assign(state, { position, isSetting, trustsMarks, limits }));
}

/**
 * The board shows the rule `only` as pencil marks, and knows no other.
 * @param {Position} position
 */
function refuseVariant({ rules }) {
  const name = rules
    ?.split("+")
    .map((rule) => rule.split(":")[0])
    .find((own) => own !== "only");
  if (name) {
    throw new Error(`the page does not support the rule ${name}; the command ninefold solves such puzzles`);
  }
}

/**
 * The result is whether it worked. If not, the game stays as it is.
 * @param {Game} game
 * @param {string} text
 */
async function load(game, text) {
  try {
    const link = readLink(text);
    const [first, second] = await engine.read(link?.puzzle ?? text, { limit: 2, box: link?.box });
    if (!first) {
      throw new Error("the text holds no puzzle");
    } else if (first.position.givens.length > LARGEST_SIDE ** 2) {
      throw new Error(
        `the page takes grids up to ${LARGEST_SIDE}x${LARGEST_SIDE}; the command takes larger ones`,
      );
    }
    refuseVariant(first.position);
    const hadWork = game.position.entries.some(Boolean) || game.position.marks.flat().length > 0;
    const { box, givens, rules } = first.position;
    const clues = { box, givens, rules, marks: limitsOf(first.position) };
    if (link && hadWork && JSON.stringify(clues) === JSON.stringify(game.puzzle)) {
      tell(message, "You have begun this puzzle already; here is your game.");
      return true;
    }
    replace(game, first.position, false);
    const notes = [
      second && "The text holds several puzzles; this is the first.",
      hadWork && "Undo brings back the game before.",
    ];
    tell(message, ["Loaded.", ...notes.filter(Boolean)].join(" "));
    return true;
  } catch (error) {
    complain(message, error);
    return false;
  }
}
