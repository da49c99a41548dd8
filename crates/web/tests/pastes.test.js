// The page reads a paste as the command does, and says what is wrong with it.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { spawnSync } from "node:child_process";

import {
  cell,
  COMMAND,
  command,
  copiedLink,
  EASY,
  HARD,
  jsonLines,
  newTab,
  onPage,
  paste,
  press,
  reads,
  shows,
  spoken,
} from "./harness.js";
import { EXAMPLES } from "./variants.js";

const INPUTS = "../cli/tests/data/inputs/";
const input = (name) => readFileSync(INPUTS + name, "utf8");
const VERDICTS = {
  unique: /^Loaded\.|are wrong|have begun/,
  multiple: /several solutions/,
  none: /no solution/,
  invalid: /clash/,
};

onPage("the page agrees with the command on every input", {}, async (page) => {
  const names = readdirSync(INPUTS).filter((name) => !/\.(npy|parquet|xlsx|gz|tsv)$/.test(name));
  assert.ok(names.length > 30);
  for (const name of names) {
    const call = spawnSync(COMMAND, ["solve", INPUTS + name, "--format", "json"], { encoding: "utf8" });
    const [{ status, solution } = {}] = jsonLines(call.stdout);
    await page.locator("#solve-message").evaluate((message) => message.replaceChildren());
    await paste(page, input(name));
    await shows(page, "#solve-message", /\w/);
    const message = await page.locator("#solve-message").textContent();
    if (!VERDICTS[status]) {
      assert.doesNotMatch(message, /^Loaded/, name);
      continue;
    }
    assert.match(message, VERDICTS[status], name);
    if (solution) {
      await press(page, "Show solution");
      await shows(page, "#solve-message.good", "Solved");
      assert.equal(
        (await page.locator("#board .cell").allTextContents()).join(""),
        solution.replaceAll(" ", ""),
        name,
      );
      await press(page, "Undo");
    }
  }
});

onPage("pasted marks are kept, also by Start again and by a link", {}, async (page) => {
  for (const [name, words, row, column, marks] of [
    ["stale-mark.txt", "Loaded. Its pencil marks count as clues, and fix the 7 in r1c1.", 1, 1, "marks 7"],
    ["line-above-marks.txt", /^Loaded\.$/, 1, 2, "marks 4 6 8"],
    ["hodoku-three-grids.txt", /^Loaded\.$/, 9, 6, "marks 5"],
    ["wrong-marks.sdk", "Loaded, but some of its pencil marks are wrong.", 1, 2, "marks 3"],
  ]) {
    await paste(page, input(name));
    await shows(page, "#solve-message", words);
    await cell(page, row, column).press("Backspace");
    await press(page, "Start again");
    const before = await spoken(page, row, column);
    await press(page, "Copy link");
    const link = await copiedLink(page);
    const [[linked], [pasted]] = [link, INPUTS + name].map((own) => command("hint", own));
    assert.deepEqual([linked.steps, linked.mistakes], [pasted.steps, pasted.mistakes], name);
    await page.evaluate(() => localStorage.clear());
    const other = await newTab(page, link.slice(link.indexOf("#")));
    assert.deepEqual(
      [before, (await spoken(other, row, column)).replace(", at fault", "")],
      [marks, marks],
      name,
    );
    await other.close();
  }
});

onPage("a faulty puzzle's cause is named as it loads", {}, async (page) => {
  for (const [text, words, detail] of [
    [`11${HARD.slice(2)}`, "its clues clash", "r1c2"],
    [`12${HARD.slice(2)}`, "it has no solution", "r1c2=2 (proper with 6)"],
    [`.${HARD.slice(1)}`, "it has several solutions", "Adding"],
    [`:0000:x:+2${EASY.slice(1)}:::`, "some of its entries are wrong", "The 2 entered in r1c1"],
    ["12..............+cage:7:r1c1r1c2", "Loaded, but", "cage"],
  ]) {
    await paste(page, text);
    await shows(page, "#solve-message.bad", words);
    await shows(page, "#lesson", detail);
  }
});

onPage("every rule is drawn, hinted and solved", {}, async (page) => {
  for (const [rule, line] of Object.entries(EXAMPLES)) {
    await paste(page, line);
    await shows(page, "#solve-message", "Loaded.");
    assert.equal(Boolean(await page.locator("#rules").textContent()), !["box", "only"].includes(rule), rule);
    await page.locator("#hint").press("Enter");
    await shows(page, "#lesson", command("hint", line)[0].steps[0].where);
    await page.locator("#reveal").press("Enter");
    await shows(page, "#solve-message.good", "Solved");
    assert.equal(
      (await page.locator("#board .cell").allTextContents()).join(""),
      command("solve", line)[0].solution,
      rule,
    );
  }
});

onPage("a killer is played: its marks are no clues, and a wrong sum shows", {}, async (page) => {
  const [{ puzzle, solution }] = command("generate", "--variant", "killer", "--size", 4, "--seed", 2);
  await paste(page, puzzle);
  await page.locator("#board .cage-label").waitFor();
  await cell(page, 1, 1).press(`Shift+Digit${(solution[0] % 4) + 1}`);
  await press(page, "Find my mistake");
  await shows(page, "#lesson", "The pencil marks in r1c1 lack");
  await paste(page, "................+cage:7:r1c1r1c2");
  await shows(page, "#solve-message", "several solutions");
  await cell(page, 1, 1).press("1");
  await cell(page, 1, 2).press("2");
  await reads(page, 1, 1, "1, clashes");
});
