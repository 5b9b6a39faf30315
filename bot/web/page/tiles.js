// The tiles on the board: sliding, merging with a pop, and appearing.

import { animate, div } from "./dom.js";
import { DIRECTIONS, slide } from "./rules.js";

/** @import { Direction } from "./protocol.js" */

// The original game's timings, in milliseconds.
const SLIDE = 100;
const POP = 200;

export class Tiles {
  #board;
  #cells = div("cells");
  #layer = div("tiles");
  #size = 0;
  /** @type {number[]} */
  #ranks = [];
  /** @type {Map<number, HTMLElement>} By cell. */
  #tiles = new Map();
  /** @type {Animation[]} */
  #moving = [];
  /** @type {HTMLElement[]} Tiles that have merged, and show until the new one covers them. */
  #spent = [];
  #slideEnds = 0;

  /** @param {HTMLElement} board */
  constructor(board) {
    this.#board = board;
    this.#layer.translate = false;
    board.append(this.#cells, this.#layer);
  }

  /** @param {Direction} direction */
  slide(direction) {
    const { ranks, paths } = slide(this.#ranks, direction);
    if (paths.every(({ from, to }) => from === to)) return;
    this.#hurry();
    const before = this.#tiles;
    this.#tiles = new Map();
    this.#slideEnds = performance.now() + SLIDE;
    for (const { from, to } of paths) {
      const tile = /** @type {HTMLElement} */ (before.get(from));
      this.#glide(tile, from, to);
      const other = this.#tiles.get(to);
      if (other) this.#merge([other, tile], to, ranks[to]);
      else this.#tiles.set(to, tile);
    }
    this.#ranks = ranks;
  }

  /**
   * If one move leads to these ranks, make its slide.
   * @param {number[]} wanted
   */
  slideTowards(wanted) {
    const way = DIRECTIONS.find((way) => this.#isOneShort(slide(this.#ranks, way).ranks, wanted));
    if (way) this.slide(way);
  }

  /**
   * Show exactly these ranks. After a slide, that adds the new tile.
   * @param {number[]} ranks
   */
  settle(ranks) {
    if (ranks.length !== this.#ranks.length) this.#resize(Math.sqrt(ranks.length));
    const changed = [...ranks.keys()].filter((cell) => ranks[cell] !== this.#ranks[cell]);
    if (changed.length && !this.#isOneShort(this.#ranks, ranks)) this.#hurry();
    const delay = Math.max(this.#slideEnds - performance.now(), 0);
    for (const cell of changed) {
      this.#tiles.get(cell)?.remove();
      this.#tiles.delete(cell);
      if (!ranks[cell]) continue;
      const frames = { opacity: [0, 1], transform: ["scale(0)", "none"] };
      const timing = { id: "appear", delay, duration: POP, easing: "ease" };
      animate(this.#add(cell, ranks[cell]), frames, timing);
    }
    this.#ranks = ranks;
  }

  /**
   * Show these ranks at once. Given the move that was made on them, its tiles slide back.
   * @param {number[]} ranks
   * @param {Direction} [undone]
   */
  jump(ranks, undone) {
    this.#hurry();
    this.#resize(Math.sqrt(ranks.length));
    for (const [cell, rank] of ranks.entries()) if (rank) this.#add(cell, rank);
    this.#ranks = ranks;
    for (const { from, to } of undone ? slide(ranks, undone).paths : []) {
      this.#glide(/** @type {HTMLElement} */ (this.#tiles.get(from)), to, from);
    }
  }

  /**
   * @param {HTMLElement} tile
   * @param {number} from
   * @param {number} to
   */
  #glide(tile, from, to) {
    if (from === to) return;
    tile.style.transform = this.#at(to);
    const transform = [this.#at(from), this.#at(to)];
    this.#moving.push(animate(tile, { transform }, { duration: SLIDE, easing: "ease-out" }));
  }

  /**
   * @param {number[]} ranks
   * @param {number[]} wanted
   */
  #isOneShort(ranks, wanted) {
    const differing = ranks.filter((rank, cell) => rank !== wanted[cell]);
    return ranks.length === wanted.length && differing.length === 1 && !differing[0];
  }

  /** End the last slide now, so that the board never falls behind a quick player. */
  #hurry() {
    for (const animation of this.#moving.splice(0)) animation.cancel();
    for (const tile of this.#spent.splice(0)) tile.remove();
    for (const appearing of this.#layer.getAnimations({ subtree: true })) {
      appearing.effect?.updateTiming({ delay: 0 });
    }
    this.#slideEnds = 0;
  }

  /**
   * @param {HTMLElement[]} pair
   * @param {number} cell
   * @param {number} rank
   */
  #merge(pair, cell, rank) {
    const frames = { transform: ["scale(0)", "scale(1.2)", "none"], easing: "ease" };
    const pop = animate(this.#add(cell, rank), frames, { id: "pop", delay: SLIDE, duration: POP });
    pop.onfinish = () => {
      for (const tile of pair) tile.remove();
    };
    for (const tile of pair) tile.classList.add("spent");
    this.#moving.push(pop);
    this.#spent.push(...pair);
  }

  /**
   * Returns the tile's face, which can grow while the tile itself slides.
   * @param {number} cell
   * @param {number} rank
   */
  #add(cell, rank) {
    const number = String(1n << BigInt(rank));
    const face = div("face", number);
    face.dataset.rank = String(rank);
    face.style.setProperty("--digits", String(number.length));
    const tile = div("tile", face);
    tile.style.transform = this.#at(cell);
    this.#layer.append(tile);
    this.#tiles.set(cell, tile);
    return face;
  }

  /** @param {number} size */
  #resize(size) {
    this.#size = size;
    this.#ranks = Array(size * size).fill(0);
    this.#tiles.clear();
    this.#layer.replaceChildren();
    this.#cells.replaceChildren(...this.#ranks.map(() => div("cell")));
    this.#board.style.setProperty("--size", String(size));
  }

  /** @param {number} cell */
  #at(cell) {
    return `translate(${(cell % this.#size) * 100}%, ${Math.floor(cell / this.#size) * 100}%)`;
  }
}
