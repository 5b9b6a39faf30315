// What the analysis board says of one move: the four arrows with their worths, and a sentence.

import { element, make } from "./dom.js";
import { marked } from "./markup.js";
import { DIRECTIONS } from "./rules.js";

/** @import { Direction } from "./protocol.js" */
/** @import { Grade } from "./recording.js" */

export const ARROWS = { left: "←", up: "↑", down: "↓", right: "→" };

/**
 * @param {string} sentence
 * @param {Record<string, string>} values
 */
export function fill(sentence, values) {
  return sentence.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export class Verdict {
  /** @type {Record<string, string>} */
  #words = {};
  #numbers = new Intl.NumberFormat();
  #shares = new Intl.NumberFormat();
  #buttons;

  /** @param {(direction: Direction) => void} play */
  constructor(play) {
    this.#buttons = DIRECTIONS.map((way) => {
      const button = element("options").appendChild(make("button", ""));
      button.onclick = () => play(way);
      return button;
    });
  }

  /** @param {Record<string, string>} words With the reasons, by their numbers. */
  speak(words) {
    const { lang } = document.documentElement;
    this.#words = words;
    this.#numbers = new Intl.NumberFormat(lang);
    this.#shares = new Intl.NumberFormat(lang, { style: "percent" });
  }

  /** @param {number} amount */
  number(amount) {
    return this.#numbers.format(amount);
  }

  /** @param {number} share */
  percent(share) {
    return this.#shares.format(share);
  }

  /**
   * @param {boolean} isPlayable
   * @param {Direction} [played]
   * @param {Grade} [grade]
   */
  showOptions(isPlayable, played, grade) {
    for (const [n, way] of DIRECTIONS.entries()) {
      const [button, option] = [this.#buttons[n], grade?.options[n]];
      const risk = option && fill(this.#words.risk, { share: this.percent(option.risk / 100) });
      const figures = option ? `${this.number(Math.round(option.worth / 100) * 100)}\n${risk}` : "";
      button.replaceChildren(make("b", "", ARROWS[way]), figures);
      button.setAttribute("aria-label", `${this.#words[`go-${way}`]} ${figures}`.trim());
      button.setAttribute("aria-current", String(way === played));
      const isBlocked = isPlayable ? grade && !option : way !== played;
      button.setAttribute("aria-disabled", String(Boolean(isBlocked)));
      button.classList.toggle("played", way === played);
      button.classList.toggle("best", way === grade?.better);
      button.classList.toggle("worse", Boolean(grade?.fault));
    }
  }

  /**
   * @param {Direction} played
   * @param {Grade} [grade]
   */
  sentence(played, grade) {
    const words = this.#words;
    const name = words[`go-${played}`];
    if (!grade) return fill(words.played, { played: name });
    const moves = { played: name, worse: name, better: words[`go-${grade.better}`] };
    if (!grade.fault) {
      return fill(words[played === grade.better ? "played-best" : "played-well"], moves);
    }
    const [fault, tile, worse, better] = grade.fault;
    const worth = grade.options[DIRECTIONS.indexOf(played)]?.worth ?? 0;
    return fill(`${words["played-worse"]} ${words[fault]}`, {
      ...moves,
      tile: String(tile),
      fewer: String(worse),
      more: String(better),
      high_risk: this.percent(worse / 100),
      low_risk: this.percent(better / 100),
      share: this.percent(1 - worth / grade.best),
    });
  }

  /** @param {string} sentence */
  say(sentence) {
    element("verdict").replaceChildren(marked(sentence));
  }
}
