// The puzzles that have been made or added, in the order in which they are printed.

import { tell } from "../dom.js";
import { newId, onSavedElsewhere, restore, save } from "../storage.js";

/**
 * @typedef {object} Item
 * @property {string} id
 * @property {string} line
 * @property {Batch} [batch] Unless it came from elsewhere.
 * @property {string} [form] What it shares with equivalent puzzles, once that is known.
 */
/** @typedef {{ id: string, seed: string, command: string }} Batch */

const [NAME, VERSION] = ["collection", 1];
export const MOST_PUZZLES = 1000;

/** It sends `change` events. Each change starts from what is stored, so that no tab undoes another's. */
export class Collection extends EventTarget {
  constructor() {
    super();
    onSavedElsewhere((name) => name === NAME && this.dispatchEvent(new Event("change")));
  }

  /** @returns {Item[]} */
  get items() {
    const { items } = restore(NAME, VERSION);
    return Array.isArray(items) ? items.filter((item) => typeof item?.line === "string") : [];
  }

  /** @param {(items: Item[]) => Item[]} edit */
  change(edit) {
    save(NAME, VERSION, { items: edit(this.items) });
    this.dispatchEvent(new Event("change"));
  }

  /**
   * The result is the new items.
   * @param {string[]} lines
   * @param {Batch} [batch]
   */
  add(lines, batch) {
    const added = lines.map((line) => ({ id: newId(), line, batch }));
    this.change((items) => [...items, ...added]);
    return added;
  }

  /**
   * Adds a puzzle from another view, and says so there.
   * @param {string} line
   * @param {HTMLElement} message
   */
  addOne(line, message) {
    const isNew = !this.items.some((item) => item.line === line);
    this.add(isNew ? [line] : []);
    const number = this.items.findIndex((item) => item.line === line) + 1;
    tell(message, `It is ${isNew ? "now" : "already"} puzzle ${number} of your collection, under Make.`);
    message.scrollIntoView({ block: "nearest" });
  }

  /**
   * The result puts them back in their places.
   * @param {(item: Item) => boolean} isUnwanted
   */
  remove(isUnwanted) {
    const removed = [...this.items.entries()].filter(([, item]) => isUnwanted(item));
    this.change((items) => items.filter((item) => !isUnwanted(item)));
    return () =>
      this.change((items) => removed.reduce((all, [place, item]) => all.toSpliced(place, 0, item), items));
  }
}

/**
 * For each item, the place of the first one that is equivalent to it.
 * @param {Item[]} items
 */
export function firstEquivalents(items) {
  const forms = items.map(({ form, line }) => form ?? line);
  return forms.map((form) => forms.indexOf(form));
}
