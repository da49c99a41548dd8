// A step in words, with a key to its picture.

import { make } from "../dom.js";

/** @import { Link, Step } from "../../ninefold/ninefold.js" */

/** Longer chains start folded. */
const MOST_OPEN_LINKS = 12;

/** By the classes of the picture's discs. */
const ROLES = {
  placed: "Place",
  removed: "Remove",
  pattern: "The pattern, or taken as true",
  denied: "Taken as false",
  extra: "A fin, or the other colour",
};

/**
 * @param {Step} step
 * @param {string} [prefix]
 */
export function heading(step, prefix = "") {
  return make(
    "h3",
    {},
    `${prefix}${step.title} `,
    make("span", { className: "quiet" }, step.rating.toFixed(1)),
  );
}

/**
 * @param {Step} step
 * @returns {HTMLElement[]}
 */
export function reasoning(step) {
  const [text, links] = [make("p", {}, step.text), step.chains.flat().length];
  if (links === 0) {
    return [text];
  }
  const chains = step.chains.map((chain) => make("ol", {}, ...chain.map(linkItem)));
  return [
    text,
    make("details", { open: links <= MOST_OPEN_LINKS }, make("summary", {}, `${links} links`), ...chains),
  ];
}

/**
 * @param {Link} link
 * @param {number} index
 */
function linkItem({ text, causes, step }, index) {
  const from = causes.every((cause) => cause === index) ? "" : ` [from ${causes.join(", ")}]`;
  return make("li", {}, text + from, ...(step ? reasoning(step) : []));
}

/** @param {Element} picture */
export function key(picture) {
  const list = make("ul", { className: "key quiet small", ariaHidden: "true" });
  for (const [role, meaning] of Object.entries(ROLES)) {
    const colour = picture.querySelector(`circle.${role}`)?.getAttribute("fill");
    if (colour) {
      list.appendChild(make("li", {}, meaning)).style.setProperty("--dot", colour);
    }
  }
  return list;
}
