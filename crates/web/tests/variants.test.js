// Every call honours a rule or refuses it by name, and nothing falls off a puzzle.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { onPage } from "./harness.js";
import { EXAMPLES, linesOf, MARKED_NONE } from "./variants.js";

const { load } = await import(pathToFileURL(join(process.env.NINEFOLD_SITE, "ninefold/ninefold.js")));
const ninefold = await load();

/** @import { Puzzle } from "../page/ninefold/ninefold.js" */

/** @param {Puzzle} puzzle */
const isProper = (puzzle) => ninefold.solve(puzzle).status === "unique";
/** @param {string} line */
const parts = (line) => /^([^+]*)\+?(.*)$/.exec(line).slice(1);
/** @param {string} line */
const bare = (line) => parts(line)[0];

const [ALL, BOXES] = [Object.keys(EXAMPLES), ["box"]];
const SHUFFLED = ALL.slice(0, ALL.indexOf("sum"));

/**
 * For each call: the rules that it takes, and whether it did right by a proper puzzle.
 * @type {Record<string, [string[], (line: string) => boolean]>}
 */
const WALK = {
  solve: [ALL, isProper],
  solveBatch: [ALL, (line) => ninefold.solveBatch([line]).statuses[0] === "unique"],
  trace: [
    ALL,
    (line) =>
      ninefold.trace(line, { solver: "backtrack" }, () => {}).solution === ninefold.solve(line).solution,
  ],
  count: [ALL, (line) => ninefold.count(line).count === 1],
  check: [ALL, (line) => ninefold.check(line).status === "unique"],
  candidates: [
    ALL,
    (line) => ninefold.candidates(line).candidates.join("") === ninefold.solve(line).solution,
  ],
  advance: [
    ALL,
    (line) =>
      ninefold.advance(line, { solver: "backtrack", to: 1e9 }).outcome.solution ===
      ninefold.solve(line).solution,
  ],
  needless: [
    ALL,
    (line) => ninefold.needless(`${line}+different:r1c1r1c2`).rules.includes("different:r1c1r1c2"),
  ],
  convert: [ALL, (line) => ninefold.convert(line, { to: "line" }) === `${line}\n`],
  pdf: [ALL, (line) => new TextDecoder().decode(ninefold.pdf([line])).includes("/Count 2")],
  score: [ALL, (line) => ninefold.score(line, { reply: ninefold.solve(line).solution }).is_correct],
  shuffle: [SHUFFLED, (line) => isProper(ninefold.shuffle(line, { seed: 1 }))],
  read: [ALL, (line) => ninefold.read(line)[0].puzzle === line],
  describe: [ALL, (line) => isProper(ninefold.describe(line).position)],
  draw: [ALL, (line) => ninefold.draw(line) !== ninefold.draw(bare(line))],
  print: [ALL, (line) => ninefold.print([line]).length === 2],
  rate: [ALL, (line) => ninefold.rate(line).status === "unique"],
  hint: [ALL, (line) => isProper(ninefold.hint(line).next)],
  explain: [ALL, (line) => ninefold.describe(ninefold.explain(line).next).finished],
  canonical: [BOXES, (line) => isProper(ninefold.canonical(line))],
  generate: [
    ALL,
    (line) => {
      const [grid, rules] = parts(line);
      const [made] = ninefold.generate(1, { size: Math.sqrt(grid.length), rules, seed: 1 });
      return isProper(made) && parts(made)[1] === rules;
    },
  ],
};

test("every call honours a rule or refuses it by name", () => {
  assert.deepEqual(Object.keys(ninefold).sort(), [...Object.keys(WALK), "solvers"].sort());
  for (const [name, [taken, doesRight]] of Object.entries(WALK)) {
    for (const [rule, line] of Object.entries(EXAMPLES)) {
      if (taken.includes(rule)) {
        assert.ok(doesRight(line), `${name} with ${rule}`);
      } else {
        assert.throws(() => doesRight(line), { kind: "unsupported", rule, message: new RegExp(rule) }, name);
      }
    }
  }
});

test("every solver honours a rule or refuses it by name", () => {
  for (const { name: solver } of ninefold.solvers()) {
    const takesAll = ["exact", "sat", "backtrack"].includes(solver);
    for (const [rule, line] of Object.entries(EXAMPLES)) {
      let outcome;
      try {
        outcome = ninefold.solve(line, { solver, seed: 1, max_evaluations: 20_000 });
      } catch (error) {
        assert.deepEqual([error.kind, error.rule, takesAll], ["unsupported", rule, false]);
        continue;
      }
      assert.ok(
        outcome.solution === ninefold.solve(line).solution || (!takesAll && outcome.status === "unknown"),
      );
    }
  }
});

test("counts are right however the rules are given", () => {
  for (const [line, count] of linesOf("counts.tsv").map((row) => row.split("\t"))) {
    const [[grid, rules], { position }] = [parts(line), ninefold.describe(line)];
    const { givens } = position;
    const calls = [[line], [position], [grid, { rules }], [givens, { rules }], [{ givens, rules }]];
    calls.forEach((call) => assert.equal(ninefold.count(...call).count, Number(count), line));
  }
});

test("a variant is invented at its grade", () => {
  const [killer] = ninefold.generate(1, { variant: "killer", size: 6, difficulty: "hard", seed: 1 });
  assert.deepEqual([killer.includes("+cage:"), ninefold.rate(killer).grade], [true, "hard"]);
});

test("sides run from 3 to 64", () => {
  for (const side of [3, 7, 64]) {
    const full = Array.from({ length: side * side }, (_, at) => ((at + Math.floor(at / side)) % side) + 1);
    const givens = full.map((digit, at) => (at % (side + 1) ? digit : 0));
    for (const solver of ["exact", "sat", "backtrack"]) {
      const { solution } = ninefold.solve(givens, { solver, rules: "latin" });
      assert.equal(solution, full.join(side > 9 ? " " : ""));
    }
    const rows = Array.from({ length: side }, (_, row) => givens.slice(row * side, (row + 1) * side));
    assert.equal(ninefold.count(rows, { rules: "latin" }).count, 1);
  }
});

const LAYOUTS = [
  [4, ""],
  [6, ""],
  [9, ""],
  [6, "+box:3x2"],
  [3, "+latin"],
  [5, "+latin"],
  [5, "+regions:1111213222433254433544555"],
];
const EXTRAS = ["+diagonal:main", "+different:r1c1r2c3r3c2", "+odd:r2c2", "+even:r3c1", "+only:12:r1c3"];

/**
 * A text, and options that add rules to it. Half have pencil marks, which allow one known solution.
 * @param {(bound: number) => number} below
 * @returns {[string, { rules?: string }]}
 */
function randomPuzzle(below) {
  const [side, layout] = LAYOUTS[below(LAYOUTS.length)];
  const rules = layout + EXTRAS.filter(() => below(5) === 0).join("");
  const { solution } = ninefold.solve(String(below(side) + 1).padEnd(side * side, ".") + rules, {
    first: true,
  });
  if (!solution) {
    return randomPuzzle(below);
  } else if (side === 3 || below(2) === 0) {
    return [solution.replace(/./g, (digit) => (below(3) === 0 ? digit : ".")) + rules, {}];
  }
  const marks = (/** @type {number} */ digit) => [...new Set([digit, (digit % side) + 1, below(side) + 1])];
  const cells = [...solution].map((digit) => (below(3) === 0 ? digit : marks(Number(digit)).sort().join("")));
  const rows = Array.from({ length: side }, (_, row) => cells.slice(row * side, (row + 1) * side).join(" "));
  return [rows.join("\n"), { rules }];
}

test("nothing falls off a puzzle", () => {
  let state = 1;
  const below = (/** @type {number} */ bound) => (state = (state * 48_271) % 0x7fffffff) % bound;
  const solutions = (/** @type {Puzzle} */ puzzle, options = {}) => [
    ninefold.count(puzzle, { ...options, limit: 3000 }).count,
    ninefold.solve(puzzle, options).solution,
  ];
  let ambiguous = 0;
  for (const [text, options] of [
    [MARKED_NONE, {}],
    ...Array.from({ length: 150 }, () => randomPuzzle(below)),
  ]) {
    const right = solutions(text, options);
    const [[record], described] = [ninefold.read(text, options), ninefold.describe(text, options)];
    const saved = JSON.parse(JSON.stringify(described.position));
    const roads = [record.puzzle, record.position, described.puzzle, saved, ninefold.describe(saved).puzzle];
    roads.forEach((road, number) =>
      assert.deepEqual(solutions(road), right, `road ${number}: ${text} ${options.rules}`),
    );
    assert.equal(solutions(ninefold.shuffle(text, { ...options, seed: 5 }))[0], right[0], text);
    ambiguous += right[0] > 1;
  }
  assert.ok(ambiguous > 20);
});

test("an error has a kind", () => {
  const blank = ".".repeat(16);
  for (const [call, kind, message] of [
    [() => ninefold.solve(blank, { solver: "quantum" }), "argument", /unknown solver/],
    [() => ninefold.solve(blank, "sat"), "argument", /an object/],
    [() => ninefold.solve(blank, { rules: ["latin"] }), "argument", /rules/],
    [() => ninefold.solve(blank.slice(1)), "unreadable", /15 characters/],
    [() => ninefold.solve({ givens: Array(16).fill(5) }), "unreadable", /givens/],
    [() => ninefold.solve(blank, { rules: "diagnal" }), "bad-rule", /nearest is diagonal/],
    [() => ninefold.read(`${blank}+odd:r5c1`), "bad-rule", /line 1: .*r5c1/],
    [() => ninefold.print([".Lockout~4~R1C1~R1C2"]), "unsupported", /puzzle 1: .*Lockout/],
    [() => ninefold.canonical(`11${blank.slice(2)}`), "clash", /r1c2/],
    [() => ninefold.canonical(Array(256).fill(0)), "limit", /9x9/],
  ]) {
    assert.throws(
      call,
      (error) => error instanceof Error && error.kind === kind && message.test(error.message),
      String(call),
    );
  }
});

onPage("an error keeps its kind on the way from a worker", {}, async (page) => {
  const caught = await page.evaluate(async (line) => {
    const { inWorker } = await import("./ninefold/ninefold.js");
    return inWorker()
      .canonical(line)
      .catch((error) => [error instanceof Error, error.kind, error.rule]);
  }, EXAMPLES.diagonal);
  assert.deepEqual(caught, [true, "unsupported", "diagonal"]);
});
