import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

import { command, goTo, inShell, jsonLines, onPage, paste, press, retype, shows } from "./harness.js";

const watching = { hash: "#watch" };
const folder = mkdtempSync(join(tmpdir(), "ninefold-"));
after(() => rmSync(folder, { recursive: true }));

const figures = (pane) =>
  pane
    .locator(".figures div")
    .evaluateAll((all) =>
      Object.fromEntries(all.map((one) => [one.firstChild.textContent, one.lastChild.textContent])),
    );
const panesOf = (page) => ["A", "B"].map((letter) => page.getByRole("group", { name: `Solver ${letter}` }));
const setting = (page, label) => page.locator("#show").getByLabel(label);
const choose = (pane, name) => pane.getByRole("combobox").first().selectOption(name);
const written = (value) =>
  value.toLocaleString("en", Number.isInteger(value) ? {} : { maximumSignificantDigits: 3 });

/** Every figure in the pane must be that of the last line of its command's trace. The result is that line. */
async function assertIsTraced(pane) {
  const [call, file] = [await pane.locator(".command").textContent(), join(folder, "trace")];
  const [{ work }] = jsonLines(inShell(`${call} --trace ${file}`));
  const last = JSON.parse(readFileSync(file, "utf8").trim().split("\n").at(-1) || "null") ?? {
    ...work,
    cost: 0,
    state: {},
  };
  const { iterations: iteration, evaluations, restarts, cost, state } = last;
  const numbers = Object.entries({ iteration, evaluations, restarts, cost, ...state }).filter(
    ([, own]) => typeof own === "number",
  );
  const expected = numbers.map(([name, value]) => [name[0].toUpperCase() + name.slice(1), written(value)]);
  assert.deepEqual(await figures(pane), Object.fromEntries(expected), call);
  assert.match(
    await pane.getByRole("status").textContent(),
    new RegExp(`after ${written(work.iterations)} iteration`),
  );
  if (state.population) {
    const range = [Math.min, Math.max].map((pick) => written(pick(...state.population))).join(" to ");
    const measure = { "mantere-ga": "objective", "ret-ga": "fitness" }[call.split(/[ :]/)[3]] ?? "cost";
    assert.match(await pane.locator(".inner p").textContent(), new RegExp(`by ${measure}, .*: ${range}\\.$`));
  }
  return last;
}

/** Time runs a thousand times as fast, so that the slow speeds end too. */
const hurry = (page) =>
  page.addInitScript(() => {
    const usual = setTimeout;
    window.setTimeout = (action, delay) => usual(action, delay === 250 || delay > 1000 ? delay : 0);
  });

onPage(
  "each solver's last screen is the end of its trace, at each speed",
  { ...watching, before: hurry },
  async (page) => {
    const [panes, names] = [panesOf(page), command("solvers").map(({ name }) => name)];
    await goTo(page, "Solve");
    await paste(page, command("generate", "--size", 6, "--clues", 17, "--seed", 1)[0].puzzle);
    await shows(page, "#solve-message", "Loaded");
    await goTo(page, "Watch");
    await setting(page, "Puzzle").selectOption("own");
    const speeds = await setting(page, "Iterations")
      .locator("option")
      .evaluateAll((all) => all.map(({ value }) => value));
    for (let first = 0; first < names.length; first += 2) {
      await Promise.all(panes.map((pane, index) => choose(pane, names[(first + index) % names.length])));
      for (const speed of speeds) {
        await setting(page, "Iterations").selectOption(speed);
        await page.locator("#reset").press("Enter");
        await page.locator('#play[aria-disabled="false"]').press("Enter");
        for (const pane of panes) {
          await pane.getByText(/^(Solved|Gave up) after/).waitFor();
          await assertIsTraced(pane);
        }
      }
    }
  },
);

const countTicks = (page) =>
  page.addInitScript(() => {
    const { stroke, scale } = CanvasRenderingContext2D.prototype;
    Object.assign(CanvasRenderingContext2D.prototype, {
      scale(...factors) {
        window.ticks = 0;
        scale.apply(this, factors);
      },
      stroke() {
        window.ticks += this.lineWidth === 0.75;
        stroke.call(this);
      },
    });
  });

onPage(
  "each restart has its tick, and a backtracker ends on its solution",
  { ...watching, before: countTicks },
  async (page) => {
    const panes = panesOf(page);
    await choose(panes[1], "backtrack");
    await panes[0].getByText("Parameters").click();
    await retype(panes[0].getByLabel(/^samples/), "20");
    await retype(panes[0].getByLabel(/^attempts/), "12");
    await setting(page, "Puzzle").selectOption("hard");
    await setting(page, "Iterations").selectOption("3000");
    await press(page, "Play");
    await page.locator('#play[aria-disabled="true"]').waitFor();
    const [{ restarts }, { cost }] = [await assertIsTraced(panes[0]), await assertIsTraced(panes[1])];
    assert.ok(restarts > 40, String(restarts));
    assert.deepEqual([await page.evaluate(() => window.ticks), cost], [restarts, 0]);
  },
);

onPage("the panes pause, step and go on together, also on a variant", watching, async (page) => {
  const panes = panesOf(page);
  await choose(panes[0], "mantere-ga");
  await choose(panes[1], "annealing");
  await setting(page, "Puzzle").selectOption("jigsaw");
  await shows(page, "#watch-rules", "region");
  await setting(page, "Iterations").selectOption("30");
  let before = 0;
  for (let round = 0; round < 3; round++) {
    await press(page, "Play");
    await page.waitForFunction(
      (old) => Number(document.querySelector(".figures dd").textContent) > old,
      before + 2,
    );
    await press(page, "Pause");
    await press(page, "Step");
    await page.waitForTimeout(300);
    const [one, other] = await Promise.all(panes.map(figures));
    assert.equal(one.Iteration, other.Iteration);
    before = Number(one.Iteration);
    await press(page, "Step");
    await shows(page, ".figures div", new RegExp(`^Iteration${before + 1}$`));
  }
});

onPage("a run that gives up says why, and a bad parameter is named", watching, async (page) => {
  const [pane, other] = panesOf(page);
  await pane.getByText("Parameters").click();
  await retype(pane.getByLabel(/^alpha/), "7; echo 'it'");
  await press(page, "Step");
  await shows(page, ".pane .message.bad", "alpha takes");
  assert.match(inShell(`${await pane.locator(".command").textContent()} 2>&1`), /alpha takes.*7; echo 'it'/s);
  await choose(pane, "rules");
  await setting(page, "Puzzle").selectOption("hard");
  await retype(setting(page, "Seconds"), "0.001");
  await setting(page, "Iterations").selectOption("3000");
  await press(page, "Reset");
  await press(page, "Play");
  await other.getByText(/^Gave up after .*: its 0.001 seconds ran out\.$/).waitFor();
});
