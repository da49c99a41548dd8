// The setter's tools. Each turns some chosen cells, and perhaps a number, into a change of the draft.

import { cellName, regionsOf, sideOf } from "./draft.js";

/** @import { State } from "./draft.js" */

/**
 * @typedef {object} Tool
 * @property {string} group
 * @property {string} label
 * @property {string} help How to choose its cells.
 * @property {string} rule
 * @property {string} [number] What its number is called, if it has one.
 * @property {string} [without] The rule if the number is left out.
 * @property {boolean} [isPair] Whether it is complete with two cells.
 * @property {"straight" | "diagonal"} [ray] How it runs from the edge across the grid.
 */

const [GROUP, LINE, PAIR, EDGE] = [
  "Choose its cells.",
  "Choose its cells along the line.",
  "Choose two cells that share an edge.",
  "Choose the cell beside the clue. In a corner, choose the next one too.",
];

/** @type {(group: string, help: string, tools: Partial<Tool>[]) => Tool[]} */
const family = (group, help, tools) => tools.map((tool) => ({ group, help, label: "", rule: "", ...tool }));

/** The first one writes givens, and chooses no cells. */
export const TOOLS = [
  ...family("Cells", GROUP, [
    { label: "Given digits", help: "Choose a cell, and type its digit." },
    { label: "Odd cells", rule: "odd" },
    { label: "Even cells", rule: "even" },
    {
      label: "Allowed digits",
      rule: "only",
      number: "Digits",
      help: "Choose cells, and list the digits, as 137, or 1.12 above 9 × 9.",
    },
  ]),
  ...family("Cages and regions", GROUP, [
    { label: "Killer cage", rule: "cage", number: "Sum", without: "different" },
    {
      label: "Jigsaw region",
      rule: "regions",
      help: "Choose a cell of a region, and then the cells that join it.",
    },
    { label: "Sum, with repeats", rule: "sum", number: "Sum" },
    { label: "Product", rule: "product", number: "Product" },
    { label: "Difference", rule: "difference", number: "Difference", help: "Choose two cells." },
    { label: "Quotient", rule: "quotient", number: "Quotient", help: "Choose two cells." },
    {
      label: "Quadruple",
      rule: "quad",
      number: "Digits",
      help: "Choose four cells, and list the digits that they must hold.",
    },
  ]),
  ...family("Lines", LINE, [
    { label: "Thermometer", rule: "thermo", help: "Choose its cells, from the bulb." },
    { label: "Arrow", rule: "arrow", help: "Choose its cells, from the circle." },
    { label: "Whisper", rule: "whisper", number: "Least gap" },
    { label: "Renban", rule: "renban" },
    { label: "Palindrome", rule: "palindrome" },
    { label: "Between line", rule: "between" },
    { label: "Region sum line", rule: "region-sum" },
    { label: "Entropic line", rule: "entropic" },
    { label: "Modular line", rule: "modular", number: "Modulus" },
    { label: "Zipper", rule: "zipper" },
  ]),
  ...family("Dots and marks", PAIR, [
    { label: "White dot", rule: "white", isPair: true },
    { label: "Black dot", rule: "black", isPair: true },
    { label: "X", rule: "x", isPair: true },
    { label: "V", rule: "v", isPair: true },
  ]),
  ...family("Outside the grid", EDGE, [
    { label: "Sandwich", rule: "sandwich", number: "Sum", ray: "straight" },
    { label: "Skyscraper", rule: "skyscraper", number: "Count", ray: "straight" },
    { label: "X-sum", rule: "x-sum", number: "Sum", ray: "straight" },
    {
      label: "Little killer",
      rule: "sum",
      number: "Sum",
      ray: "diagonal",
      help: "Choose the cell beside the clue, and the next one on its diagonal.",
    },
  ]),
];

/**
 * All cells that an outside clue looks along.
 * @param {Tool} tool
 * @param {number[]} cells
 * @param {number} side
 */
function ray(tool, cells, side) {
  const [first, second] = cells.map((cell) => [Math.floor(cell / side), cell % side]);
  const inward = first.map((place) => Number(place === 0) - Number(place === side - 1));
  const step = second ? second.map((place, axis) => Math.sign(place - first[axis])) : inward;
  const at = (/** @type {number} */ steps) => first.map((place, axis) => place + steps * step[axis]);
  const isInside = (/** @type {number[]} */ point) => point.every((place) => place >= 0 && place < side);
  if (isInside(at(-1)) || step.every(Boolean) !== (tool.ray === "diagonal")) {
    throw new Error(`This clue stands outside the grid. ${tool.help}`);
  }
  const points = Array.from({ length: side }, (_, steps) => at(steps)).filter(isInside);
  return points.map(([row, column]) => row * side + column);
}

/**
 * Changes the state. The engine, not this, judges whether a rule is well formed.
 * @param {State} state
 * @param {Tool} tool
 * @param {number[]} cells In the order in which they were chosen.
 * @param {string} number
 */
export function applyTool(state, tool, cells, number) {
  const side = sideOf(state);
  if (cells.length === 0) {
    throw new Error(tool.help);
  } else if (tool.number && !(number ? /^[\d.]+$/.test(number) : tool.without)) {
    throw new Error(`The field “${tool.number}” needs a number.`);
  } else if (tool.rule === "regions") {
    const regions = regionsOf(state);
    state.regions = regions.map((own, cell) => (cells.includes(cell) ? regions[cells[0]] : own));
    state.rules = state.rules.filter((rule) => rule !== "latin");
    return;
  }
  const head = !tool.number ? tool.rule : number ? `${tool.rule}:${number}` : tool.without;
  const list = (tool.ray ? ray(tool, cells, side) : cells).map((cell) => cellName(cell, side)).join("");
  // A clue of the same kind on the same cells is being corrected.
  const isOld = (/** @type {string} */ rule) => rule.startsWith(`${tool.rule}:`) && rule.endsWith(`:${list}`);
  state.rules = [...state.rules.filter((rule) => !isOld(rule)), `${head}:${list}`];
}
