import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";

import { chromium } from "playwright-core";

export const ADDRESS = process.env.NINEFOLD_ADDRESS;
export const EASY = ".1.7.89..38.........9..56...9..7.....31....2....45..8..5..6249.673.49.51.4......3";
export const HARD = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";

/** The JSON records of the `ninefold` command. */
export function command(...words) {
  const call = [
    "run",
    "--quiet",
    "--manifest-path",
    "../../Cargo.toml",
    "--",
    ...words.map(String),
    "--format",
    "json",
  ];
  const { status, stdout, stderr } = spawnSync("cargo", call, { encoding: "utf8", maxBuffer: 1e8 });
  assert.ok(status === 0 || status === 1, stderr);
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const places = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  return (
    process.env.CHROMIUM ?? places.find(existsSync) ?? assert.fail("install Chromium, or name it in CHROMIUM")
  );
}

let browser;
after(async () => (await browser)?.close());

/** A test with a fresh page, which must raise no error and ask no other site. */
export function onPage(name, options, body) {
  test(name, { timeout: 120_000 }, async () => {
    const args = [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ];
    browser ??= chromium.launch({ executablePath: findChromium(), args });
    const { hash = "", ...settings } = options;
    const context = await (await browser).newContext({ viewport: { width: 1280, height: 900 }, ...settings });
    const [page, faults] = [await context.newPage(), []];
    context.on("weberror", (error) => faults.push(error.error()));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => request.url().startsWith(ADDRESS) || faults.push(request.url()));
    try {
      await page.goto(ADDRESS + hash);
      await page.locator("nav [aria-current]").waitFor();
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const shows = (page, selector, hasText) =>
  page.locator(selector).filter({ hasText }).first().waitFor();
export const cell = (page, row, column) =>
  page.getByRole("gridcell", { name: `Row ${row}, column ${column}:` });
export const spoken = async (page, row, column) =>
  (await cell(page, row, column).getAttribute("aria-label")).split(": ")[1];
export const clues = (page) =>
  page
    .locator(".cell")
    .evaluateAll((cells) => cells.map((one) => (one.matches(".given") ? one.textContent : ".")).join(""));
