// Getting in by a link: its token is traded for a key, which this browser keeps.
// Both are "row.expiry.signature".

import { recall, remember, storage } from "./storage.js";

/** @import { Key, Proof } from "./protocol.js" */

/** Routes begin with a letter. Bookmarks from 1.1 are a bare number. */
export function isLink() {
  return /^#\d+\D/.test(location.hash);
}

/** Release 1.1 kept a key for each link. The one that lasts longest will do. */
function releasedKey() {
  const keys = Object.entries(storage()).filter(([name]) => name.startsWith("2048-sitting-"));
  return keys.sort().at(-1)?.[1] ?? "";
}

export class Link {
  /** @returns {Promise<Proof>} */
  async prove() {
    // If the key is lost on its way here, this lets the same browser use the link again.
    if (!recall("claimant")) {
      remember("claimant", crypto.getRandomValues(new Uint32Array(4)).join("-"));
    }
    const key = recall("key") || releasedKey();
    // The address holds the token only until the first screen puts its route there.
    const link = isLink() ? location.hash.slice(1, 200) : "";
    return { key, link, claimant: recall("claimant") };
  }

  /** @param {Key} message */
  admitted({ key }) {
    remember("key", key);
  }
}
