// Other people's boards as they move: a racer's nearest rivals, or all that a watcher sees.

import { div, element, make } from "./dom.js";
import { marked, now } from "./markup.js";
import { Tiles } from "./tiles.js";

/** @import { Panel } from "./panel.js" */
/** @import { LiveMessage, Player, Screen } from "./protocol.js" */

class Entry {
  #name = div("name");
  #progress = div("progress");
  #board = div("board");
  #frame = div("frame", this.#board);
  #tiles = new Tiles(this.#board);
  #shown = "";
  element = div("player", this.#frame, this.#name, this.#progress);

  /** @param {Player} player */
  show(player) {
    const shown = JSON.stringify(player);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const { place, name, progress, ranks, alt } = player;
    this.#name.replaceChildren(place && make("b", "", `${place} `), make("bdi", "", name));
    this.#progress.replaceChildren(marked(progress));
    this.#board.setAttribute("role", "img");
    this.#board.setAttribute("aria-label", alt ?? name);
    this.#frame.hidden = !ranks;
    this.element.classList.toggle("listed", this.#frame.hidden);
    if (!ranks) return;
    this.#tiles.slideTowards(ranks);
    this.#tiles.settle(ranks);
  }
}

export class Live {
  /** @type {Map<string, Entry>} */
  #entries = new Map();
  /** @type {Screen | null} */
  #screen = null;
  /** @type {number | null} */
  #opensAt = null;
  #status = "";
  #panel;

  /** @param {Panel} panel */
  constructor(panel) {
    this.#panel = panel;
    setInterval(() => this.#tick(), 200);
  }

  /** @param {Screen} screen */
  begin(screen) {
    const isSame = screen.route === this.#screen?.route && !screen.view === !this.#screen.view;
    this.#screen = screen;
    this.#status = "";
    element("rivals").hidden = !screen.you;
    if (isSame) return;
    this.#entries.clear();
    this.#opensAt = null;
    for (const id of ["rivals", "players", "race-status"]) element(id).replaceChildren();
    for (const name of ["clock", "race-place"]) this.#panel.figure(name, null);
  }

  /** @param {LiveMessage} message */
  show({ status, opensAt, standing, players }) {
    const isRacing = Boolean(this.#screen?.view);
    if (status !== this.#status) {
      element(isRacing ? "about" : "race-status").replaceChildren(div("", marked(status)));
    }
    this.#status = status;
    this.#opensAt = opensAt;
    this.#tick();
    this.#panel.figure("race-place", standing ?? null);
    for (const [id, entry] of this.#entries) {
      if (players.some((player) => player.id === id)) continue;
      entry.element.remove();
      this.#entries.delete(id);
    }
    for (const [n, player] of players.entries()) {
      const entry = this.#entries.get(player.id) ?? new Entry();
      this.#entries.set(player.id, entry);
      // Moving it in the document would stop its slides.
      entry.element.style.order = String(n);
      entry.element.classList.toggle("own", player.id === this.#screen?.you);
      if (!entry.element.isConnected)
        element(isRacing ? "rivals" : "players").append(entry.element);
      entry.show(player);
    }
  }

  #tick() {
    if (this.#opensAt === null) return;
    const seconds = Math.max(Math.floor(now() - this.#opensAt), 0);
    const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    this.#panel.figure("clock", clock);
  }
}
