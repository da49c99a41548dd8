// The view that makes puzzles, and collects them.

import { byId, complain, counted, fill, find, offerSizes, onClick, show, tell, valuesOf } from "../dom.js";
import { forget, isAllSaved, restore, save } from "../storage.js";
import { Task } from "../task.js";
import { MOST_PUZZLES } from "./collection.js";
import { orderOf } from "./order.js";
import { Pager } from "./pager.js";
import { offerPrinting } from "./printing.js";

/** @import { Collection } from "./collection.js" */

const SETTINGS_VERSION = 1;

/**
 * Version 1 kept the last batch with the form's values.
 * @param {Collection} collection
 */
function migrateVersion1(collection) {
  const { puzzles, place, order } = restore("make", 1);
  if (Array.isArray(puzzles)) {
    const known = collection.items.map(({ line }) => line);
    collection.add(puzzles.filter((line) => typeof line === "string" && !known.includes(line)));
    save("order", SETTINGS_VERSION, { place, order });
    if (isAllSaved()) {
      forget("make");
    }
  }
}

/**
 * @param {Collection} collection
 * @param {(line: string) => void} play
 * @returns {(isShown: boolean) => void}
 */
export function startMaking(collection, play) {
  const [form, message] = [find(HTMLFormElement, "#order"), byId("make-message")];
  let progress = "";
  const task = new Task((isSlow) => {
    show("make-cancel", isSlow, () => find(HTMLElement, ".primary", form).focus());
    tell(message, isSlow ? progress : "");
  });

  /** @param {Pager} pager */
  async function generate(pager) {
    const { count, order, batch } = orderOf(valuesOf(form));
    if (collection.items.length + count > MOST_PUZZLES) {
      throw new Error(
        `the collection holds up to ${counted(MOST_PUZZLES, "puzzle")}; the command makes more`,
      );
    }
    let made = 0;
    const take = (/** @type {string[]} */ lines) => {
      collection.add(lines, batch);
      if (made === 0 && lines.length > 0) {
        pager.turnTo(collection.items.length - lines.length);
      }
      made += lines.length;
      progress = `Made ${made} of ${count} so far. A rare kind of puzzle can take minutes.`;
      tell(message, task.isSlow ? progress : "");
    };
    take([]);
    const work = task.run((engine) => engine.generate(count, order, take));
    const isCancelled = await work.then(
      () => false,
      (error) => (error.name === "AbortError" ? true : Promise.reject(error)),
    );
    const words = isCancelled
      ? `Cancelled after ${made} of ${count}, which are kept`
      : `Made ${counted(made, "puzzle")}`;
    tell(message, `${words}. The seed was ${batch.seed}.`);
  }

  function start() {
    migrateVersion1(collection);
    const [pager, stored] = [new Pager(collection, play), restore("order", SETTINGS_VERSION)];
    const remember = () => save("order", SETTINGS_VERSION, { place: pager.place, order: valuesOf(form) });
    offerSizes(find(HTMLSelectElement, "[name=size]", form), [4, 5, 6, 7, 8, 9, 12, 16, 25]);
    fill(form, stored.order);
    pager.turnTo(Number(stored.place) || 0);
    pager.addEventListener("turn", remember);
    form.onchange = remember;
    form.onsubmit = (event) => {
      event.preventDefault();
      generate(pager).catch((error) => complain(message, error));
    };
    onClick("make-cancel", () => task.cancel());
    offerPrinting(collection);
  }

  let hasStarted = false;
  return (isShown) => {
    if (isShown && !hasStarted) {
      hasStarted = true;
      start();
    }
  };
}
