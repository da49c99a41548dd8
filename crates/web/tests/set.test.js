import assert from "node:assert/strict";

import { cell, command, copiedLink, HARD, onPage, PHONE, press, reads, shows } from "./harness.js";
import { EXAMPLES } from "./variants.js";

const setting = { hash: "#set" };
const take = (page, label) => page.getByLabel("Tool").selectOption({ label });
const cellsOf = (text) => [...text.matchAll(/r(\d)c(\d)/g)].map((found) => found.slice(1));

async function load(page, text) {
  await page.getByLabel("A line or a link").fill(text);
  await press(page, "Load");
  await page.waitForFunction(() => document.querySelector("#set-paste").value === "");
}

async function drag(page, cells) {
  for (const [index, [row, column]] of cellsOf(cells).entries()) {
    const { x, y, width } = await cell(page, row, column).boundingBox();
    await page.mouse.move(x + width / 2, y + width / 2, { steps: index ? 5 : 1 });
    await (index === 0 && page.mouse.down());
  }
  await page.mouse.up();
}

async function line(page) {
  await press(page, "Copy link");
  return command("solve", await copiedLink(page))[0].puzzle;
}

/** The page must show the command's count and true candidates. */
async function assertAnalysed(page, puzzle) {
  const [[{ count }], [{ candidates }]] = [command("count", puzzle), command("candidates", puzzle)];
  await shows(
    page,
    "#solutions",
    count === 1 ? "Exactly one" : new RegExp(`^${count.toLocaleString("en")} solutions`),
  );
  const side = Math.sqrt(candidates.length);
  for (const [at, own] of [...candidates.entries()].filter(([at]) => ".0".includes(puzzle[at]))) {
    await reads(page, Math.floor(at / side) + 1, (at % side) + 1, `marks ${own.join(" ")}`);
  }
}

onPage("clues are drawn by mouse and keys, analysed, undone and shared", setting, async (page) => {
  await page.getByLabel("Size of the new grid").selectOption("4");
  await press(page, "An empty grid");
  await shows(page, "#solutions", "288 solutions");
  await take(page, "Thermometer");
  await drag(page, "r1c1r2c2r2c3");
  await page.locator("#set-board .tube").waitFor({ state: "attached" });
  await take(page, "Killer cage");
  await cell(page, 4, 1).focus();
  for (const key of ["Space", "ArrowRight", "Space", "5", "Enter"]) {
    await page.keyboard.press(key);
  }
  await page.locator("#set-board .cage-label").waitFor();
  await take(page, "White dot");
  await drag(page, "r3c3r3c4");
  await shows(page, "#clues summary", "(3)");
  await take(page, "Skyscraper");
  await cell(page, 3, 4).click();
  await page.getByLabel("Count").fill("2");
  await press(page, "Add the clue");
  await shows(page, "#clues summary", "(4)");
  const rules = "+thermo:r1c1r2c2r2c3+cage:5:r4c1r4c2+white:r3c3r3c4+skyscraper:2:r3c4r3c3r3c2r3c1";
  const [{ puzzle }] = command("solve", "0".repeat(16) + rules);
  assert.equal(await line(page), puzzle);
  await assertAnalysed(page, puzzle);

  await press(page, "Copy f-puzzles link");
  await page.waitForFunction(() => document.querySelector("#set-shared input").value.includes("f-puzzles"));
  assert.deepEqual(
    command("candidates", await copiedLink(page))[0].candidates,
    command("candidates", puzzle)[0].candidates,
  );
  await page.reload();
  await press(page, "Undo");
  await assertAnalysed(page, "0".repeat(16) + rules.slice(0, rules.lastIndexOf("+")));
});

onPage("each tool draws its rule", { ...setting, ...PHONE }, async (page) => {
  const choose = (row, column) => cell(page, row, column)[PHONE.hasTouch ? "tap" : "click"]();
  await load(page, ".".repeat(36));
  const tools = await page.evaluate(async () => (await import("./app/set/tools.js")).TOOLS);
  for (const { label, rule, number, isPair, ray } of tools
    .slice(1)
    .filter(({ rule }) => rule !== "regions")) {
    const isTwo = isPair || ["difference", "quotient"].includes(rule);
    const cells = { straight: "r1c2", diagonal: "r1c4r2c5" }[ray] ?? (isTwo ? "r1c2r1c3" : "r1c2r1c3r1c4");
    const whole = { straight: "r1c2r2c2r3c2r4c2r5c2r6c2", diagonal: "r1c4r2c5r3c6" }[ray] ?? cells;
    await take(page, label);
    for (const [row, column] of cellsOf(cells)) {
      await choose(row, column);
    }
    await (number && page.locator("#clue-number").fill("3"));
    await (isPair || page.locator("#clue-number").evaluate(({ form }) => form.requestSubmit()));
    await page
      .locator("#clues code", { hasText: `${rule}:${number ? "3:" : ""}${whole}` })
      .waitFor({ state: "attached" });
    await page.locator("#set-undo").press("Enter");
  }
});

onPage("a bad clue is named, and regions count only once they are whole", setting, async (page) => {
  await load(page, ".".repeat(16));
  await take(page, "Black dot");
  await drag(page, "r1c1r2c2");
  await shows(page, "#set-message.bad", "r1c1");
  await take(page, "Sandwich");
  await cell(page, 2, 2).click();
  await page.getByLabel("Sum", { exact: true }).fill("0");
  await press(page, "Add the clue");
  await shows(page, "#set-message.bad", "outside the grid");
  await take(page, "Jigsaw region");
  await drag(page, "r1c2r1c3");
  await shows(page, "#set-message", "that of r1c1 has 5, and that of r1c4 has 3");
  await drag(page, "r2c3r2c2");
  await shows(page, "#set-rules", "region");
  assert.match(await line(page), /regions:1112122233443344$/);
  await assertAnalysed(page, await line(page));
});

onPage("needless clues and the rating come on request", setting, async (page) => {
  await load(page, `${EXAMPLES.thermo}+odd:r1c1+different:r1c1r1c2`);
  await shows(page, "#solutions", "Exactly one");
  await press(page, "Find needless clues");
  await shows(page, "#findings", /^Any one of these could go: .*different:r1c1r1c2/);
  await press(page, "Rate it");
  await shows(page, "#set-rating", "rating");
  await load(page, EXAMPLES.thermo);
  assert.equal(await page.locator("#set-rating").textContent(), "");
  await press(page, "Find needless clues");
  await shows(page, "#findings", "Every clue is needed.");
  await press(page, "Solve it");
  await shows(page, "#rules", "thermometer");
});

onPage("a change ends slow work, and the page stays alive", setting, async (page) => {
  await load(page, `${Array(625).fill(0).join(" ")}+anti-knight+negative:white`);
  await shows(page, "#solutions", "Counting…");
  await load(page, HARD);
  await shows(page, "#solutions", "Exactly one");
  await cell(page, 1, 1).press("Delete");
  await assertAnalysed(page, `.${HARD.slice(1)}`);
});
