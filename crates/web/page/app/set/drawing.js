// The setter's input: a tool, and cells that are chosen by mouse, touch or keys.

import { announce, byId, find, make, onClick, tell } from "../dom.js";
import { figureOf, isShortcut, numberTyper, offerDigits } from "../keys.js";
import { cellName, cellsOf } from "./draft.js";
import { applyTool, TOOLS } from "./tools.js";

/** @import { Board } from "../board.js" */
/** @import { Draft, State } from "./draft.js" */

/**
 * @param {Draft} draft
 * @param {Board} board
 * @param {(edit: (state: State) => void) => Promise<boolean>} tryChange
 */
export function takeDrawing(draft, board, tryChange) {
  const [select, field] = [find(HTMLSelectElement, "#tool"), find(HTMLInputElement, "#clue-number")];
  const [grid, type] = [byId("set-board"), numberTyper(draft, board)];
  const tool = () => TOOLS[select.selectedIndex];
  const isDrawing = () => select.selectedIndex > 0;
  const write = (/** @type {number} */ digit) =>
    draft.change(({ givens }) => (givens[board.selected] = digit));
  /** @type {number[]} */
  let picked = [];
  /** @type {{ hasMoved: boolean } | undefined} */
  let drag;

  /** @param {number[]} cells */
  function pick(cells) {
    board.flag({ picked: (picked = cells) });
    byId("picked").textContent = cells.map((cell) => cellName(cell, draft.side)).join(" ");
  }

  /** @param {number} cell */
  function toggle(cell) {
    pick(picked.includes(cell) ? picked.filter((own) => own !== cell) : [...picked, cell]);
    if (tool().isPair && picked.length === 2) {
      add();
    }
  }

  async function add() {
    const [cells, number] = [picked, field.value.trim()];
    const isAdded = await tryChange((state) => applyTool(state, tool(), cells, number));
    if (isAdded) {
      announce(`${tool().label} added.`);
      field.value = "";
    } else if (tool().isPair) {
      pick([]);
    }
  }

  /** Takes away the chosen cell's given; or else the last clue that was drawn on it. */
  function erase() {
    draft.change(({ givens, rules }) => {
      const last = rules.findLastIndex((rule) => cellsOf(rule, draft.side).includes(board.selected));
      rules.splice(last, Number(last >= 0 && !givens[board.selected]));
      givens[board.selected] = 0;
    });
  }

  function showTool() {
    const { help, number } = tool();
    pick([]);
    tell(byId("set-message"), "");
    byId("tool-help").textContent = help;
    byId("clue-name").textContent = number ?? "Number";
    [field.value, field.disabled] = ["", !number];
    [byId("set-pad").hidden, byId("clue-form").hidden] = [isDrawing(), !isDrawing()];
    grid.classList.toggle("drawing", isDrawing());
  }

  grid.addEventListener("pointerdown", (event) => {
    const cell = board.cellAt(event, 1);
    if (isDrawing() && cell !== undefined && event.button === 0) {
      drag = { hasMoved: false };
      toggle(cell);
    }
  });
  grid.addEventListener("pointermove", (event) => {
    // A line that runs diagonally grazes the corners of cells that are not meant.
    const cell =
      drag && picked.length > 0 && !(tool().isPair && picked.length > 1)
        ? board.cellAt(event, 0.75)
        : undefined;
    if (
      drag &&
      cell !== undefined &&
      !picked.includes(cell) &&
      (drag.hasMoved || picked.at(-1) === board.selected)
    ) {
      drag.hasMoved = true;
      toggle(cell);
    }
  });
  for (const name of ["pointerup", "pointercancel"]) {
    addEventListener(name, () => {
      if (drag?.hasMoved && name === "pointerup" && !tool().number && !tool().isPair) {
        add();
      }
      drag = undefined;
    });
  }

  grid.addEventListener("keydown", (event) => {
    const figure = figureOf(event);
    if (isShortcut(event)) {
      return;
    } else if (figure && !isDrawing()) {
      type(Number(figure), event.timeStamp, write);
    } else if (figure && tool().number) {
      field.value += figure;
    } else if (event.key === "Backspace" && field.value) {
      field.value = field.value.slice(0, -1);
    } else if (["Backspace", "Delete"].includes(event.key)) {
      erase();
    } else if (isDrawing() && event.key === " ") {
      toggle(board.selected);
    } else if (isDrawing() && event.key === "Enter") {
      add();
    } else if (event.key === "Escape") {
      showTool();
    } else {
      return;
    }
    event.preventDefault();
  });

  for (const [label, tools] of Map.groupBy(TOOLS, ({ group }) => group)) {
    select.append(make("optgroup", { label }, ...tools.map((own) => new Option(own.label))));
  }
  select.onchange = showTool;
  byId("clue-form").onsubmit = (event) => {
    event.preventDefault();
    add();
  };
  onClick("clue-clear", showTool);
  onClick("set-erase", erase);
  draft.addEventListener("change", () => {
    pick([]);
    offerDigits(byId("set-pad"), draft.side, write);
  });
  showTool();
}
