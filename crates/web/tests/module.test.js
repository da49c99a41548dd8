// The module by itself, in Node.js.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { ADDRESS, command, EASY, HARD, onPage, shows } from "./harness.js";

const { load } = await import(pathToFileURL(join(process.env.NINEFOLD_SITE, "ninefold/ninefold.js")));
const ninefold = await load();
const digits = (text) => [...text.replaceAll(".", "0")].map(Number);

/** All that the command says, but for the puzzle itself. */
function assertAgrees(result, record, ...leftOut) {
  for (const key of Object.keys(record).filter((key) => !["puzzle", ...leftOut].includes(key))) {
    assert.deepEqual(result[key], record[key], key);
  }
}

test("every solver's seeded run is that of the command", () => {
  const [small] = ninefold.generate(1, { size: 6, seed: 1 });
  assert.deepEqual(ninefold.solvers(), command("solvers"));
  for (const { name } of ninefold.solvers()) {
    const seed = 2n ** 63n + 5n;
    for (const puzzle of [EASY, small]) {
      const [record] = command(
        "solve",
        puzzle,
        "--solver",
        name,
        "--seed",
        seed,
        "--max-evaluations",
        30_000,
      );
      assertAgrees(ninefold.solve(puzzle, { solver: name, seed, max_evaluations: 30_000 }), record);
    }
  }
});

test("a batch has the outcomes of single calls, and the command's seeded ones", () => {
  const puzzles = [
    ...ninefold.generate(2100, { seed: 1 }),
    digits(HARD),
    `11${HARD.slice(2)}`,
    "................",
  ];
  const [{ statuses, solutions }, singles] = [
    ninefold.solveBatch(puzzles),
    puzzles.map((own) => ninefold.solve(own)),
  ];
  assert.deepEqual(
    [statuses, solutions],
    [singles.map((own) => own.status), singles.map((own) => own.solution)],
  );
  const blanks = Array(3).fill("1...............");
  assert.deepEqual(
    ninefold.solveBatch(blanks, { solver: "annealing", seed: 2 }).solutions,
    command("solve", ...blanks, "--solver", "annealing", "--seed", 2).map((own) => own.solution),
  );
  assert.throws(() => ninefold.solveBatch([EASY, "12"]), /puzzle 2: .*2 characters/);
});

test("a trace is that of the command, and can be had in stretches", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "ninefold-"));
  context.after(() => rmSync(folder, { recursive: true }));
  command(
    "solve",
    HARD,
    "--solver",
    "reseda",
    "--seed",
    3,
    "--max-evaluations",
    9000,
    "--trace",
    join(folder, "trace"),
  );
  const lines = readFileSync(join(folder, "trace"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const snapshots = [];
  ninefold.trace(HARD, { solver: "reseda", seed: 3, from: 5, every: 10, limit: 3 }, (one) =>
    snapshots.push(one),
  );
  assert.deepEqual(
    snapshots.map((one) => one.iterations),
    [5, 15, 25],
  );
  snapshots.forEach((one) => assertAgrees(one, lines[one.iterations - 1]));
  assert.throws(() => ninefold.trace(HARD, { solver: "reseda" }, () => assert.fail("mine")), /mine/);
});

test("ratings, steps, counts and new puzzles are those of the command", () => {
  for (const [size, difficulty, count] of [
    [9, "fiendish", 3],
    [9, "easy", 600],
    [6, "medium", 2],
    [16, "hard", 1],
  ]) {
    const records = command("generate", "-n", count, "--size", size, "--difficulty", difficulty, "--seed", 4);
    const puzzles = ninefold.generate(count, { size, difficulty, seed: 4 });
    assert.deepEqual(
      puzzles,
      records.map((record) => record.puzzle),
    );
    assertAgrees(ninefold.rate(puzzles[0]), command("rate", puzzles[0])[0]);
    assertAgrees(ninefold.explain(puzzles[0]), command("explain", puzzles[0])[0]);
    assert.equal(
      ninefold.shuffle(puzzles[0], { seed: 2 }),
      command("shuffle", puzzles[0], "--seed", 2)[0].shuffled,
    );
  }
  assertAgrees(ninefold.rate(HARD), command("rate", HARD)[0]);
  assertAgrees(ninefold.count(`.${HARD.slice(1)}`), command("count", `.${HARD.slice(1)}`)[0]);
  assert.equal(ninefold.canonical(HARD), command("canon", HARD)[0].canonical);
  assert.equal(ninefold.count(".".repeat(81), { limit: 1e15, timeout: 0.02 }).status, "unknown");
});

test("a step's focus is the houses that its sentence names", () => {
  const housesOf = (/** @type {number} */ at) => [
    `row ${Math.floor(at / 9) + 1}`,
    `column ${(at % 9) + 1}`,
    `box ${Math.floor(at / 27) * 3 + Math.floor((at % 9) / 3) + 1}`,
  ];
  const puzzles = ["medium", "hard", "expert", "fiendish"].flatMap((difficulty) =>
    ninefold.generate(5, { difficulty, seed: 1 }),
  );
  for (const { steps, focus } of puzzles.map((puzzle) => ninefold.explain(puzzle))) {
    steps.forEach(({ where }, number) => {
      const lists = [...where.matchAll(/(row|column|box)s? ((?:\d(?:, | and )?)+)/g)];
      const named = lists.flatMap(([, kind, list]) => list.match(/\d/g).map((own) => `${kind} ${own}`));
      const cells = [...Array(81).keys()].filter((at) => housesOf(at).some((own) => named.includes(own)));
      assert.deepEqual(focus[number], cells, where);
    });
  }
});

test("every form of a puzzle is the same puzzle", () => {
  const rows = EASY.match(/.{9}/g).map(digits);
  const sukaku = digits(EASY)
    .map((digit) => "123456789".replace(/./g, (own) => (digit && digit != own ? "." : own)))
    .join("");
  const forms = [
    digits(EASY),
    Uint8Array.from(digits(EASY)),
    rows,
    { givens: digits(EASY) },
    ninefold.read(sukaku)[0].position,
  ];
  forms.forEach((form) => assert.deepEqual(ninefold.solve(form).solution, ninefold.solve(EASY).solution));
});

test("unusual boxes are an option of every call", () => {
  const box = [3, 2];
  const puzzles = ninefold.generate(3, { box, seed: 1 });
  assert.deepEqual(
    puzzles.map((puzzle) => ninefold.rate(puzzle, { box }).status),
    ["unique", "unique", "unique"],
  );
  assert.equal(ninefold.print(puzzles, { box }).length, 2);
  assert.match(ninefold.print(["2 12 3 34\n3 4 1 2\n12 12 34 34\n4 3 2 1"])[0], /small digits/);
});

test("bad input throws with place and cause, and the engine goes on", () => {
  const calls = [
    [() => ninefold.solve(EASY.slice(1)), /80 characters/],
    [() => ninefold.solve(), /a puzzle is text/],
    [() => ninefold.solve(5), /a puzzle is text/],
    [() => ninefold.solve(digits(EASY).with(3, 12)), /r1c4|cell 4/],
    [() => ninefold.solve(digits(EASY).with(3, NaN)), /cannot be NaN/],
    [() => ninefold.solve({ givens: digits(EASY).with(3, -1) }), /givens\[3\]/],
    [() => ninefold.hint({ givens: digits(EASY), marks: Array(81).fill([10]) }), /r1c1 has 10/],
    [() => ninefold.hint({ givens: digits(EASY), entries: digits(EASY) }), /r1c2 holds a given/],
    [() => ninefold.solve(EASY, { sover: "sat" }), /no option "sover"/],
    [() => ninefold.solve(EASY, { solver: "reseda:alpha=7" }), /alpha takes/],
    [() => ninefold.solve(EASY, { seed: -1 }), /a seed is/],
    [() => ninefold.solve(EASY, { seed: 2 ** 60 }), /bigint/],
    [() => ninefold.solve(EASY, { timeout: "1" }), /timeout/],
    [() => ninefold.solve(EASY, "sat"), /must be an object/],
    [() => ninefold.read(`${EASY}\n${EASY.slice(2)}`), /line 2/],
    [() => ninefold.generate(1, { clues: 16 }), /17 clues/],
    [() => ninefold.generate(1e12), /at most/],
    [() => ninefold.print([EASY, ".".repeat(81)]), /puzzle 2: .*more than one/],
  ];
  calls.forEach(([call, words]) => assert.throws(call, words));
  assert.equal(ninefold.solve(EASY).status, "unique");
});

test("idle connections hold up no request", async () => {
  const { hostname, port } = new URL(ADDRESS);
  const idle = Array.from({ length: 20 }, () => connect(port, hostname));
  const statuses = await Promise.all(
    ["", "icon.svg?x", "absent"].map(async (name) => (await fetch(ADDRESS + name)).status),
  );
  idle.forEach((socket) => socket.destroy());
  assert.deepEqual(statuses, [200, 200, 404]);
});

const examples = readFileSync("../../docs/web.md", "utf8").matchAll(/```js\n(.*?)```/gs);
for (const [number, [, example]] of [...examples].entries()) {
  onPage(`the manual's example ${number + 1} runs`, {}, async (page) => {
    const file = join(process.env.NINEFOLD_SITE, "example.js");
    writeFileSync(file, `${example}\ndocument.querySelector("h1").append("ran");`);
    try {
      await page.addScriptTag({ url: "example.js", type: "module" });
      await shows(page, "h1", "ran");
    } finally {
      rmSync(file);
    }
  });
}
