// The collection on the screen: one of its puzzles, and the list of its batches.

import { inWorker } from "../../ninefold/ninefold.js";
import { byId, complain, counted, enable, make, offerInMessage, onClick, tell } from "../dom.js";
import { RatingLine } from "../rating.js";
import { copyLink, linkTo } from "../sharing.js";
import { firstEquivalents } from "./collection.js";

/** @import { Collection, Item } from "./collection.js" */

/** It sends `turn` when it shows another puzzle. */
export class Pager extends EventTarget {
  #collection;
  #engine = inWorker();
  #rating = new RatingLine(byId("made-rating"));
  #message = byId("made-message");
  /** @type {Item | undefined} */
  #item;
  place = 0;

  /**
   * @param {Collection} collection
   * @param {(line: string) => void} play
   */
  constructor(collection, play) {
    super();
    this.#collection = collection;
    /** @type {(id: string, action: (item: Item) => unknown) => void} */
    const offer = (id, action) => onClick(id, () => this.#item && action(this.#item));
    offer("made-back", () => this.turnTo(this.place - 1));
    offer("made-next", () => this.turnTo(this.place + 1));
    offer("made-earlier", () => this.#move(-1));
    offer("made-later", () => this.#move(1));
    offer("made-remove", ({ id }) => this.#remove((item) => item.id === id));
    offer("made-clear", () => this.#remove(() => true));
    offer("made-share", ({ line }) => copyLink(this.#message, linkTo(line)));
    offer("made-play", ({ line }) => play(line));
    offer("made-unique", () => {
      const { items } = collection;
      const repeats = firstEquivalents(items).flatMap((first, place) =>
        first < place ? [items[place].id] : [],
      );
      this.#remove(({ id }) => repeats.includes(id));
    });
    collection.addEventListener("change", () => {
      const place = collection.items.findIndex(({ id }) => id === this.#item?.id);
      this.#show(place < 0 ? this.place : place);
    });
  }

  /** @param {number} place */
  turnTo(place) {
    tell(this.#message, "");
    this.#show(place);
    this.dispatchEvent(new Event("turn"));
  }

  /** @param {number} step */
  #move(step) {
    const { place } = this;
    this.#collection.change((items) => items.toSpliced(place, 1).toSpliced(place + step, 0, items[place]));
  }

  /** @param {(item: Item) => boolean} isUnwanted */
  #remove(isUnwanted) {
    const words = `Removed ${counted(this.#collection.items.filter(isUnwanted).length, "puzzle")}.`;
    offerInMessage(this.#message, words, "Undo", this.#collection.remove(isUnwanted)).focus();
  }

  /** @param {number} wanted */
  #show(wanted) {
    const { items } = this.#collection;
    const place = (this.place = Math.max(0, Math.min(wanted, items.length - 1)));
    const [before, item] = [this.#item, (this.#item = items[place])];
    ["made-back", "made-earlier"].forEach((id) => enable(id, place > 0));
    ["made-next", "made-later"].forEach((id) => enable(id, place + 1 < items.length));
    byId("make-view").classList.toggle("empty", !item);
    byId("made-number").textContent = item ? `${place + 1} of ${items.length}` : "";
    this.#list(items);
    if (item && item.id !== before?.id) {
      this.#rating.show(item.line);
      this.#engine.draw(item.line).then(
        (picture) => (byId("made").innerHTML = picture),
        (error) => complain(this.#message, error),
      );
    }
    this.#findForms(items.filter(({ form }) => form === undefined));
  }

  /** @param {Item[]} items */
  #list(items) {
    const firsts = firstEquivalents(items);
    const repeats = firsts.filter((first, place) => first < place).length;
    const first = firsts[this.place];
    const how = items[first]?.line === this.#item?.line ? "the same as" : "a shuffled copy of";
    byId("made-repeat").textContent = first < this.place ? `This is ${how} puzzle ${first + 1}.` : "";
    byId("repeats").hidden = repeats === 0;
    byId("repeat-count").textContent =
      `${repeats} of the ${items.length} puzzles ${repeats === 1 ? "repeats" : "repeat"} an earlier one, perhaps shuffled.`;
    const batches = [...Map.groupBy(items, ({ batch }) => batch?.id)].map(([id, own]) => {
      const { batch } = own[0];
      const title = `${counted(own.length, "puzzle")} ${batch ? `from seed ${batch.seed}` : "from elsewhere"}`;
      const [turn, remove] = [
        () => this.turnTo(items.indexOf(own[0])),
        () => this.#remove((item) => item.batch?.id === id),
      ];
      return make(
        "li",
        {},
        make("button", { className: "entry", onclick: turn }, title),
        make("button", { onclick: remove, ariaLabel: `Remove ${title}` }, "Remove"),
        batch ? make("code", { className: "command" }, batch.command) : "",
      );
    });
    byId("batches").replaceChildren(...batches);
  }

  /** @type {Set<string>} The ids of the items whose forms have been asked for. */
  #asked = new Set();

  /** @param {Item[]} items */
  async #findForms(items) {
    const fresh = items.filter(({ id }) => !this.#asked.has(id) && this.#asked.add(id));
    // Variants and large grids have no canonical form.
    const forms = await Promise.all(
      fresh.map(({ line }) => this.#engine.canonical(line).catch(() => undefined)),
    );
    const known = new Map(fresh.map(({ id }, index) => [id, forms[index]]));
    if (forms.some(Boolean)) {
      this.#collection.change((all) =>
        all.map((item) => ({ ...item, form: item.form ?? known.get(item.id) })),
      );
    }
  }
}
