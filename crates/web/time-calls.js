// Prints the seconds of one kind of call on a file's puzzles, for the `javascript` benchmark.

import { readFileSync } from "node:fs";

import { load } from "../../target/web/ninefold/ninefold.js";

const [call, repeats, path] = process.argv.slice(2);
const [ninefold, puzzles] = [await load(), readFileSync(path, "utf8").trim().split("\n")];

function seconds() {
  const start = performance.now();
  if (call === "generate") {
    ninefold.generate(puzzles.length, { seed: 0 });
  } else if (call === "solveBatch") {
    ninefold.solveBatch(puzzles);
  } else {
    puzzles.forEach((puzzle) => ninefold[call](puzzle));
  }
  return (performance.now() - start) / 1000;
}

console.log(Math.min(...Array.from({ length: Number(repeats) }, seconds)));
