// What survives a reload. It stays in the browser, and all tabs share it.

const PREFIX = "ninefold.";
const RETRY_MS = 3000;

/** @type {Map<string, string>} What the browser has refused so far, by name. */
const unsaved = new Map();
/** It sends `change` when `isAllSaved` may have changed. */
export const saving = new EventTarget();
export const isAllSaved = () => unsaved.size === 0;

/**
 * It may be damaged, so the caller checks what it uses.
 * @param {string} name
 * @param {number} version
 * @returns {Record<string, any>}
 */
export function restore(name, version) {
  try {
    const stored = JSON.parse(unsaved.get(name) ?? localStorage.getItem(PREFIX + name) ?? "");
    return stored.version === version ? stored : {};
  } catch {
    return {};
  }
}

/**
 * What the browser refuses is kept in this tab, and offered again until it is taken.
 * @param {string} name
 * @param {number} version
 * @param {object} state
 */
export function save(name, version, state) {
  unsaved.set(name, JSON.stringify({ ...state, version }));
  flush();
}

/** @param {string} name */
export function forget(name) {
  unsaved.delete(name);
  try {
    localStorage.removeItem(PREFIX + name);
  } catch {
    // Then nothing was stored.
  }
  flush();
}

function flush() {
  for (const [name, text] of unsaved) {
    try {
      localStorage.setItem(PREFIX + name, text);
      unsaved.delete(name);
    } catch {
      // A smaller one may still fit.
    }
  }
  saving.dispatchEvent(new Event("change"));
}

/** @param {string} start */
export function namesThatStart(start) {
  const names = new Set(unsaved.keys());
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    keys.forEach((key) => names.add(key.slice(PREFIX.length)));
  } catch {
    // Then there are only those of this tab.
  }
  return [...names].filter((name) => name.startsWith(start));
}

/** @param {(name: string) => void} listener */
export function onSavedElsewhere(listener) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && listener(key.slice(PREFIX.length)));
}

/** One that no other tab will choose. */
export const newId = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 8);

setInterval(() => isAllSaved() || flush(), RETRY_MS);
