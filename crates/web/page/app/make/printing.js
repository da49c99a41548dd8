// The collection as a PDF file, or on the browser's printer.

import { byId, complain, counted, find, onClick, show, tell, valuesOf } from "../dom.js";
import { download, printPages } from "../sharing.js";
import { Task } from "../task.js";

/** @import { Background, PrintOptions } from "../../ninefold/ninefold.js" */
/** @import { Collection } from "./collection.js" */

/** @param {Collection} collection */
export function offerPrinting(collection) {
  const [form, message] = [find(HTMLFormElement, "#sheet"), byId("sheet-message")];
  const task = new Task((isSlow) => show("sheet-cancel", isSlow, () => byId("sheet-print").focus()));

  /** @param {(engine: Background, lines: string[], options: PrintOptions) => Promise<void>} work */
  function run(work) {
    const lines = collection.items.map(({ line }) => line);
    const { title, paper, per_page: perPage, cover, answers, large_print: large } = valuesOf(form);
    const options = /** @type {PrintOptions} */ ({
      title: title.normalize(),
      paper,
      per_page: Number(perPage) || (lines.length === 1 ? 1 : undefined),
      cover: Boolean(cover),
      answers: Boolean(answers),
      large_print: Boolean(large),
    });
    tell(message, "");
    task.run((engine) => work(engine, lines, options)).catch((error) => complain(message, error));
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    run(async (engine, lines, options) => {
      download(new Blob([await engine.pdf(lines, options)], { type: "application/pdf" }), "sudoku.pdf");
      tell(message, `sudoku.pdf holds ${counted(lines.length, "puzzle")}.`);
    });
  };
  onClick("sheet-print", () =>
    run(async (engine, lines, options) => printPages(await engine.print(lines, options))),
  );
  onClick("sheet-cancel", () => task.cancel());
}
