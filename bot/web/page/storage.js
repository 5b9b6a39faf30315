// What this browser remembers. Where storage is blocked, the page plays until it is reloaded.

/** @type {Record<string, string>} */
const remembered = {};
// Two bots may share a host, under different paths.
const PREFIX = `2048 ${location.pathname} `;

/** @returns {Record<string, string>} */
export function storage() {
  try {
    return localStorage;
  } catch {
    return remembered;
  }
}

/** @param {string} name */
export function recall(name) {
  return storage()[PREFIX + name] ?? remembered[name] ?? "";
}

/**
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  remembered[name] = value;
  try {
    localStorage.setItem(PREFIX + name, value);
  } catch {}
}
