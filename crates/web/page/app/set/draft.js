// The puzzle that a setter works on.

import { Timeline } from "../timeline.js";

/** @import { Box, GivenPosition, Position } from "../../ninefold/ninefold.js" */

/**
 * @typedef {object} State
 * @property {Box} [box] A side of 5 or 7 has none.
 * @property {number[]} givens
 * @property {string[]} rules Each as it is written, such as `cage:7:r1c1r1c2`.
 * @property {number[]} [regions] For each cell its region, from 0. They may not yet be of the right size.
 */

const REGION_SYMBOLS = "123456789ABCDEFGHIJKLMNOP";

/**
 * @param {any} stored
 * @returns {stored is State}
 */
function isState(stored) {
  const { givens, rules, regions = givens } = stored ?? {};
  const isGrid = Array.isArray(givens) && Number.isInteger(Math.sqrt(givens.length)) && givens.length >= 9;
  return (
    isGrid &&
    regions?.length === givens.length &&
    Array.isArray(rules) &&
    rules.every((rule) => typeof rule === "string")
  );
}

/** @param {State} state */
export const sideOf = ({ givens }) => Math.sqrt(givens.length);

/**
 * @param {number} cell
 * @param {number} side
 */
export const cellName = (cell, side) => `r${Math.floor(cell / side) + 1}c${(cell % side) + 1}`;

/**
 * @param {string} rule
 * @param {number} side
 */
export const cellsOf = (rule, side) =>
  [...rule.matchAll(/r(\d+)c(\d+)/g)].map(([, row, column]) => (Number(row) - 1) * side + Number(column) - 1);

/**
 * @param {Position} position
 * @param {number[][]} [limits] Marks that are among its clues.
 * @returns {State}
 */
export function stateOf({ box, givens, rules = "" }, limits = []) {
  const [side, all] = [box[0] * box[1], rules.split("+").filter(Boolean)];
  const symbols = [...(all.find((rule) => rule.startsWith("regions:"))?.slice("regions:".length) ?? "")];
  const narrowed = limits.flatMap((digits, cell) =>
    digits.length > 0 && digits.length < side
      ? [`only:${digits.join(side > 9 ? "." : "")}:${cellName(cell, side)}`]
      : [],
  );
  return {
    box: box[0] > 1 ? box : undefined,
    givens,
    rules: [...all.filter((rule) => !rule.startsWith("regions:")), ...narrowed],
    regions: symbols.length > 0 ? symbols.map((symbol) => [...new Set(symbols)].indexOf(symbol)) : undefined,
  };
}

/**
 * The regions; or else the boxes or the rows, from which drawing them starts.
 * @param {State} state
 */
export function regionsOf(state) {
  const [side, [height, width]] = [sideOf(state), state.box ?? [1, sideOf(state)]];
  const boxOf = (/** @type {number} */ cell) =>
    Math.floor(cell / side / height) * height + Math.floor((cell % side) / width);
  return state.regions ?? state.givens.map((_, cell) => boxOf(cell));
}

/**
 * Says what is amiss while regions are being drawn; else the text is empty.
 * @param {State} state
 */
export function regionFault(state) {
  const [side, { regions = [] }] = [sideOf(state), state];
  const faults = [...Map.groupBy(regions.keys(), (cell) => regions[cell]).values()]
    .filter((cells) => cells.length !== side)
    .map((cells) => `that of ${cellName(cells[0], side)} has ${cells.length}`);
  return faults.length > 0 ? `Each region needs ${side} cells, but ${faults.join(", and ")}.` : "";
}

/**
 * The puzzle as the engine takes it. Unfinished regions are left out, with the rules that need them.
 * @param {State} state
 * @returns {GivenPosition}
 */
export function puzzleOf(state) {
  const { box, givens, rules, regions } = state;
  const others = rules.filter((rule) => rule !== "latin");
  if (regions && regionFault(state)) {
    return { givens, rules: ["latin", ...others.filter((rule) => !rule.startsWith("region-sum"))].join("+") };
  } else if (regions) {
    return {
      givens,
      rules: [`regions:${regions.map((own) => REGION_SYMBOLS[own]).join("")}`, ...others].join("+"),
    };
  }
  return { box: rules.includes("latin") ? undefined : box, givens, rules: rules.join("+") };
}

/** @extends {Timeline<State>} */
export class Draft extends Timeline {
  constructor() {
    super(isState, { box: [3, 3], givens: Array(81).fill(0), rules: [] });
  }

  get side() {
    return sideOf(this.state);
  }

  /** @param {State} next */
  replace(next) {
    this.change((state) => Object.assign(state, { box: undefined, regions: undefined }, next));
  }
}
