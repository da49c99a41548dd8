// Each view at both widths and in both themes. The screenshots go to target/screenshots.

import assert from "node:assert/strict";
import { join } from "node:path";

import axe from "axe-core";

import { IS_FIREFOX, cell, command, onPage, paste, press, retype, shows } from "./harness.js";

const [{ puzzle }] = command(
  "generate",
  "--technique",
  "forcing-chain",
  "--symmetry",
  "rotate-180",
  "--seed",
  3,
);
const chain = command("explain", puzzle)[0].steps.findIndex((step) => step.chains.length > 0);

const [{ puzzle: VARIANT }] = command(
  "generate",
  "--variant",
  "killer+kropki+thermo+sandwich",
  "--size",
  6,
  "--seed",
  1,
);

const SCENES = {
  async solve(page) {
    await shows(page, "#rating", "Fiendish");
    await press(page, "Fill in pencil marks");
    await page.locator(".cell:not(.given):has(.marks span)").first().press("9");
    await cell(page, 5, 5).click();
    await press(page, "Find my mistake");
    await shows(page, "#lesson", /\w/);
  },
  async walk(page) {
    await press(page, "Start again");
    await press(page, "Walk through");
    await page.getByRole("slider").fill(String(chain + 1));
    await page.locator("#picture .link path").first().waitFor({ state: "attached" });
  },
  async variant(page) {
    await paste(page, VARIANT);
    await shows(page, "#solve-message", "Loaded");
    await press(page, "Fill in pencil marks");
    await page.getByText("Your games").click();
    await press(page, "Hint");
    await shows(page, "#lesson", /\w/);
  },
  async make(page) {
    await page.getByRole("link", { name: "Make" }).click();
    await page.getByLabel("Variant").selectOption("killer");
    await retype(page.getByLabel("How many"), "2");
    await retype(page.locator("#order").getByLabel("Seed"), "1");
    await press(page, "Make");
    await shows(page, "#make-message", "Made 2");
    await shows(page, "#made-rating", "Medium");
  },
  async set(page) {
    await page.getByRole("link", { name: "Set" }).click();
    await press(page, "Solve’s puzzle");
    await page.locator("#set-board .cage-label").waitFor();
    await page.getByText("Drawn clues").click();
    await page.locator("#clues").getByText("Remove").first().click();
    await page.getByLabel("Tool").selectOption("Killer cage");
    await cell(page, 2, 2).click();
    await shows(page, "#solutions", "solution");
    await shows(page, "#set-board .marks", /\d/);
  },
  async watch(page) {
    await page.getByRole("link", { name: "Watch" }).click();
    await page.locator("#show").getByLabel("Iterations").selectOption("30");
    await press(page, "Play");
    await shows(page, ".figures div", /^Restarts2$/);
    await press(page, "Pause");
  },
};

for (const [device, viewport] of Object.entries({
  desktop: { width: 1200, height: 820 },
  phone: { width: 390, height: 720 },
})) {
  for (const colorScheme of ["light", "dark"]) {
    onPage(
      `each view fits and is accessible: ${device}, ${colorScheme}`,
      {
        viewport,
        colorScheme,
        chromiumOnly: colorScheme === "dark" && "it cannot choose a theme",
        hash: `#solve?puzzle=${puzzle}`,
      },
      async (page) => {
        await page.evaluate(axe.source);
        for (const [name, stage] of Object.entries(SCENES)) {
          await stage(page);
          await page.evaluate(() => scrollTo(0, 0));
          // For Firefox's screenshots, Playwright adds a style that the page's policy forbids.
          if (!IS_FIREFOX) {
            await page.screenshot({
              path: join(process.env.NINEFOLD_SITE, `../screenshots/${name}-${device}-${colorScheme}.png`),
              fullPage: device === "desktop" || !["solve", "walk", "variant"].includes(name),
            });
          }
          const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
          assert.deepEqual(
            violations.map(({ id, nodes }) => `${name}: ${id} at ${nodes[0].target}`),
            [],
          );
          const width = await page.evaluate(() => document.documentElement.scrollWidth);
          assert.ok(width <= viewport.width, `${name} is ${width} wide`);
        }
      },
    );
  }
}
