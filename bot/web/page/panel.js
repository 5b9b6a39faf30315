// What a game shows beside its tiles: figures, buttons, and a win or an ending.

import { draw } from "./blocks.js";
import { animate, div, element, elements } from "./dom.js";
import { announce } from "./frame.js";
import { ignoreSecondTap } from "./question.js";

/** @import { OnPress } from "./blocks.js" */
/** @import { Frame } from "./frame.js" */
/** @import { Block, View } from "./protocol.js" */

// In milliseconds: the last move is seen first, and a quick thumb has stopped.
const OUTCOME_DELAY = 700;

/**
 * @param {string} id
 * @param {string} text
 */
function write(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

export class Panel {
  // A win stops play until the player chooses to go on, as in the original game.
  isCelebrating = false;
  /** @type {View | null} */
  #view = null;
  /** @type {Animation | null} It moves nothing, and ends when the outcome is due. */
  #delay = null;
  /** @type {Block[]} */
  #winOffers = [];
  #frame;
  #press;

  /**
   * @param {Frame} frame
   * @param {OnPress} press
   */
  constructor(frame, press) {
    this.#frame = frame;
    this.#press = press;
  }

  /** @param {View} view */
  show(view) {
    const isFirst = view.game !== this.#view?.game;
    // Not the winning move's own answer, which may be lost on the way.
    const hasJustWon = view.hasWon && !this.#view?.hasWon;
    if (isFirst) this.figure("place", null);
    if (hasJustWon) this.#winOffers = view.win;
    const { words } = this.#frame;
    this.#view = view;
    this.isCelebrating = !isFirst && view.hasWon && (this.isCelebrating || hasJustWon);
    element("game").dataset.hint = view.hint ?? "";
    element("game").classList.toggle("won", view.hasWon);
    element("game").classList.toggle("challenge", !("restart" in view.tools));
    element("board").setAttribute("aria-label", view.alt);
    element("choices").hidden = !view.hasSizes;
    write("tally", view.hasPoints ? words.points : words.score);
    write("status", view.status);
    write("mark", view.mark);
    for (const [name, figure] of Object.entries(view.figures)) this.figure(name, figure);
    for (const button of elements("[data-tool]")) {
      const isUsable = view.tools[/** @type {keyof View["tools"]} */ (button.dataset.tool)];
      button.hidden = isUsable === undefined;
      // Not `disabled`, which would throw a keyboard's focus off the button.
      button.setAttribute("aria-disabled", String(!isUsable));
    }
    if (view.gained) this.#float(view.gained);
    announce(view.said);
    this.#showOutcome(view, isFirst);
  }

  /**
   * @param {string} name
   * @param {string | null} figure
   */
  figure(name, figure) {
    /** @type {HTMLElement} */ (element(name).parentElement).hidden = figure === null;
    element(name).style.setProperty("--digits", String(figure?.length ?? 1));
    write(name, figure ?? "");
  }

  keepGoing() {
    if (!this.#view || this.#view.ending) return;
    this.isCelebrating = false;
    this.#showOutcome(this.#view, true);
  }

  /** The player is still pressing, and would hit a button that came up under their thumb. */
  putOffOutcome() {
    if (this.#delay) this.#delay.currentTime = 0;
  }

  /**
   * @param {View} view
   * @param {boolean} atOnce
   */
  #showOutcome({ ending }, atOnce) {
    const outcome = element("outcome");
    const isDue = Boolean(ending) || this.isCelebrating;
    if (!isDue && outcome.hidden && !this.#delay) return;
    const win = this.isCelebrating ? this.#frame.words.win : "";
    write("outcome-heading", `${win} ${ending?.heading ?? ""}`.trim());
    outcome.classList.toggle("win", this.isCelebrating);
    element("keep-going").hidden = Boolean(ending);
    draw(element("outcome-blocks"), ending?.blocks ?? this.#winOffers, this.#press);
    if (!isDue || atOnce) {
      this.#reveal(isDue);
    } else if (outcome.hidden && !this.#delay) {
      this.#delay = element("board").animate(null, OUTCOME_DELAY);
      this.#delay.onfinish = () => this.#reveal(true);
    }
  }

  /** @param {boolean} isShown */
  #reveal(isShown) {
    this.#delay?.cancel();
    this.#delay = null;
    element("outcome").hidden = !isShown;
    element("game").classList.toggle("ended", isShown);
    if (isShown) ignoreSecondTap();
    // Never a button that ends the game, which a stray key would press.
    const focus = this.#view?.ending ? "outcome-heading" : "keep-going";
    element(isShown ? focus : "stage").focus({ preventScroll: true });
  }

  /** @param {string} points */
  #float(points) {
    const gain = div("gain", points);
    element("gains").replaceChildren(gain);
    const frames = { opacity: [1, 0], transform: ["none", "translateY(-1.6em)"] };
    animate(gain, frames, { duration: 600, easing: "ease-in" }).onfinish = () => gain.remove();
  }
}
