// The page on a phone, and without a network.

import assert from "node:assert/strict";

import { button, cell, command, EASY, goTo, onPage, paste, PHONE, press, shows } from "./harness.js";

/** Whether all of it is on the screen, and nothing covers its first line. */
const isInView = (locator) =>
  locator.evaluate((element) => {
    const { left, top, bottom } = element.getBoundingClientRect();
    return (
      top >= 0 && bottom <= innerHeight && element.contains(document.elementFromPoint(left + 4, top + 4))
    );
  });

onPage("hints come into view, and move no control", PHONE, async (page) => {
  await shows(page, "#rating", "Hard");
  const places = () => Promise.all(["#hint", "#erase", "#board"].map((id) => page.locator(id).boundingBox()));
  const [before, [{ steps }]] = [
    await places(),
    command("hint", await page.evaluate(async () => (await import("./app/examples.js")).HARD)),
  ];
  const { x, y, width, height } = before[0];
  assert.ok(await isInView(page.locator("#erase")));
  for (const words of [steps[0].where, steps[0].summary, steps[0].text]) {
    await page.mouse.click(x + width / 2, y + height / 2);
    await shows(page, "#lesson", words);
    assert.deepEqual(await places(), before);
    assert.ok(await isInView(page.locator("#lesson p").last()), words);
  }
  await page.mouse.click(x + width / 2, y + height / 2);
  await shows(page, "#spoken", "is made");
  await paste(page, `11${EASY.slice(2)}`);
  await shows(page, "#solve-message", "clash");
  assert.ok(await isInView(page.locator("#solve-message")));
});

onPage("the chosen cell's marks can be read on a large grid", PHONE, async (page) => {
  await paste(page, Array(625).fill(0).join(" "));
  await cell(page, 25, 25).click();
  await press(page, "Fill in pencil marks");
  await cell(page, 25, 25).click();
  await shows(page, "#chosen", /^r25c25: marks 1 2 .* 25$/);
  const [size, isWhole] = await page
    .locator("#chosen")
    .evaluate((own) => [
      parseFloat(getComputedStyle(own).fontSize),
      own.scrollHeight <= own.clientHeight + 2,
    ]);
  assert.ok(size >= 14 && isWhole);
});

const installed = { serviceWorkers: "allow", chromiumOnly: "it cannot go offline" };

onPage("the page can be installed, and works offline after one visit", installed, async (page) => {
  await page.evaluate(() => navigator.serviceWorker.ready);
  const session = await page.context().newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
  await page.context().setOffline(true);
  await page.reload();
  await shows(page, "#rating", "Hard");
  await goTo(page, "Make");
  await press(page, "Make");
  await button(page, "Save as PDF").click();
  await shows(page, "#sheet-message", "holds 1 puzzle");
});
