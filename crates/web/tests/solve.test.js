import assert from "node:assert/strict";

import { ADDRESS, cell, clues, command, EASY, HARD, onPage, paste, press, shows, spoken } from "./harness.js";
import { EXAMPLES, MARKED_NONE } from "./variants.js";

const easy = { hash: `#solve?puzzle=${EASY}` };
const loaded = (page) => shows(page, "#rating", "Easy");

onPage("one plays by keyboard, and a reload loses nothing", easy, async (page) => {
  await loaded(page);
  await cell(page, 1, 1).click();
  for (const key of ["7", "ArrowRight", "4", "ArrowRight", "Shift+Digit4", "Space", "5", "2", "5"]) {
    await page.keyboard.press(key);
  }
  await page.reload();
  await shows(page, ".clashing", "7");
  assert.deepEqual(
    [await spoken(page, 1, 1), await spoken(page, 1, 2), await spoken(page, 1, 3)],
    ["7, clashes", "1, clue", "marks 2 4"],
  );
  await page.keyboard.press("Control+z");
  assert.equal(await spoken(page, 1, 3), "marks 2 4 5");
});

onPage(
  "one plays by touch",
  { ...easy, viewport: { width: 375, height: 700 }, hasTouch: true, chromiumOnly: "it cannot tap" },
  async (page) => {
    await loaded(page);
    const tap = (name) => page.getByRole("button", { name, exact: true }).tap();
    await cell(page, 2, 3).tap();
    for (const name of ["Pencil", "5", "8", "Pencil", "4"]) {
      await tap(name);
    }
    assert.equal(await spoken(page, 2, 3), "4");
    await tap("Erase");
    await shows(page, ".marks s", "8");
    assert.equal(await spoken(page, 2, 3), "marks 5, ruled out 8");
  },
);

onPage("numbers above 9 are typed figure by figure", {}, async (page) => {
  await page.getByLabel("Size of the empty grid").selectOption("16");
  await press(page, "Type in an empty grid");
  await cell(page, 16, 16).waitFor();
  await page.keyboard.type("12");
  assert.equal(await spoken(page, 1, 1), "12, clue");
  await press(page, "Undo");
  assert.equal(await spoken(page, 1, 1), "empty");
  for (const key of ["1", "Backspace", "2"]) {
    await page.keyboard.press(key);
  }
  assert.equal(await spoken(page, 1, 1), "2, clue");
});

onPage("any format loads, and bad input loses nothing", easy, async (page) => {
  await loaded(page);
  await paste(page, `<b>${HARD.slice(0, 9)}</b>`);
  await shows(page, "#solve-message.bad", "line 1");
  await paste(page, HARD.slice(1));
  await shows(page, "#solve-message.bad", "80 characters, but a 9x9 puzzle has 81");
  assert.deepEqual(
    [await clues(page), await page.getByLabel("Paste it").inputValue()],
    [EASY, HARD.slice(1)],
  );

  await paste(page, `:0000:x:1+6${HARD.slice(2)}:213::`);
  await shows(page, "#solve-message", "Loaded");
  assert.deepEqual(
    [await clues(page), await spoken(page, 1, 2), await spoken(page, 1, 3)],
    [HARD, "6", "marks 4 8, at fault"],
  );
  await page.goBack();
  await loaded(page);
});

onPage("mistakes are found without giving the answer away", easy, async (page) => {
  await loaded(page);
  await press(page, "Find my mistake");
  await shows(page, "#lesson", "No mistake");
  await cell(page, 1, 1).press("2");
  await cell(page, 1, 5).press("Shift+Digit3");
  await press(page, "Find my mistake");
  await shows(
    page,
    "#lesson",
    "The 2 entered in r1c1 is wrong. The pencil marks in r1c5 lack the right digit.",
  );
  assert.equal(await spoken(page, 1, 1), "2, at fault");
  await page.getByLabel("are all its candidates").uncheck();
  await press(page, "Hint");
  await shows(page, "#lesson", /put right first\.The 2 entered in r1c1 is wrong\.$/);

  await paste(page, `12${HARD.slice(2)}`);
  await shows(page, "#rating", "No solution");
  await press(page, "Find my mistake");
  await shows(page, "#lesson", "r1c2=2 (proper with 6)");
});

onPage("hints have three depths, and lead to the solution", {}, async (page) => {
  await shows(page, "#rating", "Hard");
  const [{ steps }] = command("explain", await clues(page));
  assert.ok(steps.some((step) => step.eliminations.length > 0 && step.placements.length === 0));
  await press(page, "Hint");
  for (const [index, step] of steps.entries()) {
    await shows(page, "#lesson", step.where);
    assert.equal(await page.locator("#lesson").textContent(), step.where);
    await press(page, "Which technique?");
    await shows(page, "#lesson", step.summary);
    await press(page, "Show the move");
    await shows(page, "#lesson", step.text);
    await press(page, index + 1 < steps.length ? "Next hint" : "Make this move");
  }
  await shows(page, "#solve-message.good", "Solved");
});

onPage("a walk-through draws each step, and leaves the game alone", easy, async (page) => {
  await loaded(page);
  const [{ steps }] = command("explain", EASY);
  await press(page, "Hint");
  await shows(page, "#lesson", steps[0].where);
  const { row, column } = steps[0].placements[0];
  assert.deepEqual(
    [await page.locator(".lit").count(), await spoken(page, row, column)],
    [9, "empty, highlighted"],
  );
  await press(page, "Walk through");
  await press(page, "Next");
  await shows(page, "#lesson", `2 of ${steps.length}`);
  await shows(page, "#lesson", steps[1].text);
  assert.equal(await page.locator("#picture circle.placed").count(), 1);
  await page.getByRole("slider").press("End");
  await shows(page, "#lesson", "Solved.");
  await page.keyboard.press("Escape");
  assert.equal(await spoken(page, 1, 1), "empty");
});

onPage("long work leaves the page alive, and can be cancelled", {}, async (page) => {
  await paste(page, "98.7.....7.....6....6.5.....4...5.3...79..5......2...1..85..9......1...4.....3.2.");
  await shows(page, "#rating", "Rating…");
  await press(page, "Walk through");
  await press(page, "Cancel");
  await press(page, "Show solution");
  await shows(page, "#solve-message.good", "Solved");
});

onPage("a link opens its puzzle, with its boxes", easy, async (page) => {
  await loaded(page);
  await cell(page, 1, 1).press("5");
  await page.goto(`${ADDRESS}#solve?puzzle=12`);
  await shows(page, "#solve-message.bad", "2 characters");
  const [puzzle] = command("generate", "--box", "3x2", "--seed", 1)[0].puzzle.split("+");
  await page.goto(`${ADDRESS}#solve?puzzle=${puzzle}&box=3x2`);
  await shows(page, "#solve-message", "Loaded.");
  await press(page, "Copy link");
  assert.equal(
    await page.getByLabel("Link to the puzzle").inputValue(),
    `${ADDRESS}#solve?puzzle=${puzzle.replaceAll(".", "0")}&box=3x2`,
  );
});

onPage("the engine's lines lie on the board's cells, and follow its boxes", easy, async (page) => {
  await loaded(page);
  await page.goto(`${ADDRESS}#solve?puzzle=${"0".repeat(36)}&box=3x2`);
  await page.locator('#board .lines svg[viewBox="0 0 360 360"]').waitFor();
  const frame = await page.locator("#board .frame").getAttribute("d");
  assert.ok(frame.includes("M0 180L360 180") && frame.includes("M120 0L120 360"), frame);
  const [lines, last] = [page.locator("#board .lines svg"), cell(page, 6, 6)];
  const [outer, inner] = [await lines.boundingBox(), await last.boundingBox()];
  assert.ok(Math.abs(outer.x + (outer.width * 5) / 6 - inner.x) < 1);
  assert.ok(Math.abs(outer.y + (outer.height * 5) / 6 - inner.y) < 1);
  await last.click();
  assert.equal(await last.getAttribute("aria-selected"), "true");
});

onPage("damaged storage is passed over", {}, async (page) => {
  for (const text of [
    "{",
    "null",
    '{"version":2,"state":{"givens":3,"position":{}},"past":4}',
    '{"version":1,"items":[null,5],"history":[{"position":{"box":3}}],"place":0,"puzzles":[7],"solvers":[3],"show":5}',
  ]) {
    await page.evaluate(
      (own) =>
        ["solve", "make", "watch", "order", "collection", "draft", "game.x"].forEach((name) =>
          localStorage.setItem(`ninefold.${name}`, own),
        ),
      text,
    );
    await page.reload();
    await page.getByRole("link", { name: "Watch" }).click();
    await press(page, "Step");
    await shows(page, ".pane", /Iteration|Solved/);
    await page.getByRole("link", { name: "Make" }).click();
    await page.getByRole("link", { name: "Set" }).click();
    await shows(page, "#solutions", "At least");
    await page.getByRole("link", { name: "Solve" }).click();
    await shows(page, "#rating", "Hard");
  }
});

onPage("marks that were filled in around a wrong digit are no mistake", easy, async (page) => {
  await loaded(page);
  await cell(page, 1, 1).press("2");
  await press(page, "Fill in pencil marks");
  await shows(page, ".marks", "3");
  await cell(page, 1, 1).press("4");
  await press(page, "Find my mistake");
  await shows(page, "#lesson", "No mistake");
});

onPage("undo takes back a mode with its game", easy, async (page) => {
  await loaded(page);
  await press(page, "Edit clues");
  await shows(page, "#rating", "Typing clues");
  await page.getByLabel("are all its candidates").uncheck();
  await press(page, "Undo");
  await press(page, "Undo");
  await cell(page, 1, 1).press("4");
  assert.deepEqual(
    [await clues(page), await page.getByLabel("are all its candidates").isChecked()],
    [EASY, true],
  );
});

onPage("a Sukaku keeps the marks that are its clues", {}, async (page) => {
  const marks = [...EASY].map((clue) =>
    "123456789".replace(/./g, (own) => (clue === "." || clue === own ? own : ".")),
  );
  await paste(page, marks.join(""));
  await shows(page, "#solve-message", "Loaded");
  await cell(page, 1, 1).press("Shift+Digit4");
  await press(page, "Find my mistake");
  await shows(page, "#lesson", "The puzzle is sound");
  await press(page, "Start again");
  await press(page, "Find my mistake");
  await shows(page, "#lesson", "No mistake");
});

onPage("marks and boxes survive a reload and a link", {}, async (page) => {
  const link = page.getByLabel("Link to the puzzle");
  for (const [text, verdict] of [
    [MARKED_NONE, "No solution"],
    [EXAMPLES.only, "rating"],
    [`${EXAMPLES.box}+only:${"123456".replace(EXAMPLES.box[1], "")}:r1c2`, "No solution"],
    [`${"0 ".repeat(143)}0+box:4x3+only:1.12:r1c1r1c2r1c3`, "No solution"],
    [EXAMPLES.box, "rating"],
  ]) {
    await paste(page, text);
    await shows(page, "#solve-message", "Loaded");
    await page.reload();
    await shows(page, "#rating", verdict);
    await press(page, "Copy link");
    const address = await link.inputValue();
    await paste(page, EASY);
    await shows(page, "#rating", "SE rating");
    await page.goto(address);
    await page.locator("#rating").filter({ hasText: verdict, hasNotText: "SE rating" }).waitFor();
  }
});

onPage("a game that the first release saved still opens", {}, async (page) => {
  const givens = [...EXAMPLES.box.slice(0, 36).replaceAll(".", "0")].map(Number);
  const marks = givens.map((_, index) => (index === 2 ? [2, 4] : []));
  const position = { box: [3, 2], givens, entries: givens.map(() => 0), marks };
  const saved = { version: 1, history: [{ position, isSetting: false, trustsMarks: true }], place: 0 };
  await page.evaluate((text) => localStorage.setItem("ninefold.solve", text), JSON.stringify(saved));
  await page.goto(`${ADDRESS}?again`);
  await shows(page, "#rating", "rating");
  assert.match(await spoken(page, 1, 3), /2.*4/);
  await press(page, "Show solution");
  await shows(page, "#solve-message.good", "Solved");
});
