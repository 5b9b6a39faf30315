// All that is around a game: the tabs, the other screens, notices, and why play has stopped.

import { draw } from "./blocks.js";
import { div, element, elements } from "./dom.js";
import { marked } from "./markup.js";
import { ignoreSecondTap } from "./question.js";
import { recall, remember } from "./storage.js";

/** @import { OnPress } from "./blocks.js" */
/** @import { Button, Retry, Screen, Wording } from "./protocol.js" */

const NOTICE_TIME = 5000;
const SENTENCES_KEPT = 3;

/**
 * As a new element, so that a screen reader says the same sentence twice if it happens twice.
 * @param {Node | string} sentence
 */
export function announce(sentence) {
  if (!sentence) return;
  const said = element("said");
  said.append(div("", sentence));
  if (said.children.length > SENTENCES_KEPT) said.children[0].remove();
}

export class Frame {
  /** @type {Record<string, string>} */
  words = {};
  route = "";
  #noticeTimer = 0;
  #press;

  /** @param {OnPress} press */
  constructor(press) {
    this.#press = press;
    // Until the bot says who is playing, the page has its last theme and the browser's language.
    const isDark = matchMedia("(prefers-color-scheme: dark)").matches;
    document.documentElement.dataset.theme = recall("theme") || (isDark ? "dark" : "classic");
    this.#speak(JSON.parse(element("wording").textContent ?? ""));
  }

  /** @param {Screen} screen */
  show(screen) {
    const { route, theme, title, about, blocks, view, analysis } = screen;
    const isNew = route !== this.route;
    this.route = route;
    this.#speak(screen);
    if (theme) {
      document.documentElement.dataset.theme = theme;
      remember("theme", theme);
    }
    for (const tab of elements("#tabs a")) {
      const isHere = tab.getAttribute("href") === `#${route.split("/")[0]}`;
      tab.setAttribute("aria-current", isHere ? "page" : "false");
    }
    element("game").hidden = !view;
    element("analysis").hidden = !analysis;
    element("sheet").hidden = Boolean(view || analysis);
    element(view ? "title" : analysis ? "analysis-title" : "sheet-title").replaceChildren(
      marked(title),
    );
    document.title = `${marked(title).textContent} · 2048`;
    element("about").replaceChildren(...about.map((line) => div("", marked(line))));
    draw(element("blocks"), blocks, this.#press);
    ignoreSecondTap();
    if (isNew) element("sheet").scrollTop = 0;
    if (!document.activeElement?.matches("select")) {
      element(view ? "stage" : analysis ? "sides" : "sheet-title").focus({ preventScroll: true });
    }
  }

  /**
   * @param {Button | null} offer
   * @param {string} watchers
   */
  showAround(offer, watchers) {
    if (offer && !element("offer").hasChildNodes()) announce(marked(offer.label));
    draw(element("offer"), offer ? [{ kind: "buttons", buttons: [offer] }] : [], this.#press);
    element("watchers").textContent = watchers;
  }

  /**
   * For long enough that further moves do not wipe it unread.
   * @param {string} notice
   */
  notify(notice, isLasting = false) {
    clearTimeout(this.#noticeTimer);
    if (notice && !isLasting) this.#noticeTimer = setTimeout(() => this.notify(""), NOTICE_TIME);
    element("notice").hidden = !notice;
    element("notice").replaceChildren(marked(notice));
    if (notice) announce(marked(notice));
  }

  /**
   * Cover the screen with why it cannot be used, or with "" uncover it.
   * @param {string} text
   * @param {Retry} retry
   */
  interrupt(text, retry = "soon") {
    document.body.dataset.trouble = text && retry;
    element("trouble").hidden = !text;
    element("resume").hidden = retry !== "ask";
    const sentence = marked(text);
    if (element("trouble-text").textContent !== sentence.textContent) {
      element("trouble-text").replaceChildren(sentence);
    }
  }

  /**
   * @param {string} word
   * @param {number} count
   */
  counted(word, count) {
    return count ? `\n${this.words[word].replace("{count}", String(count))}` : "";
  }

  /**
   * The newer clipboard call is not there over plain HTTP, nor in Discord's frame.
   * @param {string} text
   */
  copy(text) {
    const field = /** @type {HTMLTextAreaElement} */ (element("copied"));
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    field.value = text;
    field.select();
    this.notify(document.execCommand("copy") ? this.words.copied : this.words.uncopied);
    focused.focus();
  }

  /** @param {Wording} wording */
  #speak({ language, words }) {
    this.words = words;
    document.documentElement.lang = language;
    for (const named of elements("[data-word]")) {
      named.textContent = words[named.dataset.word ?? ""];
    }
    for (const named of elements("[data-label]")) {
      named.setAttribute("aria-label", words[named.dataset.label ?? ""]);
    }
  }
}
