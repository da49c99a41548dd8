// What survives a reload. It stays in the browser.

const VERSION = 1;

/** @param {string} name */
export const keyOf = (name) => `ninefold.${name}`;

/**
 * It may be damaged, so the caller checks what it uses.
 * @param {string} name
 * @returns {Record<string, any>}
 */
export function restore(name) {
  try {
    const stored = JSON.parse(localStorage.getItem(keyOf(name)) ?? "");
    return stored.version === VERSION ? stored : {};
  } catch {
    return {};
  }
}

/**
 * The result is whether the browser took it.
 * @param {string} name
 * @param {object} state
 */
export function save(name, state) {
  try {
    localStorage.setItem(keyOf(name), JSON.stringify({ version: VERSION, ...state }));
    return true;
  } catch {
    return false;
  }
}
