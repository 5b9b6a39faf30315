// Getting in as an Activity: the few messages of Discord's Embedded App SDK that prove who plays.

/** @import { Hello, Welcome } from "./protocol.js" */

const [HANDSHAKE, FRAME] = [0, 1];
// The release whose messages these are. Phones take it only from this version of their app.
const SDK_VERSION = "2.5.0";
const FIRST_VERSIONED_APP = 250;
const DISCORD = /^https:\/\/((ptb|canary)\.)?discord(app)?\.com$/;

const query = new URLSearchParams(location.search);

export const isActivity = query.has("frame_id") && query.has("instance_id");

export class Activity {
  // When it is popped out, Discord's main window is the parent's opener.
  #discord = parent.opener ?? parent;
  /** @type {Map<string, (frame: { evt: string | null, data: { code: string } }) => void>} */
  #waiting = new Map();
  #ready = new Promise((resolve) => this.#waiting.set("READY", resolve));
  // Discord serves the page from "application id.discordsays.com".
  #clientId = location.hostname.split(".")[0];
  #key = "";

  constructor() {
    addEventListener("message", ({ origin, data }) => {
      // The phone apps post from inside the page, or from no origin.
      const isDiscord = DISCORD.test(origin) || origin === location.origin || origin === "null";
      if (isDiscord && Array.isArray(data) && data[0] === FRAME) {
        this.#waiting.get(data[1].nonce ?? data[1].evt)?.(data[1]);
      }
    });
    const app = Number.parseInt(query.get("mobile_app_version") ?? "", 10);
    const isVersioned = query.get("platform") === "desktop" || app >= FIRST_VERSIONED_APP;
    this.#post(HANDSHAKE, {
      v: 1,
      encoding: "json",
      client_id: this.#clientId,
      frame_id: query.get("frame_id"),
      ...(isVersioned && { sdk_version: SDK_VERSION }),
    });
  }

  /** @returns {Promise<Hello | null>} Null if the player says no. */
  async hello() {
    if (this.#key) return { type: "hello", tokens: [this.#key] };
    await this.#ready;
    const { evt, data } = await this.#command("AUTHORIZE", {
      client_id: this.#clientId,
      response_type: "code",
      state: "",
      prompt: "none",
      scope: ["identify"],
    });
    if (evt === "ERROR") return null;
    return { type: "launch", code: data.code, instance: query.get("instance_id") ?? "" };
  }

  /** @param {Welcome} welcome */
  welcomed({ key, accessToken }) {
    this.#key = key;
    if (accessToken) this.#command("AUTHENTICATE", { access_token: accessToken });
  }

  /**
   * @param {string} cmd
   * @param {object} args
   * @returns {Promise<{ evt: string | null, data: { code: string } }>}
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
