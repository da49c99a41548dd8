import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";

import { chromium, firefox } from "playwright-core";

export const ADDRESS = process.env.NINEFOLD_ADDRESS;
export const COMMAND = process.env.NINEFOLD_COMMAND;
export const IS_FIREFOX = process.env.NINEFOLD_BROWSER === "firefox";
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: !IS_FIREFOX };
export const EASY = ".1.7.89..38.........9..56...9..7.....31....2....45..8..5..6249.673.49.51.4......3";
export const HARD = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";

export const jsonLines = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** The JSON records of the `ninefold` command. */
export function command(...words) {
  const call = [...words.map(String), "--format", "json"];
  const { status, stdout, stderr } = spawnSync(COMMAND, call, { encoding: "utf8", maxBuffer: 1e8 });
  assert.ok(status === 0 || status === 1, stderr);
  return jsonLines(stdout);
}

/** The output of a command that the page shows, as a shell runs it. */
export const inShell = (line) =>
  spawnSync("sh", ["-c", line.replace(/^ninefold/, '"$0"'), COMMAND], { encoding: "utf8" }).stdout;

function findProgram(variable, names) {
  const places = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  return (
    process.env[variable] ??
    places.find(existsSync) ??
    assert.fail(`install ${names[0]}, or name it in ${variable}`)
  );
}

function launch() {
  if (IS_FIREFOX) {
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: findProgram("FIREFOX", ["firefox", "firefox-esr"]),
    });
  }
  const args = ["gpu", "quic", "background-networking", "component-update", "sync"].map(
    (name) => `--disable-${name}`,
  );
  return chromium.launch({
    executablePath: findProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
    args,
  });
}

let browser;
after(async () => (await browser)?.close());

/**
 * A test with a fresh page, which must raise no error and ask no other site. `chromiumOnly` says what
 * Playwright cannot do in Firefox.
 */
export function onPage(name, { hash = "", before, chromiumOnly, ...settings }, body) {
  test(name, { timeout: 120_000, skip: IS_FIREFOX && chromiumOnly }, async () => {
    const unemulated = IS_FIREFOX && {
      colorScheme: null,
      reducedMotion: null,
      forcedColors: null,
      contrast: null,
    };
    const usual = { viewport: { width: 1280, height: 900 }, serviceWorkers: "block" };
    const context = await (await (browser ??= launch())).newContext({ ...usual, ...settings, ...unemulated });
    const [page, faults] = [await context.newPage(), []];
    context.on("weberror", (error) => faults.push(error.error()));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => request.url().includes(ADDRESS) || faults.push(request.url()));
    try {
      await before?.(page);
      await visit(page, hash);
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

export async function visit(page, hash = "") {
  await page.goto(ADDRESS + hash);
  await page.locator("nav [aria-current]").waitFor();
  return page;
}

export const newTab = async (page, hash) => visit(await page.context().newPage(), hash);
export const goTo = (page, name) => page.getByRole("link", { name, exact: true }).click();
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const press = (page, name) => button(page, name).click();
export const shows = (page, selector, hasText) =>
  page.locator(selector).filter({ hasText }).first().waitFor();
export const cell = (page, row, column) =>
  page.getByRole("gridcell", { name: `Row ${row}, column ${column}:` });
export const spoken = async (page, row, column) =>
  (await cell(page, row, column).getAttribute("aria-label")).split(": ")[1];
/** Waits until a cell reads so. */
export const reads = (page, row, column, words) =>
  page.getByRole("gridcell", { name: `Row ${row}, column ${column}: ${words}`, exact: true }).waitFor();
export const clues = (page) =>
  page
    .locator("#board .cell")
    .evaluateAll((cells) => cells.map((one) => (one.matches(".given") ? one.textContent : ".")).join(""));
export const copiedLink = (page) => page.getByRole("textbox", { name: "Link to the puzzle" }).inputValue();

export async function paste(page, text) {
  await page.getByLabel("Paste it").fill(text);
  await press(page, "Load");
}

/** By real keys. In Firefox, Playwright's `fill` adds to a number's field, and sends no `change`. */
export async function retype(field, text) {
  await field.press("ControlOrMeta+a");
  await field.press("Delete");
  await field.pressSequentially(text);
}
