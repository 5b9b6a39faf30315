// Getting in as an Activity: the few messages of Discord's Embedded App SDK that prove who plays.

/** @import { Key, Proof } from "./protocol.js" */

/** @typedef {{ evt: string | null, data: { code: string, message?: string } }} Frame */

const [HANDSHAKE, FRAME, CLOSE] = [0, 1, 2];
const READY_WAIT = 10_000;
// The release whose messages these are. Phones take it only from this version of their app.
const SDK_VERSION = "2.5.0";
const FIRST_VERSIONED_APP = 250;
const DISCORD = /^https:\/\/((ptb|canary)\.)?discord(app)?\.com$/;

const query = new URLSearchParams(location.search);

export const isActivity = query.has("frame_id") && query.has("instance_id");

export class Activity {
  // When it is popped out, Discord's main window is the parent's opener.
  #discord = parent.opener ?? parent;
  /** @type {Map<string, (frame: Frame) => void>} */
  #waiting = new Map();
  // Discord serves the page from "application id.discordsays.com".
  #clientId = location.hostname.split(".")[0];
  #isReady = false;
  #key = "";

  constructor() {
    addEventListener("message", ({ origin, data }) => {
      // The phone apps post from inside the page, or from no origin.
      const isDiscord = DISCORD.test(origin) || origin === location.origin || origin === "null";
      if (!isDiscord || !Array.isArray(data)) return;
      const [opcode, payload] = data;
      if (opcode === FRAME) this.#waiting.get(payload.nonce ?? payload.evt)?.(payload);
      if (opcode === CLOSE) {
        this.#isReady = false;
        for (const answer of this.#waiting.values()) answer({ evt: "ERROR", data: payload });
      }
    });
  }

  /** @returns {Promise<Proof>} */
  async prove() {
    if (this.#key) return { key: this.#key, link: "", claimant: "activity" };
    let frame = this.#isReady ? null : await this.#handshake();
    if (frame?.evt !== "ERROR") {
      this.#isReady = true;
      frame = await this.#command("AUTHORIZE", {
        client_id: this.#clientId,
        response_type: "code",
        state: "",
        prompt: "none",
        scope: ["identify"],
      });
    }
    const { code, message } = frame.data;
    if (frame.evt !== "ERROR") return { code, instance: query.get("instance_id") ?? "" };
    return { failure: code ? `${message ?? ""} (${code})`.slice(0, 200) : "" };
  }

  /** @param {Key} message */
  admitted({ key, accessToken }) {
    this.#key = key;
    if (accessToken) this.#command("AUTHENTICATE", { access_token: accessToken });
  }

  /** @returns {Promise<Frame>} */
  #handshake() {
    const app = Number.parseInt(query.get("mobile_app_version") ?? "", 10);
    const isVersioned = query.get("platform") === "desktop" || app >= FIRST_VERSIONED_APP;
    this.#post(HANDSHAKE, {
      v: 1,
      encoding: "json",
      client_id: this.#clientId,
      frame_id: query.get("frame_id"),
      ...(isVersioned && { sdk_version: SDK_VERSION }),
    });
    return new Promise((resolve) => {
      this.#waiting.set("READY", resolve);
      setTimeout(resolve, READY_WAIT, { evt: "ERROR", data: {} });
    });
  }

  /**
   * @param {string} cmd
   * @param {object} args
   * @returns {Promise<Frame>}
   */
  #command(cmd, args) {
    const nonce = crypto.randomUUID();
    this.#post(FRAME, { cmd, args, nonce });
    return new Promise((resolve) => this.#waiting.set(nonce, resolve));
  }

  /**
   * @param {number} opcode
   * @param {object} payload
   */
  #post(opcode, payload) {
    this.#discord.postMessage([opcode, payload], document.referrer || "*");
  }
}
