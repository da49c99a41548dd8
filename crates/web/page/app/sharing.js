// A puzzle leaves the page as a link, a file, a command or on paper. Links that people hold must keep working.

import { byId, make, tell } from "./dom.js";

/** @import { Box, Position } from "../ninefold/ninefold.js" */

/**
 * The puzzle stands after the `#`, so no server sees it. `page_link.rs` in the library reads these links.
 * @param {string} puzzle Its line, `GRID+RULE+RULE`.
 * @param {Box} [box] It stands in the link in place of a rule `box`.
 * @param {Pick<Position, "entries" | "marks">} [progress]
 */
export function linkTo(puzzle, box, progress) {
  const [grid, ...rules] = puzzle.split("+");
  const kept = rules.filter((rule) => !(box && rule.startsWith("box:")));
  const query = new URLSearchParams({ puzzle: [grid.replaceAll(".", "0"), ...kept].join("+") });
  const hasBoxes = !rules.some((rule) => /^(latin|regions)/.test(rule));
  if (box && hasBoxes && grid.length !== 81) {
    query.set("box", box.join("x"));
  }
  const symbols = (/** @type {number[]} */ digits) => digits.map((digit) => digit.toString(36)).join("");
  if (progress?.entries.some(Boolean)) {
    query.set("entries", symbols(progress.entries));
  }
  if (progress?.marks.flat().length) {
    query.set("marks", progress.marks.map(symbols).join(".").replace(/\.+$/, ""));
  }
  return new URL(`#solve?${query}`, location.href).href;
}

/**
 * @param {HTMLElement} line
 * @param {string} link
 */
export async function copyLink(line, link) {
  const isCopied = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  tell(line, isCopied ? "The link is copied." : "Copy this link:");
  line.append(make("input", { value: link, readOnly: true, ariaLabel: "Link to the puzzle" }));
  line.scrollIntoView({ block: "nearest" });
}

/**
 * The text that the engine is to read for a link of ours; nothing, if the text is no such link.
 * @param {string} text
 * @returns {{ puzzle: string, box?: Box } | undefined}
 */
export function readLink(text) {
  const written = /^\S*#solve\?(\S*)$/.exec(text.trim())?.[1];
  // In a query a + is a space, which would make a label of a rule that was typed into the link.
  const query = new URLSearchParams(written?.replace(/\+(?=[a-z])/gi, "%2B"));
  const [puzzle, box] = [query.get("puzzle"), /^(\d+)x(\d+)$/.exec(query.get("box") ?? "")];
  if (query.has("entries") || query.has("marks")) {
    return { puzzle: text };
  }
  // By itself the value may be in any format.
  return puzzle === null ? undefined : { puzzle, box: box ? [Number(box[1]), Number(box[2])] : undefined };
}

/** @param {string} text */
export const isLink = (text) => readLink(text) !== undefined;

/**
 * A call of the command, quoted for a POSIX shell.
 * @param {string[]} words
 */
export function commandLine(words) {
  const quoted = (/** @type {string} */ word) =>
    /^[\w.][\w.:=,+-]*$|^--?[a-z]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  return ["ninefold", ...words].map(quoted).join(" ");
}

/**
 * @param {Blob} file
 * @param {string} name
 */
export function download(file, name) {
  const href = URL.createObjectURL(file);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string[]} pages The engine's SVG. */
export function printPages(pages) {
  byId("sheets").innerHTML = pages.join("");
  print();
}

// A phone's print dialog does not block, so the sheets stay until the page is used again.
for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, () => byId("sheets").replaceChildren());
}
