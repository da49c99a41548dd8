import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import {
  button,
  clues,
  command,
  copiedLink,
  inShell,
  newTab,
  onPage,
  press,
  retype,
  shows,
} from "./harness.js";

const making = { hash: "#make" };

async function order(page, values) {
  for (const [name, value] of Object.entries(values)) {
    const field = page.locator(`#order [name=${name}]`);
    await (["count", "seed"].includes(name) ? retype(field, value) : field.selectOption(value));
  }
  await press(page, "Make");
}

const collected = (page) =>
  page.evaluate(() => JSON.parse(localStorage.getItem("ninefold.collection")).items.map(({ line }) => line));

onPage("batches collect with their seeds and commands, and can be edited", making, async (page) => {
  await order(page, { difficulty: "expert", symmetry: "mirror", count: "3", seed: "8" });
  await shows(page, "#make-message", "Made 3 puzzles. The seed was 8.");
  await order(page, { difficulty: "easy", variant: "killer", size: "6", count: "2", seed: "" });
  await shows(page, "#make-message", /Made 2 puzzles. The seed was \d+/);
  const commands = await page.locator("#batches .command").allTextContents();
  const all = commands.flatMap((line) => inShell(line).trim().split("\n"));
  assert.deepEqual([all.length, await collected(page)], [5, all]);

  await press(page, "Move up");
  await shows(page, "#made-number", "3 of 5");
  await press(page, "Back");
  await press(page, "Remove");
  assert.deepEqual(await collected(page), [all[0], all[3], all[2], all[4]]);
  await press(page, "Undo");
  await press(page, "Back");
  await page.reload();
  await shows(page, "#made-number", "2 of 5");
  await shows(page, "#made-rating", "Expert");
  await press(page, "Copy link");
  assert.equal(command("solve", await copiedLink(page))[0].puzzle, all[1].replaceAll(".", "0"));
  await press(page, "Solve it");
  await shows(page, "#rating", "Expert");
  assert.equal(await clues(page), all[1]);
  await press(page, "Add to collection");
  await shows(page, "#solve-message", "already puzzle 2");
});

onPage("an older tab loses nothing of a newer one's", making, async (page) => {
  await order(page, { count: "2" });
  await shows(page, "#make-message", "Made 2");
  const other = await newTab(page, "#make");
  await order(other, { count: "3" });
  await shows(other, "#make-message", "Made 3");
  await page.bringToFront();
  await press(page, "Next");
  await shows(page, "#made-number", "2 of 5");
  await other.reload();
  await shows(other, "#made-number", "of 5");
});

onPage(
  "the collection is printed as one",
  { ...making, chromiumOnly: "it gets no downloads" },
  async (page) => {
    await order(page, { count: "3" });
    await shows(page, "#make-message", "Made 3");
    await order(page, { variant: "jigsaw", size: "6", count: "1" });
    await shows(page, "#make-message", "Made 1");
    await page.getByLabel("Title").fill("<i>Mine</i> & yours");
    await page.evaluate(() => (window.print = () => {}));
    await press(page, "Print");
    await page.locator("#sheets svg").first().waitFor({ state: "attached" });
    assert.match(await page.locator("#sheets").textContent(), /<i>Mine<\/i> & yours/);
    const sheets = await page.locator("#sheets > svg").count();
    assert.equal(
      (await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g).length,
      sheets,
    );

    await page.getByLabel("Paper").selectOption("8.5x11in");
    await page.getByLabel("Large print").check();
    await page.getByLabel("With a cover").check();
    const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Save as PDF")]);
    await file.saveAs(`${process.env.NINEFOLD_SITE}/../screenshots/collection.pdf`);
    assert.match(readFileSync(await file.path(), "latin1"), /^%PDF.*\/MediaBox \[0 0 612 792\].*FontFile2/s);
  },
);

onPage("slow work shows how many are made, and Cancel keeps them", making, async (page) => {
  await order(page, { seed: "lucky" });
  await shows(page, "#make-message.bad", "a seed is a whole number");
  await order(page, { size: "8", difficulty: "extreme", count: "100", seed: "1" });
  await shows(page, "#make-message", /Made [1-9]\d? of 100/);
  await press(page, "Cancel");
  await shows(page, "#make-message", "which are kept");
  const kept = await collected(page);
  await shows(page, "#make-message", `Cancelled after ${kept.length} of 100`);
  assert.equal(command("rate", kept[0])[0].grade, "extreme");
});

onPage("a puzzle that repeats another gets a note", making, async (page) => {
  await order(page, { size: "4", difficulty: "", symmetry: "none", count: "30", seed: "1" });
  await shows(page, "#make-message", "Made 30");
  const different = new Set(command("canon", ...(await collected(page))).map((own) => own.canonical)).size;
  await shows(page, "#repeats", `${30 - different} of the 30 puzzles repeat`);
  await press(page, "Remove the repeats");
  await shows(page, "#made-number", `of ${different}`);
  assert.equal(await button(page, "Remove the repeats").count(), 0);
});

onPage("each variant that is offered can be made and played", making, async (page) => {
  const offered = (name) =>
    page.locator(`#order [name=${name}] option`).evaluateAll((all) => all.map(({ value }) => value));
  const orders = [
    ...(await offered("variant")).map((variant) => ({ variant, rules: "", size: "6" })),
    ...(await offered("rules")).slice(1).map((rules) => ({ variant: "", rules, size: "9" })),
  ];
  for (const [index, values] of orders.entries()) {
    await order(page, { ...values, difficulty: "", seed: String(index) });
    await shows(page, "#make-message", `Made 1 puzzle. The seed was ${index}.`);
  }
  assert.deepEqual(
    new Set(command("solve", ...(await collected(page))).map(({ status }) => status)),
    new Set(["unique"]),
  );
  await press(page, "Solve it");
  await shows(page, "#solve-message", "Loaded.");
});
