// Play from here. The bot keeps nothing: each request is the whole run, so a lost one costs nothing.

import { DIRECTIONS, slide } from "./rules.js";

/** @import { Direction, Practised, ToBot } from "./protocol.js" */
/** @import { Tiles } from "./tiles.js" */

// As many as fit in one message.
const MOST_MOVES = 900;

export class Practice {
  #salt = 1 + Math.floor(Math.random() * 2 ** 48);
  // The moves that have been pressed, and how many of them are answered.
  #letters = "";
  #answered = 0;
  #tiles;
  #send;

  /**
   * @param {number} move
   * @param {number[]} ranks
   * @param {Tiles} tiles
   * @param {(message: ToBot) => void} send
   */
  constructor(move, ranks, tiles, send) {
    this.move = move;
    this.ranks = ranks;
    this.#tiles = tiles;
    this.#send = send;
  }

  get isWaiting() {
    return this.#answered < this.#letters.length;
  }

  get isOver() {
    return this.#answered >= MOST_MOVES || !DIRECTIONS.some((way) => this.#moves(way));
  }

  /** @param {Direction} direction */
  play(direction) {
    const { isWaiting } = this;
    if (this.#letters.length >= MOST_MOVES || !(isWaiting || this.#moves(direction))) return;
    this.#letters += direction[0].toUpperCase();
    if (isWaiting) return;
    this.#tiles.slide(direction);
    this.resend();
  }

  resend() {
    if (!this.isWaiting) return;
    this.#send({ type: "practise", move: this.move, salt: this.#salt, letters: this.#letters });
  }

  /**
   * Returns whether the answer is news to this run.
   * @param {Practised} answer
   */
  hear({ salt, letters, ranks }) {
    if (salt !== this.#salt || letters.length <= this.#answered) return false;
    if (ranks) {
      [this.ranks, this.#answered] = [ranks, letters.length];
      this.#tiles.slideTowards(ranks);
    } else {
      this.#letters = this.#letters.slice(0, this.#answered);
    }
    this.#tiles.settle(this.ranks);
    this.resend();
    return true;
  }

  /** @param {Direction} direction */
  #moves(direction) {
    return slide(this.ranks, direction).paths.some(({ from, to }) => from !== to);
  }
}
