// The view in which one sets a puzzle: it joins the draft, the board, the tools and the analysis.

import { inWorker } from "../../ninefold/ninefold.js";
import { Board } from "../board.js";
import { byId, complain, find, make, offerSizes, onClick, tell } from "../dom.js";
import { offerUndo } from "../keys.js";
import { readPuzzle } from "../reading.js";
import { copyLink, linkTo } from "../sharing.js";
import { Analysis } from "./analysis.js";
import { cellsOf, Draft, puzzleOf, regionFault, stateOf } from "./draft.js";
import { takeDrawing } from "./drawing.js";

/** @import { Collection } from "../make/collection.js" */
/** @import { Game } from "../solve/game.js" */
/** @import { State } from "./draft.js" */

const engine = inWorker();
const message = byId("set-message");
const ruleBoxes = () => [...byId("whole-rules").querySelectorAll("input")];

/** @type {(id: string, action: () => Promise<unknown>) => void} */
const offer = (id, action) => onClick(id, () => action().catch((error) => complain(message, error)));

/**
 * @param {Game} game
 * @param {Collection} collection
 * @param {(line: string) => void} play
 * @returns {(isShown: boolean) => void}
 */
export function startSetting(game, collection, play) {
  let hasStarted = false;
  return (isShown) => {
    if (isShown && !hasStarted) {
      hasStarted = true;
      const [draft, board] = [
        new Draft(),
        new Board(byId("set-board"), byId("set-chosen"), byId("set-rules")),
      ];
      takeDrawing(draft, board, (edit) => tryChange(draft, edit));
      offerUndo(draft, byId("set-view"), "set-undo", "set-redo");
      offerRules(draft);
      offerStarts(draft, game);
      offerSharing(draft, collection, play);
      draft.addEventListener("change", display(draft, board));
      draft.open("draft", draft.state);
    }
  };
}

/**
 * Makes a change if the engine takes the puzzle that comes of it, and else says why not.
 * @param {Draft} draft
 * @param {(state: State) => void} edit
 */
async function tryChange(draft, edit) {
  try {
    const trial = structuredClone(draft.state);
    edit(trial);
    await engine.describe(puzzleOf(trial));
    draft.change(edit);
    return true;
  } catch (error) {
    complain(message, error);
    return false;
  }
}

/**
 * A function that shows the draft as it stands.
 * @param {Draft} draft
 * @param {Board} board
 */
function display(draft, board) {
  const analysis = new Analysis(draft, board);
  return async () => {
    const { state } = draft;
    const fault = regionFault(state);
    analysis.clear();
    tell(message, fault);
    listRules(draft, board);
    const found = await engine.describe(puzzleOf(state)).catch((error) => complain(message, error));
    if (found && state === draft.state) {
      const position = { ...found.position, marks: state.givens.map(() => []) };
      byId("set-view").classList.toggle("large", draft.side > 12);
      board.show(position);
      board.judge({ ...found, captions: fault ? [] : found.captions });
      board.tint(fault ? state.regions : undefined);
      if (!fault) {
        analysis.start(position);
      }
    }
  };
}

/**
 * @param {Draft} draft
 * @param {Board} board
 */
function listRules(draft, board) {
  const [{ rules, regions }, boxes] = [draft.state, ruleBoxes()];
  boxes.forEach((box) => (box.checked = rules.includes(box.value)));
  /** @type {(text: string, edit: (state: State) => void) => HTMLElement} */
  const item = (text, edit) => {
    const remove = () => tryChange(draft, edit).then(() => find(HTMLElement, "#clues summary").focus());
    const light = () => board.flag({ lit: cellsOf(text, draft.side) });
    return make(
      "li",
      {},
      make("button", { className: "entry", onclick: light }, make("code", {}, text)),
      make("button", { onclick: remove, ariaLabel: `Remove ${text}` }, "Remove"),
    );
  };
  const drawn = rules.filter((rule) => !boxes.some(({ value }) => value === rule));
  const items = drawn.map((rule) =>
    item(rule, (state) => (state.rules = state.rules.filter((own) => own !== rule))),
  );
  const layout = regions ? [item("regions", (state) => setRule(state, "latin", !state.box))] : [];
  find(HTMLElement, "#clues ul").replaceChildren(...layout, ...items);
  find(HTMLElement, "#clues summary").textContent = `Drawn clues (${layout.length + items.length})`;
}

/**
 * @param {State} state
 * @param {string} rule
 * @param {boolean} isOn
 */
function setRule(state, rule, isOn) {
  state.rules = [...state.rules.filter((own) => own !== rule), ...(isOn ? [rule] : [])];
  state.regions = rule === "latin" ? undefined : state.regions;
}

/** @param {Draft} draft */
function offerRules(draft) {
  for (const box of ruleBoxes()) {
    box.onchange = async () => {
      const isOn = box.checked;
      box.checked = (await tryChange(draft, (state) => setRule(state, box.value, isOn))) === isOn;
    };
  }
}

/**
 * @param {Draft} draft
 * @param {Game} game
 */
function offerStarts(draft, game) {
  const [size, field] = [find(HTMLSelectElement, "#set-size"), find(HTMLTextAreaElement, "#set-paste")];
  const replace = (/** @type {State} */ state) => {
    draft.replace(state);
    byId("set-board").scrollIntoView({ block: "nearest" });
  };
  offerSizes(size, [4, 5, 6, 7, 8, 9, 12, 16]);
  offer("set-new", async () => {
    const givens = Array(Number(size.value) ** 2).fill(0);
    const rules = ["5", "7"].includes(size.value) ? "latin" : "";
    replace(stateOf((await engine.describe({ givens, rules })).position));
  });
  offer("set-from-solve", async () => replace(stateOf(game.position, game.state.limits)));
  offer("set-load", async () => {
    const { position, limits } = await readPuzzle(engine, field.value);
    replace(stateOf(position, limits));
    field.value = "";
  });
}

/**
 * @param {Draft} draft
 * @param {Collection} collection
 * @param {(line: string) => void} play
 */
function offerSharing(draft, collection, play) {
  const shared = byId("set-shared");
  /** @type {(id: string, action: (line: string) => unknown) => void} */
  const withLine = (id, action) =>
    onClick(id, async () => {
      try {
        const fault = regionFault(draft.state);
        await (fault
          ? Promise.reject(new Error(fault))
          : action((await engine.describe(puzzleOf(draft.state))).puzzle));
      } catch (error) {
        complain(shared, error);
      }
    });
  withLine("set-play", play);
  withLine("set-share", (line) => copyLink(shared, linkTo(line)));
  withLine("set-f-puzzles", async (line) =>
    copyLink(shared, (await engine.convert(line, { to: "f-puzzles" })).trim()),
  );
  withLine("set-collect", (line) => collection.addOne(line, shared));
  draft.addEventListener("change", () => tell(shared, ""));
}
