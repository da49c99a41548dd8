import assert from "node:assert/strict";

import { command, onPage, press, shows } from "./harness.js";

const watching = { hash: "#watch" };
const figures = (pane) =>
  pane
    .locator(".figures div")
    .evaluateAll((all) =>
      Object.fromEntries(
        all.map((one) => [one.firstChild.textContent, Number(one.lastChild.textContent.replaceAll(",", ""))]),
      ),
    );
const panesOf = (page) => ["A", "B"].map((letter) => page.getByRole("group", { name: `Solver ${letter}` }));

onPage("steps, pauses and speeds do not change the run, which is the command's", watching, async (page) => {
  const panes = panesOf(page);
  await panes[0].getByRole("combobox").first().selectOption("cultural-ga");
  await panes[0].getByText("Parameters").click();
  await panes[0].getByLabel(/^genes/).selectOption("cells");
  await page.locator("#show").getByLabel("Puzzle").selectOption("hard");
  await page.locator("#show").getByLabel("Seed").fill("11");
  await press(page, "Reset");
  await shows(page, ".command", "cultural-ga:genes=cells --seed 11");
  for (const count of [1, 2, 3]) {
    await press(page, "Step");
    await shows(page, ".figures div", new RegExp(`^Iteration${count}$`));
  }
  await shows(page, ".inner", "The population of");
  await shows(page, ".inner", "The temperature");

  await press(page, "Play");
  await shows(page, ".figures div", /^Iteration\d\d$/);
  await press(page, "Pause");
  const paused = await figures(panes[1]);
  await page.waitForTimeout(300);
  assert.deepEqual(await figures(panes[1]), paused);

  await page.locator("#show").getByLabel("Iterations").selectOption("3000");
  await press(page, "Play");
  for (const pane of panes) {
    await pane.getByText(/^Solved after/).waitFor({ timeout: 90_000 });
    const words = (await pane.locator(".command").textContent())
      .replace(" --format json", "")
      .replaceAll('"', "")
      .split(" ");
    const [[{ work }], shown] = [command(...words.slice(1)), await figures(pane)];
    assert.deepEqual([shown.Evaluations, shown.Iteration, shown.Restarts], Object.values(work));
  }
});

onPage("a run that spans stretches is shown without a gap", watching, async (page) => {
  const seen = await page.evaluate(async () => {
    const [{ Tape }, { HARD }] = [await import("/app/watch/tape.js"), await import("/app/examples.js")];
    const [tape, seen] = [
      new Tape(HARD, { solver: "reseda:samples=100", seed: 1, max_evaluations: 2000 }, 4),
      [],
    ];
    for (let next; (next = await tape.next(seen.length < 10 ? 1 : 3)).snapshot;) {
      seen.push(next.snapshot.iterations);
    }
    return seen;
  });
  assert.deepEqual(seen, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 13, 16, 19]);
});

onPage("every solver can be watched, and a bad parameter is named", watching, async (page) => {
  const [pane] = panesOf(page);
  await pane.getByText("Parameters").click();
  await pane.getByLabel(/^alpha/).fill("7");
  await press(page, "Step");
  await shows(page, ".pane .message.bad", "alpha takes");
  for (const { name, parameters } of command("solvers")) {
    await pane.getByRole("combobox").first().selectOption(name);
    await shows(page, ".command", `--solver ${name} --seed`);
    assert.equal(await pane.locator(".parameters label").count(), parameters.length);
    await press(page, "Step");
    await pane.getByText(/^Cost$/).waitFor();
  }
});
