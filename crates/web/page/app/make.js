// The view that makes puzzles.

import { byId, complain, enable, fill, find, offerSizes, onClick, show, tell, valuesOf } from "./dom.js";
import { RatingLine } from "./rating.js";
import { copyLink, printPages } from "./sharing.js";
import { restore, save } from "./storage.js";
import { Task } from "./task.js";

/** @import { Grade } from "../ninefold/ninefold.js" */

/**
 * @param {(puzzle: string) => unknown} play
 * @returns {(isShown: boolean) => void}
 */
export function startMaking(play) {
  const [order, sheet] = ["#order", "#sheet"].map((id) => find(HTMLFormElement, id));
  const [message, rating, drawing] = [byId("make-message"), new RatingLine(byId("made-rating")), new Task()];
  const task = new Task((isSlow) => {
    show("make-cancel", isSlow, () => find(HTMLElement, ".primary", order).focus());
    tell(message, isSlow ? "Working. A rare kind of puzzle can take minutes." : "");
  });
  const printing = new Task((isSlow) => {
    find(HTMLElement, "button", sheet).textContent = isSlow ? "Cancel printing" : "Print";
  });
  const stored = restore("make");
  /** @type {string[]} */
  let puzzles = Array.isArray(stored.puzzles) ? stored.puzzles.map(String) : [];
  let place = puzzles[stored.place] ? Number(stored.place) : 0;
  offerSizes(find(HTMLSelectElement, "[name=size]", order));
  fill(order, stored.order);

  /** @param {number} wanted */
  async function turnTo(wanted) {
    place = wanted;
    save("make", { puzzles, place, order: valuesOf(order) });
    byId("made-pager").hidden = puzzles.length < 2;
    enable("made-back", place > 0);
    enable("made-next", place + 1 < puzzles.length);
    rating.show(puzzles[place], puzzles.length > 1 ? `${place + 1} of ${puzzles.length}: ` : "");
    await attempt(async () => {
      byId("made").innerHTML = await drawing.run((engine) => engine.draw(puzzles[place]));
    });
  }

  /** @param {() => Promise<void>} work */
  function attempt(work) {
    tell(message, "");
    return work().catch((error) => complain(message, error));
  }

  async function generate() {
    const { count, size, symmetry, difficulty, seed } = valuesOf(order);
    const grade = /** @type {Grade | undefined} */ (difficulty || undefined);
    const options = { size: Number(size), symmetry, difficulty: grade, seed: seed || undefined };
    puzzles = await task.run((engine) => engine.generate(Number(count), options));
    await turnTo(0);
  }

  async function printAll() {
    const { title, paper, answers } = valuesOf(sheet);
    /** @type {import("../ninefold/ninefold.js").PrintOptions} */
    const options = { title, paper: paper === "letter" ? paper : "a4", answers: Boolean(answers) };
    options.per_page = puzzles.length === 1 ? 1 : undefined;
    printPages(await printing.run((engine) => engine.print(puzzles, options)));
  }

  order.onsubmit = (event) => {
    event.preventDefault();
    attempt(() => generate().then(() => byId("made").scrollIntoView({ block: "nearest" })));
  };
  sheet.onsubmit = (event) => {
    event.preventDefault();
    if (printing.isSlow) {
      printing.cancel();
    } else {
      printAll().catch((error) => complain(message, error));
    }
  };
  onClick("make-cancel", () => task.cancel());
  onClick("made-back", () => turnTo(place - 1));
  onClick("made-next", () => turnTo(place + 1));
  onClick("made-share", () => puzzles[place] && copyLink(message, puzzles[place]));
  onClick("made-play", async () => {
    if (puzzles[place]) {
      await play(puzzles[place]);
      location.hash = "solve";
    }
  });

  let hasStarted = false;
  return (isShown) => {
    if (isShown && !hasStarted) {
      hasStarted = true;
      attempt(() => (puzzles.length > 0 ? turnTo(place) : generate()));
    }
  };
}
