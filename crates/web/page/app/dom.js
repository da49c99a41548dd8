// Small helpers for the document. Text always goes in as text.

/**
 * @template {Element} T
 * @param {new () => T} kind
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function find(kind, selector, within = document) {
  const found = within.querySelector(selector);
  if (found instanceof kind) {
    return found;
  }
  throw new Error(`the page lacks ${selector}`);
}

/** @param {string} id */
export const byId = (id) => find(HTMLElement, `#${id}`);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  const button = byId(id);
  button.addEventListener("click", () => button.ariaDisabled === "true" || action());
}

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @param {string} id
 * @param {boolean} isEnabled
 */
export function enable(id, isEnabled) {
  byId(id).ariaDisabled = String(!isEnabled);
}

/**
 * Hides or shows a part of the page. If it had the focus, the `heir` gets that.
 * @param {string} id
 * @param {boolean} isShown
 * @param {() => void} heir
 */
export function show(id, isShown, heir) {
  const hadFocus = byId(id).contains(document.activeElement);
  byId(id).hidden = !isShown;
  if (hadFocus && !isShown) {
    heir();
  }
}

/**
 * @param {HTMLElement} line
 * @param {string} text
 * @param {"" | "good" | "bad"} tone
 */
export function tell(line, text, tone = "") {
  line.className = `message ${tone}`;
  if (line.textContent !== text || line.children.length > 0) {
    line.textContent = text;
  }
}

/**
 * A message with a button that works once. The result is that button.
 * @param {HTMLElement} line
 * @param {string} text
 * @param {string} label
 * @param {() => void} action
 */
export function offerInMessage(line, text, label, action) {
  const onclick = () => {
    tell(line, "");
    action();
  };
  tell(line, `${text} `);
  const button = line.appendChild(make("button", { onclick }, label));
  line.scrollIntoView({ block: "nearest" });
  return button;
}

/**
 * For screen readers alone.
 * @param {string} text
 */
export function announce(text) {
  byId("spoken").textContent = text;
}

/**
 * Shows the engine's message. A cancellation is no fault.
 * @param {HTMLElement} line
 * @param {unknown} error
 */
export function complain(line, error) {
  if (!(error instanceof DOMException && error.name === "AbortError")) {
    tell(line, error instanceof Error ? error.message : String(error), "bad");
    line.scrollIntoView({ block: "nearest" });
  }
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Such as "1 puzzle" or "2,000 puzzles".
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * @param {HTMLSelectElement} select
 * @param {number[]} sides
 */
export function offerSizes(select, sides) {
  for (const side of sides) {
    select.add(new Option(`${side} × ${side}`, String(side), side === 9, side === 9));
  }
}

/**
 * @param {HTMLFormElement} form
 * @returns {Record<string, string>}
 */
export function valuesOf(form) {
  return Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value).trim()]));
}

/**
 * Sets the fields that `values` names; a choice that a list does not offer is left out.
 * @param {HTMLFormElement} form
 * @param {Record<string, unknown> | undefined} values
 */
export function fill(form, values) {
  for (const [name, value] of Object.entries(values ?? {})) {
    const field = form.elements.namedItem(name);
    const isOffered =
      field instanceof HTMLSelectElement && [...field.options].some((option) => option.value === value);
    if (isOffered || field instanceof HTMLInputElement) {
      field.value = String(value);
    }
  }
}
