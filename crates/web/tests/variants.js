// Puzzles with rules, boxes and pencil marks.

import { readFileSync } from "node:fs";

/** @param {string} name */
export const linesOf = (name) => readFileSync(`../ninefold/tests/data/${name}`, "utf8").trim().split(/\r?\n/);

/** For each rule, a puzzle that has one solution with it, and not without it. */
export const EXAMPLES = Object.fromEntries(linesOf("rules.txt").map((line) => [line.split(/[+:]/)[1], line]));
export const MARKED_NONE = "12 12 34 34\n12 12 34 34\n1234 1234 1234 1234\n1234 1234 1234 1234\n";
