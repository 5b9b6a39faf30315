// The game as this page knows it: the bot's last word, and the gestures still to be answered.

/** @import { Answer, Gesture, ToBot, View } from "./protocol.js" */
/** @import { Panel } from "./panel.js" */
/** @import { Tiles } from "./tiles.js" */

// Two seconds of the fastest play. More would be moves on a board that nobody has seen.
const MOST_UNANSWERED = 30;

export class Game {
  /** @type {View | null} Null while there is no connection. */
  view = null;
  /** @type {Gesture[]} */
  #unanswered = [];
  // How many answers are still to come for gestures that are known to be dropped.
  #doomed = 0;
  #send;
  #tiles;
  #panel;

  /**
   * @param {(message: ToBot) => void} send
   * @param {Tiles} tiles
   * @param {Panel} panel
   */
  constructor(send, tiles, panel) {
    this.#send = send;
    this.#tiles = tiles;
    this.#panel = panel;
  }

  get isWaiting() {
    return this.#unanswered.length > 0;
  }

  /** @param {Gesture} gesture */
  play(gesture) {
    if (!this.view || this.#unanswered.length >= MOST_UNANSWERED) return;
    const isFirst = this.#unanswered.push(gesture) === 1;
    this.#send(isFirst ? { ...gesture, seen: this.view.stamp } : gesture);
    if (isFirst) this.#anticipate();
  }

  /** @param {Answer} answer */
  answered({ dropped, view, notice }) {
    if (this.#doomed) {
      this.#doomed--;
      return;
    }
    this.#unanswered.shift();
    if (dropped) this.#doomed = this.#unanswered.splice(0).length;
    if (view) this.#show(view);
    else if (this.view) this.#show({ ...this.view, said: "", gained: "", justWon: false });
    if (notice) this.#panel.notify(notice);
    this.#anticipate();
  }

  /**
   * The game as it stands, perhaps after a move on another screen.
   * @param {View} view
   */
  follow(view) {
    if (this.isWaiting) {
      this.view = view;
    } else {
      this.#tiles.slideTowards(view.ranks);
      this.#show(view);
    }
  }

  /** Nothing is sent again: the next connection tells which gestures were played. */
  disconnect() {
    if (this.view) this.#tiles.settle(this.view.ranks);
    this.view = null;
    this.#unanswered = [];
    this.#doomed = 0;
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
