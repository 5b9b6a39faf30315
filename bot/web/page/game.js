// The game as this page knows it: the bot's last word, and the presses still to be answered.

/** @import { Frame } from "./frame.js" */
/** @import { Panel } from "./panel.js" */
/** @import { Answer, Gesture, Press, ToBot, View, Welcome } from "./protocol.js" */
/** @import { Tiles } from "./tiles.js" */

// Four seconds of the fastest play. More would be moves on a board that nobody has seen.
const MOST_UNANSWERED = 60;

export class Game {
  /** @type {View | null} Null on a screen that has no game. */
  view = null;
  /** @type {Press[]} */
  #unanswered = [];
  // The stamp of the position that the first of those was made on.
  #seen = 0;
  #number = 0;
  // Once the limit is reached, nothing is taken until all are answered, so that no run has a gap.
  #isFull = false;
  #send;
  #tiles;
  #panel;
  #frame;

  /**
   * @param {(message: ToBot) => void} send
   * @param {Tiles} tiles
   * @param {Panel} panel
   * @param {Frame} frame
   */
  constructor(send, tiles, panel, frame) {
    this.#send = send;
    this.#tiles = tiles;
    this.#panel = panel;
    this.#frame = frame;
  }

  get isWaiting() {
    return this.#unanswered.length > 0;
  }

  get movesWaiting() {
    return this.#unanswered.filter(({ type }) => type === "move").length;
  }

  /** @param {Gesture} gesture */
  play(gesture) {
    if (!this.view || this.#isFull) return;
    const press = { ...gesture, number: ++this.#number };
    if (this.#unanswered.push(press) === 1) {
      this.#seen = this.view.stamp;
      this.resend();
      this.#anticipate();
    } else {
      this.#send(press);
    }
    this.#isFull = this.#unanswered.length >= MOST_UNANSWERED;
    if (this.#isFull) this.#frame.notify(this.#frame.words.behind, true);
  }

  /** @param {Answer} answer */
  answered({ number, dropped, view, notice }) {
    // It was made on top of one that was dropped.
    if (number !== this.#unanswered[0]?.number) return;
    const uncounted = this.#frame.counted("uncounted", this.movesWaiting);
    this.#forget(dropped ? this.#number : number);
    if (view) this.#seen = view.stamp;
    if (view) this.#show(view);
    else if (this.view) this.#show({ ...this.view, said: "", gained: "" });
    const isPastFinish = !this.view && this.#frame.route.startsWith("race/");
    if (dropped && !isPastFinish) this.#frame.notify(`${notice ?? ""}${uncounted}`.trim());
    this.#anticipate();
  }

  /**
   * The game as it stands, perhaps after a move on another screen.
   * @param {View | null} view
   */
  follow(view) {
    if (view && !this.isWaiting) {
      this.#tiles.slideTowards(view.ranks);
      this.#show(view);
    }
    this.view = view;
  }

  /**
   * A new connection says which presses were saved, although their answers were lost.
   * @param {Welcome} welcome
   */
  reconnected({ saved, stamp }) {
    if (saved >= this.#unanswered[0]?.number) this.#seen = stamp;
    this.#forget(saved);
  }

  resend() {
    for (const [n, press] of this.#unanswered.entries()) {
      this.#send(n ? press : { ...press, seen: this.#seen });
    }
  }

  /** @param {number} last The number of the last press that needs no more waiting for. */
  #forget(last) {
    this.#unanswered = this.#unanswered.filter(({ number }) => number > last);
    if (this.#isFull && !this.isWaiting) {
      this.#isFull = false;
      this.#frame.notify("");
    }
  }

  /** Only the first unanswered move can be shown: the next depends on its new tile. */
  #anticipate() {
    const [next] = this.#unanswered;
    if (next?.type === "move" && this.view?.tools.move) this.#tiles.slide(next.direction);
  }

  /** @param {View} view */
  #show(view) {
    this.view = view;
    this.#tiles.settle(view.ranks);
    this.#panel.show(view);
  }
}
