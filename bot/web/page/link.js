// Getting in by a link: its token is traded for the sitting's key, which this browser keeps.
// Both are "sitting.expiry.signature".

/** @import { Hello, Welcome } from "./protocol.js" */

const PREFIX = "2048-sitting-";

/**
 * Where storage is blocked, the page still plays until it is reloaded.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/** @param {Storage} storage */
function forgetEnded(storage) {
  for (const [name, key] of Object.entries(storage)) {
    const hasEnded = name.startsWith(PREFIX) && Number(key.split(".")[1]) * 1000 < Date.now();
    if (hasEnded) storage.removeItem(name);
  }
}

export class Link {
  #token = location.hash.slice(1);
  #sitting = this.#token.split(".")[0];
  #key = stored((storage) => storage.getItem(PREFIX + this.#sitting));

  constructor() {
    // Another link opened in this tab changes only the fragment.
    addEventListener("hashchange", () => location.reload());
  }

  /** @returns {Promise<Hello>} */
  async hello() {
    return { type: "hello", tokens: [this.#key ?? "", this.#token.slice(0, 200)] };
  }

  /** @param {Welcome} welcome */
  welcomed({ key }) {
    this.#key = key;
    stored((storage) => {
      forgetEnded(storage);
      storage.setItem(PREFIX + this.#sitting, key);
      // What is left in the address bar is safe to show and to share.
      history.replaceState(null, "", `#${this.#sitting}`);
    });
  }
}
