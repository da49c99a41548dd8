// A puzzle leaves the page as a link or on paper. Links that people hold must keep working.

import { byId, make, tell } from "./dom.js";

/** @import { Box } from "../ninefold/ninefold.js" */

/**
 * The puzzle stands after the `#`, so no server sees it.
 * @param {HTMLElement} line
 * @param {string} puzzle Its line, `GRID+RULE+RULE`.
 * @param {Box} [box] It stands in the link in place of a rule `box`.
 */
export async function copyLink(line, puzzle, box) {
  const [grid, ...rules] = puzzle.split("+");
  const kept = rules.filter((rule) => !(box && rule.startsWith("box:")));
  const query = new URLSearchParams({ puzzle: [grid.replaceAll(".", "0"), ...kept].join("+") });
  if (box && grid.length !== 81) {
    query.set("box", box.join("x"));
  }
  const link = new URL(`#solve?${query}`, location.href).href;
  const isCopied = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  tell(line, isCopied ? "The link is copied." : "Copy this link:");
  line.append(make("input", { value: link, readOnly: true, ariaLabel: "Link to the puzzle" }));
}

/**
 * What a link of ours holds; nothing, if the text is none.
 * @param {string} text
 * @returns {{ puzzle: string, box?: Box } | undefined}
 */
export function readLink(text) {
  const written = /^\S*#solve\?(\S*)$/.exec(text.trim())?.[1];
  // In a query a + is a space, which would make a label of a rule that was typed into the link.
  const query = new URLSearchParams(written?.replace(/\+(?=[a-z])/gi, "%2B"));
  const [puzzle, box] = [query.get("puzzle"), /^(\d+)x(\d+)$/.exec(query.get("box") ?? "")];
  return puzzle === null ? undefined : { puzzle, box: box ? [Number(box[1]), Number(box[2])] : undefined };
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
