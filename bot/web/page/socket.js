// The connection to the bot. It notices when it is lost, and mends itself.

/** @import { Hello, ToBot, ToPage } from "./protocol.js" */

// In milliseconds.
const WELCOME_WAIT = 15_000;
const ANSWER_WAIT = 2000;
const PONG_WAIT = 3000;
const QUIET = 10_000;
const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 4000;

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  // One timer, for whichever comes next: a ping, giving up, or another try.
  #timer = 0;
  #isOwed = false;
  #isPausing = false;
  #pause = FIRST_PAUSE;
  #hello;
  #hear;

  /**
   * @param {() => Promise<Hello>} hello
   * @param {(message: ToPage | { type: "lost" }) => void} hear
   */
  constructor(hello, hear) {
    this.#hello = hello;
    this.#hear = hear;
    addEventListener("offline", () => this.#check());
    addEventListener("online", () => this.#check());
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
  }

  async open() {
    this.#close();
    const hello = await this.#hello();
    // It may have been opened again meanwhile.
    this.#close();
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    this.#socket = new WebSocket(address);
    this.#socket.onopen = () => this.send(hello);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.#lose();
    this.#isOwed = true;
    this.#after(WELCOME_WAIT, () => this.#lose());
  }

  /** @param {ToBot} message */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    if (!this.#isOwed) this.expect();
  }

  /** @param {ToPage} message */
  #receive(message) {
    this.#isOwed = false;
    this.#after(QUIET, () => document.hidden || this.#check());
    if (message.type === "screen") this.#pause = FIRST_PAUSE;
    if (message.type === "goodbye") {
      this.#close();
      if (message.retry === "soon") this.#retry();
    }
    this.#hear(message);
  }

  /** An answer is still to come. */
  expect() {
    this.#isOwed = true;
    // A phone that changes network is never told that the old connection is dead. The bot answers
    // a ping even while a move is held up.
    this.#after(ANSWER_WAIT, () => {
      this.send({ type: "ping" });
      this.#after(PONG_WAIT, () => this.#lose());
    });
  }

  #check() {
    if (this.#isPausing) this.open();
    else this.send({ type: "ping" });
  }

  #lose() {
    this.#close();
    this.#retry();
    this.#hear({ type: "lost" });
  }

  #retry() {
    this.#isPausing = true;
    // Spread out, so that a restarted bot does not meet every page at once.
    this.#after(this.#pause * (0.5 + Math.random() / 2), () => this.open());
    this.#pause = Math.min(this.#pause * 2, LONGEST_PAUSE);
  }

  #close() {
    clearTimeout(this.#timer);
    this.#isPausing = false;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /**
   * @param {number} wait
   * @param {() => void} then
   */
  #after(wait, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, wait);
  }
}
