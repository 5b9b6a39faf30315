// One player's board in a past game. If theirs was the shorter, it stays at its last position.

import { div, make } from "./dom.js";
import { marked } from "./markup.js";
import { unpackPositions } from "./recording.js";
import { Tiles } from "./tiles.js";
import { ARROWS } from "./verdict.js";

/** @import { Direction, Side } from "./protocol.js" */

export class PastBoard {
  #board = div("board");
  #total = div("");
  /** @type {number | null} */
  #shown = null;
  tiles = new Tiles(this.#board);

  /**
   * @param {Side} side
   * @param {boolean} hasPoints
   */
  constructor(side, hasPoints) {
    this.positions = unpackPositions(side, hasPoints);
    this.#board.setAttribute("role", "img");
    const name = div("name", make("bdi", "", marked(side.name)));
    this.element = div("side", name, div("frame", this.#board), this.#total);
  }

  /** @param {number} n */
  at(n) {
    return this.positions[Math.min(n, this.positions.length - 1)];
  }

  /**
   * @param {number} wanted
   * @param {string} total
   */
  show(wanted, total) {
    const n = Math.min(wanted, this.positions.length - 1);
    const { ranks, played } = this.positions[n];
    this.#total.textContent = played ? `${total} ${ARROWS[played]}` : total;
    if (n === this.#shown) return;
    if (n - 1 === this.#shown) {
      this.tiles.slide(/** @type {Direction} */ (this.positions[n - 1].played));
      this.tiles.settle(ranks);
    } else {
      this.tiles.jump(ranks, n + 1 === this.#shown ? played : undefined);
    }
    this.describe(ranks);
    this.#shown = n;
  }

  /** @param {number[]} ranks What the tiles show, which may be no position of the game. */
  describe(ranks) {
    const size = Math.sqrt(ranks.length);
    const cells = ranks.map((rank, n) => `${rank && 2 ** rank}${(n + 1) % size ? "" : "."}`);
    this.#board.setAttribute("aria-label", cells.join(" "));
    this.#shown = null;
  }
}
