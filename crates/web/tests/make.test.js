import assert from "node:assert/strict";

import { clues, command, onPage, press, shows } from "./harness.js";

const making = { hash: "#make" };

onPage("puzzles are made to order, kept, shared, printed and played", making, async (page) => {
  await shows(page, "#made-rating", "Medium");
  await page.getByLabel("Grade").selectOption("expert");
  await page.getByLabel("Symmetry").selectOption("mirror");
  await page.getByLabel("How many").fill("3");
  await page.locator("#order").getByLabel("Seed").fill("8");
  await press(page, "Make");
  await press(page, "Next");
  await page.reload();
  await shows(page, "#made-rating", "2 of 3: Expert");

  await page.getByLabel("Title").fill("<i>Mine</i> & yours");
  await page.evaluate(() => (window.print = () => {}));
  await press(page, "Print");
  await page.locator("#sheets svg").first().waitFor({ state: "attached" });
  assert.match(await page.locator("#sheets").textContent(), /<i>Mine<\/i> & yours/);
  assert.equal((await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g).length, 2);

  const { puzzle } = command(
    "generate",
    "-n",
    3,
    "--difficulty",
    "expert",
    "--symmetry",
    "mirror",
    "--seed",
    8,
  )[1];
  await press(page, "Copy link");
  assert.equal(
    command("solve", await page.getByLabel("Link to the puzzle").inputValue())[0].puzzle,
    puzzle.replaceAll(".", "0"),
  );
  await press(page, "Solve it");
  await shows(page, "#rating", "Expert");
  assert.equal(await clues(page), puzzle);
});

onPage("a bad or a long order leaves the last puzzle", making, async (page) => {
  await shows(page, "#made-rating", "Medium");
  await page.locator("#made svg").waitFor();
  const before = await page.locator("#made").innerHTML();
  await page.locator("#order").getByLabel("Seed").fill("lucky");
  await press(page, "Make");
  await shows(page, "#make-message.bad", "a seed is a whole number");
  await page.locator("#order").getByLabel("Seed").fill("1");
  await page.locator("#order").getByLabel("Size").selectOption("25");
  await page.getByLabel("How many").fill("100");
  await press(page, "Make");
  await page.evaluate(() => (window.print = () => {}));
  await press(page, "Print");
  await page.locator("#sheets svg").first().waitFor({ state: "attached" });
  await press(page, "Cancel");
  assert.equal(await page.locator("#made").innerHTML(), before);
});
