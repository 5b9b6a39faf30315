// All that is shown but the tiles. It has no words of its own, and writes the bot's as text.

import { animate, div, element, elements } from "./dom.js";

/** @import { View, Wording } from "./protocol.js" */

const NOTICE_TIME = 4000;
const SENTENCES_KEPT = 3;

/**
 * @param {string} id
 * @param {string} text
 */
function write(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

export class Panel {
  /** @type {Record<string, string>} */
  words = {};
  // A win stops play until the player chooses to go on, as in the original game.
  isCelebrating = false;
  /** @type {View | null} */
  #view = null;
  #notice = "";
  #noticeTimer = 0;

  /** @param {Wording} wording */
  speak({ language, words }) {
    this.words = words;
    document.documentElement.lang = language;
    for (const named of elements("[data-word]")) {
      named.textContent = words[named.dataset.word ?? ""];
    }
    for (const named of elements("[data-label]")) {
      named.setAttribute("aria-label", words[named.dataset.label ?? ""]);
    }
  }

  /** @param {View} view */
  show(view) {
    this.#view = view;
    this.isCelebrating = view.hasWon && (this.isCelebrating || view.justWon);
    document.documentElement.dataset.theme = view.theme;
    element("game").dataset.hint = view.hint ?? "";
    element("game").classList.toggle("won", view.hasWon);
    element("board").setAttribute("aria-label", view.alt);
    element("choices").hidden = !view.hasSizes;
    write("title", view.title);
    write("tally", view.hasPoints ? this.words.points : this.words.score);
    write("status", this.#notice || view.status);
    write("mark", view.mark);
    for (const [name, figure] of Object.entries(view.figures)) this.figure(name, figure);
    for (const button of elements("[data-tool]")) {
      const isUsable = view.tools[/** @type {keyof View["tools"]} */ (button.dataset.tool)];
      button.hidden = isUsable === undefined;
      // Not `disabled`, which would throw a keyboard's focus off the button.
      button.setAttribute("aria-disabled", String(!isUsable));
    }
    if (view.gained) this.#float(view.gained);
    this.#showOutcome(view);
    this.#announce(view.said);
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

  /**
   * Say something in the status line, for long enough that further moves do not wipe it unread.
   * @param {string} notice
   */
  notify(notice) {
    clearTimeout(this.#noticeTimer);
    if (notice) this.#noticeTimer = setTimeout(() => this.notify(""), NOTICE_TIME);
    this.#notice = notice;
    element("status").classList.toggle("notice", Boolean(notice));
    write("status", notice || (this.#view?.status ?? ""));
    this.#announce(notice);
  }

  keepGoing() {
    this.isCelebrating = false;
    if (this.#view) this.#showOutcome(this.#view);
  }

  /**
   * Cover the board with why it cannot be played, or with "" uncover it.
   * @param {string} text
   */
  interrupt(text, mayResume = false) {
    element("game").classList.toggle("interrupted", Boolean(text));
    element("trouble").hidden = !text;
    element("resume").hidden = !mayResume;
    write("trouble-text", text);
  }

  /** @param {View} view */
  #showOutcome({ ending, tools }) {
    const outcome = element("outcome");
    const isShown = Boolean(ending) || this.isCelebrating;
    // While it fades in, Enter must not press whichever button was used last.
    const takesFocus = isShown ? outcome.hidden : outcome.contains(document.activeElement);
    if (takesFocus) element("stage").focus();
    outcome.hidden = !isShown;
    if (!isShown) return;
    outcome.classList.toggle("win", this.isCelebrating);
    write("outcome-heading", this.isCelebrating ? this.words.win : (ending?.heading ?? ""));
    write("outcome-text", ending?.text ?? "");
    element("keep-going").hidden = Boolean(ending);
    element("again").hidden = !(ending && tools.restart);
  }

  /** @param {string} points */
  #float(points) {
    const gain = div("gain", points);
    element("gains").replaceChildren(gain);
    const frames = { opacity: [1, 0], transform: ["none", "translateY(-1.6em)"] };
    animate(gain, frames, { duration: 600, easing: "ease-in" }).onfinish = () => gain.remove();
  }

  /**
   * As a new element, so that a screen reader says the same sentence twice if it happens twice.
   * @param {string} sentence
   */
  #announce(sentence) {
    if (!sentence) return;
    const said = element("said");
    said.append(div("", sentence));
    if (said.children.length > SENTENCES_KEPT) said.children[0].remove();
  }
}
