// No game is ever lost.

import assert from "node:assert/strict";

import {
  ADDRESS,
  cell,
  clues,
  command,
  EASY,
  goTo,
  HARD,
  newTab,
  onPage,
  paste,
  press,
  reads,
  shows,
  spoken,
  visit,
} from "./harness.js";

const easy = { hash: `#solve?puzzle=${EASY}` };
const [{ puzzle: LARGE }] = command("generate", "--size", 16, "--difficulty", "easy", "--seed", 1);
const large = `#solve?puzzle=${LARGE.replaceAll(" ", "+")}`;

async function begin(page) {
  await shows(page, "#rating", "Easy");
  await cell(page, 1, 1).press("5");
  await cell(page, 1, 3).press("Shift+Digit4");
}

onPage("a game outlasts a larger one, with its history", easy, async (page) => {
  await begin(page);
  // The focus is in the grid as that grows.
  await page.goto(ADDRESS + large);
  await cell(page, 16, 16).waitFor();
  await page.keyboard.press("ArrowDown");
  await page.locator("#board .cell:not(.given)").first().focus();
  for (let move = 0; move < 200; move++) {
    await page.keyboard.press(move % 2 ? "5" : "6");
  }
  await press(page, "Show solution");
  await shows(page, "#solve-message.good", "Solved");
  await page.goBack();
  await reads(page, 1, 3, "marks 4");
  await press(page, "Undo");
  assert.deepEqual([await spoken(page, 1, 1), await spoken(page, 1, 3)], ["5", "empty"]);
  await page.goForward();
  await shows(page, "#solve-message.good", "Solved");
});

onPage("a link or a paste resumes a game that was begun", easy, async (page) => {
  await begin(page);
  for (const reopen of [() => page.goto(ADDRESS + easy.hash), () => paste(page, EASY.replaceAll(".", "0"))]) {
    await paste(page, HARD);
    await shows(page, "#solve-message", "Loaded.");
    await reopen();
    await shows(page, "#solve-message", "begun this puzzle");
    assert.equal(await spoken(page, 1, 1), "5");
  }
  await paste(page, `:0000:x:+4${EASY.slice(1)}:::`);
  await shows(page, "#solve-message", "Undo brings back");
  await press(page, "Undo");
  assert.equal(await spoken(page, 1, 1), "5");
});

onPage("tabs are independent, unless they show one game", easy, async (page) => {
  await begin(page);
  const other = await newTab(page, `#solve?puzzle=${HARD}`);
  await cell(other, 1, 2).press("6");
  await page.bringToFront();
  await goTo(page, "Make");
  await page.reload();
  await goTo(page, "Solve");
  assert.deepEqual([await clues(page), await spoken(page, 1, 1)], [EASY, "5"]);
  await other.bringToFront();
  await other.goto(ADDRESS + easy.hash);
  await reads(other, 1, 1, "5");
  await cell(other, 1, 1).press("4");
  await shows(page, "#solve-message", "another tab");
  assert.equal(await spoken(page, 1, 1), "4");
});

onPage("games are listed with their progress, and a deleted one can be brought back", easy, async (page) => {
  await begin(page);
  await paste(page, `${HARD} <b>Escargot</b>`);
  await shows(page, "#solve-message", "Loaded.");
  await page.getByText("Your games").click();
  await shows(page, '#games [aria-current="true"]', "Escargot");
  await press(page, "Delete 9 × 9, 31 clues");
  assert.equal(await page.locator("#games li").count(), 1);
  await press(page, "Bring it back");
  await page.getByRole("button", { name: "1 of 50 filled" }).click();
  await reads(page, 1, 1, "5");
});

onPage("version 1's one history becomes a game for each puzzle", {}, async (page) => {
  const state = (text, first) => {
    const givens = [...text.replaceAll(".", "0")].map(Number);
    const entries = givens.map((_, index) => (index === 2 ? first : 0));
    return {
      position: { box: [3, 3], givens, entries, marks: givens.map(() => []) },
      isSetting: false,
      trustsMarks: true,
    };
  };
  const history = [
    state(EASY, 0),
    state(EASY, 5),
    state(HARD, 0),
    state(HARD, 4),
    state(HARD, 8),
    state(HARD, 2),
  ];
  await page.evaluate(
    ([solve, make]) => {
      localStorage.clear();
      localStorage.setItem("ninefold.solve", JSON.stringify(solve));
      localStorage.setItem("ninefold.make", JSON.stringify(make));
    },
    [
      { version: 1, history, place: 3 },
      { version: 1, puzzles: [HARD, EASY], place: 1, order: { count: "2" } },
    ],
  );
  await visit(page, "?again");
  await reads(page, 1, 3, "4");
  for (const [move, digit] of [
    ["Redo", "8"],
    ["Redo", "2"],
    ["Undo", "8"],
    ["Undo", "4"],
    ["Undo", "empty"],
  ]) {
    await press(page, move);
    assert.equal(await spoken(page, 1, 3), digit);
  }
  await paste(page, EASY);
  await reads(page, 1, 3, "5");
  await goTo(page, "Make");
  await shows(page, "#made-number", "2 of 2");
  await shows(page, "#made-rating", "Easy");
  assert.equal(await page.getByLabel("How many").inputValue(), "2");
});

onPage("full storage is reported until it is mended", easy, async (page) => {
  await page.evaluate(() => {
    for (let [size, count] = [1 << 20, 0]; size >= 1; count++) {
      try {
        localStorage.setItem(`filler${count}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await begin(page);
  await paste(page, HARD);
  await goTo(page, "Make");
  await shows(page, "#unsaved", "not saved");
  await page.evaluate(() => localStorage.removeItem("filler0"));
  await page.locator("#unsaved").waitFor({ state: "hidden" });
  await reads(await newTab(page, easy.hash), 1, 1, "5");
});

const refuseStorage = (page) =>
  page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("refused", "SecurityError");
      },
    }),
  );

onPage("without storage, a tab still keeps its games", { ...easy, before: refuseStorage }, async (page) => {
  await begin(page);
  await paste(page, HARD);
  await shows(page, "#solve-message", "Loaded.");
  await page.goBack();
  await reads(page, 1, 1, "5");
  await shows(page, "#unsaved", "not saved");
});
