// The choice of a solver and its parameters, as the solvers declare them.

import { fill, find, make, valuesOf } from "../dom.js";

/** @import { SolverInfo } from "../../ninefold/ninefold.js" */
/** @typedef {{ name: string, values?: Record<string, string> }} Chosen */

/** A key with more words than this takes several at once, so it needs a text field. */
const MOST_CHOICES = 12;

export class Choice {
  #select;
  #form;
  #pane;
  #solvers;

  /**
   * @param {HTMLElement} pane
   * @param {SolverInfo[]} solvers
   * @param {Chosen} chosen
   * @param {() => void} onChange
   */
  constructor(pane, solvers, chosen, onChange) {
    this.#pane = pane;
    this.#solvers = solvers;
    this.#select = find(HTMLSelectElement, ".solver", pane);
    this.#form = find(HTMLFormElement, "form", pane);
    this.#select.append(...solvers.map(({ name }) => new Option(name, name, false, name === chosen.name)));
    this.#offerParameters();
    fill(this.#form, chosen.values);
    this.#select.onchange = () => {
      this.#offerParameters();
      onChange();
    };
    this.#form.onchange = onChange;
    this.#form.onsubmit = (event) => event.preventDefault();
  }

  get #solver() {
    return this.#solvers[this.#select.selectedIndex];
  }

  /** @returns {Chosen} With only the values that are not the default. */
  get chosen() {
    const values = valuesOf(this.#form);
    const changed = this.#solver.parameters.filter((key) => ![key.default, ""].includes(values[key.name]));
    return {
      name: this.#solver.name,
      values: Object.fromEntries(changed.map(({ name }) => [name, values[name]])),
    };
  }

  get spec() {
    const { name, values = {} } = this.chosen;
    const pairs = Object.entries(values).map((pair) => pair.join("="));
    return pairs.length > 0 ? `${name}:${pairs.join(",")}` : name;
  }

  #offerParameters() {
    find(HTMLElement, ".summary", this.#pane).textContent = this.#solver.summary;
    const fields = this.#solver.parameters.map(({ name, default: usual, range, help }) => {
      const words = range.split("|");
      const isList = !range.includes("..") && words.length <= MOST_CHOICES;
      const field = isList
        ? make(
            "select",
            { name },
            ...words.map((word) => new Option(word, word, word === usual, word === usual)),
          )
        : make("input", {
            name,
            value: usual,
            placeholder: usual,
            autocomplete: "off",
            autocapitalize: "off",
          });
      const allowed =
        isList || words.length > MOST_CHOICES ? "" : ` (${words.join(", ").replace("..", " to ")})`;
      return make("label", {}, name, field, make("span", { className: "quiet small" }, help + allowed));
    });
    this.#form.replaceChildren(...fields);
  }
}
